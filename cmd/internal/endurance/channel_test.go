package endurance

import (
	"fmt"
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

func TestSystemMessagesAreNoGuesses(t *testing.T) {
	t.Parallel()
	for _, intent := range []bool{false, true} {
		t.Run(fmt.Sprint("message content ", intent), func(t *testing.T) {
			t.Parallel()
			r := newWorld(t, localdiscord.Options{MessageContent: intent}).rig(bot.Config{})
			r.begin(r.admin("office"), "parlor settings", "chat_guesses:true")
			hangman, bagels := r.start(r.seat("one", "ada"), "hangman"), r.start(r.seat("two", "ada"), "bagels", "level:1")
			before := r.discord.Counters().REST

			posted := func(_ *message, err error) { r.check(err) }
			posted(hangman.Pin(hangman.board()))
			posted(hangman.StartThread("q"))
			posted(bagels.Boost(14))
			r.wantShown(hangman, 0)
			r.wantShown(bagels, 0)
			if calls := r.discord.Counters().REST - before; calls > 0 {
				t.Errorf("system messages caused %d calls", calls)
			}
			if intent { // The same text from a person is a guess.
				posted(hangman.Say("q"))
				r.wantShown(hangman, 1)
			}
		})
	}
}

func TestVoiceChatWithoutConnectPlaysByAnswers(t *testing.T) {
	t.Parallel()
	for name, kind := range map[string]localdiscord.ChannelType{"voice": localdiscord.VoiceChannel, "stage": localdiscord.StageChannel} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			lounge := r.discord.Guild("home").ChannelOfType("lounge", kind)
			lounge.SetBotPermissions(localdiscord.DefaultPermissions &^ localdiscord.Connect)
			g := r.start(lounge.As(r.discord.User("ada")), "hangman")
			r.sent(g.Pick(g.board(), "Q"))
			r.wantShown(g, 1)
			r.bury(g)
			r.guess(g, "z")
			r.wantShown(g, 2)
			if invalid := r.discord.Counters().Invalid; invalid != 0 {
				t.Errorf("%d calls count toward a ban", invalid)
			}
		})
	}
}

func TestStageAndMediaChannelsCanBeChosen(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	admin := r.admin("office")
	guild := admin.Channel.Guild
	stage, media := guild.ChannelOfType("stage", localdiscord.StageChannel), guild.ChannelOfType("gallery", localdiscord.MediaChannel)
	for _, channel := range []*localdiscord.Channel{stage, media} {
		r.sent(admin.Run("parlor settings", localdiscord.Arg{Name: "add_channel", Channel: channel}))
		r.awaitIdle()
	}
	r.start(stage.As(admin.User), "hangman")
	r.start(media.Thread("post").As(admin.User), "hangman")
	r.wantGone(r.begin(admin, "hangman"))
}
