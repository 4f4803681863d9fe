package lobby_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"parlor/games/engine"
	"parlor/games/internal/gametest"
	"parlor/games/internal/lobby"
	"parlor/games/model"
)

var ann, bob, cy, mod = gametest.Ann, gametest.Bob, gametest.Cy, gametest.Mod

var events = map[string]engine.Setup{
	"together":   {Game: "gamenight"},
	"race":       {Game: "gamenight", Options: engine.Options{"format": "race"}},
	"teams":      {Game: "gamenight", Options: engine.Options{"format": "teams", "teams": "4"}},
	"tournament": {Game: "tournament"},
}

func TestMistakesInALobbyHarmNothing(t *testing.T) {
	g := gametest.NewServer(t).Begin(ann, events["race"])
	join, leave, start := gametest.MoveOf(g.Button("Join")), gametest.MoveOf(g.Button("Leave")), gametest.MoveOf(g.Button("Start now"))
	g.Shows("1 player: **Ann**", "We need 1 more player")
	g.Refuses(ann, join, "already joined")
	g.Refuses(ann, start, "at least 2 players")
	g.Refuses(bob, leave, "nothing to leave")
	g.Refuses(bob, engine.Move{Verb: "join", Arg: "1"}, "earlier round")
	if !g.Refuses(bob, gametest.Typed("e"), "hasn't started").Chat {
		t.Error("a reply to a lobby is not chat")
	}

	gametest.WantParts(t, g.Play(bob, join).Reply.Text(), "You're in!")
	g.Refuses(bob, start, "Only the host")
	g.Refuses(bob, engine.Move{Verb: engine.Stop}, "Only the host")
	gametest.WantParts(t, g.Play(bob, leave).Reply.Text(), "You've left.")
	g.Play(cy, join)
	g.Shows("2 players: **Cy**, **Ann**")
	g.Forget(cy)
	g.Refuses(ann, start, "at least 2 players")

	g.Play(bob, join)
	g.Expire()
	g.Shows("round 1 of 5", "2 still going")
	g.Refuses(ann, start, "earlier round")
}

func TestAScheduledEventWaitsInItsLobby(t *testing.T) {
	for name, setup := range events {
		s := gametest.NewServer(t)
		setup.StartsAt = s.Now.Add(time.Hour)
		g := s.Begin(model.Player{}, setup)
		if traits := g.Match.Traits(); !g.Match.Deadline().Equal(setup.StartsAt) || !traits.NeedsOthers || traits.Pace != 2*time.Second {
			t.Errorf("%s waits until %v, with %+v", name, g.Match.Deadline(), traits)
		}
		for _, player := range []model.Player{ann, bob, cy} {
			g.Press(player, "Join")
		}
		g.Refuses(ann, gametest.MoveOf(g.Button("Start now")), "Only a moderator")
		g.Expire()
		if g.Hides("It starts"); g.Over() {
			t.Errorf("%s did not start", name)
		}
	}
}

func TestAnEventThatNeverBeginsFoldsIntoOneLine(t *testing.T) {
	for name, setup := range events {
		s := gametest.NewServer(t)
		setup.StartsAt = s.Now.Add(time.Minute)
		empty, stopped := s.Begin(model.Player{}, setup), s.Begin(ann, setup)
		stopped.Press(mod, "Stop")
		empty.Expire()
		folded := map[string]*gametest.Game{"nobody came": empty, "called off": stopped}
		if name != "together" {
			folded["it needs"] = s.Begin(ann, setup)
			folded["it needs"].Expire()
		}
		for want, g := range folded {
			board := g.Match.Board(engine.Scene{})
			if g.Shows(want); !g.Over() || strings.Contains(board.Text(), "\n") || board.Rows != nil {
				t.Errorf("%s leaves %+v", name, board)
			}
		}
	}
}

func TestAFullLobbyFits(t *testing.T) {
	for _, setup := range events {
		s := gametest.NewServer(t)
		setup.StartsAt = s.Now.Add(time.Minute)
		g := s.Begin(model.Player{}, setup)
		join := gametest.MoveOf(g.Button("Join"))
		for i, player := range gametest.Crowd(lobby.MaxPlayers) {
			if setup.Options["teams"] != "" {
				join.Arg = string(rune('0' + i%5))
			}
			g.Play(player, join)
		}
		g.CheckBoards()
		g.Refuses(bob, join, "full, at 256")
	}
}

func TestTeamsAreChosenOrEvenedOut(t *testing.T) {
	setup := engine.Setup{Game: "gamenight", Options: engine.Options{"format": "teams"}}
	g := gametest.NewServer(t).Begin(ann, setup)
	g.Press(ann, "Foxes")
	g.Press(ann, "Owls")
	g.Refuses(ann, gametest.MoveOf(g.Button("Owls")), "already joined")
	g.Press(bob, "Owls")
	g.Gather(cy, mod).Shows("**Owls**: still guessing\n-# **Ann**, **Bob**", "**Foxes**: still guessing\n-# **Cy**, **Mod**")

	g = gametest.NewServer(t).Begin(ann, setup)
	g.Press(ann, "Owls")
	g.Press(bob, "Owls")
	wantTeamSizes(t, g.Gather(), 1, 1)

	var nine []model.Player
	for i := range 9 {
		nine = append(nine, model.Player{ID: uint64(10 + i), Name: "Kid"})
	}
	wantTeamSizes(t, gametest.NewServer(t).Begin(ann, events["teams"]).Gather(nine...), 3, 3, 2, 2)
}

// wantTeamSizes counts the names under each team of a first round.
func wantTeamSizes(t *testing.T, g *gametest.Game, want ...int) {
	t.Helper()
	var sizes []int
	for _, team := range strings.Split(g.Text(), "still guessing\n")[1:] {
		members, _, _ := strings.Cut(team, "\n")
		sizes = append(sizes, 1+strings.Count(members, ", "))
	}
	if !slices.Equal(sizes, want) {
		t.Errorf("teams of %v, want %v:\n%s", sizes, want, g.Text())
	}
}
