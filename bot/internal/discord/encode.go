package discord

import (
	"bytes"
	"encoding/json"
	"strconv"

	"github.com/bwmarrin/discordgo"
)

// These types stand in for discordgo's, which lack fields that the bot needs,
// send null for an empty list, and encode each level of components twice.

type wireMessage struct {
	Content         string                 `json:"content"`
	Components      []wireComponent        `json:"components"`
	Attachments     []wireAttachment       `json:"attachments"`
	AllowedMentions wireMentions           `json:"allowed_mentions"`
	Flags           discordgo.MessageFlags `json:"flags"`
	Nonce           string                 `json:"nonce,omitempty"`
	EnforceNonce    bool                   `json:"enforce_nonce,omitempty"`
}

type wireMentions struct {
	// Parse is always [], so that no text can ping by itself.
	Parse [0]string `json:"parse"`
	Users []string  `json:"users,omitempty"`
}

type wireAttachment struct {
	ID       int    `json:"id,string"`
	Filename string `json:"filename"`
}

// A wireComponent is a row, a button, a menu or a text input.
type wireComponent struct {
	Type        discordgo.ComponentType `json:"type"`
	Components  []wireComponent         `json:"components,omitempty"`
	CustomID    string                  `json:"custom_id,omitempty"`
	Label       string                  `json:"label,omitempty"`
	Style       uint                    `json:"style,omitempty"`
	Disabled    bool                    `json:"disabled,omitempty"`
	Placeholder string                  `json:"placeholder,omitempty"`
	Options     []wireMenuOption        `json:"options,omitempty"`
	Required    *bool                   `json:"required,omitempty"`
	MaxLength   int                     `json:"max_length,omitempty"`
}

type wireMenuOption struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

type wireSuggestion struct {
	Label string `json:"name"`
	Value string `json:"value"`
}

type wireSuggestions struct {
	Choices []wireSuggestion `json:"choices"`
}

type wireModal struct {
	CustomID   string          `json:"custom_id"`
	Title      string          `json:"title"`
	Components []wireComponent `json:"components"`
}

type wireFlags struct {
	Flags discordgo.MessageFlags `json:"flags"`
}

type wireCallback[T any] struct {
	Type discordgo.InteractionResponseType `json:"type"`
	Data *T                                `json:"data,omitempty"`
}

// wire encodes all but Private, which only some calls can carry.
func (m Message) wire() *wireMessage {
	w := &wireMessage{
		Content:     m.Content,
		Components:  make([]wireComponent, 0, len(m.Rows)),
		Attachments: make([]wireAttachment, len(m.Files)),
		Flags:       discordgo.MessageFlagsSuppressEmbeds,
	}
	for _, row := range m.Rows {
		if controls := row.wire(); len(controls) > 0 {
			w.Components = append(w.Components, wireRow(controls...))
		}
	}
	for n, file := range m.Files {
		w.Attachments[n] = wireAttachment{ID: n, Filename: file.Name}
	}
	if m.Ping != 0 {
		w.AllowedMentions.Users = []string{formatID(m.Ping)}
	}
	return w
}

// wireAnswer encodes a new message in answer to an interaction.
func (m Message) wireAnswer() *wireMessage {
	w := m.wire()
	if m.Private {
		w.Flags |= discordgo.MessageFlagsEphemeral
	}
	return w
}

func (r Row) wire() []wireComponent {
	controls := make([]wireComponent, 0, max(len(r.Buttons), 1))
	for _, b := range r.Buttons {
		if b.Style == 0 {
			b.Style = discordgo.SecondaryButton
		}
		controls = append(controls, wireComponent{
			Type: discordgo.ButtonComponent, CustomID: b.ID, Label: b.Label, Style: uint(b.Style), Disabled: b.Disabled,
		})
	}
	if r.Menu != nil {
		options := make([]wireMenuOption, len(r.Menu.Choices))
		for n, choice := range r.Menu.Choices {
			options[n] = wireMenuOption(choice)
		}
		controls = append(controls, wireComponent{
			Type: discordgo.SelectMenuComponent, CustomID: r.Menu.ID, Placeholder: r.Menu.Placeholder, Options: options,
		})
	}
	return controls
}

func (m Modal) wire() *wireModal {
	w := &wireModal{CustomID: m.ID, Title: m.Title, Components: make([]wireComponent, len(m.Fields))}
	for n, f := range m.Fields {
		w.Components[n] = wireRow(wireComponent{
			Type: discordgo.TextInputComponent, CustomID: f.ID, Label: f.Label, Style: uint(discordgo.TextInputShort),
			Placeholder: f.Placeholder, Required: &f.Required, MaxLength: f.MaxLength,
		})
	}
	return w
}

func wireRow(controls ...wireComponent) wireComponent {
	return wireComponent{Type: discordgo.ActionsRowComponent, Components: controls}
}

// A body is an encoded request, or the reason why there is none.
type body struct {
	contentType string
	data        []byte
	err         error
}

// encode makes a JSON body, or a multipart one if there are files.
func encode(payload any, files ...File) body {
	if len(files) == 0 {
		data, err := json.Marshal(payload)
		return body{"application/json", data, err}
	}
	parts := make([]*discordgo.File, len(files))
	for n, file := range files {
		parts[n] = &discordgo.File{Name: file.Name, ContentType: file.ContentType, Reader: bytes.NewReader(file.Data)}
	}
	contentType, data, err := discordgo.MultipartBodyWithJSON(payload, parts)
	return body{contentType, data, err}
}

func formatID(id ID) string { return strconv.FormatUint(id, 10) }
