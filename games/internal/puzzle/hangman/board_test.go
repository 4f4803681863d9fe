package hangman_test

import (
	"slices"
	"strings"
	"testing"

	"parlor/games/engine"
	"parlor/games/layout"
	"parlor/games/model"

	"parlor/games/internal/gametest"
	"parlor/games/internal/puzzle/hangman/rules"
	"parlor/games/internal/typed"
	"parlor/games/pack"
	"parlor/games/screen"
	"parlor/games/words"
)

func TestTheTextLookIsWrittenForTheEar(t *testing.T) {
	for _, c := range []struct{ word, guesses, want string }{
		{"planet", "", "\n6 letters, none found yet.\n"},
		{"weather", "e z q", "\n7 letters; E is 2nd and 6th.\nMissed letters: Q, Z\n"},
		{"bananas", "a b", "\n7 letters; B is 1st; A is 2nd, 4th and 6th.\n"},
		{"한글", "ㅎ ㅋ", "\n2 letters; 한 is 1st.\nMissed letters: ㅋ\n"},
		{"t-shirt", "", "\n7 characters; a hyphen is 2nd.\n"},
		{"go on", "o g", "\n2 words.\nWord 1: GO.\nWord 2: 2 letters; O is 1st.\n"},
	} {
		g := gametest.NewServer(t).Hangman(c.word).Guess(ann, strings.Fields(c.guesses)...)
		gametest.WantParts(t, g.Match.Board(engine.Scene{Look: layout.Text}).Text(), c.want)
		gametest.WantParts(t, g.Match.Narrate(g.As(bob)), c.want)
	}
}

func TestLongPhrasesBreakBetweenWords(t *testing.T) {
	g := gametest.NewServer(t).MyWord("the quick brown fox jumps over a lazy dog", "").Solve(bob)
	g.Shows("\nT H E   Q U I C K   B R O W N\nF O X   J U M P S   O V E R\nA   L A Z Y   D O G\n")
	g = gametest.NewServer(t).MyWord(strings.Repeat("ab", 20), "")
	g.Shows("\n" + strings.Repeat(strings.Repeat("_ ", 14)+"_\n", 2) + strings.Repeat("_ ", 9) + "_\n")
}

func menuLetters(board screen.Screen) (letters []string) {
	for _, row := range board.Rows {
		if row.Menu != nil {
			for _, choice := range row.Menu.Choices {
				letters = append(letters, choice.Value)
			}
		}
	}
	return letters
}

func TestEveryBuiltInWordCanBeWonByTheMenus(t *testing.T) {
	g := gametest.NewServer(t).Hangman("planet")
	offered := menuLetters(g.Match.Board(engine.Scene{}))
	for _, entry := range words.In("en") {
		word := rules.Word{Text: entry.Word, Alphabet: rules.Alphabet(entry.Word)}
		game := rules.Classic(word)
		if !slices.Equal(game.View().Offered, offered) {
			t.Fatalf("%s has the menus %v", entry.Word, game.View().Offered)
		}
		for _, letter := range offered {
			if guess, err := game.Parse(letter, typed.In("en")); err == nil && strings.Contains(strings.ToUpper(entry.Word), letter) {
				game.Play(0, guess)
			}
		}
		if !game.Won() || game.View().Misses > 0 || typed.In("").IsHint(entry.Word) {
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
		g := gametest.NewServer(t).MyWord(c.word, "")
		for i, key := range strings.Split(c.keys, "") {
			if offered := menuLetters(g.Match.Board(engine.Scene{})); len(offered) != c.letters-i || !slices.Contains(offered, key) {
				t.Fatalf("%s, before %s: the menus have %v", c.word, key, offered)
			}
			g.Guess(bob, key)
		}
		g.Shows("solved it!")
	}

	g := gametest.NewServer(t).MyWord("日本語", "")
	if offered := menuLetters(g.Match.Board(engine.Scene{})); offered != nil {
		t.Errorf("the menus have %v", offered)
	}
	g.Guess(bob, "本").Shows("_ 本 _")
}

// runOf returns n different letters, each followed by suffix.
func runOf(first rune, n int, suffix string) []string {
	run := make([]string, n)
	for i := range run {
		run[i] = string(first+rune(i)) + suffix
	}
	return run
}

// crowd has each guess made by a new player, and checks the board near the end.
func crowd(g *gametest.Game, name string, guesses []string) {
	g.T.Helper()
	for i, text := range guesses {
		outcome, err := g.Match.Play(gametest.Typed(text), g.As(model.Player{ID: uint64(1e18 + i), Name: name}))
		if err == nil {
			g.Commit(outcome)
		}
		if i >= len(guesses)-2 {
			g.CheckBoards()
		}
	}
}

func TestTheLargestHangmanBoardsFit(t *testing.T) {
	const longest = pack.MaxWordLength
	for _, c := range []struct{ letters, wrong []string }{
		{append(runOf('a', 26, "!"), "a!", "b!", "c!", "d!"), nil},
		{runOf('一', longest, ""), runOf('亜', longest, "")},
		{runOf('一', longest, strings.Repeat("\u0301", 7)), runOf('亜', longest, strings.Repeat("\u0301", 7))},
		{runOf('\U00020000', longest, ""), runOf('\U00020100', longest, "")},
		{append(runOf('क', 20, "\u093f\u0902"), runOf('प', 10, "\u0940\u0902")...), runOf('क', 20, "\u0942\u0902")},
	} {
		word := strings.Join(c.letters, "")
		right := slices.Clone(c.letters)
		for i, letter := range right {
			right[i] = strings.TrimSuffix(letter, "!")
		}
		var wrongWords []string
		for i := range 5 {
			wrongWords = append(wrongWords, strings.Join(slices.Concat(c.letters[i+1:], c.letters[:i+1]), ""))
		}
		for _, name := range []string{strings.Repeat("*", 32), strings.Repeat("𐌰", 32)} {
			s := gametest.NewServer(t)
			hint, theme := strings.Repeat("*", pack.MaxHintLength), strings.Repeat("語", pack.MaxName)
			s.Packs[theme] = []model.Word{{Text: word, Hint: hint}}

			g := s.Start(model.Player{ID: 9, Name: name}, "hangman", engine.Options{"mode": "myword", "word": word, "hint": hint})
			crowd(g, name, slices.Concat([]string{"hint"}, wrongWords, right))
			g.Shows("Just for fun")

			g = s.Start(model.Player{ID: 9, Name: name}, "hangman", engine.Options{"mode": "headstart", "theme": theme})
			crowd(g, name, slices.Concat([]string{"hint"}, c.wrong[:max(0, len(c.wrong)-1)], right))
			g.Shows("Just for fun")

			g = s.Start(model.Player{ID: 9, Name: name}, "hangman", engine.Options{"mode": "myword", "word": word, "hint": hint})
			crowd(g, name, wrongWords)
			for pair := range slices.Chunk(right[:len(right)-4], 2) {
				g.Guess(bob, pair[0])
			}
			g.Expire()
			g.CheckBoards()
		}
	}
}

func TestADiscreetBoardHasNoPlayersText(t *testing.T) {
	g := gametest.NewServer(t).MyWord("planet", "a world").Guess(bob, "rocket", "hint")
	text := g.Match.Board(engine.Scene{Discreet: true}).Text()
	for _, part := range []string{"Ann", "Bob", "ROCKET", "a world"} {
		if g.Shows(part); strings.Contains(text, part) {
			t.Errorf("%s is in:\n%s", part, text)
		}
	}
}
