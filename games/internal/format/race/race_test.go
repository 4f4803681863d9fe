package race_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"parlor/games"
	"parlor/games/engine"
	"parlor/games/internal/gametest"
	"parlor/games/internal/lobby"
	"parlor/games/model"
	"parlor/games/text"
)

var ann, bob, cy, mod = gametest.Ann, gametest.Bob, gametest.Cy, gametest.Mod

var sixMisses = []string{"q", "w", "z", "x", "j", "k"}

func TestFewerMissesRankFirstThenTime(t *testing.T) {
	g := gametest.NewServer(t).Lesson("race", "planet").Gather(bob, cy, mod)
	g.Shows("round 1 of 3", "0 solved, 0 out, 4 still going")
	g.Open(ann, "Play").Guess("z").Shows("5 lives left", "You missed with Z").Guess("planet").Shows("The word was PLANET", "Others are still going")
	g.Pass(5 * time.Second)
	g.Open(mod, "Play").Shows("6 lives left").Press("Hint").Shows("Hint: meaning 1").Guess("planet")
	g.Pass(5 * time.Second)
	g.Open(bob, "Play").Hides("meaning 1").Guess("planet")
	g.Shows("3 solved, 0 out, 1 still going", "**Bob**: 0 misses, 10 s\n✅ **Mod**: 0 misses, 5 s, with the hint\n✅ **Ann**: 1 miss, 0 s")
	g.Hides("PLANET", "meaning")

	last := g.Open(cy, "Play").Guess(sixMisses...).Shows("Out of lives", "The word was PLANET")
	g.Shows("The word was PLANET", "3 of 4 solved it", "🥇 **Bob**: 6 points\n🥈 **Mod**: 5 points\n🥉 **Ann**: 4 points\n-# and 1 more")
	last.Press("Next round").Shows("The next round starts")
	g.Expire()
	last.Press("Next round").Shows("round 2 of 3", "6 lives left")
	if g.Results != nil {
		t.Errorf("a pack gives %+v", g.Results)
	}
}

func TestWhoeverIsOutLearnsTheAnswerOnlyAtTheEnd(t *testing.T) {
	g := gametest.NewServer(t).Lesson("race", "planet").Gather(bob)
	out := g.Open(bob, "Play").Guess(sixMisses...).Shows("Out of lives").Hides("PLANET", "P L A")
	out.Press("Refresh").Hides("PLANET", "P L A")
	g.Press(ann, "Stop")
	out.Press("Refresh").Shows("The word was PLANET", "That's all")
}

func TestAGuessTouchesOnlyItsOwnMemo(t *testing.T) {
	g := gametest.NewServer(t).Lesson("race", "planet").Gather(bob)
	g.Stored = gametest.WithRunning(g.Stored, func() *engine.Match { t.Fatal("the match was loaded"); return nil })
	outcome := g.Open(bob, "Play").Guess("e", "z").Press("Hint").Last
	if len(outcome.Memos) != 1 || outcome.Match != nil || !outcome.InPlace {
		t.Fatalf("a move gives %+v", outcome)
	}
	memo := outcome.Memos[0]
	if memo.Name.Player != bob.ID || memo.Expires.After(g.Now.Add(engine.Day)) || bytes.Contains(bytes.ToLower(memo.Value), []byte("planet")) || bytes.Contains(memo.Value, []byte("meaning")) {
		t.Errorf("the memo is %+v: %s", memo.Name, memo.Value)
	}
}

func TestAMistakeIsShownOnThePrivateBoard(t *testing.T) {
	g := gametest.NewServer(t).Lesson("race", "planet").Gather(bob)
	board := g.Open(bob, "Play").Guess("e", "e").Shows("E was already tried", "6 lives left")
	if board.Last.Memos != nil {
		t.Errorf("a refusal keeps %+v", board.Last.Memos)
	}
	for reply, isChat := range map[string]bool{"e": false, "Ñ!": false, "123": false, "a": false, "planet": false, "el niño": false, "hint": false, "go on": true, "👍": true} {
		if g.Refuses(bob, engine.Move{Verb: engine.Guess, Text: reply, InChat: true}, "Press Play").Chat != isChat {
			t.Errorf("%q is chat: %v", reply, !isChat)
		}
	}
	g.Press(ann, "Skip")
	g.Press(ann, "Start now")
	board.Guess("z").Shows("round 2 of 3", "didn't count", "6 lives left")

	old := gametest.MoveOf(g.Button("Play"))
	g.Press(ann, "Stop")
	g.Lesson("race", "rocket").Gather(bob)
	outcome, _ := games.All.Use("gamenight", old, g.As(bob))
	gametest.WantParts(t, outcome.Reply.Text(), "The word was PLANET")
	g.Pass(25 * time.Hour)
	_, err := games.All.Use("gamenight", old, g.As(bob))
	gametest.WantRefusal(t, err, "That game is over")
}

func TestComingAndGoing(t *testing.T) {
	g := gametest.NewServer(t).Lesson("race", "planet").Gather(bob)
	late := g.Open(cy, "Play").Shows("6 lives left")
	g.Shows("3 still going")
	g.Refuses(cy, engine.Move{Verb: engine.Join}, "already joined")
	g.Refuses(mod, engine.Move{Verb: engine.Leave}, "nothing to leave")
	late.Guess("planet")
	g.Open(ann, "Play").Guess("z")

	// Bob lets the round go by, so the next does not wait for him.
	g.Expire()
	g.Shows("1 of 2 solved it")
	g.Expire()
	g.Shows("round 2 of 3", "2 still going")
	late.Press("Refresh").Guess("planet")
	g.Press(ann, "Leave")
	g.Shows("Standings")

	g.Open(bob, "Play").Shows("The next round starts")
	g.Play(ann, engine.Move{Verb: engine.Join})
	g.Expire()
	g.Forget(ann)
	g.Shows("round 3 of 3", "2 still going")
	late.Press("Refresh").Guess("planet")
	g.Open(bob, "Play").Guess("planet").Shows("That's all")
	g.Shows("That was the last round", "🥇 **Cy**: 11 points\n🥈 **Bob**: 3 points")
}

func TestASkipLeavesTheIdleBehindOnlyOnceSomebodyHasFinished(t *testing.T) {
	g := gametest.NewServer(t).Lesson("race", "planet").Gather(bob, cy)
	g.Press(ann, "Skip")
	g.Expire()
	g.Shows("round 2 of 3", "3 still going")
	g.Open(bob, "Play").Guess("planet")
	g.Open(cy, "Play").Guess("e")
	g.Press(ann, "Skip")
	g.Expire()
	g.Shows("round 3 of 3", "2 still going")
}

func TestARacePaysAsSoloGamesDoWithinTheDailyLimit(t *testing.T) {
	s := gametest.NewServer(t)
	s.DailyLimit = 1
	g := s.Start(ann, "gamenight", engine.Options{"format": "race", "game": "bagels"}).Gather(bob)
	g.Open(ann, "Play").Guess(g.Secret()).Shows("You got it!").Hides("point")
	g.Open(bob, "Play").Guess("012")
	g.Expire()
	g.Expire()
	g.Open(ann, "Play").Guess(g.Secret()).Shows("You got it!")
	g.WantPoints(ann, 7)
	if len(g.Results) != 3 || g.Results[1].Player != bob || g.Results[1].Won {
		t.Errorf("the results are %+v", g.Results)
	}
}

func TestATapSettlesTheClock(t *testing.T) {
	g := gametest.NewServer(t).Lesson("race", "planet").Gather(bob)
	board := g.Open(bob, "Play").Guess("e")
	g.Pass(time.Hour)
	board.Guess("planet").Shows("The word was PLANET", "The next round starts").Hides("solved it")
	g.Shows("0 of 1 solved it")
	g.Pass(time.Hour)
	board.Press("Next round").Shows("round 2 of 3", "6 lives left")
}

func TestNobodyForfeitsForDowntime(t *testing.T) {
	for outage, want := range map[time.Duration]string{time.Hour: "5 lives left", 3 * engine.Day: "6 lives left"} {
		g := gametest.NewServer(t).Lesson("race", "planet").Gather(bob)
		g.Open(ann, "Play").Guess("planet")
		board := g.Open(bob, "Play").Guess("z")
		g.Pass(outage)
		g.UpSince = g.Now
		board.Guess("e").Shows("round 1 of 3", want)
		if board.Guess("a"); board.Last.Match != nil {
			t.Error("the second tap after an outage still needs the match")
		}
		board.Guess("planet")
		g.Shows("2 of 2 solved it")
	}
}

func TestATeamSharesOneBoard(t *testing.T) {
	g := gametest.NewServer(t).Lesson("teams", "planet")
	g.Press(ann, "Foxes")
	g.Press(bob, "Foxes")
	g.Press(cy, "Owls")
	g.Gather()
	anns, bobs := g.Open(ann, "Play").Shows("**Foxes**"), g.Open(bob, "Play")
	anns.Guess("z", "p")
	bobs.Guess("p").Shows("P was already tried", "5 lives left", "P _ _")
	bobs.Guess("q").Guess("l").Shows("You can guess again in 5 s")
	anns.Press("Refresh").Shows("**Bob** missed with Q", "4 lives left")
	cys := g.Open(cy, "Play").Shows("**Owls**", "6 lives left").Hides("P _")

	// Leaving is no way into another team, and a latecomer evens them out.
	g.Press(bob, "Leave")
	g.Play(bob, engine.Move{Verb: engine.Join, Arg: "2"})
	g.Open(mod, "Play").Shows("**Owls**")
	g.Pass(5 * time.Second)
	bobs.Guess("planet").Shows("**Foxes**", "You solved it")
	g.Shows("**Foxes**: 2 misses, 5 s", "**Owls**: still guessing\n-# **Cy**, **Mod**")
	cys.Guess("z", "planet").Shows("Place 1 of 2")
	g.Shows("**Owls**: 4 points\n-# Best player: **Cy**", "**Foxes**: 3 points\n-# Best player: **Bob**")
	g.Expire()
	g.Hides("**Cy**") // Only the first round lists the teams.
}

func TestEachTeammateHasAKeypadOfTheirOwn(t *testing.T) {
	g := gametest.NewServer(t).Start(ann, "gamenight", engine.Options{"format": "teams", "level": "2"})
	g.Press(ann, "Foxes")
	g.Press(bob, "Foxes")
	g.Gather(cy)
	secret := strings.Split(g.Secret(), "")
	anns := g.Open(ann, "Play").Press(secret[0]).Press(secret[1]).Press(secret[1]).Shows("must all be different")
	g.Open(bob, "Play").Shows("`_ _ _`").Press(secret[2]).Press(secret[1]).Press(secret[0]).Shows("6 guesses left", "`_ _ _`")
	anns.Press("Refresh").Shows("**Bob** tried", "`"+secret[0]+" "+secret[1]+" _`").Press(secret[2]).Shows("You got it!")
}

func TestAFullRaceFits(t *testing.T) {
	word := strings.Repeat("long-", 11) + "words"
	for _, options := range []engine.Options{{"format": "race"}, {"format": "teams", "teams": "4"}} {
		s := gametest.NewServer(t)
		options["theme"], options["rounds"], options["mode"] = strings.Repeat("_", 32), "20", "headstart"
		s.Packs[options["theme"]] = []model.Word{{Text: word, Hint: strings.Repeat("*", 200)}}
		crowd := gametest.Crowd(lobby.MaxPlayers - 1)
		g := s.Start(ann, "gamenight", options).Gather(crowd...)
		g.CheckBoards()
		g.Open(bob, "Play").Shows("full, at 256")
		for i, player := range crowd[:20] {
			if strings.Contains(g.Text(), "Standings") {
				g.Expire()
			}
			s.Look = gametest.Scenes[i%len(gametest.Scenes)].Look
			if board := g.Open(player, "Play"); strings.Contains(board.Text(), "lives left") {
				board.Press("Hint").Guess(word)
			}
			g.CheckBoards()
		}
		g.Press(mod, "Stop")
		g.CheckBoards()
	}
}

// BenchmarkMove is all that the games do for a guess, and for the one guess in a
// round that finishes a board, midway through a race's second round.
func BenchmarkMove(b *testing.B) {
	for _, size := range []int{20, 200} {
		crowd := gametest.Crowd(size - 1)
		g := gametest.NewServer(b).Lesson("race", "lighthouse").Gather(crowd...)
		for _, player := range append(crowd, ann) {
			g.Open(player, "Play").Guess("lighthouse")
		}
		g.Expire()
		for _, player := range crowd[:size/2] {
			g.Open(player, "Play").Guess("z", "lighthouse")
		}
		form, _ := games.All.FormFor(g.Open(ann, "Play").Guess("e", "t", "o", "a", "s").Button("Solve"), text.English)
		state, players, env := gametest.Save(b, g.Match), g.Match.Players(), g.As(ann)
		env.Stored = gametest.WithRunning(env.Stored, func() *engine.Match {
			match, _ := games.All.Load(state, players)
			return match
		})
		for _, c := range []struct{ name, text string }{{"guess", "h"}, {"finish", "lighthouse"}} {
			b.Run(fmt.Sprintf("%s/%d", c.name, size), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					outcome, err := games.All.Use(form.Game, engine.Move{Verb: form.Verb, Round: form.Round, Text: c.text}, env)
					if err != nil || outcome.Memos == nil {
						b.Fatalf("%+v, %v", outcome, err)
					}
					if outcome.Match != nil {
						gametest.Save(b, outcome.Match)
					}
				}
			})
		}
	}
}

func TestPlayBringsALeaverBackInTheSameRound(t *testing.T) {
	g := gametest.NewServer(t).Lesson("race", "planet").Gather(bob, cy)
	g.Open(bob, "Play").Guess("z")
	g.Press(bob, "Leave")
	g.Shows("2 still going")
	g.Open(bob, "Play").Shows("5 lives left")
	g.Shows("3 still going")
	g.Guess(bob, "planet").Shows("**Bob**: 1 miss")

	// So it does in the pause, for somebody who let the round go by.
	g.Expire()
	g.Open(cy, "Play")
	g.Expire()
	g.Shows("round 2 of 3", "2 still going", "**Cy**: still guessing")
}
