package endurance

import (
	"testing"

	"parlor/bot"
	"parlor/cmd/internal/localdiscord"
)

func TestInteractionsNeedNoChannelID(t *testing.T) {
	t.Parallel()
	r := newWorld(t, localdiscord.Options{NoChannelID: true}).rig(bot.Config{})
	g := r.start(r.seat("hall", "ada"), "hangman")
	r.sent(g.Pick(g.board(), "Q"))
	r.wantShown(g, 1)
	r.reply(g, "z")
	r.wantShown(g, 2)
}
