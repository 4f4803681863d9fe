package endurance

import (
	"net/http"
	"testing"

	"parlor/bot"
	"parlor/cmd/internal/localdiscord"
)

// Each mishap begins with a new hangman in a thread, and must end in a playable
// game or a free channel.
var mishaps = map[string]func(r *rig, g game){
	"the board is deleted": func(r *rig, g game) {
		for i, letter := range []string{"q", "z"} {
			g.Channel.DeleteMessage(g.board().ID)
			r.guess(g, letter)
			r.wantShown(g, i+1)
		}
		g.Channel.DeleteMessage(g.board().ID)
		r.begin(g.seat, "hangman")
		r.wantShown(g, 2)
	},
	"the board is deleted under a control": func(r *rig, g game) {
		resume := r.stallDisk()
		in := r.sent(g.Pick(g.board(), "Q"))
		g.Channel.DeleteMessage(g.board().ID)
		resume()
		r.answer(in)
		r.wantShown(g, 1)
	},
	"a board is deleted before the bot hears its id": func(r *rig, g game) {
		g.Channel.DeleteMessage(g.board().ID)
		lost := r.discord.Inject(fault{Method: "POST", Path: "/channels/", Applied: true, Hold: true, Drop: true, Times: localdiscord.Forever})
		r.guess(g, "q")
		r.until("the board is posted", func() bool { return g.board() != nil })
		g.Channel.DeleteMessage(g.board().ID)
		r.guess(g, "z")
		r.awaitSaved(g, 2)
		lost.Remove()
		r.wantShown(g, 2)
	},
	"the thread is deleted": func(r *rig, g game) {
		g.Channel.Delete()
		r.wantGone(g)
	},
	"the thread goes with its channel, unannounced": func(r *rig, g game) {
		resume := r.stallDisk()
		r.reply(g, "q")
		g.Channel.Parent.Delete()
		resume()
		r.wantGone(g)
	},
	"the channel is deleted": func(r *rig, _ game) {
		g := r.start(r.seat("other", "ada"), "bagels")
		g.Channel.Delete()
		r.wantGone(g)
	},
	"the thread is archived": func(r *rig, g game) {
		g.Channel.Archive()
		r.sent(g.Pick(g.board(), "Q"))
		r.wantShown(g, 1)
		r.reply(g, "z")
		r.wantShown(g, 2)
	},
	"the thread is locked": func(r *rig, g game) {
		duel := r.start(g.seat, "duel")
		resume := r.stallDisk()
		r.sent(g.Press(duel.board(), "Rock"))
		r.guess(g, "q")
		g.Channel.Lock()
		resume()
		r.wantGone(g)
		r.see(g.seat, "I can't show the board here")
		g.Channel.Reopen()
		r.start(g.seat, "hangman")
	},
	"the bot may no longer post": func(r *rig, g game) {
		g.Channel.SetBotPermissions(localdiscord.ViewChannel)
		r.bury(g)
		r.reply(g, "q")
		r.wantShown(g, 1)
		g.Channel.DeleteMessage(g.board().ID)
		r.guess(g, "z")
		r.wantShown(g, 2)
	},
	"the bot may no longer look": func(r *rig, g game) {
		g.Channel.SetBotPermissions(0)
		r.sent(g.Pick(g.board(), "Q"))
		r.wantShown(g, 1)
		r.guess(g, "z")
		r.wantPlayable(g, 2)
		if invalid := r.discord.Counters().Invalid; invalid != 0 {
			r.t.Errorf("%d calls count toward a ban", invalid)
		}
	},
	"access is lost in the middle of a move": func(r *rig, g game) {
		resume := r.stallDisk()
		r.reply(g, "q")
		g.Channel.SetBotPermissions(0)
		resume()
		r.wantGone(g)
	},
	"a board out of the bot's sight misses a paint": func(r *rig, g game) {
		g.Channel.SetBotPermissions(0)
		bob := g.Channel.As(r.discord.User("bob"))
		duel := r.start(g.seat, "duel")
		r.sent(g.Press(duel.board(), "Rock"))
		r.wantShown(duel, 1)
		resume := r.stallDisk()
		r.sent(bob.Press(duel.board(), "Paper"))
		r.discord.ExpireTokens()
		resume()
		r.settle()
		r.sent(bob.Press(duel.board(), "Paper"))
		r.wantShown(duel, 2)
		r.see(bob, "earlier round")
	},
	"AutoMod blocks a name": func(r *rig, g game) {
		r.discord.SetAutoMod("mallory")
		r.sent(g.Channel.As(r.discord.User("mallory")).Pick(g.board(), "Q"))
		r.see(g.seat, "AutoMod blocked this board")
		r.discord.SetAutoMod()
		r.reply(g, "z")
		r.wantShown(g, 2)
	},
	"AutoMod blocks every board": func(r *rig, g game) {
		r.discord.SetAutoMod("hangman")
		r.guess(g, "q")
		r.wantGone(g)
		r.see(g.seat, "I can't show the board here")
		r.wantGone(r.begin(g.seat, "hangman"))
	},
	"tokens expire": func(r *rig, g game) {
		resume := r.stallDisk()
		r.sent(g.Pick(g.board(), "Q"))
		duel := r.begin(r.seat("other", "ada"), "duel")
		r.discord.ExpireTokens()
		resume()
		r.wantShown(g, 1)
		r.wantShown(duel, 0)
	},
	"the board is too old to edit": func(r *rig, g game) {
		r.discord.Inject(fault{Method: "PATCH", Status: http.StatusBadRequest, Code: 30046})
		first := g.board()
		r.reply(g, "q")
		r.wantPlayable(g, 1)
		_, err := g.Reply(first, "z", true)
		r.check(err)
		r.wantPlayable(g, 2)
	},
	"the bot is stopped while the board moves down": func(r *rig, g game) {
		lost := r.discord.Inject(fault{Method: "POST", Path: "/channels/", Applied: true, Drop: true, Times: localdiscord.Forever})
		r.bury(g)
		r.reply(g, "q")
		r.until("the board is posted", func() bool { return len(g.boards()) == 2 })
		r.stop()
		lost.Remove()
		r = r.rig(bot.Config{})
		r.wantShown(g, 1)
		r.reply(g, "z")
		r.wantShown(g, 2)
	},
}

func TestMishaps(t *testing.T) {
	t.Parallel()
	for name, mishap := range mishaps {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			ada := r.seat("hall", "ada")
			mishap(r, r.start(ada.Channel.Thread("game").As(ada.User), "hangman"))
		})
	}
}
