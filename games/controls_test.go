package games_test

import (
	"strings"
	"testing"

	"parlor/games/engine"
	"parlor/games/model"

	"parlor/games"
	"parlor/games/internal/gametest"
	"parlor/games/screen"
)

func TestEveryCommandHasAControlThatStartsIt(t *testing.T) {
	for _, command := range games.All.Commands() {
		s := gametest.NewServer(t)
		outcome := s.Use(ann, command.Start)
		if outcome.Reply != nil {
			outcome = s.Use(ann, outcome.Reply.Rows[0].Buttons[0].Control)
		}
		if command.NeedsPacks {
			s.Packs["ours"], outcome.Start.Options["pack"] = []model.Word{{Text: "agua", Hint: "water"}}, "ours"
		}
		if got := s.Begin(ann, *outcome.Start).Match.Game(); got != command.Name || command.Emoji == "" {
			t.Errorf("%s, with the emoji %q, starts %s", command.Name, command.Emoji, got)
		}
	}
}

func controlsOf(g *gametest.Game) (controls []screen.Control) {
	for _, row := range g.Match.Board(engine.Scene{}).AllRows() {
		for _, button := range row.Buttons {
			controls = append(controls, button.Control)
		}
	}
	return controls
}

func TestRepliesStandForControls(t *testing.T) {
	s := gametest.NewServer(t)
	throw := s.Start(ann, "rps", engine.Options{"choice": "rock"})
	won := s.Bagels(1, 7).Solve(ann)
	duel, duelled := s.Duel(cy, model.Player{}, "1"), s.Duel(ann, bob, "1").Beat(ann, bob)
	for _, c := range []struct {
		game         *gametest.Game
		reply, label string
	}{
		{throw, "r", "Rock"}, {throw, "P.", "Paper"}, {throw, "||scissors|| 😈", "Scissors"}, {throw, "✂️", "Scissors"},
		{throw, ":P", ""}, {throw, "yes", ""}, {throw, "", ""},
		{won, "Yes!", "Play again"}, {won, "**y**", "Play again"}, {won, "again", "Play again"}, {won, "no", ""}, {won, "r", ""},
		{duel, "rock", ""}, {duel, "yes", ""}, {duelled, "yes", "Rematch"},
		{s.Hangman("planet"), "y", ""}, {s.MyWord("planet", "").Solve(bob), "yes", ""},
	} {
		var want screen.Control
		if c.label != "" {
			want = c.game.Button(c.label)
		}
		if got, ok := games.All.ControlFor(c.reply, "", controlsOf(c.game)); got != want || ok != (c.label != "") {
			t.Errorf("%q to %s gives %+v, want %q", c.reply, c.game.Match.Game(), got, c.label)
		}
	}
}

func TestEveryChoiceAfterAGameStartsAnother(t *testing.T) {
	s := gametest.NewServer(t)
	for _, c := range []struct {
		game, option, kept string
		given              engine.Options
	}{
		{"hangman", "theme", "language", engine.Options{"language": "de", "difficulty": "hard"}},
		{"hangman", "difficulty", "theme", engine.Options{"theme": "food"}},
		{"bagels", "level", "solo", engine.Options{"solo": "true"}},
	} {
		picked := map[string]bool{}
		for _, row := range s.Start(ann, c.game, c.given).Solve(ann).Match.Board(engine.Scene{}).Rows[1:] {
			for _, choice := range row.Menu.Choices {
				move := gametest.MoveOf(row.Menu.Control)
				move.Text = choice.Value
				outcome, err := games.All.Use(c.game, move, s.As(bob))
				if err != nil {
					t.Fatal(err)
				}
				s.Begin(bob, *outcome.Start)
				if options := outcome.Start.Options; options[c.kept] == c.given[c.kept] {
					picked[options[c.option]] = true
				}
			}
		}
		if len(picked) < 3 {
			t.Errorf("after %s with %v, %s can be only %v", c.game, c.given, c.option, picked)
		}
	}
}

func TestAPrivateGameKeepsItsOptionsAndStaysPrivate(t *testing.T) {
	s := gametest.NewServer(t)
	offer, ok := games.All.PrivateOffer(engine.Setup{Game: "bagels", Options: engine.Options{"level": "3"}}, s.As(bob))
	if !ok || offer.Label != "Play privately" {
		t.Fatalf("the offer is %+v", offer)
	}
	control := offer.Control
	for range 2 {
		setup := *s.Use(bob, control).Start
		g := s.Begin(bob, setup)
		if slot := games.All.Slots(setup, s.As(bob))[0]; g.Match.Placement() != engine.InPrivate || slot != (model.Name{Channel: s.Channel, Player: bob.ID, Label: "bagels"}) {
			t.Fatalf("the placement is %v, and the slot %+v", g.Match.Placement(), slot)
		}
		g.Solve(bob).Shows("level 3")
		control = g.Button("Play again")
	}
}

func TestWhatIsNotOfferedPrivately(t *testing.T) {
	s := gametest.NewServer(t)
	for _, setup := range []engine.Setup{
		{Game: "chess"}, {Game: "gamenight"}, {Game: "duel"}, {Game: "daily"}, {Game: "bagels", Private: true},
		{Game: "bagels", Options: engine.Options{"level": "9"}},
		{Game: "hangman", Options: engine.Options{"mode": "myword"}},
		{Game: "hangman", Options: engine.Options{"solo": "true"}},
		{Game: "hangman", Options: engine.Options{"theme": "a,hard"}},
		{Game: "hangman", Options: engine.Options{"theme": strings.Repeat("x", 80)}},
	} {
		if offer, ok := games.All.PrivateOffer(setup, s.As(ann)); ok {
			t.Errorf("%+v is offered as %+v", setup, offer)
		}
	}
	s.RefusesStart(ann, engine.Setup{Game: "gamenight", Private: true}, "can't be played privately")
}
