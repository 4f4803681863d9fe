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

func TestTheWordIsAsLargeAsItCanBeAndBreaksBetweenWords(t *testing.T) {
	for word, want := range map[string]string{
		"championship":                       "## `C H A M P I O N S H I P`",
		"santo domingo":                      "### `S A N T O   D O M I N G O`",
		"santo domingo city":                 "### `S A N T O   D O M I N G O`\n### `C I T Y`",
		"the quick brown fox jumps far away": "**`T H E   Q U I C K   B R O W N`**\n**`F O X   J U M P S   F A R`**\n**`A W A Y`**",
		strings.Repeat("ab", 9):              "### `A B A B A B A B A B A B A B A`\n### `B A B`",
	} {
		gametest.NewServer(t).MyWord(word, "").Solve(bob).Shows("```\n" + want + "\nMissed letters:")
	}
	gametest.NewServer(t).MyWord("quietschvergnügt", "").Shows("\n### `" + strings.Repeat("_ ", 15) + "_`\n")
}

func TestAKeyKeepsItsPlaceAndTakesItsColour(t *testing.T) {
	g := gametest.NewServer(t).Hangman("planet")
	before := g.Match.Board(engine.Scene{})
	for _, label := range []string{"E", "Z", "Hint"} {
		g.Press(ann, label)
	}
	g.Shows("`_ _ _ _ E _`\nMissed letters: Z")
	g.Refuses(bob, gametest.MoveOf(g.Button("E")), "already")
	for colour, used := range map[bool]map[string]screen.Style{
		true:  {"E": screen.Green, "Z": screen.Red, "Hint": screen.Plain},
		false: {"E": screen.Plain, "Z": screen.Plain, "Hint": screen.Plain},
	} {
		after := g.Match.Board(engine.Scene{Colour: colour})
		for i, row := range before.Rows {
			for j, want := range row.Buttons {
				if style, isUsed := used[want.Label]; isUsed {
					want.Style, want.Disabled = style, true
				}
				if got := after.Rows[i].Buttons[j]; got != want {
					t.Errorf("with colour %t, a button is %+v, want %+v", colour, got, want)
				}
			}
		}
	}
	g.Play(ann, engine.Move{Verb: engine.Guess, Arg: "1", Text: "A"}) // A menu of an earlier release.
	g.Shows("`_ _ A _ E _`")
}

func TestThePictureMakesWayForAVeryLongHint(t *testing.T) {
	for repeats, hasPicture := range map[int]bool{10: true, 19: false} {
		g := gametest.NewServer(t).MyWord("planet", strings.Repeat("very far, ", repeats)+"round")
		g.Press(bob, "Hint")
		if strings.Contains(g.Text(), "```") != hasPicture {
			t.Errorf("the board is\n%s", g.Text())
		}
		g.Solve(bob).Shows("```")
	}
}

func TestTheKeyboardFitsEveryFormat(t *testing.T) {
	for _, language := range words.Languages() {
		s, in := gametest.NewServer(t), string(language)
		night := func(format string) *gametest.Game {
			return s.Start(ann, "gamenight", engine.Options{"game": "hangman", "format": format, "language": in})
		}
		for format, board := range map[string]screen.Screen{
			"shared":   s.Start(ann, "hangman", engine.Options{"language": in}).Match.Board(engine.Scene{}),
			"together": night("together").Match.Board(engine.Scene{}),
			"race":     *night("race").Gather(bob).Press(ann, "Play").Reply,
			"teams":    *night("teams").Gather(bob).Press(ann, "Play").Reply,
		} {
			gametest.CheckBoard(t, board, layout.Gallows)
			if got := strings.Join(offeredLetters(board), ""); got != language.Alphabet() || board.Rows[0].Menu != nil {
				t.Errorf("%s in %s offers %s in %+v", format, language, got, board.Rows)
			}
		}
	}
}

func TestAWordOfTheDefaultPoolShowsItsTheme(t *testing.T) {
	s, themed := gametest.NewServer(t), 0
	for range 30 {
		g := s.Start(ann, "hangman", nil)
		heading, _, _ := strings.Cut(g.Text(), "\n")
		_, theme, _ := strings.Cut(heading, " · ")
		secret := g.Secret()
		entry := words.In("en")[slices.IndexFunc(words.In("en"), func(e words.Entry) bool { return strings.EqualFold(e.Word, secret) })]
		if theme != "" {
			themed++
		}
		if slices.Contains(entry.Themes, theme) != (len(entry.Themes) > 0) {
			t.Errorf("%+v is headed %s", entry, heading)
		}
	}
	if themed == 0 {
		t.Error("no word had a theme")
	}
	s.Start(ann, "hangman", engine.Options{"theme": "food"}).Shows("**Hangman** · food\n")
}

func offeredLetters(board screen.Screen) (letters []string) {
	for _, row := range board.Rows {
		for _, button := range row.Buttons {
			if button.Verb == engine.Guess && !button.Disabled {
				letters = append(letters, button.Label)
			}
		}
		if row.Menu != nil && row.Menu.Verb == engine.Guess {
			for _, choice := range row.Menu.Choices {
				letters = append(letters, choice.Value)
			}
		}
	}
	return letters
}

func TestEveryBuiltInWordCanBeWonByTheKeyboard(t *testing.T) {
	g := gametest.NewServer(t).Hangman("planet")
	offered := offeredLetters(g.Match.Board(engine.Scene{}))
	for _, entry := range words.In("en") {
		word := rules.Word{Text: entry.Word, Alphabet: rules.Alphabet(entry.Word)}
		game := rules.Classic(word)
		if !slices.Equal(rules.Untried(game.View().Keys), offered) {
			t.Fatalf("%s offers %v", entry.Word, rules.Untried(game.View().Keys))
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

func TestTheKeysFollowTheAlphabet(t *testing.T) {
	for _, c := range []struct {
		word, keys string
		letters    int
	}{
		{"t-shirt", "TSHIR", 26}, {"café", "CAFE", 26}, {"ice cream", "ICERAM", 26}, {"ёжик", "ЕЖИК", 32}, {"λόγος", "ΛΟΓΣ", 24}, {"שלום", "שלומ", 22},
	} {
		g := gametest.NewServer(t).MyWord(c.word, "")
		for i, key := range strings.Split(c.keys, "") {
			if offered := offeredLetters(g.Match.Board(engine.Scene{})); len(offered) != c.letters-i || !slices.Contains(offered, key) {
				t.Fatalf("%s, before %s: the board offers %v", c.word, key, offered)
			}
			g.Guess(bob, key)
		}
		g.Shows("solved it!")
	}

	g := gametest.NewServer(t).MyWord("日本語", "")
	if offered := offeredLetters(g.Match.Board(engine.Scene{})); offered != nil {
		t.Errorf("the board offers %v", offered)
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
		outcome, err := g.Match.Play(gametest.Typed(text), g.As(model.Player{ID: 1e18 + uint64(i), Name: name}))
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
