package discord

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/bwmarrin/discordgo"

	"parlor/games/screen"
)

var (
	postMessage   = route{name: "post a message", method: http.MethodPost}
	getChannel    = route{name: "read a channel", method: http.MethodGet}
	editMessage   = route{name: "edit a message", method: http.MethodPatch}
	deleteMessage = route{name: "delete a message", method: http.MethodDelete}
)

const maxNonceLength = 25

// A Priority decides which call goes first when Discord's limits make some wait.
type Priority int

const (
	// Background is for what nobody waits for: catching up, expiries, podiums.
	Background Priority = iota
	// Live is for a board that a reply or a running timer changed.
	Live
	// Urgent is for a new board.
	Urgent
)

// A Send is a message on its way to a channel.
type Send struct {
	Channel  ID
	Priority Priority
	// Render is called once the limits admit the call, just before each attempt,
	// so that a call that waited sends the newest state. It must be quick.
	Render func() screen.Screen
	// Interrupt may be nil. A receive from it while the call waits, for a limit or
	// between attempts, ends the call with [ErrInterrupted]. An attempt that is
	// under way is never cut short.
	Interrupt <-chan struct{}
}

// created is all that is read of a message: discordgo fails on one that holds
// Components V2.
type created struct {
	ID         ID                     `json:"id,string"`
	Components []component            `json:"components"`
	Flags      discordgo.MessageFlags `json:"flags"`
}

// Post sends a message to a channel. For a few minutes, another Post to that channel
// with the same cause brings the first message up to date instead of posting again.
// If that update fails, the first message's id comes with the error.
func (c *Client) Post(ctx context.Context, s Send, cause string) (ID, error) {
	var sent messageBody
	message, err := call[created](ctx, c, s.request(postMessage, "", func() body {
		sent = c.newMessage(s.Render())
		sent.Nonce, sent.EnforceNonce = nonce(s.Channel, cause), true
		return sent.encoded()
	}))
	if err == nil && message.Components != nil && !slices.EqualFunc(message.Components, sent.Components, component.looksLike) {
		err = afterEffect(c.Edit(ctx, s, message.ID))
	}
	return message.ID, err
}

// nonce includes the channel, because Discord matches a nonce against all of the
// bot's recent posts, in every server.
func nonce(channel ID, cause string) string {
	sum := sha256.Sum256([]byte(formatID(channel) + " " + cause))
	return base64.RawURLEncoding.EncodeToString(sum[:])[:maxNonceLength]
}

// Edit replaces one of the bot's messages.
func (c *Client) Edit(ctx context.Context, s Send, message ID) error {
	_, err := c.do(ctx, s.request(editMessage, "/"+formatID(message), func() body { return c.newEdit(s.Render()).encoded() }))
	return err
}

// Delete removes one of the bot's messages. One that is gone already is no failure.
func (c *Client) Delete(ctx context.Context, channel, message ID) error {
	_, err := c.do(ctx, Send{Channel: channel}.request(deleteMessage, "/"+formatID(message), nil))
	if errors.Is(err, ErrMessageGone) {
		return nil
	}
	return err
}

// QuietSince reports whether nobody has posted in a channel since a moment. It reads
// no message, and so needs no permission but View Channel.
func (c *Client) QuietSince(ctx context.Context, channel ID, since time.Time) (bool, error) {
	type listed struct {
		LastMessage ID `json:"last_message_id,string"`
	}
	read, err := call[listed](ctx, c, request{route: getChannel, resource: channel, path: "/channels/" + formatID(channel)})
	return madeAt(read.LastMessage).Before(since.Truncate(time.Millisecond)), err
}

// Wait is about how long a Post of that priority would wait now, for the
// channel's limit and the global one.
func (c *Client) Wait(channel ID, p Priority) time.Duration {
	return c.limiter.estimate(request{route: postMessage, resource: channel, priority: p})
}

func (s Send) request(r route, suffix string, render func() body) request {
	return request{
		route: r, resource: s.Channel, priority: s.Priority, interrupt: s.Interrupt,
		path: "/channels/" + formatID(s.Channel) + "/messages" + suffix, body: render,
	}
}
