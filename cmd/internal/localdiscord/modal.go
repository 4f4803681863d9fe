package localdiscord

import (
	"cmp"
	"fmt"
	"strings"
)

// A Modal is a form that the bot has opened for one player.
type Modal struct {
	CustomID   string
	Title      string
	Components []Component

	origin *Origin  // of the interaction that it answered
	opener *Message // whose control opened it, if one did
}

// Field returns the text input or the menu in one of a modal's components, with
// the label that is shown for it.
func (c Component) Field() (field Component, found bool) {
	switch c.Type {
	case Row:
		return c.Components[0], true
	case Label:
		field = *c.Input
		field.Label, field.Description = c.Label, c.Description
		return field, true
	}
	return field, false
}

// Fields returns what there is to fill in.
func (m *Modal) Fields() (fields []Component) {
	for _, c := range m.Components {
		if field, ok := c.Field(); ok {
			fields = append(fields, field)
		}
	}
	return fields
}

type wireSubmission struct {
	CustomID   string       `json:"custom_id"`
	Components []wireInput  `json:"components"`
	Resolved   wireResolved `json:"resolved,omitzero"`
}

// A wireInput is a filled field, or the row or label around one.
type wireInput struct {
	Type     ComponentType `json:"type"`
	ID       int32         `json:"id"`
	CustomID string        `json:"custom_id,omitempty"`
	Value    *string       `json:"value,omitempty"`
	Values   []string      `json:"values,omitzero"`
	InRow    []wireInput   `json:"components,omitempty"`
	InLabel  *wireInput    `json:"component,omitempty"`
}

// Submit fills a modal's fields in order and sends it. Fields beyond the values
// keep what the bot put in them. A menu takes its picks as [Seat.Select] does, one a line.
func (p Seat) Submit(modal *Modal, values ...string) (*Interaction, error) {
	if fields := len(modal.Fields()); len(values) > fields {
		return nil, fmt.Errorf("there are %d values, and the form takes %d", len(values), fields)
	}
	c := p.Channel
	c.server.mu.Lock()
	defer c.server.mu.Unlock()
	if err := p.present(); err != nil {
		return nil, err
	}
	data := wireSubmission{CustomID: modal.CustomID}
	for _, component := range modal.Components {
		sent := wireInput{Type: component.Type, ID: component.ID}
		if field, ok := component.Field(); ok {
			value := cmp.Or(field.Value, strings.Join(field.Picked(), "\n"))
			if len(values) > 0 {
				value, values = values[0], values[1:]
			}
			input, err := p.fill(field, value, &data.Resolved)
			if err != nil {
				return nil, err
			}
			if component.Type == Row {
				sent.InRow = []wireInput{input}
			} else {
				sent.InLabel = &input
			}
		}
		data.Components = append(data.Components, sent)
	}
	source := modal.opener
	if source != nil {
		source = cmp.Or(c.messages.get(source.ID), source)
	}
	return p.interact(Origin{kind: modalInteraction, owners: p.owners().after(modal.origin)}, source, data)
}

func (p Seat) fill(field Component, value string, r *wireResolved) (wireInput, error) {
	input := wireInput{Type: field.Type, ID: field.ID, CustomID: field.CustomID}
	if field.IsMenu() {
		input.Values = strings.FieldsFunc(value, func(r rune) bool { return r == '\n' })
	} else {
		input.Value = &value
	}
	switch {
	case value == "" && field.Optional():
		return input, nil
	case field.IsMenu():
		return input, p.checkPicks(field, input.Values, r)
	case field.Style != Paragraph && strings.Contains(value, "\n"):
		return input, fmt.Errorf("%q takes a single line", field.Label)
	}
	return input, fits(field.Label, value, max(field.MinLength, 1), cmp.Or(field.MaxLength, 4000))
}
