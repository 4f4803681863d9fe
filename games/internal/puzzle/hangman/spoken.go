package hangman

import (
	"slices"
	"strconv"
	"strings"

	"parlor/games/engine"
	"parlor/games/internal/puzzle/hangman/rules"
	"parlor/games/layout"
	"parlor/games/text"
)

// drawSpoken describes the board for a screen reader: "7 letters; E is 2nd and 6th".
func drawSpoken(c *engine.Canvas, view rules.View) {
	switch words := splitWords(view.Positions); {
	case view.Over: // The word itself follows.
	case len(words) == 1:
		c.Line(describe(c, words[0]))
	default:
		c.Line(text.New("spoken.words").Count(len(words)))
		for i, word := range words {
			c.Line(text.New("spoken.word").Int("Number", i+1).Nest("Description", describe(c, word)))
		}
	}
}

func splitWords(positions []rules.Position) [][]rules.Position {
	words := [][]rules.Position{nil}
	for _, position := range positions {
		if position.Text == " " {
			words = append(words, nil)
		} else {
			words[len(words)-1] = append(words[len(words)-1], position)
		}
	}
	return words
}

// punctuationNames holds the marks that a screen reader would pass over in silence.
var punctuationNames = map[string]text.Message{
	"-": text.New("spoken.hyphen"),
	"'": text.New("spoken.apostrophe"),
	".": text.New("spoken.full_stop"),
	",": text.New("spoken.comma"),
}

// describe gives a word's length, and where each character that shows is.
func describe(c *engine.Canvas, word []rules.Position) text.Message {
	if !slices.ContainsFunc(word, func(p rules.Position) bool { return p.Text == "" }) {
		return text.New("spoken.whole").With("Word", layout.Escape(spelling(word), wordRoom))
	}
	length := text.New("spoken.letters").Count(len(word))
	var shown []string
	places := map[string][]string{}
	for i, position := range word {
		if !position.Letter {
			length = text.New("spoken.characters").Count(len(word))
		}
		if position.Text == "" {
			continue
		}
		if places[position.Text] == nil {
			shown = append(shown, position.Text)
		}
		places[position.Text] = append(places[position.Text], ordinal(c, i+1))
	}
	if len(shown) == 0 {
		return text.New("spoken.none_found").Nest("Length", length)
	}
	found := make([]string, len(shown))
	for i, character := range shown {
		name, named := punctuationNames[character]
		if !named {
			name = text.Verbatim(layout.Escape(character, wordRoom))
		}
		found[i] = c.Say(text.New("spoken.is_at").Nest("Character", name).Nest("Places", layout.And(places[character])))
	}
	return text.New("spoken.some_found").Nest("Length", length).With("Found", strings.Join(found, "; "))
}

func ordinal(c *engine.Canvas, n int) string {
	if ordinals := strings.Fields(c.Say(text.New("spoken.ordinals"))); n <= len(ordinals) {
		return ordinals[n-1]
	}
	return strconv.Itoa(n)
}
