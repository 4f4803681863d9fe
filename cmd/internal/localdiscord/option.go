package localdiscord

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

type wireOption struct {
	Name    string          `json:"name"`
	Type    OptionType      `json:"type"`
	Value   json.RawMessage `json:"value,omitempty"`
	Focused bool            `json:"focused,omitempty"`
	Options []wireOption    `json:"options,omitempty"`
}

func quote(text string) json.RawMessage {
	quoted, _ := json.Marshal(text) // every string can be encoded
	return quoted
}

func (a Arg) naturalType() OptionType {
	switch {
	case a.User != nil:
		return UserOption
	case a.Role != nil:
		return RoleOption
	case a.Channel != nil:
		return ChannelOption
	case a.File != nil:
		return AttachmentOption
	}
	return StringOption
}

// value checks an argument given from a seat, and returns it as JSON.
func (o Option) value(a Arg, p Seat, r *wireResolved) (json.RawMessage, error) {
	switch {
	case o.Type == UserOption && a.User != nil:
		p.resolveUser(a.User, r)
		return quote(a.User.ID.String()), nil
	case o.Type == RoleOption && a.Role != nil:
		if !p.resolveRole(a.Role, r) {
			return nil, fmt.Errorf("%q cannot be @%s", o.Name, a.Role.Name)
		}
		return quote(a.Role.ID.String()), nil
	case o.Type == ChannelOption && a.Channel != nil:
		if !p.resolveChannel(a.Channel, o.ChannelTypes, r) {
			return nil, fmt.Errorf("%q cannot be #%s", o.Name, a.Channel.Name)
		}
		return quote(a.Channel.ID.String()), nil
	case o.Type == AttachmentOption && a.File != nil:
		if len(a.File.Data) > MaxFileSize {
			return nil, fmt.Errorf("%s is over Discord's limit of 10 MiB", a.File.Name)
		}
		attachment := p.Channel.attach(*a.File)
		resolve(&r.Attachments, attachment.id, attachment.wire())
		return quote(attachment.id.String()), nil
	case a.naturalType() != StringOption:
		return nil, o.wrongType()
	case len(o.Choices) > 0:
		return o.choose(strings.TrimSpace(a.Text))
	}
	return o.parse(strings.TrimSpace(a.Text))
}

func (o Option) choose(text string) (json.RawMessage, error) {
	i := slices.IndexFunc(o.Choices, func(c Choice) bool { return strings.EqualFold(c.Text(), text) })
	if i < 0 {
		i = slices.IndexFunc(o.Choices, func(c Choice) bool { return strings.EqualFold(c.Name, text) })
	}
	if i < 0 {
		return nil, fmt.Errorf("%q must be one of its choices%s", o.Name, o.offer())
	}
	return o.Choices[i].Value, nil
}

// offer lists the option's choices, to end a sentence.
func (o Option) offer() string {
	if len(o.Choices) == 0 {
		return ""
	}
	values := make([]string, len(o.Choices))
	for i, c := range o.Choices {
		values[i] = c.Text()
	}
	return ": " + strings.Join(values, ", ")
}

func (o Option) parse(text string) (json.RawMessage, error) {
	switch o.Type {
	case StringOption:
		return quote(text), fits(o.Name, text, max(o.MinLength, 1), cmp.Or(o.MaxLength, 6000))
	case BooleanOption:
		switch strings.ToLower(text) {
		case "true", "yes", "on":
			return json.RawMessage("true"), nil
		case "false", "no", "off":
			return json.RawMessage("false"), nil
		}
	case IntegerOption:
		n, err := strconv.ParseInt(text, 10, 54) // Discord's integers fit in a double.
		switch {
		case err != nil:
		case o.MinValue != nil && float64(n) < *o.MinValue:
			return nil, fmt.Errorf("%q must be at least %v", o.Name, *o.MinValue)
		case o.MaxValue != nil && float64(n) > *o.MaxValue:
			return nil, fmt.Errorf("%q must be at most %v", o.Name, *o.MaxValue)
		default:
			return strconv.AppendInt(nil, n, 10), nil
		}
	}
	return nil, o.wrongType()
}

var typeNames = map[OptionType]string{
	StringOption: "text", IntegerOption: "a whole number", BooleanOption: "true or false",
	UserOption: "a user", RoleOption: "a role", ChannelOption: "a channel", AttachmentOption: "a file",
}

func (o Option) wrongType() error {
	return fmt.Errorf("%q takes %s", o.Name, typeNames[o.Type])
}
