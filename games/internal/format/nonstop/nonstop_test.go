package nonstop_test

import (
	"slices"
	"testing"
	"time"

	"parlor/games"
	"parlor/games/engine"
	"parlor/games/internal/gametest"
	"parlor/games/model"
)

var ann = gametest.Ann

func start(s *gametest.Server, options engine.Options) *gametest.Game {
	s.T.Helper()
	setup := engine.Setup{Game: "nonstop", Options: options}
	outcome, err := games.All.Start(setup, s.As(model.Player{}))
	if err != nil || outcome.Memos != nil || !slices.Equal(games.All.Slots(setup, s.Env), games.All.Slots(*outcome.Start, s.As(model.Player{}))) {
		s.T.Fatalf("%+v gives %+v, %v, or has another slot than its game", setup, outcome, err)
	}
	return s.Begin(model.Player{}, *outcome.Start)
}

func TestAnUntouchedBoardIsLeftAlone(t *testing.T) {
	const year = 365 * engine.Day
	g := start(gametest.NewServer(t), nil)
	g.Hides("<t:")
	g.Refuses(ann, gametest.Typed("nice one!"), "")
	for _, leap := range []time.Duration{time.Hour, year, -3 * year} {
		g.Pass(leap)
		if g.UpSince = g.Now; g.Match.Extend(g.Env, 1) || g.Match.Expire(g.Env).Match != nil || g.Over() {
			t.Fatalf("the board changed after %v", leap)
		}
	}

	g.Guess(ann, "e").Shows("Ends <t:")
	if want := g.Now.Add(gametest.Idle); !g.Match.Deadline().Equal(want) {
		t.Errorf("the deadline is %v, want %v", g.Match.Deadline(), want)
	}
	g.Expire()
	g.Shows("Time ran out.")
	if rows := g.Match.Board(engine.Scene{}).Rows; len(rows) != 1 || len(rows[0].Buttons) != 1 || rows[0].Buttons[0].Label != "Review" {
		t.Errorf("the finished board has %+v, want Review alone", rows)
	}
}

func TestOnePlayerCannotSpendEveryLifeOfAnOldBoard(t *testing.T) {
	g := start(gametest.NewServer(t), nil).WithWord("planet")
	g.Pass(engine.Day)
	g.Guess(ann, "q", "x", "z").Refuses(ann, gametest.Typed("j"), "Give the others a chance too")
}

func TestDailyLimitsHold(t *testing.T) {
	s, options := gametest.NewServer(t), engine.Options{"game": "bagels", "level": "3"}
	s.DailyLimit = 1
	start(s, options).Solve(ann).Shows("level 3", "+10")
	start(s, options).Solve(ann).Shows("No more points today")
	s.WantPoints(ann, 10)
}

func TestBadOptionsAreRefusedAtOnce(t *testing.T) {
	for want, options := range map[string]engine.Options{
		"`level` is only for Bagels":                {"level": "1"},
		"`mode` must be one of: classic, headstart": {"mode": "myword"},
		"`game` must be one of":                     {"game": "both"},
	} {
		gametest.NewServer(t).RefusesStart(model.Player{}, engine.Setup{Game: "nonstop", Options: options}, want)
	}
}
