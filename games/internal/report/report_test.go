package report_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"parlor/games/model"

	"github.com/google/go-cmp/cmp"

	"parlor/games"
	"parlor/games/engine"
	"parlor/games/internal/gametest"
	"parlor/games/screen"
)

var ann, bob, cy, mod = gametest.Ann, gametest.Bob, gametest.Cy, gametest.Mod

// lesson plays a race that Ann only watches, and returns its words in order. Cy
// fails at the second, and both at the third.
func lesson(t *testing.T) (g *gametest.Game, words []string) {
	g = gametest.NewServer(t).Lesson("race", "planet", "comet", "orbit")
	g.Press(ann, "Leave")
	g.Gather(bob, cy)
	for number := 1; number <= 3; number++ {
		word := g.Secret()
		words = append(words, word)
		bobs, cys := g.Open(bob, "Play"), g.Open(cy, "Play")
		g.Pass(4 * time.Second)
		switch number {
		case 1:
			bobs.Guess("z", word)
			cys.Press("Hint").Guess(word)
		case 2:
			bobs.Guess(word)
			cys.Guess("q", "w", "z", "x", "j", "k")
		case 3:
			bobs.Guess("q", "w")
			cys.Guess("q")
		}
		g.Expire()
	}
	return g, words
}

func TestAReport(t *testing.T) {
	g, words := lesson(t)
	report := g.Open(ann, "Report").Hides(words[0]).Shows("2 players · 3 rounds",
		"⬜ **"+words[2]+"**\n-# 0 of 2 solved it, with 3 misses in all.\n🟦🟦⬜⬜⬜ **"+words[1]+"**\n-# 1 of 2 solved it, with 6 misses")
	want := [][]string{
		{"player", "round", "word", "solved", "misses", "hint", "seconds"},
		{"Bob", "1", words[0], "yes", "1", "no", "4"}, {"Bob", "2", words[1], "yes", "0", "no", "4"}, {"Bob", "3", words[2], "no", "2", "no", "180"},
		{"Cy", "1", words[0], "yes", "0", "yes", "4"}, {"Cy", "2", words[1], "no", "6", "no", "4"}, {"Cy", "3", words[2], "no", "1", "no", "180"},
	}
	if diff := cmp.Diff(want, report.Last.Sheet.Rows); diff != "" {
		t.Error(diff)
	}

	g.Open(mod, "Report")
	for _, control := range []screen.Control{g.Button("Report"), report.Button("Replay missed words")} {
		_, err := games.All.Use(control.Game, gametest.MoveOf(control), g.As(bob))
		gametest.WantRefusal(t, err, "host or a moderator")
	}
	g.Pass(7 * engine.Day)
	_, err := games.All.Use("gamenight", gametest.MoveOf(g.Button("Report")), g.As(ann))
	gametest.WantRefusal(t, err, "kept for 7 days")
}

func TestAReportHasThoseWhoJoinedAndDidNothing(t *testing.T) {
	g := gametest.NewServer(t).Lesson("race", "planet").Gather(bob, cy)
	g.Open(bob, "Play").Guess("planet")
	g.Press(ann, "Stop")
	report := g.Open(ann, "Report").Shows("3 players", "2 players didn't guess at all: **Ann**, **Cy**")
	want := [][]string{{"Ann", "1", "PLANET", "no", "", "", ""}, {"Bob", "1", "PLANET", "yes", "0", "no", "0"}, {"Cy", "1", "PLANET", "no", "", "", ""}}
	if diff := cmp.Diff(want, report.Last.Sheet.Rows[1:]); diff != "" {
		t.Error(diff)
	}
}

func TestAReportNamesPlayersOnlyInItsParts(t *testing.T) {
	g, _ := lesson(t)
	memo := g.Memo(model.Name{Session: g.Session})
	data := memo.Value
	for _, entry := range memo.Parts {
		data = append(data, entry.Data...)
	}
	if bytes.Contains(data, []byte("Bob")) {
		t.Errorf("the memo holds a name: %s", data)
	}

	g, _ = lesson(t)
	g.Memo(model.Name{Session: g.Session}).Parts[1] = model.Part{}
	if rows := g.Open(ann, "Report").Shows("1 player").Last.Sheet.Rows; len(rows) != 4 || rows[1][0] != "Cy" {
		t.Errorf("with Bob forgotten, the sheet is %q", rows)
	}
}

func TestReplayingTheMissedWords(t *testing.T) {
	g, words := lesson(t)
	delete(g.Packs, "lesson")
	setup := *g.Use(ann, g.Open(ann, "Report").Button("Replay missed words")).Start
	g.RefusesStart(bob, setup, "host or a moderator")

	again := g.Begin(ann, setup).Gather(bob)
	for _, word := range []string{words[2], words[1]} {
		again.Shows("race", "of 2")
		again.Open(ann, "Play").Press("Hint").Shows("Hint: meaning").Guess(word)
		again.Open(bob, "Play").Guess(word)
		again.Expire()
	}
	again.Shows("That was the last round")
	again.Open(ann, "Report").Shows("Everyone solved everything")

	g.Blocked = []string{strings.ToLower(words[1]), strings.ToLower(words[2])}
	g.RefusesStart(ann, setup, "no missed words")
}

func TestANightTogetherHasAReportAndItsReplayEarnsNothing(t *testing.T) {
	g := gametest.NewServer(t).Start(ann, "gamenight", engine.Options{"rounds": "3"}).WithWord("planet").Guess(bob, "z")
	g.Press(ann, "Skip")
	g.Expire()
	g.WithNumber(568).Guess(cy, "012").Guess(bob, "568")
	g.Expire()
	g.Press(ann, "Stop")
	report := g.Open(ann, "Report").Shows("2 rounds", "**PLANET**\n-# 0 of 1 solved it, with 1 miss")
	want := [][]string{
		{"Bob", "1", "PLANET", "no", "1", "no", "0"}, {"Bob", "2", "568", "yes", "0", "no", "0"},
		{"Cy", "1", "PLANET", "no", "", "", ""}, {"Cy", "2", "568", "yes", "1", "no", "0"},
	}
	if diff := cmp.Diff(want, report.Last.Sheet.Rows[1:]); diff != "" {
		t.Error(diff)
	}

	again := g.Begin(ann, *g.Use(ann, report.Button("Replay missed words")).Start).Guess(ann, "planet")
	again.Shows("round 1 of 1", "🥇 **Ann**")
	again.WantPoints(ann, 0)
	g.Begin(ann, *again.Press(ann, "Play again").Start).Shows("round 1 of 3")
}
