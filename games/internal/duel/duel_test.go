package duel_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"parlor/games"
	"parlor/games/engine"
	"parlor/games/internal/gametest"
	"parlor/games/model"
)

var ann, bob, cy, mod = gametest.Ann, gametest.Bob, gametest.Cy, gametest.Mod

func TestDuel(t *testing.T) {
	s := gametest.NewServer(t)
	s.RefusesStart(ann, engine.Setup{Game: "duel", Opponent: ann}, "yourself")
	s.RefusesStart(ann, engine.Setup{Game: "duel", Opponent: cy, OpponentIsBot: true}, "Bots")

	g := s.Duel(ann, bob, "3")
	if ping := g.Match.Board(engine.Scene{}).Pings; !slices.Equal(ping, []uint64{bob.ID}) {
		t.Errorf("the challenge pings %d", ping)
	}
	paper, declining := gametest.MoveOf(g.Button("Paper")), gametest.MoveOf(g.Button("Decline"))
	g.Refuses(cy, paper, "isn't yours")
	g.Refuses(cy, declining, "isn't yours")
	if outcome := g.Press(ann, "Rock"); outcome.Public || outcome.Reply.Text() != "You threw rock." {
		t.Errorf("a throw is confirmed with %+v", outcome)
	}
	g.Refuses(ann, paper, "final")
	g.Press(bob, "Rock")
	g.Shows("Both threw rock.", "**Ann** 0 – 0 **Bob**", "Round 2 ends")
	g.Refuses(bob, paper, "earlier round")
	g.Refuses(bob, declining, "has begun")
	g.Beat(bob, ann).Beat(ann, bob).Beat(bob, ann).Shows("**Ann** 1 – 2 **Bob**", "**Bob** wins!\n+2 points")
	g.WantPoints(bob, 2)

	_, err := games.All.Use("duel", gametest.MoveOf(g.Button("Rematch")), g.As(cy))
	gametest.WantRefusal(t, err, "Only the two")
	s.Begin(bob, *g.Press(bob, "Rematch").Start).Shows("best of 3", "**Bob** challenges <@1>")
}

func TestAnOpenDuelGoesToTheFirstThrow(t *testing.T) {
	g := gametest.NewServer(t).Duel(ann, model.Player{}, "1")
	g.Press(cy, "Paper")
	g.Refuses(bob, gametest.MoveOf(g.Button("Rock")), "isn't yours")
	g.Press(ann, "Rock")
	g.Shows("**Cy** wins!")
}

func TestANamedDuelNeverLooksOpen(t *testing.T) {
	g := gametest.NewServer(t).Duel(ann, bob, "1")
	g.Forget(bob)
	g.Shows("challenges **Someone**", "withdrawn")
}

func TestWalkingAwayFromADuel(t *testing.T) {
	for _, c := range []struct {
		steps, want string
		results     int
	}{
		{"ann:Rock timeout", "Nobody accepted the challenge.", 0},
		{"ann:Rock bob:Decline", "The challenge was declined.", 0},
		{"ann:stop", "The challenge was withdrawn.", 0},
		{"bob:Rock timeout", "**Ann** walked away.\n## 🏆 **Bob** wins!", 2},
		{"ann:Rock bob:Paper ann:Rock timeout", "**Bob** walked away.\n## 🏆 **Ann** wins!", 2},
		{"ann:Rock bob:Paper bob:stop", "**Bob** walked away.\n## 🏆 **Ann** wins!", 2},
		{"ann:Rock bob:Paper timeout", "Both players walked away.", 0},
		{"ann:Rock bob:Paper mod:stop", "A moderator stopped the duel.", 0},
	} {
		g := gametest.NewServer(t).Duel(ann, bob, "3")
		for step := range strings.FieldsSeq(c.steps) {
			name, action, _ := strings.Cut(step, ":")
			switch player := map[string]model.Player{"ann": ann, "bob": bob, "mod": mod}[name]; action {
			case "":
				g.Expire()
			case "stop":
				g.Play(player, engine.Move{Verb: engine.Stop})
			default:
				g.Press(player, action)
			}
		}
		if g.Shows(c.want); !g.Over() || len(g.Results) != c.results {
			t.Errorf("%s: results %+v", c.steps, g.Results)
		}
	}
}

func TestAPairIsPaidOnceADay(t *testing.T) {
	s := gametest.NewServer(t)
	s.Duel(ann, bob, "1").Beat(ann, bob)
	s.Duel(ann, bob, "1").Beat(ann, bob).Shows("just for fun")
	s.Duel(bob, ann, "1").Beat(bob, ann).WantPoints(bob, 0)
	s.Duel(ann, cy, "1").Beat(ann, cy).WantPoints(ann, 4)
	s.Pass(12 * time.Hour)
	s.Duel(bob, ann, "1").Beat(bob, ann).WantPoints(bob, 2)
}

func TestAnUnwantedChallengeIsNotRepeated(t *testing.T) {
	for _, end := range []func(*gametest.Game){
		func(g *gametest.Game) { g.Press(bob, "Decline") },
		func(g *gametest.Game) { g.Press(ann, "Decline") },
		func(g *gametest.Game) { g.Expire() },
	} {
		s := gametest.NewServer(t)
		g := s.Duel(ann, bob, "1")
		s.RefusesStart(ann, engine.Setup{Game: "duel", Opponent: bob}, "challenge open")
		end(g)
		s.Pass(10*time.Minute - time.Second)
		s.RefusesStart(ann, engine.Setup{Game: "duel", Opponent: bob}, "try again")
		s.Duel(bob, ann, "1")
		s.Duel(ann, cy, "1")
		s.Pass(time.Second)
		s.Duel(ann, bob, "1")
	}
}
