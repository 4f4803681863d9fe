package discord

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strconv"

	"github.com/bwmarrin/discordgo"
)

// decodeChat returns nil for a message that is private or beyond repair.
func decodeChat(m *discordgo.Message, raw []byte) *Chat {
	if m == nil || m.Author == nil {
		m = mendMessage(raw)
	}
	if m.Flags&discordgo.MessageFlagsEphemeral != 0 {
		return nil
	}
	chat := &Chat{
		ID: parseID(m.ID), Guild: parseID(m.GuildID), Channel: parseID(m.ChannelID),
		Author: decodeUser(m.Author, m.Member),
		Text:   m.Content,
	}
	if chat.ID == 0 || chat.Channel == 0 || chat.Author.ID == 0 {
		return nil
	}
	// Forwards and notices of pins also refer to a message, under other types.
	if m.Type == discordgo.MessageTypeReply && m.MessageReference != nil {
		chat.ReplyTo = parseID(m.MessageReference.MessageID)
		if m.ReferencedMessage != nil {
			chat.ReplyToAuthor = decodeUser(m.ReferencedMessage.Author, nil).ID
		}
	}
	return chat
}

// decodeInteraction returns nil for an interaction that cannot be answered.
func decodeInteraction(in *discordgo.Interaction, raw []byte) *Interaction {
	if in == nil || in.Token == "" || in.Data == nil {
		in = mendInteraction(raw)
	}
	user := in.User
	i := &Interaction{
		ID: parseID(in.ID), Guild: parseID(in.GuildID), Channel: parseID(in.ChannelID),
		Parent:         threadParent(raw),
		BotPermissions: in.AppPermissions,
		token:          newToken(in.Token),
		application:    parseID(in.AppID),
	}
	if in.Member != nil {
		user, i.UserPermissions = cmp.Or(in.Member.User, user), in.Member.Permissions
	}
	i.User = decodeUser(user, in.Member)
	if in.Message != nil {
		i.Message = parseID(in.Message.ID)
	}

	switch data := in.Data.(type) {
	case discordgo.ApplicationCommandInteractionData:
		i.Kind = Command
		if in.Type == discordgo.InteractionApplicationCommandAutocomplete {
			i.Kind = Autocomplete
		}
		i.Name = data.Name
		i.addOptions(data.Options, data.Resolved)
	case discordgo.MessageComponentInteractionData:
		i.Kind, i.Name, i.Values = Control, data.CustomID, data.Values
	case discordgo.ModalSubmitInteractionData:
		i.Kind, i.Name, i.Options = ModalSubmit, data.CustomID, modalFields(raw)
	}
	if i.Kind == 0 || i.ID == 0 || i.Channel == 0 || i.User.ID == 0 || in.Token == "" {
		return nil
	}
	return i
}

// addOptions flattens a command: subcommands join its name.
func (i *Interaction) addOptions(options []*discordgo.ApplicationCommandInteractionDataOption, resolved *discordgo.ApplicationCommandInteractionDataResolved) {
	if resolved == nil {
		resolved = new(discordgo.ApplicationCommandInteractionDataResolved)
	}
	for _, o := range options {
		if o == nil {
			continue
		}
		option := Option{Name: o.Name, Value: optionText(o), Focused: o.Focused}
		switch o.Type {
		case discordgo.ApplicationCommandOptionSubCommand, discordgo.ApplicationCommandOptionSubCommandGroup:
			i.Name += " " + o.Name
			i.addOptions(o.Options, resolved)
			continue
		case discordgo.ApplicationCommandOptionUser:
			option.User = decodeUser(resolved.Users[option.Value], resolved.Members[option.Value])
			option.User.ID = parseID(option.Value) // an autocomplete resolves nothing
		case discordgo.ApplicationCommandOptionAttachment:
			if a := resolved.Attachments[option.Value]; a != nil {
				option.Attachment = Attachment{Name: a.Filename, Size: int64(a.Size), url: newToken(a.URL)}
			}
		}
		i.Options = append(i.Options, option)
	}
}

// optionText goes by the value rather than the option's type, since a number
// that is still being typed arrives as a string.
func optionText(o *discordgo.ApplicationCommandInteractionDataOption) string {
	switch value := o.Value.(type) {
	case string:
		return value
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	case bool:
		return strconv.FormatBool(value)
	}
	return ""
}

func decodeUser(u *discordgo.User, member *discordgo.Member) User {
	if u == nil {
		return User{}
	}
	user := User{ID: parseID(u.ID), Name: cmp.Or(u.GlobalName, u.Username), Bot: u.Bot}
	if member != nil {
		user.Name = cmp.Or(member.Nick, user.Name)
	}
	return user
}

// threadType matches every interaction from a thread and few others, which
// spares the rest a second decoding.
var threadType = regexp.MustCompile(`"type"\s*:\s*1[012]`)

// threadParent reads the interaction's channel, which discordgo skips.
func threadParent(raw []byte) ID {
	if !threadType.Match(raw) {
		return 0
	}
	channel := lenient[struct {
		Channel struct {
			Type   discordgo.ChannelType `json:"type"`
			Parent string                `json:"parent_id"`
		} `json:"channel"`
	}](raw).Channel
	if !(&discordgo.Channel{Type: channel.Type}).IsThread() {
		return 0 // the parent of any other channel is its category
	}
	return parseID(channel.Parent)
}

// modalFields reads text inputs, whether they sit in rows or in labels.
func modalFields(raw []byte) []Option {
	type input struct {
		CustomID string `json:"custom_id"`
		Value    string `json:"value"`
	}
	modal := lenient[struct {
		Data struct {
			Components []struct {
				InRow   []input `json:"components"`
				InLabel input   `json:"component"`
			} `json:"components"`
		} `json:"data"`
	}](raw)
	var fields []Option
	for _, holder := range modal.Data.Components {
		for _, in := range append(holder.InRow, holder.InLabel) {
			if in.CustomID != "" {
				fields = append(fields, Option{Name: in.CustomID, Value: in.Value})
			}
		}
	}
	return fields
}

// lenient decodes what it can. A field of an unexpected type stays zero, and
// callers check those that they cannot do without.
func lenient[T any](raw []byte) T {
	var value T
	_ = json.Unmarshal(raw, &value)
	return value
}

// parseID returns zero for anything but a snowflake.
func parseID(text string) ID {
	if text == "" {
		return 0 // as below, without allocating an error
	}
	id, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0
	}
	return id
}
