package race_test

import (
	"fmt"
	"testing"
	"time"

	"parlor/games/internal/gametest"
	"parlor/games/model"
)

func TestNobodyHasAPlaceWithoutPoints(t *testing.T) {
	g := gametest.NewServer(t).Lesson("race", "planet").Gather(bob)
	g.Open(ann, "Play").Guess(sixMisses...)
	g.Open(bob, "Play").Guess(sixMisses...).Shows("The word was PLANET").Hides("Place")

	g = gametest.NewServer(t).Lesson("teams", "planet").Gather(bob)
	g.Open(ann, "Play").Guess(sixMisses...)
	g.Open(bob, "Play").Guess("planet").Shows("Place 1 of 2")
	g.Shows("Best player: **Bob**")
	g.Hides("Best player: **Ann**")
}

func TestDowntimeIsNotSolvingTime(t *testing.T) {
	g := gametest.NewServer(t).Lesson("race", "planet").Gather(bob, cy, mod)
	outage := func() { g.Pass(time.Hour); g.UpSince = g.Now }
	g.Pass(20 * time.Second)
	bobs := g.Open(bob, "Play").Guess("e")
	g.Pass(5 * time.Second)
	g.Open(ann, "Play").Guess("planet")
	outage()
	g.Pass(time.Second)
	g.Open(cy, "Play").Guess("planet")
	g.Pass(9 * time.Second)
	bobs.Guess("a")
	outage()
	g.Pass(3 * time.Second)
	bobs.Guess("planet")
	g.Shows("**Ann**: 0 misses, 25 s\n✅ **Cy**: 0 misses, 25 s\n✅ **Bob**: 0 misses, 33 s")
}

func TestAVolleyCostsATeamOneLife(t *testing.T) {
	g := gametest.NewServer(t).Lesson("teams", "planet")
	var foxes []model.Player
	for i := range 15 {
		foxes = append(foxes, model.Player{ID: uint64(10 + i), Name: fmt.Sprint("Fox", i)})
		g.Press(foxes[i], "Foxes")
	}
	g.Press(ann, "Owls")
	g.Gather()
	var boards []*gametest.Private
	for _, fox := range foxes {
		boards = append(boards, g.Open(fox, "Play"))
	}
	boards[0].Guess("z")
	for i, board := range boards[1:14] {
		board.Guess("bcdfghijkmoqe"[i:i+1]).Shows("wasn't played", "5 lives left", "Misses: **Fox0** 1")
	}
	// Whoever has seen the miss may guess, and so may anybody once the volley is over.
	boards[1].Guess("b").Shows("4 lives left", "Misses: **Fox0** 1, **Fox1** 1")
	g.Pass(10 * time.Second)
	boards[14].Guess("e").Shows("You found E")
	boards[0].Press("Refresh").Shows("**Fox14** found E")
}
