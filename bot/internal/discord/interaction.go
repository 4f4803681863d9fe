package discord

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"

	"github.com/bwmarrin/discordgo"

	"parlor/games/screen"
)

var (
	sendCallback = route{name: "answer an interaction", method: http.MethodPost, access: asCallback}
	readOriginal = route{name: "read an interaction's answer", method: http.MethodGet, access: asWebhook}
	editAnswer   = route{name: "edit an interaction's answer", method: http.MethodPatch, access: asWebhook}
	postFollowUp = route{name: "follow up an interaction", method: http.MethodPost, access: asWebhook, atMostOnce: true}
)

const originalPath = "/messages/@original"

// Answer answers an interaction with a new message, and returns its id unless
// it is private. If only the id is missing, the error is [ErrSent]. See also
// [ErrForcedPrivate].
func (c *Client) Answer(ctx context.Context, i *Interaction, m screen.Screen) (ID, error) {
	data := c.newAnswer(m)
	req := callback(i, discordgo.InteractionResponseChannelMessageWithSource, data, data.files...)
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
			Message ID   `json:"response_message_id,string"`
			Private bool `json:"response_message_ephemeral"`
		} `json:"interaction"`
	}
	if json.Unmarshal(answer, &result) == nil && result.Interaction.Message != 0 {
		return result.Interaction.Message, forcedPrivate(result.Interaction.Private)
	}
	// The response to the attempt that succeeded was lost.
	message, err := c.original(ctx, i)
	if err != nil {
		return 0, fmt.Errorf("%w: %s", ErrSent, err.Error()) // Wrapped, err would pass for the answer's own.
	}
	return message.ID, forcedPrivate(message.isPrivate())
}

func (m created) isPrivate() bool { return m.Flags&discordgo.MessageFlagsEphemeral != 0 }

func forcedPrivate(forced bool) error {
	if forced {
		return ErrForcedPrivate
	}
	return nil
}

// Original returns the id of the message that an interaction's first answer made,
// or ErrExpired if it had no answer.
func (c *Client) Original(ctx context.Context, i *Interaction) (ID, error) {
	message, err := c.original(ctx, i)
	return message.ID, err
}

func (c *Client) original(ctx context.Context, i *Interaction) (created, error) {
	return call[created](ctx, c, webhook(i, readOriginal, originalPath, body{}))
}

// Update answers an interaction by replacing the message that holds its control.
func (c *Client) Update(ctx context.Context, i *Interaction, m screen.Screen) error {
	data := c.newEdit(m)
	_, err := c.do(ctx, callback(i, discordgo.InteractionResponseUpdateMessage, data, data.files...))
	return err
}

// Defer acknowledges a control, and shows nothing. [Client.EditOriginal] then edits
// the message that holds it.
func (c *Client) Defer(ctx context.Context, i *Interaction) error {
	_, err := c.do(ctx, callback(i, discordgo.InteractionResponseDeferredMessageUpdate, struct{}{}))
	return err
}

// ShowPlaceholder answers with a private "thinking…", for [Client.EditOriginal] to fill.
func (c *Client) ShowPlaceholder(ctx context.Context, i *Interaction) error {
	data := struct {
		Flags discordgo.MessageFlags `json:"flags"`
	}{discordgo.MessageFlagsEphemeral}
	_, err := c.do(ctx, callback(i, discordgo.InteractionResponseDeferredChannelMessageWithSource, data))
	return err
}

// Suggest answers an autocomplete.
func (c *Client) Suggest(ctx context.Context, i *Interaction, choices []*discordgo.ApplicationCommandOptionChoice) error {
	// With no choices it says [], where discordgo would leave the list out.
	data := struct {
		Choices []*discordgo.ApplicationCommandOptionChoice `json:"choices"`
	}{append([]*discordgo.ApplicationCommandOptionChoice{}, choices...)}
	_, err := c.do(ctx, callback(i, discordgo.InteractionApplicationCommandAutocompleteResult, data))
	return err
}

// OpenModal answers a command or a control with a form.
func (c *Client) OpenModal(ctx context.Context, i *Interaction, form screen.Form) error {
	_, err := c.do(ctx, callback(i, discordgo.InteractionResponseModal, newModal(form)))
	return err
}

// EditOriginal replaces the message that the interaction's first answer made or
// updated. It cannot change whether that message is private.
func (c *Client) EditOriginal(ctx context.Context, i *Interaction, m screen.Screen) error {
	_, err := c.do(ctx, webhook(i, editAnswer, originalPath, c.newEdit(m).encoded()))
	return err
}

// EditFollowUp replaces a message that [Client.FollowUp] sent for the same interaction.
func (c *Client) EditFollowUp(ctx context.Context, i *Interaction, message ID, m screen.Screen) error {
	_, err := c.do(ctx, webhook(i, editAnswer, "/messages/"+formatID(message), c.newEdit(m).encoded()))
	return err
}

// FollowUp sends a further message for an acknowledged interaction. Follow-ups
// have no nonce, so one whose outcome is unknown is not repeated. See also
// [ErrForcedPrivate].
func (c *Client) FollowUp(ctx context.Context, i *Interaction, m screen.Screen) (ID, error) {
	message, err := call[created](ctx, c, webhook(i, postFollowUp, "?wait=true", c.newAnswer(m).encoded()))
	if err != nil {
		return 0, err
	}
	return message.ID, forcedPrivate(message.isPrivate() && !m.Private)
}

// callback returns an interaction's first answer.
func callback[Data any](i *Interaction, kind discordgo.InteractionResponseType, data Data, files ...screen.File) request {
	b := encode(struct {
		Type discordgo.InteractionResponseType `json:"type"`
		Data Data                              `json:"data,omitzero"`
	}{kind, data}, files...)
	return request{
		route: sendCallback, resource: i.ID, secret: i.token,
		path: "/interactions/" + formatID(i.ID) + "/" + url.PathEscape(i.token.reveal()) + "/callback",
		body: b.fixed,
	}
}

func webhook(i *Interaction, r route, suffix string, b body) request {
	return request{
		route: r, resource: i.ID, secret: i.token,
		path: "/webhooks/" + formatID(i.application) + "/" + url.PathEscape(i.token.reveal()) + suffix,
		body: b.fixed,
	}
}
