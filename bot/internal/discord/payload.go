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
}

// An editBody also clears what a message from before Components V2 holds. Discord
// refuses to convert such a message otherwise.
type editBody struct {
	messageBody
	Content *string     `json:"content"`
	Embeds  [0]struct{} `json:"embeds"`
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

func newMessageBody(s screen.Screen, flags discordgo.MessageFlags) messageBody {
	return messageBody{Components: render(s), Attachments: uploads(s), AllowedMentions: allowedMentions(s), Flags: flags}
}

func asPost(s screen.Screen, nonce string) body {
	post := newMessageBody(s, usualFlags)
	post.Nonce, post.EnforceNonce = nonce, true
	return encode(post, s.Files()...)
}

func newEditBody(s screen.Screen) editBody {
	return editBody{messageBody: newMessageBody(s, usualFlags)}
}

func asEdit(s screen.Screen) body { return encode(newEditBody(s), s.Files()...) }

func asFollowUp(s screen.Screen) body { return encode(newMessageBody(s, answerFlags(s)), s.Files()...) }

func asAnswer(s screen.Screen) body {
	return encode(callbackBody[messageBody]{discordgo.InteractionResponseChannelMessageWithSource, newMessageBody(s, answerFlags(s))}, s.Files()...)
}

func asUpdate(s screen.Screen) body {
	return encode(callbackBody[editBody]{discordgo.InteractionResponseUpdateMessage, newEditBody(s)}, s.Files()...)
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

func modal(form screen.Form) body {
	type data struct {
		CustomID   string      `json:"custom_id"`
		Title      string      `json:"title"`
		Components []component `json:"components"`
	}
	fields := make([]component, len(form.Fields))
	for i, field := range form.Fields {
		fields[i] = renderField(field)
	}
	return encode(callbackBody[data]{discordgo.InteractionResponseModal, data{form.ID(), form.Title, fields}})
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
func answerFlags(s screen.Screen) discordgo.MessageFlags {
	if s.Private {
		return usualFlags | discordgo.MessageFlagsEphemeral
	}
	return usualFlags
}

// uploads is never nil, so that an edit removes the files that it does not name.
func uploads(s screen.Screen) []upload {
	named := []upload{}
	for n, file := range s.Files() {
		named = append(named, upload{n, uploadName(file)})
	}
	return named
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
