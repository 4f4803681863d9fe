package games

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"parlor/games/internal/rps"
)

func TestScissorsAgainstEachThrow(t *testing.T) {
	want := map[rps.Throw]string{
		rps.Rock:     "Rock smashes scissors.\n**You lose.**",
		rps.Paper:    "Scissors cuts paper.\n**You win!** +1 point",
		rps.Scissors: "Both threw scissors.\n**It's a tie!**",
	}
	for seed := uint64(0); len(want) > 0; seed++ {
		s := newServer(t)
		s.Random = seeded(seed)
		// The same draw, whatever the player throws.
		bot := rps.Random(seeded(seed))
		g := s.start(ann, rpsName, Options{"choice": "scissors"})
		g.shows(want[bot], "Ann", "scissors ", " "+string(bot)+"\n```")
		if result := g.results[0]; result.Won != (bot == rps.Paper) || result.Tied != (bot == rps.Scissors) || result.Won != (result.Points == 1) {
			t.Errorf("against %s: %+v", bot, result)
		}
		delete(want, bot)
	}
}

func TestThrowingAgain(t *testing.T) {
	g := newServer(t).start(ann, rpsName, Options{"choice": "r"})
	for range 29 {
		g.press(ann, "Paper")
	}
	var won, tied, paid int
	for i, result := range g.results {
		switch {
		case result.Tied:
			tied++
		case result.Won && i < g.DailyLimit:
			won, paid = won+1, paid+1
		case result.Won:
			won++
		}
	}
	g.wantPoints(ann, paid)
	g.shows(fmt.Sprintf("Won %d · lost %d · tied %d", won, 30-won-tied, tied), "For fun")

	if outcome := g.press(bob, "Rock"); outcome.Match != nil || outcome.Start.Options["choice"] != "rock" {
		t.Errorf("somebody else's click gives %+v", outcome)
	}
	if outcome := g.expire(); !outcome.Discard {
		t.Error("the tally is kept for ever")
	}
}

func (s *server) duel(challenger, opponent Player, bestOf string) *table {
	return s.begin(challenger, Setup{Game: duelName, Opponent: opponent, Options: Options{"best_of": bestOf}})
}

func (g *table) beat(winner, loser Player) *table {
	g.press(winner, "Rock")
	g.press(loser, "Scissors")
	return g
}

func TestDuel(t *testing.T) {
	s := newServer(t)
	s.refusesStart(ann, Setup{Game: duelName, Opponent: ann}, "yourself")
	s.refusesStart(ann, Setup{Game: duelName, Opponent: cy, OpponentIsBot: true}, "Bots")

	g := s.duel(ann, bob, "3")
	if ping := g.match.Board(Scene{}).Ping; ping != bob.ID {
		t.Errorf("the challenge pings %d", ping)
	}
	paper, declining := moveOf(g.button("Paper")), moveOf(g.button("Decline"))
	g.refuses(cy, paper, "isn't yours")
	g.refuses(cy, declining, "isn't yours")
	if outcome := g.press(ann, "Rock"); outcome.Public || outcome.Reply.Text != "You threw rock." {
		t.Errorf("a throw is confirmed with %+v", outcome)
	}
	g.refuses(ann, paper, "final")
	g.press(bob, "Rock")
	g.shows("Both threw rock.", "**Ann** 0 – 0 **Bob**", "Round 2.")
	g.refuses(bob, paper, "earlier round")
	g.refuses(bob, declining, "has begun")
	g.beat(bob, ann).beat(ann, bob).beat(bob, ann).shows("**Ann** 1 – 2 **Bob**", "**Bob** wins! +2 points")
	g.wantPoints(bob, 2)

	_, err := Use(duelName, moveOf(g.button("Rematch")), g.as(cy))
	wantRefusal(t, err, "Only the two")
	s.begin(bob, *g.press(bob, "Rematch").Start).shows("best of 3", "**Bob** challenges <@1>")
}

func TestAnOpenDuelGoesToTheFirstThrow(t *testing.T) {
	g := newServer(t).duel(ann, Player{}, "1")
	g.press(cy, "Paper")
	g.refuses(bob, moveOf(g.button("Rock")), "isn't yours")
	g.press(ann, "Rock")
	g.shows("**Cy** wins!")
}

func TestANamedDuelNeverLooksOpen(t *testing.T) {
	g := newServer(t).duel(ann, bob, "1")
	g.forget(bob)
	g.shows("challenges **Someone**")
	g.refuses(cy, moveOf(g.button("Rock")), "isn't yours")
}

func TestWalkingAwayFromADuel(t *testing.T) {
	for _, c := range []struct {
		steps, want string
		results     int
	}{
		{"ann:Rock timeout", "Nobody took up the challenge.", 0},
		{"ann:Rock bob:Decline", "The challenge was declined.", 0},
		{"ann:stop", "The challenge was withdrawn.", 0},
		{"bob:Rock timeout", "**Ann** walked away.\n**Bob** wins!", 2},
		{"ann:Rock bob:Paper ann:Rock timeout", "**Bob** walked away.\n**Ann** wins!", 2},
		{"ann:Rock bob:Paper bob:stop", "**Bob** walked away.\n**Ann** wins!", 2},
		{"ann:Rock bob:Paper timeout", "Both players walked away.", 0},
		{"ann:Rock bob:Paper mod:stop", "A moderator stopped the duel.", 0},
	} {
		g := newServer(t).duel(ann, bob, "3")
		for step := range strings.FieldsSeq(c.steps) {
			name, action, _ := strings.Cut(step, ":")
			switch player := map[string]Player{"ann": ann, "bob": bob, "mod": mod}[name]; action {
			case "":
				g.expire()
			case "stop":
				g.play(player, Move{Verb: Stop})
			default:
				g.press(player, action)
			}
		}
		if g.shows(c.want); !g.over() || len(g.results) != c.results {
			t.Errorf("%s: results %+v", c.steps, g.results)
		}
	}
}

func TestAPairIsPaidOnceADay(t *testing.T) {
	s := newServer(t)
	s.duel(ann, bob, "1").beat(ann, bob)
	s.duel(ann, bob, "1").beat(ann, bob).shows("For fun")
	s.duel(bob, ann, "1").beat(bob, ann).wantPoints(bob, 0)
	s.duel(ann, cy, "1").beat(ann, cy).wantPoints(ann, 4)
	s.pass(12 * time.Hour)
	s.duel(bob, ann, "1").beat(bob, ann).wantPoints(bob, 2)
}

func TestAnUnwantedChallengeIsNotRepeated(t *testing.T) {
	for _, end := range []func(*table){
		func(g *table) { g.press(bob, "Decline") },
		func(g *table) { g.press(ann, "Decline") },
		func(g *table) { g.expire() },
	} {
		s := newServer(t)
		g := s.duel(ann, bob, "1")
		s.refusesStart(ann, Setup{Game: duelName, Opponent: bob}, "challenge open")
		end(g)
		s.pass(pingPause - time.Second)
		s.refusesStart(ann, Setup{Game: duelName, Opponent: bob}, "Try again")
		s.duel(bob, ann, "1")
		s.duel(ann, cy, "1")
		s.pass(time.Second)
		s.duel(ann, bob, "1")
	}
}
