package engine

import (
	"time"

	"parlor/games/layout"
	"parlor/games/text"
)

// NewUntil returns when a player who is too new to the server to earn points will begin
// to, or zero if they earn already. Storage keeps a newcomer off the rankings by itself.
func (e Env) NewUntil(player uint64) time.Time {
	if e.WaitsUntil == nil || !e.Ranked || player == 0 {
		return time.Time{}
	}
	return e.WaitsUntil(player)
}

// Welcome tells a newcomer why their game earned nothing, given their NewUntil. For any
// other player it adds nothing.
func (c *Canvas) Welcome(until time.Time) {
	if !until.IsZero() {
		c.Small(text.New("newcomer.welcome").With("Time", layout.Relative(until)))
	}
}
