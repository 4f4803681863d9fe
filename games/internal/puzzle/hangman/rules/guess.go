package rules

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"parlor/games/internal/typed"
	"parlor/games/letters"
)

const (
	// maxLetterRunes bounds the marks that can be piled on one letter.
	maxLetterRunes = 8
	// telling is how many letters must show before text that has them all in their
	// places is an attempt, however much it looks like chat.
	telling = 2
)

// A Guess is a letter or a whole-word attempt.
type Guess struct {
	// Text is as the board shows it. An attempt takes the board's spaces and punctuation.
	Text  string `json:"text"`
	Whole bool   `json:"whole,omitempty"`
	// Masked keeps a wrong attempt off the board.
	Masked bool `json:"masked,omitempty"`
}

// IsAnswer reports whether text has the letters of the word, or of another of its forms, in order.
func (g *Game) IsAnswer(text string) bool {
	alphabet := letters.Alphabet(g.state.Alphabet)
	key := alphabet.WithoutUmlauts(g.key(text))
	return key == alphabet.WithoutUmlauts(g.answer) || utf8.RuneCountInString(key) > 1 &&
		slices.ContainsFunc(g.state.Also, func(other string) bool { return key == alphabet.WithoutUmlauts(g.key(other)) })
}

// Parse reads text as a new guess. The word's letters in order are always accepted.
// All else is judged only by what is on the board, so a refusal tells no more than
// that the text is not the answer. With ErrRepeat the guess is returned too.
func (g *Game) Parse(text string, words *typed.Vocabulary) (Guess, error) {
	if g.Over() {
		return Guess{}, ErrOver
	}
	bare := typed.Bare(text)
	readings := g.readingsOf(bare)
	// What looks like decoration may be part of a phrase.
	if g.IsAnswer(text) || slices.ContainsFunc(readings, g.IsAnswer) {
		return Guess{Text: g.state.Text, Whole: true}, nil
	}

	cells := g.split(bare)
	if slices.ContainsFunc(cells, func(c letters.Cell) bool { return utf8.RuneCountInString(c.Shown) > maxLetterRunes }) {
		return Guess{}, ErrChat
	}
	for _, reading := range readings {
		read := g.split(reading)
		if len(read) == 1 && read[0].Key != "" {
			return g.parseLetter(read[0])
		}
		attempt, fits, spacedAlike := g.lay(read)
		if !fits || g.Letters()-g.blanks() < telling && (!spacedAlike || words.IsSmallTalk(bare)) {
			continue
		}
		guess := Guess{Text: attempt, Whole: true}
		if slices.ContainsFunc(g.results, func(r result) bool { return r.Whole && r.key == g.key(attempt) }) {
			return guess, ErrRepeat
		}
		return guess, nil
	}
	if words.IsSmallTalk(bare) {
		return Guess{}, ErrChat
	}
	return Guess{}, g.misfit(cells)
}

var and = regexp.MustCompile(`(?i) and `)

// readingsOf returns text, and the other ways of writing it.
func (g *Game) readingsOf(text string) []string {
	if len(text) == 1 {
		return []string{text}
	}
	alphabet := letters.Alphabet(g.state.Alphabet)
	folded := alphabet.Fold(text)
	return slices.Compact([]string{text, and.ReplaceAllString(text, " & "), strings.ReplaceAll(text, "&", " and "), folded, alphabet.WithUmlauts(folded)})
}

func (g *Game) parseLetter(letter letters.Cell) (Guess, error) {
	guess := Guess{Text: letter.Name()}
	switch {
	case !g.offers(letter.Key):
		return Guess{}, ErrAlphabet
	case g.tried(letter.Key):
		return guess, ErrRepeat
	}
	return guess, nil
}

func (g *Game) offers(key string) bool {
	if g.state.Alphabet == "" || strings.Contains(g.state.Alphabet, key) {
		return true
	}
	offered := g.key(g.state.Alphabet)
	return !strings.ContainsFunc(key, func(r rune) bool { return !strings.ContainsRune(offered, r) })
}

// lay puts typed text over the board. It fits if it has the letters that show, and
// an untried one in each blank. It is not spaced alike if it breaks where the
// board does not, as "oh nice" does for a word of six letters, except by a hyphen
// or to spell the word out.
func (g *Game) lay(cells []letters.Cell) (attempt string, fits, spacedAlike bool) {
	var laid strings.Builder
	spacedAlike, mayBreak := true, false
	spelledOut := isSpelledOut(cells)
	skipBreak := func() {
		for ; len(cells) > 0 && cells[0].Key == ""; cells = cells[1:] {
			spacedAlike = spacedAlike && (mayBreak || spelledOut || cells[0].Shown == "-")
		}
	}
	for _, cell := range g.cells {
		if cell.Key == "" {
			laid.WriteString(cell.Shown)
			mayBreak = true
			continue
		}
		if skipBreak(); len(cells) == 0 {
			return "", false, false
		}
		letter := cells[0]
		if blank := g.hides(cell); !blank && letter.Key != cell.Key || blank && (g.tried(letter.Key) || !g.offers(letter.Key)) {
			return "", false, false
		}
		laid.WriteString(letter.Name())
		cells, mayBreak = cells[1:], false
	}
	skipBreak()
	return laid.String(), len(cells) == 0, spacedAlike
}

// isSpelledOut reports whether there are several letters, and each stands alone.
func isSpelledOut(cells []letters.Cell) bool {
	for i := 1; i < len(cells); i++ {
		if cells[i-1].Key != "" && cells[i].Key != "" {
			return false
		}
	}
	return countLetters(cells) > 1 && countWords(cells) > 1
}

// misfit tells a try that does not fit the board from chat. A try has one word or
// about as many as the board, and about as many letters.
func (g *Game) misfit(cells []letters.Cell) error {
	const shortest, slack, punctuation = 3, 2, " -'&,."
	got, want, words := countLetters(cells), g.Letters(), countWords(cells)
	strange := func(c letters.Cell) bool {
		return c.Key == "" && !strings.Contains(punctuation, c.Shown) || c.Key != "" && !g.offers(c.Key)
	}
	switch {
	case slices.ContainsFunc(cells, strange), words != 1 && !g.hasAbout(words) && !isSpelledOut(cells):
		return ErrChat
	case got == want:
		return ErrMismatch
	case isSpelledOut(cells), got >= shortest && max(got-want, want-got) <= max(slack, want/3):
		return ErrLength
	}
	return ErrChat
}

// hasAbout reports whether the board has so many words. A saying may be off by one,
// since people add or drop its article.
func (g *Game) hasAbout(words int) bool {
	const saying = 3
	want := countWords(g.cells)
	return words == want || want >= saying && (words == want-1 || words == want+1)
}

func countLetters(cells []letters.Cell) (n int) {
	for _, cell := range cells {
		if cell.Key != "" {
			n++
		}
	}
	return n
}

func countWords(cells []letters.Cell) int {
	words := 1
	for _, cell := range cells {
		if cell.Shown == " " {
			words++
		}
	}
	return words
}
