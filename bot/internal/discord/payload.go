package discord

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/bwmarrin/discordgo"

	"parlor/games/screen"
)

// A messageBody is a message as every route takes it. discordgo's own types lack
// some of these keys, and add others that Discord does not know.
type messageBody struct {
	Components      []component                       `json:"components"`
	Attachments     []upload                          `json:"attachments"`
	AllowedMentions *discordgo.MessageAllowedMentions `json:"allowed_mentions"`
	Flags           discordgo.MessageFlags            `json:"flags"`
	Nonce           string                            `json:"nonce,omitempty"`
	EnforceNonce    bool                              `json:"enforce_nonce,omitempty"`
	// Content and Embeds are sent only by an edit, to clear them.
	Content json.RawMessage `json:"content,omitempty"`
	Embeds  json.RawMessage `json:"embeds,omitempty"`

	files []screen.File
}

// An upload names one of a request's files by its index.
type upload struct {
	ID       int    `json:"id,string"`
	Filename string `json:"filename"`
}

const (
	componentsV2 discordgo.MessageFlags = 1 << 15
	// usualFlags are on every message, and each edit must repeat them.
	usualFlags = componentsV2 | discordgo.MessageFlagsSuppressEmbeds
	maxPings   = 100
)

// newMessage returns a screen as a message that everybody sees.
func (c *Client) newMessage(s screen.Screen) messageBody {
	s = c.prepared(s)
	// Attachments is never nil, so that an edit removes the files that it does not name.
	m := messageBody{Components: render(s), Attachments: []upload{}, AllowedMentions: allowedMentions(s), Flags: usualFlags, files: s.Files()}
	for n, file := range m.files {
		m.Attachments = append(m.Attachments, upload{n, uploadName(file)})
	}
	return m
}

// newAnswer returns a new message in answer to an interaction. No other can be private.
func (c *Client) newAnswer(s screen.Screen) messageBody {
	m := c.newMessage(s)
	if s.Private {
		m.Flags |= discordgo.MessageFlagsEphemeral
	}
	return m
}

// newEdit also clears what a message from before Components V2 holds. Discord
// refuses to convert such a message otherwise.
func (c *Client) newEdit(s screen.Screen) messageBody {
	m := c.newMessage(s)
	m.Content, m.Embeds = json.RawMessage("null"), json.RawMessage("[]")
	return m
}

func (m messageBody) encoded() body { return encode(m, m.files...) }

// A modalBody is a form as Discord takes it.
type modalBody struct {
	CustomID   string      `json:"custom_id"`
	Title      string      `json:"title"`
	Components []component `json:"components"`
}

func newModal(form screen.Form) modalBody {
	modal := modalBody{CustomID: form.ID(), Title: form.Title}
	for _, field := range form.Fields {
		modal.Components = append(modal.Components, renderField(field))
	}
	return modal
}

// allowedMentions lets no text ping by itself.
func allowedMentions(s screen.Screen) *discordgo.MessageAllowedMentions {
	allowed := &discordgo.MessageAllowedMentions{Parse: []discordgo.AllowedMentionType{}}
	for _, id := range s.Pings {
		if user := formatID(id); id != 0 && len(allowed.Users) < maxPings && !slices.Contains(allowed.Users, user) {
			allowed.Users = append(allowed.Users, user)
		}
	}
	if s.PingRole != 0 {
		allowed.Roles = []string{formatID(s.PingRole)}
	}
	return allowed
}

// A body is an encoded request, or the reason why there is none.
type body struct {
	contentType string
	data        []byte
	err         error
}

// fixed renders a body that is the same for every attempt.
func (b body) fixed() body { return b }

// encode makes a JSON body, or a multipart one if there are files.
func encode(payload any, files ...screen.File) body {
	if len(files) == 0 {
		data, err := json.Marshal(payload)
		return body{"application/json", data, err}
	}
	parts := make([]*discordgo.File, len(files))
	for n, file := range files {
		parts[n] = &discordgo.File{Name: uploadName(file), ContentType: file.ContentType, Reader: bytes.NewReader(file.Data)}
	}
	contentType, data, err := discordgo.MultipartBodyWithJSON(payload, parts)
	return body{contentType, data, err}
}
