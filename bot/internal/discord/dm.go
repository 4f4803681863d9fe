package discord

import (
	"context"
	"net/http"
)

var openDM = route{name: "open a direct message", method: http.MethodPost}

// OpenDM returns the channel of the bot's direct messages with a user. Discord limits
// this call strictly, so keep the id. If the user takes no messages from the bot, it is
// the Post that fails, with [ErrForbidden].
func (c *Client) OpenDM(ctx context.Context, user ID) (ID, error) {
	type recipient struct {
		ID ID `json:"recipient_id,string"`
	}
	type channel struct {
		ID ID `json:"id,string"`
	}
	opened, err := call[channel](ctx, c, request{route: openDM, priority: Background, path: "/users/@me/channels", body: encode(recipient{user}).fixed})
	return opened.ID, err
}
