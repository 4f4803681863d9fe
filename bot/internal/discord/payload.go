package discord

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/bwmarrin/discordgo"
)

// A messageBody is a message as every route takes it. discordgo's own types lack
// some of these keys, and add others that Discord does not know.
type messageBody struct {
	Content         string                            `json:"content"`
	Components      []discordgo.MessageComponent      `json:"components"`
	Attachments     []upload                          `json:"attachments"`
	AllowedMentions *discordgo.MessageAllowedMentions `json:"allowed_mentions"`
	Flags           discordgo.MessageFlags            `json:"flags"`
	Nonce           string                            `json:"nonce,omitempty"`
	EnforceNonce    bool                              `json:"enforce_nonce,omitempty"`
}

// An upload names one of a request's files by its index.
type upload struct {
	ID       int    `json:"id,string"`
	Filename string `json:"filename"`
}

const (
	noPreviews = discordgo.MessageFlagsSuppressEmbeds
	maxPings   = 100
)

func (m Message) body(flags discordgo.MessageFlags) messageBody {
	return messageBody{Content: m.Content, Components: m.rows(), Attachments: m.uploads(), AllowedMentions: m.mentions(), Flags: flags}
}

func (m Message) asPost(nonce string) body {
	post := m.body(noPreviews)
	post.Nonce, post.EnforceNonce = nonce, true
	return encode(post, m.Files...)
}

func (m Message) asEdit() body { return encode(m.body(noPreviews), m.Files...) }

func (m Message) asFollowUp() body { return encode(m.body(m.answerFlags()), m.Files...) }

func (m Message) asAnswer() body {
	return m.asCallback(discordgo.InteractionResponseChannelMessageWithSource, m.answerFlags())
}

func (m Message) asUpdate() body {
	return m.asCallback(discordgo.InteractionResponseUpdateMessage, noPreviews)
}

func (m Message) asCallback(kind discordgo.InteractionResponseType, flags discordgo.MessageFlags) body {
	return encode(callbackBody[messageBody]{kind, m.body(flags)}, m.Files...)
}

// A callbackBody is an interaction's first answer.
type callbackBody[Data any] struct {
	Type discordgo.InteractionResponseType `json:"type"`
	Data Data                              `json:"data"`
}

// privatePlaceholder shows "thinking…" to an interaction's user alone.
func privatePlaceholder() body {
	type data struct {
		Flags discordgo.MessageFlags `json:"flags"`
	}
	return encode(callbackBody[data]{discordgo.InteractionResponseDeferredChannelMessageWithSource, data{discordgo.MessageFlagsEphemeral}})
}

func modal(form *discordgo.InteractionResponseData) body {
	type data struct {
		CustomID   string                       `json:"custom_id"`
		Title      string                       `json:"title"`
		Components []discordgo.MessageComponent `json:"components"`
	}
	return encode(callbackBody[data]{discordgo.InteractionResponseModal, data{form.CustomID, form.Title, form.Components}})
}

// suggestions says [] when there are none, where discordgo would leave the list out.
func suggestions(choices []*discordgo.ApplicationCommandOptionChoice) body {
	type data struct {
		Choices []*discordgo.ApplicationCommandOptionChoice `json:"choices"`
	}
	listed := data{append([]*discordgo.ApplicationCommandOptionChoice{}, choices...)}
	return encode(callbackBody[data]{discordgo.InteractionApplicationCommandAutocompleteResult, listed})
}

// answerFlags are those of a new message in answer to an interaction. No other
// call can make a message private.
func (m Message) answerFlags() discordgo.MessageFlags {
	if m.Private {
		return noPreviews | discordgo.MessageFlagsEphemeral
	}
	return noPreviews
}

// rows is never nil: null would leave an edited message's controls in place.
func (m Message) rows() []discordgo.MessageComponent {
	rows := make([]discordgo.MessageComponent, 0, len(m.Components))
	for _, component := range m.Components {
		if row, ok := component.(discordgo.ActionsRow); !ok || len(row.Components) > 0 {
			rows = append(rows, component)
		}
	}
	return rows
}

// uploads is never nil, so that an edit removes the files that it does not name.
func (m Message) uploads() []upload {
	uploads := make([]upload, len(m.Files))
	for n, file := range m.Files {
		uploads[n] = upload{n, file.Name}
	}
	return uploads
}

// mentions lets no text ping by itself.
func (m Message) mentions() *discordgo.MessageAllowedMentions {
	allowed := &discordgo.MessageAllowedMentions{Parse: []discordgo.AllowedMentionType{}}
	for _, id := range m.Pings {
		if user := formatID(id); id != 0 && len(allowed.Users) < maxPings && !slices.Contains(allowed.Users, user) {
			allowed.Users = append(allowed.Users, user)
		}
	}
	if m.PingRole != 0 {
		allowed.Roles = []string{formatID(m.PingRole)}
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
