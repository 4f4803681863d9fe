package rules

import (
	"hash/crc32"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"parlor/games/letters"
)

// A Trail is what the board showed of a game, step by step. It holds no letter that
// the players did not find.
type Trail struct {
	// Size counts the word's positions, up to trailSize, and Gaps are those that hold no letter.
	Size int
	Gaps positions
	// Steps start with the Given letters of a head start.
	Steps []Step
	Given int
}

// positions has a bit for each position of a word.
type positions uint32

// trailSize is how many positions a Trail holds, so that it fits in a control. They
// are enough to tell a long phrase from the others.
const trailSize = 20

// A Step is a guess and what came of it.
type Step struct {
	// Letter is a place in the alphabet.
	Letter     int
	Whole, Hit bool
	// checksum tells which word a wrong attempt was.
	checksum int
	revealed positions
}

// symbols spell a packed Trail. A step is the symbol of its letter, from the second
// half for a hit, and a position is that of the step that revealed it.
const (
	symbols     = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	mostLetters = len(symbols) / 2

	gapSymbol, blankSymbol, rightWordSymbol, wrongWordSymbol = '-', '_', '=', '!'
)

// A spelling is a word as the coach reads it.
type spelling struct {
	text string
	size int
	gaps positions
	// has holds a bit for each of the word's letters, and at tells where each is.
	has uint32
	at  [mostLetters]positions
	// checksum fits two symbols.
	checksum int
}

// spellIn reports false if the alphabet is too long, or lacks one of the letters.
func spellIn(alphabet []rune, text string) (_ *spelling, ok bool) {
	cells := letters.Alphabet(alphabet).Spell(text)
	s := &spelling{text: text, size: min(len(cells), trailSize)}
	s.checksum = int(crc32.ChecksumIEEE([]byte(joinKeys(cells))) % uint32(len(symbols)*len(symbols)))
	for i, cell := range cells {
		position := positions(1<<i) & (1<<trailSize - 1)
		if cell.Key == "" {
			s.gaps |= position
		}
		for _, r := range cell.Key {
			letter := slices.Index(alphabet, r)
			if letter < 0 || len(alphabet) > mostLetters {
				return nil, false
			}
			s.has, s.at[letter] = s.has|1<<letter, s.at[letter]|position
		}
	}
	return s, true
}

// Trail retells the game in an alphabet. It reports false if there was no guess, or
// if the alphabet is too long or cannot spell the word.
func (g *Game) Trail(alphabet string) (t Trail, ok bool) {
	word, ok := spellIn([]rune(alphabet), g.state.Text)
	if !ok {
		return t, false
	}
	t = Trail{Size: word.size, Gaps: word.gaps}
	var shown positions
	add := func(guess Guess, hit bool) {
		switch typed, ok := spellIn([]rune(alphabet), guess.Text); {
		case guess.Whole && (hit || !ok):
			t.Steps = append(t.Steps, Step{Whole: true, Hit: hit})
		case guess.Whole:
			if typed.checksum == word.checksum {
				typed.checksum ^= 1 // Or it would rule out the word itself.
			}
			t.Steps = append(t.Steps, Step{Whole: true, checksum: typed.checksum})
		// A guess of ß or Æ is left out, because it is not one letter of the alphabet.
		case ok && utf8.RuneCountInString(g.key(guess.Text)) == 1:
			letter := bits.TrailingZeros32(typed.has)
			t.Steps = append(t.Steps, Step{Letter: letter, Hit: hit, revealed: word.at[letter] &^ shown})
			shown |= word.at[letter]
		}
	}
	for _, letter := range g.state.Given {
		add(Guess{Text: letter}, true)
	}
	t.Given = len(t.Steps)
	for _, r := range g.results {
		add(r.Guess, r.hit)
	}
	return t, len(t.Steps) > t.Given && len(t.Steps) < len(symbols)
}

// Pack writes the Trail as a short text: its positions, a dot, Given, and its steps.
func (t Trail) Pack() string {
	var packed []byte
	for i := range t.Size {
		switch step := slices.IndexFunc(t.Steps, func(s Step) bool { return s.revealed&(1<<i) != 0 }); {
		case t.Gaps&(1<<i) != 0:
			packed = append(packed, gapSymbol)
		case step < 0:
			packed = append(packed, blankSymbol)
		default:
			packed = append(packed, symbols[step])
		}
	}
	packed = append(packed, '.', symbols[t.Given])
	for _, step := range t.Steps {
		switch {
		case step.Whole && step.Hit:
			packed = append(packed, rightWordSymbol)
		case step.Whole:
			packed = append(packed, wrongWordSymbol, symbols[step.checksum/len(symbols)], symbols[step.checksum%len(symbols)])
		case step.Hit:
			packed = append(packed, symbols[mostLetters+step.Letter])
		default:
			packed = append(packed, symbols[step.Letter])
		}
	}
	return string(packed)
}

// UnpackTrail reads what Pack wrote of a game in this alphabet.
func UnpackTrail(packed, alphabet string) (t Trail, ok bool) {
	word, steps, _ := strings.Cut(packed, ".")
	if steps == "" || len(word) > trailSize || len(steps) > 2*len(symbols) {
		return t, false
	}
	value := func(symbol byte) int { return max(strings.IndexByte(symbols, symbol), 0) }
	t = Trail{Size: len(word), Given: value(steps[0])}
	for i := 1; i < len(steps); i++ {
		step := Step{Letter: value(steps[i]) % mostLetters, Hit: value(steps[i]) >= mostLetters}
		switch {
		case steps[i] == rightWordSymbol:
			step = Step{Whole: true, Hit: true}
		case steps[i] == wrongWordSymbol && i+2 < len(steps):
			step = Step{Whole: true, checksum: value(steps[i+1])*len(symbols) + value(steps[i+2])}
			i += 2
		case step.Letter >= utf8.RuneCountInString(alphabet):
			return t, false
		}
		t.Steps = append(t.Steps, step)
	}
	for i, symbol := range []byte(word) {
		if symbol == gapSymbol {
			t.Gaps |= 1 << i
		} else if symbol != blankSymbol && value(symbol) < len(t.Steps) {
			t.Steps[value(symbol)].revealed |= 1 << i
		}
	}
	// Whatever was misread is written differently.
	return t, t.Given < len(t.Steps) && len(t.Steps) < len(symbols) && t.Pack() == packed
}
