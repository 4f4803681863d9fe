package games_test

import (
	"os"
	"path/filepath"
	"slices"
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

// savedStates names the files of testdata/saved: matches as released versions
// saved them, with Ann and Bob seated. Never change one; a new format adds its own.
var savedStates = map[string]struct {
	shows string
	// next is Ann's move.
	next   engine.Move
	then   string
	points int
}{
	"1-hangman":    {"P _ _ _ E _`\nMissed letters: Z\nWrong words: ROCKET, (hidden)\n**Bob** asked for the hint.\n3 lives left ❤️❤️❤️🖤🖤🖤\n💡 Hint: its meaning", gametest.Typed("planet"), "**Ann** +3, **Bob** +1", 3},
	"1-headstart":  {"5 lives left", gametest.Typed("ракета"), "Just for fun", 0},
	"1-myword":     {"set by **Ann**", engine.Move{Verb: engine.Stop}, "The word was DON'T PANIC: good advice", 0},
	"1-bagels":     {"level 3\n●◐◐ `321` Fermi Pico Pico\n◐◐○ `012` Pico Pico\n", gametest.Typed("123"), "**Ann** +8, **Bob** +1", 8},
	"1-rps":        {"Won 1 · lost 1 · tied 1", engine.Move{Verb: "throw", Arg: "rock"}, " rock  ", 0},
	"1-daily":      {"2026-03-02\n○◐● `541` Bagels Pico Fermi", gametest.Typed("431"), "Streak: 1 day", 26},
	"1-duel":       {"**Ann** 1 – 0 **Bob**\n✅ **Bob** has thrown.", engine.Move{Verb: "throw", Round: 2, Arg: "paper"}, "**Ann** wins!\n+2", 2},
	"1-practice":   {"2 of 2\n✅ Right! **el niño**: the boy", gametest.Typed("la cancion"), "You got 2 of 2 right", 0},
	"1-race":       {"round 1 of 3\n-# race · Bagels", engine.Move{Verb: "skip", Round: 1}, "The answer was 568\n1 of 1 solved it.\n✅ **Bob**: 1 miss, 20 s", 0},
	"1-tournament": {"**Ann** 1 – 0 **Bob**\n✅ **Bob** has thrown.", engine.Move{Verb: "leave"}, "**Bob** is the champion!", 0},
	"1-gamenight":  {"round 2 of 3\n-# Bagels", engine.Move{Verb: engine.Guess, Round: 3, Text: "568"}, "**Bob**: 8 points (+1)\n🥈 **Ann**: 7 points (+6)", 6},
}

func readSaved(t gametest.Tester, name string) []byte {
	state, err := os.ReadFile(filepath.Join("testdata", "saved", name))
	if err != nil {
		t.Fatalf("%v", err)
	}
	return state
}

func TestSavedMatchesPlayOn(t *testing.T) {
	missing := games.All.Names()
	for name, c := range savedStates {
		t.Run(name, func(t *testing.T) {
			match, err := games.All.Load(readSaved(t, name), []model.Player{ann, bob})
			if err != nil {
				t.Fatal(err)
			}
			missing = slices.DeleteFunc(missing, func(game string) bool { return game == match.Game() })
			g := &gametest.Game{Server: gametest.NewServer(t), Match: match}
			if g.Shows(c.shows); !match.Deadline().After(gametest.Noon) {
				t.Errorf("the deadline is %v", match.Deadline())
			}
			g.Pass(time.Minute)
			g.Play(ann, c.next)
			g.Shows(c.then)
			g.WantPoints(ann, c.points)
		})
	}
	if len(missing) > 0 {
		t.Errorf("testdata/saved has no match of %v", missing)
	}
}

// Released versions saved whole sentences, which must still show.
func TestSavedEnglishStillShows(t *testing.T) {
	const bagels = `"bagels":{"rules":{"level":2,"secret":568,"abandoned":true}}`
	for state, want := range map[string]string{
		string(readSaved(t, "1-hangman")): "\n**Bob** asked for the hint.\n",
		string(readSaved(t, "1-myword")):  "\n**Bob** found N ×2.\n",
		"1 bagels\n" + `{"game":{"round":{` + bagels + `,"status":{"seat":-1,"text":"Time ran out."}},"options":{"level":"2"}}}`:        "\nTime ran out.\n## The answer was 568",
		"1 gamenight\n" + `{"game":{"games":"both","rounds":3,"number":2,"round":{` + bagels + `},"ending":"Game night was stopped."}}`: "\n🏁 Game night was stopped.\n",
		"1 duel\n" + `{"game":{"rules":{"best_of":3,"left":[false,true]},"named":true,"ending":"The challenge was declined."}}`:         "\nThe challenge was declined.",
	} {
		match, err := games.All.Load([]byte(state), []model.Player{ann, bob})
		if err != nil {
			t.Fatal(err)
		}
		g := &gametest.Game{Server: gametest.NewServer(t), Match: gametest.Reload(t, match)}
		if g.Shows(want); strings.Contains(state, `"ending"`) && !g.Over() {
			t.Errorf("this has ended, but plays on: %s", state)
		}
	}
}

func TestDamagedMatchesDoNotLoad(t *testing.T) {
	whole := string(readSaved(t, "1-hangman"))
	for _, state := range []string{
		"", "2" + whole[1:], "1 chess\n{}", whole[:len(whole)/2], "1 hangman\n{}", "1 duel\n{}", "1 rps\n{}", "1 daily\n{\"game\":null}",
		"1 gamenight\n" + `{"game":{"round":{"bagels":{"rules":null}}}}`,
		"1 daily\n" + `{"game":{"id":{"day":"0000-01-01T00:00:00+24:00"},"round":{"bagels":{"rules":{"level":1,"secret":1}}}}}`,
	} {
		if _, err := games.All.Load([]byte(state), nil); err == nil {
			t.Errorf("%q was loaded", state)
		}
	}
}

// These controls are on messages that have been sent, so they must work for ever.
func TestLastingControlsStartGames(t *testing.T) {
	for _, c := range []struct {
		game, verb, arg, shows string
	}{
		{"hangman", "again", "classic,,,", "**Hangman**\n"},
		{"hangman", "again", "headstart,animals,hard,true", "**Hangman** · animals · hard · head start · **Ann** solo\n"},
		{"bagels", "again", "3,true", "**Bagels** · level 3 · **Ann** solo\n"},
		{"gamenight", "again", "bagels,7", "round 1 of 7\n-# Bagels"},
		{"gamenight", "again", "hangman,4,teams,animals,hard,headstart,,3", "4 rounds\n-# teams · Hangman · animals · hard · head start"},
		{"tournament", "again", "5", "best of 5"},
		{"rps", "throw", "paper", " paper  "},
		{"duel", "rematch", "ff,1,5", "best of 5\n### ⚔️ **Ann** challenges <@255>"},
	} {
		s := gametest.NewServer(t)
		outcome, err := games.All.Use(c.game, engine.Move{Verb: screen.Verb(c.verb), Arg: c.arg}, s.As(ann))
		if err != nil || outcome.Start == nil {
			t.Fatalf("%+v gives %+v, %v", c, outcome, err)
		}
		g := s.Begin(ann, *outcome.Start)
		if g.Shows(c.shows); c.verb == "again" {
			if g.Match.Traits().NeedsOthers {
				g.Gather(bob, cy)
			}
			g.Press(ann, "Stop")
			// An option that was added since is left empty.
			again := g.Button("Play again")
			again.Arg = strings.TrimRight(again.Arg, ",")
			if diff := cmp.Diff(screen.Control{Game: c.game, Verb: engine.Again, Arg: strings.TrimRight(c.arg, ","), Lasting: true}, again); diff != "" {
				t.Errorf("the options were not kept:\n%s", diff)
			}
		}
	}
}

func TestLastingControlsAnswer(t *testing.T) {
	s := gametest.NewServer(t)
	reviewed, err := games.All.Use("bagels", engine.Move{Verb: "review", Arg: "2b9wbu0"}, s.As(ann))
	if err != nil {
		t.Fatal(err)
	}
	gametest.WantParts(t, reviewed.Reply.Text(), "**541**", "720 → 7 ", "**568**", "7 → 5 ")

	name := model.Name{Player: ann.ID, Label: "daily hangman of 2026-03-02"}
	s.Memos[name] = model.Memo{Name: name, Value: []byte(`{"summary":"Solved with 0 misses\n🟩"}`)}
	shared, err := games.All.Use("daily", engine.Move{Verb: "share", Arg: "hangman 2026-03-02"}, s.As(ann))
	if err != nil {
		t.Fatal(err)
	}
	gametest.WantParts(t, shared.Reply.Text(), "2026-03-02", "Solved with 0 misses\n🟩")

	_, err = games.All.Use("hangman", engine.Move{Verb: "guess", Arg: "1", Text: "E"}, s.As(ann))
	gametest.WantRefusal(t, err, "That game is over")
}

// Memos outlive matches too, and a streak lives for ever.
func TestSavedMemosAreRead(t *testing.T) {
	s := gametest.NewServer(t)
	for name, value := range map[model.Name]string{
		{Player: 1, Label: "daily bagels streak"}:                          `{"latest":{"last":"2026-03-01T00:00:00Z","days":40},"best":50}`,
		{Label: "daily bagels of 2026-03-02"}:                              `{"bagels":{"rules":{"level":2,"secret":431}},"unranked":true}`,
		{Label: "turnout for the daily bagels of 2026-03-02"}:              `{"played":9,"solved":6}`,
		{Player: 1, Label: "games of hangman on 2026-03-02"}:               `10`,
		{Player: 1, Other: 2, Label: "duel with one player on 2026-03-02"}: `true`,
	} {
		s.Memos[name] = model.Memo{Name: name, Value: []byte(value)}
	}
	s.Start(ann, "daily", engine.Options{"game": "bagels"}).Guess(ann, "431").Shows("Streak: 41 days (best 50)", "7 of 10")
	s.Hangman("planet").Guess(ann, "planet").Shows("still count")
	s.Duel(ann, bob, "1").Beat(ann, bob).Shows("just for fun")
}
