package tournament_test

import (
	"bytes"
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"testing"
	"time"

	"parlor/games"
	"parlor/games/engine"
	"parlor/games/internal/gametest"
	"parlor/games/layout"
	"parlor/games/model"
	"parlor/games/screen"
)

var ann, bob, cy, mod = gametest.Ann, gametest.Bob, gametest.Cy, gametest.Mod

// fourPlayers begins a tournament, and returns its two pairings.
func fourPlayers(t *testing.T, bestOf string) (g *gametest.Game, first, second [2]model.Player) {
	g = gametest.NewServer(t).Start(ann, "tournament", engine.Options{"best_of": bestOf}).Gather(bob, cy, mod)
	players, board := []model.Player{ann, bob, cy, mod}, g.Text()
	slices.SortFunc(players, func(a, b model.Player) int { return strings.Index(board, a.Name) - strings.Index(board, b.Name) })
	return g, [2]model.Player(players), [2]model.Player(players[2:])
}

func beat(g *gametest.Game, winner, loser model.Player) engine.Outcome {
	g.Open(winner, "Rock")
	return g.Open(loser, "Scissors").Last
}

func TestATournament(t *testing.T) {
	g, first, second := fourPlayers(t, "3")
	a, b, c, d := first[0], first[1], second[0], second[1]
	g.Shows("semi-finals\n-# best of 3", "2 matches are still on")
	mine := g.Open(a, "Rock").Shows("You threw rock", "Waiting for **"+b.Name)
	for _, memo := range mine.Last.Memos {
		if memo.Name.Player != 0 || memo.Name.Other != 0 || mine.Last.Match != nil {
			t.Errorf("a hidden throw is kept in %+v, or changes the match", memo.Name)
		}
	}
	mine.Press("Paper").Shows("a throw is final")
	g.Open(b, "My match").Hides("rock").Press("Scissors").Shows("Rock smashes scissors.", fmt.Sprintf("**%s** 0 – 1 **%s**", b.Name, a.Name), "Your throw!")
	beat(g, a, b)
	mine.Press("Refresh").Shows("2 – 0", "You're through!** +1")
	g.Open(b, "Rock").Shows("You're out")
	g.Open(model.Player{ID: 9}, "Rock").Shows("aren't in this tournament")
	g.Refuses(model.Player{ID: 9}, engine.Move{Verb: "join"}, "too late")
	for reply, isChat := range map[string]bool{"rock": false, "S!": false, "good luck": true} {
		if g.Refuses(a, gametest.Typed(reply), "buttons").Chat != isChat {
			t.Errorf("%q is chat: %v", reply, !isChat)
		}
	}

	stale := g.Open(d, "My match")
	beat(g, d, c)
	if call := beat(g, d, c).Announcement; call == nil || !slices.Equal(call.Pings, []uint64{a.ID, d.ID}) {
		t.Errorf("the final is called by %+v", call)
	}
	stale.Press("Paper").Shows("final", "nothing was thrown")
	g.Open(a, "Paper")
	g.Shows("final", "**"+a.Name+"** has thrown")
	g.Open(d, "Scissors")
	g.Shows("Scissors cuts paper.", "0 – 1")
	beat(g, d, a)
	g.Shows("**"+d.Name+"** is the champion!", " *\n")
	g.WantPoints(d, 2)
	g.WantPoints(a, 1)
	g.Begin(b, *g.Press(b, "Play again").Start).Shows("best of 3")
}

func TestTheTextLookKeepsANamesLetters(t *testing.T) {
	maria := model.Player{ID: 9, Name: "Мария"}
	g := gametest.NewServer(t).Start(ann, "tournament", nil).Gather(bob, cy, maria)
	g.Look = layout.Text
	for _, player := range []model.Player{ann, bob, cy} {
		g.Open(player, "Rock")
	}
	g.Open(maria, "Paper").Shows("Мария threw paper")
}

func TestWhoeverDoesNotThrowIsOut(t *testing.T) {
	g, first, _ := fourPlayers(t, "1")
	g.Open(first[1], "Rock")
	g.Expire()
	if g.Shows("**" + first[1].Name + "** is the champion!"); g.Results != nil {
		t.Errorf("walkovers give %+v", g.Results)
	}

	g, _, _ = fourPlayers(t, "1")
	g.Expire()
	g.Shows("no champion")
}

func TestByesAndWalkoversAloneMakeNoChampion(t *testing.T) {
	g := gametest.NewServer(t).Start(ann, "tournament", nil).Gather(bob, cy)
	g.Expire()
	g.Shows("no champion", " ?\n")
	g.CheckBoards()

	g, first, second := fourPlayers(t, "1")
	for _, player := range []model.Player{first[0], second[0], second[1]} {
		g.Press(player, "Leave")
	}
	g.Shows("no champion")

	// A throw in an earlier round is enough.
	g, first, second = fourPlayers(t, "1")
	beat(g, first[0], first[1])
	beat(g, second[0], second[1])
	g.Press(second[0], "Leave")
	g.Shows("**" + first[0].Name + "** is the champion!")
}

func TestEachHandHasItsOwnTime(t *testing.T) {
	g, first, second := fourPlayers(t, "3")
	g.Open(first[0], "Rock")
	g.Pass(59 * time.Second)
	g.Open(first[1], "Rock").Press("Rock")
	g.Expire()
	if g.Open(second[0], "My match").Shows("You're out"); g.Match.Deadline().Sub(g.Now) != 59*time.Second {
		t.Fatalf("the deadline is %v", g.Match.Deadline())
	}
	g.Open(first[0], "Paper").Shows("1 – 0")
}

func TestNobodyForfeitsForDowntime(t *testing.T) {
	g, first, _ := fourPlayers(t, "3")
	g.Pass(time.Second)
	beat(g, first[0], first[1])
	g.Expire() // This leaves a wait of one second.
	g.Pass(time.Hour)
	g.UpSince = g.Now
	g.Expire()
	g.Expire()
	g.Open(first[1], "Rock").Shows("0 – 1", "You threw rock")
}

func TestATapSettlesTheClock(t *testing.T) {
	g, first, second := fourPlayers(t, "1")
	g.Open(second[0], "Rock")
	mine := g.Open(first[0], "Rock")
	g.Pass(time.Hour)
	if mine.Press("Refresh").Shows("final", second[0].Name, "Your throw!"); mine.Last.Announcement == nil {
		t.Error("the final was not called")
	}
}

func TestEndlessTiesAreSettled(t *testing.T) {
	g, first, _ := fourPlayers(t, "1")
	for range 10 {
		g.Shows("2 matches are still on")
		g.Open(first[0], "Rock")
		g.Open(first[1], "Rock")
	}
	g.Shows("1 match is still on")
}

func TestLeavingAndStopping(t *testing.T) {
	g, first, second := fourPlayers(t, "1")
	g.Press(first[0], "Leave")
	g.Refuses(first[0], gametest.MoveOf(g.Button("Leave")), "nothing to leave")
	g.Open(first[1], "My match").Shows("You're through!")
	g.Press(first[1], "Leave")
	g.Open(second[1], "Rock").Shows("Waiting for **" + second[0].Name)
	throw := gametest.MoveOf(g.Button("Rock"))
	g.Press(mod, "Stop")
	g.Shows("was stopped")

	g.Start(ann, "tournament", nil).Gather(bob, cy)
	_, err := games.All.Use("tournament", throw, g.As(ann))
	gametest.WantRefusal(t, err, "That game is over")
}

func TestMatchesShareTheDailyLimitOfThrows(t *testing.T) {
	g, first, second := fourPlayers(t, "1")
	g.DailyLimit = 1
	beat(g, first[0], first[1])
	beat(g, second[0], second[1])
	beat(g, first[0], second[0])
	g.WantPoints(first[0], 1)
	g.Start(first[0], "rps", engine.Options{"choice": "rock"}).Shows("no more points from this game today")
}

func TestEveryFieldHasOneChampion(t *testing.T) {
	for _, size := range []int{3, 5, 6, 7, 8, 9, 17, 100, 256} {
		s := gametest.NewServer(t)
		crowd := gametest.Crowd(size)
		g := s.Start(crowd[0], "tournament", engine.Options{"best_of": "1"}).Gather(crowd[1:]...)
		if byes := 1<<bits.Len(uint(size-1)) - size; byes > 0 {
			g.Shows(fmt.Sprintf("\n%d player", byes))
		}
		rounds, calls := 0, 0
		for stillIn := crowd; !g.Over(); rounds++ {
			g.CheckBoards()
			s.Look = gametest.Scenes[rounds%len(gametest.Scenes)].Look
			button, before := g.Button("Rock"), len(g.Results)
			for _, player := range stillIn {
				if g.Over() || g.Button("Rock") != button {
					break
				}
				board := g.Open(player, "My match")
				if !strings.Contains(board.Text(), "Your throw!") {
					continue
				}
				// The second of a pair to throw wins, whichever that is.
				throw := gametest.MoveOf(button)
				if trial, _ := games.All.Use("tournament", throw, s.As(player)); trial.Reply != nil && strings.Contains(trial.Reply.Text(), "Both threw") {
					board.Press("Paper")
				} else {
					board.Press("Rock")
				}
				if call := board.Last.Announcement; call != nil {
					calls++
					gametest.CheckBoard(t, screen.New(call.Text()), layout.Text)
					if len(call.Pings) > 80 || slices.ContainsFunc(g.Results, func(r model.Result) bool { return !r.Won && slices.Contains(call.Pings, r.Player.ID) }) {
						t.Fatalf("%d players: the call pings %v", size, call.Pings)
					}
				}
			}
			stillIn = slices.DeleteFunc(slices.Clone(stillIn), func(p model.Player) bool {
				return slices.ContainsFunc(g.Results[before:], func(r model.Result) bool { return !r.Won && r.Player == p })
			})
		}
		g.CheckBoards()
		if g.Shows("is the champion!"); rounds != bits.Len(uint(size-1)) || len(g.Results) != 2*(size-1) || calls == 0 || calls >= rounds {
			t.Errorf("%d players take %d rounds, with %d results and %d calls", size, rounds, len(g.Results), calls)
		}
		for name, memo := range s.Memos {
			latest := s.Now.Add(engine.Day)
			if strings.HasPrefix(name.Label, "games of rps") { // The daily limit lasts as long as a date can.
				latest = engine.SurelyOver(s.As(ann).Today)
			}
			if memo.Expires.After(latest) || name.Player != 0 && bytes.Contains(memo.Value, []byte("rock")) {
				t.Errorf("%+v is kept until %v: %s", name, memo.Expires, memo.Value)
			}
		}
	}
}
