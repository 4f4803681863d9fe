package games

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"parlor/games/internal/pack"
)

// hostileNames try to break out of a line, ping, link or take up room.
var hostileNames = []string{
	"@everyone @here", "<@&99> <#99>", "```", "a`b``c", "**x", `x\`, "[a](https://b.c)", "discord.gg/x", "a\n# b", "\x1b[31m\u202e", "\u200b",
	strings.Repeat("*", 32), strings.Repeat("W", 32), strings.Repeat("語", 32), strings.Repeat("𐌰", 32), strings.Repeat("\ufdfd", 32),
	"Z" + strings.Repeat("\u0301", 31),
}

// scenes holds every look, and each other way of showing a board.
var scenes = []Scene{{Look: Gallows, Colour: true}, {Look: Gentle, NoReplies: true}, {Look: Text}, {Discreet: true, Notice: "A notice."}}

var (
	colourCode = regexp.MustCompile("\x1b\\[\\d+m")
	// unescaped holds what only a player's text that was not escaped could put on a board.
	unescaped = []string{"@everyone", "@here", "<@&", "<#", "://", ".gg/", "\n# ", "\u202e", "\x1b[31m"}
)

// checkBoard holds a board to Discord's limits and to the width of a phone.
func checkBoard(t tester, board Board, look Look) {
	t.Helper()
	if n := len(utf16.Encode([]rune(board.Text))); n == 0 || n > 2000 || !utf8.ValidString(board.Text) {
		t.Fatalf("a board of %d characters:\n%s", n, board.Text)
	}
	if slices.ContainsFunc(unescaped, func(part string) bool { return strings.Contains(board.Text, part) }) {
		t.Fatalf("a player's text is live in:\n%s", board.Text)
	}
	parts := strings.Split(board.Text, "```")
	if len(parts)%2 == 0 || look == Text && len(parts) > 1 {
		t.Fatalf("a stray fence in:\n%s", board.Text)
	}
	for i := 1; i < len(parts); i += 2 {
		for line := range strings.SplitSeq(colourCode.ReplaceAllString(parts[i], ""), "\n") {
			if uniseg.StringWidth(line) > 30 {
				t.Fatalf("%q is too wide in:\n%s", line, board.Text)
			}
		}
	}
	checkControls(t, board.Rows)
}

func checkControls(t tester, rows []Row) {
	t.Helper()
	if len(rows) > 5 {
		t.Fatalf("%d rows", len(rows))
	}
	ids := map[string]bool{}
	check := func(c Control, label string, longest int) {
		id := fmt.Sprintf("1:%s:%s:%d:%s:%s", c.Game, strings.Repeat("z", 13), c.Round, c.Verb, c.Arg)
		if ids[id] || utf8.RuneCountInString(id) > 100 || label == "" || utf8.RuneCountInString(label) > longest {
			t.Fatalf("control %q, labelled %q, is repeated or too long", id, label)
		}
		ids[id] = true
	}
	for _, row := range rows {
		if (row.Menu == nil) == (len(row.Buttons) == 0) || len(row.Buttons) > 5 {
			t.Fatalf("a row of %d buttons and the menu %+v", len(row.Buttons), row.Menu)
		}
		for _, button := range row.Buttons {
			check(button.Control, button.Label, 80)
		}
		if menu := row.Menu; menu != nil {
			check(menu.Control, menu.Placeholder, 150)
			distinct := slices.Compact(slices.Sorted(slices.Values(menu.Choices)))
			if n := len(menu.Choices); n == 0 || n > 25 || len(distinct) != n || distinct[0] == "" {
				t.Fatalf("a menu of %q", menu.Choices)
			}
		}
	}
}

func (g *table) checkBoards() {
	g.t.Helper()
	for _, scene := range scenes {
		checkBoard(g.t, g.match.Board(scene), scene.Look)
	}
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
func (g *table) crowd(name string, guesses []string) {
	g.t.Helper()
	for i, text := range guesses {
		outcome, err := g.match.Play(typed(text), g.as(Player{uint64(1e18 + i), name}))
		if err == nil {
			g.commit(outcome)
		}
		if i >= len(guesses)-2 {
			g.checkBoards()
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
			s := newServer(t)
			hint, theme := strings.Repeat("*", pack.MaxHintLength), strings.Repeat("語", MaxPackName)
			s.packs[theme] = []Word{{word, hint}}

			g := s.start(Player{9, name}, hangmanName, Options{"mode": modeMyWord, "word": word, "hint": hint})
			g.crowd(name, slices.Concat([]string{"hint"}, wrongWords, right))
			g.shows("Solved for fun by")

			g = s.start(Player{9, name}, hangmanName, Options{"mode": modeHeadstart, "theme": theme})
			g.crowd(name, slices.Concat([]string{"hint"}, c.wrong[:max(0, len(c.wrong)-1)], right))
			g.shows("Solved for fun by")

			g = s.start(Player{9, name}, hangmanName, Options{"mode": modeMyWord, "word": word, "hint": hint})
			g.crowd(name, wrongWords)
			// Every other letter, for the most changes of colour.
			for pair := range slices.Chunk(right[:len(right)-4], 2) {
				g.guess(bob, pair[0])
			}
			g.expire()
			g.checkBoards()
		}
	}
}

func TestACrowdedNightFits(t *testing.T) {
	g := newServer(t).start(ann, "gamenight", Options{"game": hangmanName, "rounds": "3"})
	for round := range 3 {
		g.withWord("the quick brown fox jumps over the lazy dog")
		for i, letter := range runOf('a', 26, "") {
			g.guess(Player{uint64(100*(round+1) + i), strings.Repeat("*", 32)}, letter)
		}
		g.checkBoards()
		g.shows(fmt.Sprintf("and %d more", 26*(round+1)-standingsShown))
		g.expire()
	}
}

func TestADiscreetBoardHasNoPlayersText(t *testing.T) {
	g := newServer(t).myWord("planet", "a world").guess(bob, "rocket", "hint")
	text := g.match.Board(Scene{Discreet: true}).Text
	for _, part := range []string{"Ann", "Bob", "ROCKET", "a world"} {
		if g.shows(part); strings.Contains(text, part) {
			t.Errorf("%s is in:\n%s", part, text)
		}
	}
}
