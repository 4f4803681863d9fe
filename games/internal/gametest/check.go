package gametest

import (
	"errors"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"parlor/games/engine"
	"parlor/games/layout"

	"github.com/rivo/uniseg"

	"parlor/games/screen"
	"parlor/games/text"
)

// HostileNames try to break out of a line, ping, link or take up room.
var HostileNames = []string{
	"@everyone @here", "<@&99> <#99>", "```", "a`b``c", "**x", `x\`, "[a](https://b.c)", "discord.gg/x", "a\n# b", "\x1b[31m\u202e", "\u200b",
	strings.Repeat("*", 32), strings.Repeat("W", 32), strings.Repeat("語", 32), strings.Repeat("𐌰", 32), strings.Repeat("\ufdfd", 32),
	"Z" + strings.Repeat("\u0301", 31),
}

// Scenes holds every look, and each other way of showing a board.
var Scenes = []engine.Scene{{Look: layout.Gallows, Colour: true}, {Look: layout.Gentle, NoReplies: true}, {Look: layout.Text}, {Discreet: true, Notice: "A notice."}}

// unescaped holds what only a player's text that was not escaped could put on a board.
var unescaped = []string{"@everyone", "@here", "<@&", "<#", "://", ".gg/", "\n# ", "\u202e", "\x1b"}

// WantParts wants each part in worded.
func WantParts(t Tester, worded string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(worded, part) {
			t.Fatalf("no %q in:\n%s", part, worded)
		}
	}
}

func wantNoPart(t Tester, worded string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(worded, part) {
			t.Fatalf("found %q in:\n%s", part, worded)
		}
	}
}

// A Refusal is what a player is told of a move that was not allowed.
type Refusal struct {
	Sentence string
	// Chat tells that the text was taken for chat.
	Chat bool
}

// WantRefusal wants a refusal from the catalog whose sentence holds want.
func WantRefusal(t Tester, err error, want string) Refusal {
	t.Helper()
	reason, ok := errors.AsType[*text.Error](err)
	if !ok || reason.Error() == "" || !strings.Contains(reason.Error(), want) {
		t.Fatalf("got error %v, want a refusal with %q", err, want)
	}
	return Refusal{reason.Error(), engine.IsChat(err)}
}

// CheckBoards checks the board in each of the Scenes. The languages take turns.
func (g *Game) CheckBoards() {
	g.T.Helper()
	languages := text.Languages()
	g.checks++
	for i, scene := range Scenes {
		scene.Language = languages[(g.checks+i)%len(languages)]
		board := g.Match.Board(scene)
		if CheckBoard(g.T, board, scene.Look); !scene.Colour {
			checkNoColour(g.T, board)
		}
	}
}

func checkNoColour(t Tester, board screen.Screen) {
	t.Helper()
	wantNoPart(t, board.Text(), "🟩", "🟨", "🟢", "🟡")
	for _, row := range board.AllRows() {
		if slices.ContainsFunc(row.Buttons, func(b screen.Button) bool { return b.Style == screen.Green || b.Style == screen.Red }) {
			t.Fatalf("colour is off, yet a row is %+v", row.Buttons)
		}
	}
}

// CheckBoard holds a board to Discord's limits and to the width of a phone.
func CheckBoard(t Tester, board screen.Screen, look layout.Look) {
	t.Helper()
	if board.Text() == "" || !board.Fits() || !utf8.ValidString(board.Text()) {
		t.Fatalf("a board of %d characters and %d components:\n%s", board.Characters(), board.Components(), board.Text())
	}
	if slices.ContainsFunc(unescaped, func(part string) bool { return strings.Contains(board.Text(), part) }) {
		t.Fatalf("a player's text is live in:\n%s", board.Text())
	}
	parts := strings.Split(board.Text(), "```")
	if len(parts)%2 == 0 || look == layout.Text && len(parts) > 1 {
		t.Fatalf("a stray fence in:\n%s", board.Text())
	}
	for i := 1; i < len(parts); i += 2 {
		for line := range strings.SplitSeq(parts[i], "\n") {
			if uniseg.StringWidth(line) > 30 {
				t.Fatalf("%q is too wide in:\n%s", line, board.Text())
			}
		}
	}
	checkControls(t, board.AllRows())
	checkEmoji(t, board, look)
}

func hasEmoji(s string) bool {
	return strings.ContainsFunc(s, func(r rune) bool { return unicode.Is(unicode.So, r) && !unicode.Is(unicode.Arabic, r) })
}

// checkEmoji wants none in a label or a code block, and none at all in the Text look.
func checkEmoji(t Tester, board screen.Screen, look layout.Look) {
	t.Helper()
	for i, part := range strings.Split(board.Text(), "```") {
		if (look == layout.Text || i%2 == 1) && hasEmoji(part) {
			t.Fatalf("an emoji is out of place in:\n%s", board.Text())
		}
	}
	for _, row := range board.AllRows() {
		for _, button := range row.Buttons {
			if hasEmoji(button.Label) || look == layout.Text && button.Emoji != "" {
				t.Fatalf("an emoji is out of place on %+v", button)
			}
		}
	}
}

func checkControls(t Tester, rows []screen.Row) {
	t.Helper()
	ids := map[string]bool{}
	check := func(c screen.Control, label string, longest int) {
		c.Session = math.MaxUint64
		id := c.ID()
		if ids[id] || utf8.RuneCountInString(id) > 100 || label == "" || utf8.RuneCountInString(label) > longest {
			t.Fatalf("control %q, labelled %q, is repeated or too long", id, label)
		}
		ids[id] = true
	}
	for _, row := range rows {
		if (row.Menu == nil) == (len(row.Buttons) == 0) || len(row.Buttons) > screen.MaxButtonsInRow {
			t.Fatalf("a row of %d buttons and the menu %+v", len(row.Buttons), row.Menu)
		}
		for _, button := range row.Buttons {
			check(button.Control, button.Label, 80)
		}
		if menu := row.Menu; menu != nil {
			check(menu.Control, menu.Placeholder, 150)
			values := map[string]bool{}
			for _, choice := range menu.Choices {
				values[choice.Value] = true
			}
			if n := len(menu.Choices); n == 0 || n > screen.MaxChoices || len(values) != n || values[""] {
				t.Fatalf("a menu of %+v", menu.Choices)
			}
		}
	}
}
