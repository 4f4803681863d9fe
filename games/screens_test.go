package games_test

import (
	"strings"
	"testing"

	"parlor/games/model"

	"parlor/games"
	"parlor/games/engine"
	"parlor/games/internal/gametest"
	"parlor/games/screen"
)

func TestAWinAndALossLookDifferent(t *testing.T) {
	s := gametest.NewServer(t)
	perfect := s.Hangman("planet").Guess(ann, "planet")
	perfect.Shows(`\O/`, "A perfect game!")
	perfect.Hides("Out of lives", "in a row")

	narrow := s.Hangman("planet").Guess(ann, "q", "x", "z", "j", "k", "planet")
	narrow.Shows(`\O/`, "on the last life", "2 wins in a row")
	narrow.Hides("perfect", `/|\`)

	lost := s.Hangman("planet").Guess(ann, "q", "x", "z", "j", "k", "v")
	lost.Shows(`/|\`, "Out of lives", "The word was PLANET")
	lost.Hides("in a row")
	s.Hangman("planet").Guess(ann, "hint", "planet").Hides("perfect", "in a row")

	stopped := s.Hangman("planet")
	stopped.Press(ann, "Stop")
	stopped.Hides("Out of lives", `\O/`)
	s.Bagels(1, 99).Guess(ann, "1", "2", "3", "4", "5", "6", "7").Shows("Out of guesses", "The answer was 99")
}

func TestTheAccentTellsHowAGameStands(t *testing.T) {
	s := gametest.NewServer(t)
	for misses, start := range map[string]func() *gametest.Game{
		"q x z j k v":   func() *gametest.Game { return s.Hangman("planet") },
		"1 2 3 4 5 6 7": func() *gametest.Game { return s.Bagels(1, 99) },
	} {
		stopped, expired := start(), start()
		stopped.Press(ann, "Stop")
		expired.Expire()
		for g, want := range map[*gametest.Game]screen.Accent{
			start(): screen.Running, start().Solve(ann): screen.Won, start().Guess(ann, strings.Fields(misses)...): screen.Lost,
			stopped: screen.Neutral, expired: screen.Lost,
		} {
			if got := g.Match.Board(engine.Scene{}).Accent; got != want {
				t.Errorf("the accent is %d, want %d, on\n%s", got, want, g.Text())
			}
		}
	}
}

func TestAStreakIsTheChannelsOrASoloPlayersOwn(t *testing.T) {
	s := gametest.NewServer(t)
	solo := func() *gametest.Game { return s.Start(ann, "bagels", engine.Options{"solo": "true"}).Solve(ann) }
	s.Bagels(1, 7).Solve(ann)
	solo().Hides("in a row")
	solo().Shows("2 wins in a row")
	s.Bagels(1, 7).Solve(bob).Shows("2 wins in a row")
	s.Pass(engine.Day)
	s.Bagels(1, 7).Solve(bob).Hides("in a row")
}

func TestAPrivateBoardSaysYou(t *testing.T) {
	forEveryGame(t, func(s *story) {
		if s.Match.Placement() != engine.InPrivate {
			return
		}
		host := s.people[0]
		host.Name, s.people[0].Name = "Ann", "Ann"
		s.Match.Players()[0] = host
		for next := range s.steps {
			if _, _ = s.advance(next); s.Match.Players()[0].ID == 0 {
				return // The host was forgotten, so the board has no reader.
			}
			// A solo game's heading names its player.
			if _, body, _ := strings.Cut(s.Text(), "\n"); strings.Contains(body, "Ann") {
				s.T.Fatalf("the board names its reader:\n%s", s.Text())
			}
		}
	})
}

func TestASummarySaysWhoseMoveItWas(t *testing.T) {
	g := gametest.NewServer(t).Hangman("weather").Guess(ann, "z", "e")
	const board = "**Hangman**\n7 letters; E is 2nd and 6th.\nMissed letters: Z\n"
	for player, want := range map[model.Player]string{
		ann: board + "You found E twice.\n5 lives left",
		bob: board + "**Ann** found E twice.\n5 lives left",
	} {
		if got := g.Match.Narrate(g.As(player)); got != want {
			t.Errorf("%s hears\n%s\nwant\n%s", player.Name, got, want)
		}
	}
}

func TestTheRulesAreToldForTheFirstFewGames(t *testing.T) {
	s := gametest.NewServer(t)
	for _, game := range []string{"hangman", "bagels", "gamenight"} {
		for i, player := range []model.Player{ann, ann, ann, ann, ann, bob} {
			outcome, err := games.All.Start(engine.Setup{Game: game}, s.As(player))
			s.Commit(outcome)
			if told := strings.Contains(outcome.Receipt, "\n"); err != nil || outcome.Receipt == "" || told != (i < 3 || player == bob) {
				t.Errorf("start %d of %s is answered %q, %v", i, game, outcome.Receipt, err)
			}
		}
	}
}
