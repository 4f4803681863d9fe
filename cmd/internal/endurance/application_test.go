package endurance

import (
	"net/http"
	"regexp"
	"testing"

	"github.com/google/go-cmp/cmp"

	"parlor/bot"
	"parlor/cmd/internal/localdiscord"
	"parlor/cmd/internal/testdb"
)

func TestARefusedFirstRegistrationIsTriedAgain(t *testing.T) {
	t.Parallel()
	w := newWorld(t, localdiscord.Options{})
	const createsUsedUp = 30034
	w.discord.Inject(fault{Method: "PUT", Status: http.StatusBadRequest, Code: createsUsedUp})
	r := w.rig(bot.Config{})
	r.mayLogErrors.Store(true)
	r.start(r.seat("hall", "ada"), "hangman")
}

func TestAnEntryPointCommandIsCarriedOver(t *testing.T) {
	t.Parallel()
	w := newWorld(t, localdiscord.Options{})
	w.discord.EnableActivities()
	before, _ := w.discord.EntryPoint()
	r := w.rig(bot.Config{})

	after, _ := w.discord.EntryPoint()
	after.Version = before.Version
	if diff := cmp.Diff(before, after); diff != "" {
		t.Errorf("the Entry Point command changed (-before +after):\n%s", diff)
	}
	r.start(r.seat("hall", "ada"), "hangman")
}

func TestASecondProcessOnTheTokenGetsAWarning(t *testing.T) {
	t.Parallel()
	warning := regexp.MustCompile(`level=WARN .*process.*token`)
	first := newRig(t)
	ada := first.seat("hall", "ada")
	ask := func() {
		for range 10 {
			first.answer(first.sent(ada.Run("help")))
		}
		first.awaitIdle()
	}
	if ask(); warning.MatchString(first.log.String()) {
		t.Fatal("a bot that runs alone gave the warning")
	}

	second := (&world{t: t, discord: first.discord, database: testdb.File(t)}).rig(bot.Config{})
	ask()
	second.awaitIdle()
	if !warning.MatchString(first.log.String() + second.log.String()) {
		t.Error("neither process gave the warning")
	}
}
