package games

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"parlor/games/internal/hangman"
	"parlor/games/internal/words"
)

func (s *server) myWord(word, hint string) *table {
	return s.start(ann, hangmanName, Options{"mode": modeMyWord, "word": word, "hint": hint})
}

func menuLetters(board Board) (letters []string) {
	for _, row := range board.Rows {
		if row.Menu != nil {
			letters = append(letters, row.Menu.Choices...)
		}
	}
	return letters
}

func TestOnlyARealGuessCosts(t *testing.T) {
	g := newServer(t).hangman("planet")
	if refusal := g.refuses(bob, typed("nice one"), "cost nothing"); !refusal.Chat {
		t.Error("chat is answered")
	}
	g.guess(bob, "rocket", "z").shows("_ _ _ _ _ _\n", "Missed letters: Z\nWrong words: ROCKET\n", "4 lives left", "**Bob** missed with Z.")
	g.refuses(bob, typed("Rocket"), "already tried")
	g.refuses(bob, typed("Ｚ"), "Z was already tried")
	g.refuses(bob, typed("ж"), "another alphabet")
	g.guess(bob, "PLANET").shows("P L A N E T\n", "The word was PLANET: its meaning", "Points: **Bob** +6")
	g.refuses(cy, typed("planet"), "game is over")
	if diff := cmp.Diff([]Result{{Player: bob, Game: "hangman", Record: "hangman", Won: true, Points: 6, Tag: "misses 2"}}, g.results); diff != "" {
		t.Error(diff)
	}
}

func TestEveryWayToAskForTheHint(t *testing.T) {
	for _, move := range []Move{{Verb: Hint}, typed("hint"), typed(" HELP ")} {
		g := newServer(t).hangman("mint")
		g.hides("its meaning")
		g.play(bob, move)
		g.shows("Hint: its meaning", "6 lives left")
		g.refuses(bob, move, "already on the board")
	}
}

func TestColours(t *testing.T) {
	g := newServer(t).hangman("a-ha").guess(ann, "a")
	g.press(ann, "Stop")
	wantParts(t, g.match.Board(Scene{Colour: true}).Text, "```ansi\n", blue+"A "+plain+"- "+yellow+"H "+blue+"A"+plain+"\n")
	g.hides("\x1b")
}

func TestTextLookSpellsTheWord(t *testing.T) {
	g := newServer(t).hangman("go on").guess(ann, "o", "z")
	wantParts(t, g.match.Board(Scene{Look: Text}).Text, "Word: blank, O, space, O, blank (5 places)\nMissed letters: Z\n5 lives left")
}

func TestLongPhrasesBreakBetweenWords(t *testing.T) {
	g := newServer(t).myWord("the quick brown fox jumps over a lazy dog", "").solve(bob)
	g.shows("\nT H E   Q U I C K   B R O W N\nF O X   J U M P S   O V E R\nA   L A Z Y   D O G\n")
	g = newServer(t).myWord(strings.Repeat("ab", 20), "")
	g.shows("\n" + strings.Repeat(strings.Repeat("_ ", 14)+"_\n", 2) + strings.Repeat("_ ", 9) + "_\n")
}

func TestPictures(t *testing.T) {
	draw := func(look Look, misses, lives int) string {
		return strings.Join(picture(look, hangman.View{Misses: misses, Lives: lives}), "\n")
	}
	for misses, want := range []string{"", "O", "O|", "O/|", `O/|\`, `O/|\/`, `O/|\/\`} {
		var body string
		for _, line := range strings.Split(draw(Gallows, misses, 6), "\n")[2:5] {
			body += strings.ReplaceAll(line[len("  |"):], " ", "")
		}
		if body != want {
			t.Errorf("%d misses hang %q, want %q", misses, body, want)
		}
		if gentle := draw(Gentle, misses, 6); strings.Count(gentle, "()") != 6-misses || !strings.Contains(gentle, `\o/`) {
			t.Errorf("%d misses look like:\n%s", misses, gentle)
		}
	}

	for _, look := range []Look{Gallows, Gentle} {
		var classic []string
		for misses := range 7 {
			classic = append(classic, draw(look, misses, 6))
		}
		for lives := 1; lives <= 60; lives++ {
			var stages []int
			for misses := range lives + 1 {
				stages = append(stages, slices.Index(classic, draw(look, misses, lives)))
			}
			if stages[0] != 0 || stages[1] == 0 || slices.Index(stages, 6) != lives || !slices.IsSorted(stages) ||
				len(slices.Compact(slices.Clone(stages))) != min(lives+1, 7) {
				t.Errorf("%s with %d lives goes through %v", look, lives, stages)
			}
		}
	}
}

func TestEveryBuiltInWordCanBeWonByTheMenus(t *testing.T) {
	g := newServer(t).hangman("planet")
	offered := menuLetters(g.match.Board(Scene{}))
	for _, entry := range words.All() {
		word := hangman.Word{Text: entry.Word, Alphabet: hangman.Alphabet(entry.Word, nil)}
		game := hangman.Classic(word)
		if !slices.Equal(game.View().Offered, offered) {
			t.Fatalf("%s has the menus %v", entry.Word, game.View().Offered)
		}
		for _, letter := range offered {
			if guess, err := game.Parse(letter); err == nil && strings.Contains(entry.Word, strings.ToLower(letter)) {
				game.Play(0, guess)
			}
		}
		if !game.Won() || game.View().Misses > 0 || asksForHint(typed(entry.Word)) {
			t.Errorf("%s cannot be won", entry.Word)
		}
	}
}

func TestMenusFollowTheAlphabet(t *testing.T) {
	for _, c := range []struct {
		word, keys string
		letters    int
	}{
		{"t-shirt", "TSHIR", 26}, {"café", "CAFE", 26}, {"ice cream", "ICERAM", 26}, {"ёжик", "ЕЖИК", 32}, {"λόγος", "ΛΟΓΣ", 24}, {"שלום", "שלומ", 22},
	} {
		g := newServer(t).myWord(c.word, "")
		for i, key := range strings.Split(c.keys, "") {
			if offered := menuLetters(g.match.Board(Scene{})); len(offered) != c.letters-i || !slices.Contains(offered, key) {
				t.Fatalf("%s, before %s: the menus have %v", c.word, key, offered)
			}
			g.guess(bob, key)
		}
		g.shows("solved it!")
	}

	g := newServer(t).myWord("日本語", "")
	if offered := menuLetters(g.match.Board(Scene{})); offered != nil {
		t.Errorf("the menus have %v", offered)
	}
	g.guess(bob, "本").shows("_ 本 _")
}

func TestMyWord(t *testing.T) {
	s := newServer(t)
	asked, err := Start(Setup{Game: hangmanName, Options: Options{"mode": modeMyWord}}, s.as(ann))
	if err != nil || asked.Match != nil || asked.Form == nil {
		t.Fatalf("got %+v, %v, want only a form", asked, err)
	}
	answer := moveOf(asked.Form.Control)
	answer.Fields = Options{"word": "don't panic", "hint": strings.Repeat("慌", 200)}
	next, err := Use(asked.Form.Game, answer, s.as(ann))
	if err != nil {
		t.Fatal(err)
	}

	g := s.begin(ann, *next.Start)
	g.shows("set by **Ann**", "_ _ _ ' _   _ _ _ _ _")
	g.refuses(ann, typed("d"), "can't guess it")
	g.press(ann, "Hint")
	g.guess(bob, "Don’t panic ").shows("The word was DON'T PANIC: "+answer.Fields["hint"], "Solved for fun by **Bob**")
	if again := g.button("Play again"); len(g.results) > 0 || again.Arg != "myword,,," {
		t.Errorf("results %+v, control %+v", g.results, again)
	}
}

func TestMyWordRefusals(t *testing.T) {
	s := newServer(t)
	s.Blocked = []string{"homework"}
	for _, c := range []struct{ word, hint, want string }{
		{"b1tch", "", "word isn't allowed"},
		{"my HOMEWORK", "", "word isn't allowed"},
		{"planet", "a bitch to guess", "hint isn't allowed"},
		{"planet", "Planets orbit", "gives the word away"},
		{"planet", strings.Repeat("x", 201), "at most 200"},
		{"hint", "", "cannot be the word"},
		{"", "", "at least 2 letters"},
		{"a```b", "", "only letters"},
	} {
		s.refusesStart(ann, Setup{Game: hangmanName, Options: Options{"mode": modeMyWord, "word": c.word, "hint": c.hint}}, c.want)
	}
	s.refusesStart(ann, Setup{Game: hangmanName, Options: Options{"mode": modeMyWord, "solo": "true"}}, "can't be solo")
	s.myWord("classic", "").refuses(bob, Move{Verb: Hint}, "no hint")
}

func TestBlockedGuessesCostALifeAndAreNotEchoed(t *testing.T) {
	s := newServer(t)
	s.Blocked = []string{"maths"}
	g := s.hangman("apple")
	for _, word := range []string{"bitch", "MÄTHS"} {
		outcome := g.play(bob, typed(word))
		if shown := fmt.Sprint(outcome.Receipt, g.text(), g.match.Board(Scene{Look: Text})); strings.Contains(Fold(shown), Fold(word)) {
			t.Errorf("%s is echoed:\n%s", word, shown)
		}
	}
	g.shows("(hidden)", "4 lives left")
}
