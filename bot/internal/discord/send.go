package discord

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"

	"github.com/bwmarrin/discordgo"
)

var (
	postMessage  = route{name: "post a message", method: http.MethodPost}
	editMessage  = route{name: "edit a message", method: http.MethodPatch}
	sendCallback = route{name: "answer an interaction", method: http.MethodPost, access: asCallback}
	readOriginal = route{name: "read an interaction's answer", method: http.MethodGet, access: asWebhook}
	editOriginal = route{name: "edit an interaction's answer", method: http.MethodPatch, access: asWebhook}
	postFollowUp = route{name: "follow up an interaction", method: http.MethodPost, access: asWebhook, atMostOnce: true}
)

const (
	maxNonceLength = 25
	originalPath   = "/messages/@original"
)

// created is all that is read of a message: discordgo fails on one that holds a
// component unknown to it.
type created struct {
	ID      ID      `json:"id,string"`
	Content *string `json:"content"`
}

// Post sends a message to a channel. For a few minutes, another Post with the
// same nonce (at most 25 characters) brings the first message up to date instead
// of posting again. An empty nonce guards this call's own retries only. If that
// update fails, the first message's id comes with the error.
func (c *Client) Post(ctx context.Context, channel ID, m Message, nonce string) (ID, error) {
	if nonce == "" {
		nonce = rand.Text()[:maxNonceLength]
	}
	w := m.wire()
	w.Nonce, w.EnforceNonce = nonce, true
	message, err := call[created](ctx, c, request{
		route: postMessage, resource: channel,
		path: "/channels/" + formatID(channel) + "/messages",
		body: encode(w, m.Files...),
	})
	if err == nil && message.Content != nil && *message.Content != strings.TrimSpace(m.Content) {
		err = afterEffect(c.Edit(ctx, channel, message.ID, m))
	}
	return message.ID, err
}

// Edit replaces one of the bot's messages.
func (c *Client) Edit(ctx context.Context, channel, message ID, m Message) error {
	_, err := c.do(ctx, request{
		route: editMessage, resource: channel,
		path: "/channels/" + formatID(channel) + "/messages/" + formatID(message),
		body: encode(m.wire(), m.Files...),
	})
	return err
}

// Answer answers an interaction with a new message, and returns its id unless
// it is private.
func (c *Client) Answer(ctx context.Context, i *Interaction, m Message) (ID, error) {
	req := callback(i, discordgo.InteractionResponseChannelMessageWithSource, m.wireAnswer(), m.Files...)
	if m.Private {
		_, err := c.do(ctx, req)
		return 0, err
	}
	req.path += "?with_response=true"
	answer, err := c.do(ctx, req)
	if err != nil {
		return 0, err
	}
	var result struct {
		Interaction struct {
			Message ID `json:"response_message_id,string"`
		} `json:"interaction"`
	}
	if json.Unmarshal(answer, &result) == nil && result.Interaction.Message != 0 {
		return result.Interaction.Message, nil
	}
	// The response to the attempt that succeeded was lost.
	message, err := c.Original(ctx, i)
	return message, afterEffect(err)
}

// Original returns the id of the message that an interaction's first answer made,
// or ErrExpired if it had no answer.
func (c *Client) Original(ctx context.Context, i *Interaction) (ID, error) {
	message, err := call[created](ctx, c, webhook(i, readOriginal, originalPath, body{}))
	return message.ID, err
}

// Update answers an interaction by replacing the message that holds its control.
func (c *Client) Update(ctx context.Context, i *Interaction, m Message) error {
	_, err := c.do(ctx, callback(i, discordgo.InteractionResponseUpdateMessage, m.wire(), m.Files...))
	return err
}

// Defer acknowledges an interaction whose real answer is not ready. If it came
// from a message, nothing shows, and [Client.EditOriginal] then edits that
// message. Otherwise a private placeholder shows, for EditOriginal to fill.
// An autocomplete cannot wait, so it gets no suggestions.
func (c *Client) Defer(ctx context.Context, i *Interaction) error {
	var req request
	switch {
	case i.Kind == Autocomplete:
		return c.Suggest(ctx, i, nil)
	case i.Message != 0:
		req = callback[wireFlags](i, discordgo.InteractionResponseDeferredMessageUpdate, nil)
	default:
		req = callback(i, discordgo.InteractionResponseDeferredChannelMessageWithSource,
			&wireFlags{discordgo.MessageFlagsEphemeral})
	}
	_, err := c.do(ctx, req)
	return err
}

// Suggest answers an autocomplete for a string option.
func (c *Client) Suggest(ctx context.Context, i *Interaction, choices []Choice) error {
	w := &wireSuggestions{Choices: make([]wireSuggestion, len(choices))}
	for n, choice := range choices {
		w.Choices[n] = wireSuggestion(choice)
	}
	_, err := c.do(ctx, callback(i, discordgo.InteractionApplicationCommandAutocompleteResult, w))
	return err
}

// OpenModal answers a command or a control with a form.
func (c *Client) OpenModal(ctx context.Context, i *Interaction, m Modal) error {
	_, err := c.do(ctx, callback(i, discordgo.InteractionResponseModal, m.wire()))
	return err
}

// EditOriginal replaces the message that the interaction's first answer made or
// updated. It cannot change whether that message is private.
func (c *Client) EditOriginal(ctx context.Context, i *Interaction, m Message) error {
	_, err := c.do(ctx, webhook(i, editOriginal, originalPath, encode(m.wire(), m.Files...)))
	return err
}

// FollowUp sends a further message for an acknowledged interaction. Follow-ups
// have no nonce, so one whose outcome is unknown is not repeated.
func (c *Client) FollowUp(ctx context.Context, i *Interaction, m Message) (ID, error) {
	message, err := call[created](ctx, c, webhook(i, postFollowUp, "?wait=true", encode(m.wireAnswer(), m.Files...)))
	return message.ID, err
}

func callback[T any](i *Interaction, kind discordgo.InteractionResponseType, data *T, files ...File) request {
	return request{
		route: sendCallback, secret: i.token,
		path: "/interactions/" + formatID(i.ID) + "/" + url.PathEscape(i.token.reveal()) + "/callback",
		body: encode(wireCallback[T]{kind, data}, files...),
	}
}

func webhook(i *Interaction, r route, suffix string, b body) request {
	return request{
		route: r, resource: i.ID, secret: i.token,
		path: "/webhooks/" + formatID(i.application) + "/" + url.PathEscape(i.token.reveal()) + suffix,
		body: b,
	}
}
