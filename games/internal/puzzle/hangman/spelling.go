package hangman

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"parlor/games/engine"
	"parlor/games/internal/puzzle/hangman/rules"
	"parlor/games/layout"
	"parlor/games/letters"
	"parlor/games/model"
	"parlor/games/screen"
	"parlor/games/text"
)

// A Spelling is hangman's blanks and keyboard alone, for a format that asks its own
// question. Its JSON is a stored format.
type Spelling struct{ state }

// NewSpelling returns a word to spell. If the alphabet does not cover it, the keyboard
// is a known alphabet that does, or there is none.
func NewSpelling(word, alphabet string, lives int) Spelling {
	if !rules.Covers(alphabet, word) {
		alphabet = rules.Alphabet(word)
	}
	return Spelling{state{Game: rules.Classic(rules.Word{Text: word, Alphabet: alphabet}).WithLives(lives)}}
}

// PackAlphabet returns the letters to offer for a pack's words. With accents, each accented
// Latin letter that the pack uses is one of its own, if the menus have room for them all.
func PackAlphabet(words []model.Word, language text.Language, accents bool) string {
	alphabet := language.Alphabet()
	if !rules.Covers(alphabet, words[0].Text) {
		alphabet = rules.ListAlphabet(words[0].Text, len(words), func(i int) string { return words[i].Text })
	}
	if !accents || alphabet == "" {
		return alphabet
	}
	keys := []rune(alphabet)
	for _, word := range words {
		for _, letter := range strings.ToUpper(word.Text) {
			// A ligature such as Œ folds to two letters, and is spelled with those.
			if !slices.Contains(keys, letter) && unicode.Is(unicode.Latin, letter) && len(letters.Fold(string(letter))) == 1 {
				plain := slices.Index(keys, rune(letters.Fold(string(letter))[0]))
				keys = slices.Insert(keys, plain+1, letter)
			}
		}
	}
	if accented := string(keys); utf8.RuneCountInString(accented) <= rules.MaxAlphabet {
		return accented
	}
	return alphabet
}

// Misses returns how many letters were wrong.
func (s *Spelling) Misses() int { return s.Game.View().Misses }

// DrawBlanks adds the word as it stands and the keyboard. It returns the last buttons,
// beside which there is room for the format's.
func (s *Spelling) DrawBlanks(c *engine.Canvas) []screen.Button {
	view := s.Game.View()
	if c.Look == layout.Text {
		drawSpoken(c, view)
	} else {
		drawWord(c, view)
	}
	if view.Misses > 0 {
		drawMissedLetters(c, view)
		c.Write(c.Say(text.New("hangman.lives").Count(view.Lives-view.Misses)) + hearts(c.Look, view))
	}
	return drawControls(c, view)
}
