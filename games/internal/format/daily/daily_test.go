package daily_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"parlor/games"
	"parlor/games/engine"
	"parlor/games/internal/gametest"
	"parlor/games/layout"
	"parlor/games/model"
	"parlor/games/screen"
)

var ann, bob = gametest.Ann, gametest.Bob

func TestADailyIsTheSameForAllAndPlayedOnce(t *testing.T) {
	for game, points := range map[string]int{"hangman": 29, "bagels": 27} {
		s := gametest.NewServer(t)
		s.DailyLimit = 0
		setup := engine.Setup{Game: "daily", Options: engine.Options{"game": game}}
		first, second := s.Begin(ann, setup), s.Begin(bob, setup)
		secret := first.Secret()
		first.Refuses(bob, gametest.Typed(secret), "isn't yours")
		first.Guess(ann, secret).Shows(fmt.Sprintf("+%d points", points), "Streak: 1 day (best 1)", "1 of 1 solved it")
		second.Guess(bob, secret).Shows("2 of 2 solved it")
		s.WantPoints(ann, points)

		again, err := games.All.Start(setup, s.As(ann))
		if err != nil || again.Match != nil || again.Reply.Rows[0].Buttons[0].Control != first.Button("Share") {
			t.Fatalf("a second %s gives %+v, %v", game, again, err)
		}
		gametest.WantParts(t, again.Reply.Text(), "already played")

		s.Pass(engine.Day)
		if s.Begin(ann, setup).Secret() == secret {
			t.Errorf("%s is the secret again the next day", secret)
		}
	}
}

func TestOneDailyLeadsToTheOther(t *testing.T) {
	s := gametest.NewServer(t)
	word := s.Daily(ann).Solve(ann)
	again, err := games.All.Start(engine.Setup{Game: "daily"}, s.As(ann))
	if err != nil || again.Reply.Rows[0].Buttons[1].Control != word.Button("Daily Bagels") {
		t.Fatalf("a second /daily gives %+v, %v", again, err)
	}
	number := s.Begin(ann, *word.Press(ann, "Daily Bagels").Start).Solve(ann)
	for _, row := range number.Match.Board(engine.Scene{}).Rows {
		if slices.ContainsFunc(row.Buttons, func(b screen.Button) bool { return strings.HasPrefix(b.Label, "Daily") }) {
			t.Errorf("both are played, yet the board offers %+v", row)
		}
	}
}

func TestADailyCountsForTheDayItBegan(t *testing.T) {
	s := gametest.NewServer(t)
	s.Pass(12*time.Hour - time.Minute)
	g, slots := s.Daily(ann), games.All.Slots(engine.Setup{Game: "daily"}, s.As(ann))
	s.Pass(2 * time.Minute)
	if g.Match.Expire(s.As(model.Player{})).Match != nil || slices.Equal(slots, games.All.Slots(engine.Setup{Game: "daily"}, s.As(ann))) {
		t.Fatal("midnight ends the puzzle, or it stands in the way of the next")
	}
	g.Solve(ann).Shows("2026-03-02", "Streak: 1 day", "Today's puzzle is ready")
	g.Hides("next one")
	s.Begin(ann, *g.Press(ann, "Play today's").Start).Solve(ann).Shows("2026-03-03", "Streak: 2 days", "1 of 1")
}

func TestYesterdaysDailyFinishedAfterTodays(t *testing.T) {
	s := gametest.NewServer(t)
	s.Daily(ann).Solve(ann)
	s.Pass(36*time.Hour - time.Minute)
	yesterdays := s.Daily(ann)
	s.Pass(2 * time.Minute)
	s.Daily(ann).Solve(ann).Shows("Streak: 1 day (best 1)")
	yesterdays.Solve(ann).Shows("Streak: 3 days (best 3)")
}

func TestADailyThatRunsOut(t *testing.T) {
	s := gametest.NewServer(t)
	unplayed, played := s.Daily(ann), s.Daily(bob).Guess(bob, "e")
	unplayed.Expire()
	unplayed.Hides("Streak", "So far")
	played.Expire()
	played.Shows("Streak: 0 days", "0 of 1 solved it")
	if want := []model.Result{{Player: bob, Game: "hangman", Record: "daily"}}; !slices.Equal(s.Results, want) {
		t.Errorf("results %+v", s.Results)
	}
}

func TestAShareHasNoSpoiler(t *testing.T) {
	bagels := func() *gametest.Game {
		return gametest.NewServer(t).Start(ann, "daily", engine.Options{"game": "bagels"})
	}
	for want, alike := range map[string][]*gametest.Game{
		"**Daily hangman** · 2026-03-02 · **Ann**\n### Solved with 1 miss\n🟩⬛🟩\n💡 The hint was used.": {
			gametest.NewServer(t).Daily(ann).WithWord("planet").Guess(ann, "p", "z", "hint", "planet"),
			gametest.NewServer(t).Daily(ann).WithWord("bookkeeper").Guess(ann, "hint", "e", "a", "bookkeeper"),
		},
		"**Daily Bagels** · 2026-03-02 · **Ann**\n### Solved with 2 guesses\n🟩🟨⬛\n🟩🟩🟩": {
			bagels().WithNumber(431).Guess(ann, "541", "431"),
			bagels().WithNumber(568).Guess(ann, "580", "568"),
		},
	} {
		for _, g := range alike {
			g.Colour = true
			if outcome := g.Press(ann, "Share"); !outcome.Public || outcome.Reply.Text() != want {
				t.Errorf("shared:\n%s\nwant:\n%s", outcome.Reply.Text(), want)
			}
			_, err := games.All.Use("daily", gametest.MoveOf(g.Button("Share")), g.As(ann))
			gametest.WantRefusal(t, err, "already shared")
			_, err = games.All.Use("daily", gametest.MoveOf(g.Button("Share")), g.As(bob))
			gametest.WantRefusal(t, err, "")
		}
	}
}

func TestAShareFollowsTheLook(t *testing.T) {
	g := gametest.NewServer(t).Daily(ann).WithWord("planet").Guess(ann, "p", "z", "hint", "planet")
	g.Look = layout.Text
	const want = "**Daily hangman**, 2026-03-02, **Ann**\nSolved with 1 miss\nright, wrong, right.\nThe hint was used."
	if got := g.Press(ann, "Share").Reply.Text(); got != want {
		t.Errorf("shared:\n%s", got)
	}
}
