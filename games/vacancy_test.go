package games_test

import (
	"slices"
	"testing"

	"parlor/games/engine"
	"parlor/games/model"

	"parlor/games"
	"parlor/games/internal/gametest"
	"parlor/games/internal/lobby"
	"parlor/games/screen"
)

func TestNobodyWaitsForAVacantSeat(t *testing.T) {
	s := gametest.NewServer(t)
	g := s.Start(ann, "tournament", nil)
	g.Press(bob, "Join")
	g.Forget(bob)
	g.Shows("1 player: **Ann**", "We need 2 more")

	for _, format := range []string{"race", "teams"} {
		g = s.Lesson(format, "planet").Gather(bob)
		g.Open(ann, "Play").Guess("planet")
		g.Forget(bob)
		g.Shows("Standings")
		g.Expire()
		g.Shows("round 2 of 3", "1 still going")
	}

	g = s.Start(ann, "tournament", nil).Gather(bob, cy, mod)
	g.Open(ann, "Rock")
	for _, player := range []model.Player{bob, cy, mod} {
		g.Forget(player)
	}
	g.Shows("**Ann** is the champion!")

	g = s.Duel(ann, bob, "3").Beat(bob, ann)
	g.Forget(bob)
	g.Shows("**Ann** wins!")
	g.WantPoints(ann, 0)
	g = s.Duel(cy, model.Player{}, "3")
	g.Forget(cy)
	g.Shows("withdrawn")
}

func TestAVacantSeatHasNoPlaceOnThePodium(t *testing.T) {
	g := gametest.NewServer(t).Lesson("race", "planet").Gather(bob, cy)
	g.Open(bob, "Play").Guess("planet")
	g.Forget(bob)
	g.Open(cy, "Play").Guess("planet")
	g.Press(ann, "Stop")
	g.Shows("🥇 **Cy**")

	g = gametest.NewServer(t).Lesson("together", "planet").Guess(cy, "e").Guess(bob, "planet")
	g.Forget(bob)
	g.Shows("🥇 **Cy**")
}

func TestAForgottenRacerSitsOutTheRound(t *testing.T) {
	g := gametest.NewServer(t).Lesson("race", "planet").Gather(bob)
	bobs := g.Open(bob, "Play").Guess("z")
	g.Forget(bob)
	bobs.Guess("planet").Shows("no longer in this round")
	g.Open(ann, "Play").Guess("planet")
	g.Expire()
	g.Open(bob, "Play").Shows("round 2 of 3", "6 lives left")
}

// remove has the host pick an entry from the first menu of their list.
func remove(g *gametest.Game, choice string) engine.Outcome {
	menu := g.Open(ann, "Remove player").Rows[0].Menu
	if !slices.Contains(menu.Choices, screen.Choice{Value: choice, Label: choice}) {
		g.T.Fatalf("%q is not among %+v", choice, menu.Choices)
	}
	move := gametest.MoveOf(menu.Control)
	move.Text = choice
	outcome, err := games.All.Use(menu.Game, move, g.As(ann))
	if err != nil || !outcome.InPlace {
		g.T.Fatalf("the pick gives %+v, %v", outcome, err)
	}
	g.Commit(outcome)
	g.Match = gametest.Reload(g.T, outcome.Match)
	return outcome
}

func TestTheHostRemovesAPlayerFromTeams(t *testing.T) {
	g := gametest.NewServer(t).Lesson("teams", "planet")
	g.Press(bob, "Join")
	g.Press(cy, "Join")
	g.Open(bob, "Remove player").Shows("Only the host")
	gametest.WantParts(t, remove(g, "Cy (3)").Reply.Text(), "**Cy** has been removed")
	g.Hides("Cy")
	g.Refuses(cy, engine.Move{Verb: engine.Join}, "were removed")

	g.Gather()
	bobs := g.Open(bob, "Play").Guess("z")
	remove(g, "Bob (2)")
	g.Shows("1 still going")
	bobs.Guess("q").Shows("no longer in this round").Hides("lives")
	g.Open(cy, "Play").Shows("were removed")
	g.Open(ann, "Remove player").Shows("nobody to remove")
	g.Press(ann, "Skip")
	g.Expire()
	g.Open(bob, "Play").Shows("were removed")

	g = g.Lesson("teams", "planet").Gather(bob, cy)
	g.Forget(ann)
	g.Open(bob, "Remove player").Shows("Only a moderator")
}

func TestEveryPlayerOfAFullNightIsListedForRemoval(t *testing.T) {
	crowd := gametest.Crowd(lobby.MaxPlayers - 1)
	g := gametest.NewServer(t).Lesson("teams", "planet").Gather(crowd...)
	list, listed := g.Open(ann, "Remove player"), 0
	for page := range 3 {
		if page > 0 {
			list.Press("More players")
		}
		for _, row := range list.Rows {
			if row.Menu != nil {
				listed += len(row.Menu.Choices)
			}
		}
	}
	if listed != len(crowd) {
		t.Errorf("%d are listed", listed)
	}
	g.Forget(crowd[0])
	g.Open(bob, "Play").Shows("6 lives left")
}
