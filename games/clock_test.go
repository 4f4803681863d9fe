package games_test

import (
	"testing"
	"time"

	"parlor/games/internal/engine"
	"parlor/games/internal/gametest"
)

func TestAWaitIsGivenBackOnceForAnOutage(t *testing.T) {
	g := gametest.NewServer(t).Hangman("planet")
	g.Pass(time.Minute)
	if g.UpSince = g.Now; g.Match.Extend(g.Env, 0.5) {
		t.Fatal("a game that is not due was extended")
	}
	g.Pass(time.Hour)
	g.UpSince = g.Now
	want := g.Now.Add(gametest.Idle * 3 / 2)
	if !g.Match.Extend(g.Env, 0.5) || !gametest.Reload(t, g.Match).Deadline().Equal(want) {
		t.Fatalf("the deadline is %v, want %v", g.Match.Deadline(), want)
	}
	if g.Now = want; g.Match.Extend(g.Env, 1) {
		t.Fatal("one outage extended the game twice")
	}
	g.Expire()
	g.Shows("Time ran out.")
}

const year = 365 * engine.Day

func TestAWaitFromAWrongClockStartsAgain(t *testing.T) {
	s := gametest.NewServer(t)
	s.Pass(year)
	started := []*gametest.Game{s.Hangman("planet"), s.Duel(ann, bob, "1"), s.Daily(ann), s.Daily(bob)}
	s.Pass(-year)
	started[3].Guess(bob, "e")
	for _, g := range started {
		if g.Match.Expire(s.Env); g.Over() || g.Match.Deadline().Sub(s.Now) > engine.Day {
			t.Errorf("%s waits until %v", g.Match.Game(), g.Match.Deadline())
		}
	}
}

func TestAClockPutBackHoldsNobodyUp(t *testing.T) {
	for _, back := range []time.Duration{time.Hour, year} {
		s := gametest.NewServer(t)
		crowded := s.Hangman("planet").Guess(bob, "q", "x", "z").Guess(cy, "j")
		night := s.Start(ann, "gamenight", nil).Solve(bob)
		s.Duel(ann, bob, "1").Press(bob, "Decline")
		s.Pass(-back)
		crowded.Guess(bob, "k").Shows("1 life left")
		night.Guess(bob, "e").Shows("round 2")
		s.Duel(ann, bob, "1")
	}
}

func TestAStreakOutlivesAWrongClock(t *testing.T) {
	s := gametest.NewServer(t)
	s.Daily(ann).Solve(ann)
	s.Pass(year)
	s.Daily(ann).Solve(ann)
	s.Pass(engine.Day - year)
	s.Daily(ann).Solve(ann).Shows("Streak: 2 days")
}
