package discord

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"

	"github.com/bwmarrin/discordgo"
)

// messageSend adds the fields that discordgo lacks.
type messageSend struct {
	discordgo.MessageSend
	Attachments  []*discordgo.MessageAttachment `json:"attachments"`
	Nonce        string                         `json:"nonce"`
	EnforceNonce bool                           `json:"enforce_nonce"`
}

// webhookEdit adds the field that discordgo lacks.
type webhookEdit struct {
	discordgo.WebhookEdit
	Flags discordgo.MessageFlags `json:"flags"`
}

const (
	noPreviews = discordgo.MessageFlagsSuppressEmbeds
	maxPings   = 100
)

func (m Message) asPost(nonce string) body {
	return encode(messageSend{
		MessageSend: discordgo.MessageSend{
			Content: m.Content, Components: m.rows(), AllowedMentions: m.mentions(), Flags: noPreviews,
		},
		Attachments: m.attachments(), Nonce: nonce, EnforceNonce: true,
	}, m.Files...)
}

func (m Message) asEdit() body {
	return encode(discordgo.MessageEdit{
		Content: &m.Content, Components: new(m.rows()), Attachments: new(m.attachments()),
		AllowedMentions: m.mentions(), Flags: noPreviews,
	}, m.Files...)
}

func (m Message) asAnswer() body {
	return m.asCallback(discordgo.InteractionResponseChannelMessageWithSource, m.answerFlags())
}

func (m Message) asUpdate() body {
	return m.asCallback(discordgo.InteractionResponseUpdateMessage, noPreviews)
}

func (m Message) asCallback(kind discordgo.InteractionResponseType, flags discordgo.MessageFlags) body {
	return encode(discordgo.InteractionResponse{Type: kind, Data: &discordgo.InteractionResponseData{
		Content: m.Content, Components: m.rows(), Attachments: new(m.attachments()),
		AllowedMentions: m.mentions(), Flags: flags,
	}}, m.Files...)
}

func (m Message) asWebhookEdit() body {
	return encode(webhookEdit{
		WebhookEdit: discordgo.WebhookEdit{
			Content: &m.Content, Components: new(m.rows()), Attachments: new(m.attachments()), AllowedMentions: m.mentions(),
		},
		Flags: noPreviews,
	}, m.Files...)
}

func (m Message) asFollowUp() body {
	return encode(discordgo.WebhookParams{
		Content: m.Content, Components: m.rows(), Attachments: m.attachments(),
		AllowedMentions: m.mentions(), Flags: m.answerFlags(),
	}, m.Files...)
}

// suggestions says [] when there are none, where discordgo would leave the list out.
func suggestions(choices []*discordgo.ApplicationCommandOptionChoice) body {
	var response struct {
		discordgo.InteractionResponse
		Data struct {
			Choices []*discordgo.ApplicationCommandOptionChoice `json:"choices"`
		} `json:"data"`
	}
	response.Type = discordgo.InteractionApplicationCommandAutocompleteResult
	response.Data.Choices = append([]*discordgo.ApplicationCommandOptionChoice{}, choices...)
	return encode(response)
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

// attachments names the uploads. An edit removes the files that it does not name.
func (m Message) attachments() []*discordgo.MessageAttachment {
	attachments := make([]*discordgo.MessageAttachment, len(m.Files))
	for n, file := range m.Files {
		attachments[n] = &discordgo.MessageAttachment{ID: strconv.Itoa(n), Filename: file.Name}
	}
	return attachments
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
