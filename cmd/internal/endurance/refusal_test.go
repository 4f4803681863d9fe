package endurance

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"parlor/cmd/internal/localdiscord"
)

func TestARefusalByCloudflareEndsNoGame(t *testing.T) {
	t.Parallel()
	for name, refusal := range map[string]localdiscord.EdgeRefusal{"40333": localdiscord.BlockedWithCode, "HTML": localdiscord.BlockedWithPage} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			g := r.start(r.seat("hall", "ada"), "hangman")
			blocked := r.discord.Inject(fault{Path: "/channels/", Edge: refusal})
			r.reply(g, "q")
			r.wantShown(g, 1)
			if blocked.Hits() == 0 {
				t.Error("the fault caught no call")
			}
		})
	}
}

func TestRefusedCallbacksSilenceNoOtherServer(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	ada := r.seat("hall", "ada")
	r.discord.Inject(fault{Path: "/callback", Channel: ada.Channel, Status: http.StatusForbidden, Code: 50013, Times: localdiscord.Forever})
	for range 5 {
		r.sent(ada.Run("help"))
		r.awaitIdle()
	}

	bob := r.discord.Guild("away").Channel("hall").As(r.discord.User("bob"))
	r.sent(bob.Run("help"))
	if r.awaitIdle(); len(bob.Messages()) == 0 {
		t.Error("the other server got no answer")
	}
}

func TestABanOfTheAddressStopsEveryCall(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.mayLogErrors.Store(true)
	first, second := r.start(r.seat("one", "ada"), "hangman"), r.start(r.seat("two", "bob"), "hangman")
	ban := r.discord.Inject(fault{Edge: localdiscord.AddressBanned, RetryAfter: time.Hour, Times: localdiscord.Forever})
	r.reply(first, "q")
	r.awaitIdle()

	r.reply(second, "q")
	r.sent(second.Pick(second.board(), "Z"))
	r.sent(second.Run("help"))
	r.awaitIdle()
	if calls := ban.Hits(); calls != 1 {
		t.Errorf("the bot made %d calls, want only the one that met the ban", calls)
	}
}

func TestBoardsCatchUpAfterABan(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.mayLogErrors.Store(true)
	g := r.start(r.seat("hall", "ada"), "hangman")
	r.discord.Inject(fault{Edge: localdiscord.AddressBanned, RetryAfter: time.Second})
	r.reply(g, "q")
	r.wantShown(g, 1)
}

// The bot looks its answer up when the response that had the id was lost.
func TestAFailedLookUpOfAnAnswerPostsNoSecondBoard(t *testing.T) {
	t.Parallel()
	for _, lookUp := range []fault{
		{Status: http.StatusNotFound, Code: 10015}, {Status: http.StatusNotFound, Code: 10008}, {Status: http.StatusUnauthorized, Code: 50027},
	} {
		t.Run(fmt.Sprint(lookUp.Code), func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			lookUp.Method, lookUp.Path, lookUp.Times = "GET", "/@original", localdiscord.Forever
			r.discord.Inject(lookUp)
			r.discord.Inject(fault{Path: "/callback", Applied: true, Drop: true})
			g := r.begin(r.seat("hall", "ada"), "duel")
			if r.awaitIdle(); len(g.boards()) != 1 {
				t.Fatalf("want one board:\n%s", screen(g.seat))
			}
			r.sent(g.Press(g.board(), "Rock"))
			r.wantShown(g, 1)
		})
	}
}
