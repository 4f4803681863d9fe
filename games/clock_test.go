package games_test

import (
	"testing"
	"time"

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
