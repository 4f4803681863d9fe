package filter

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"parlor/games/letters"
)

// A reading is one way to take a text: folded words with one space between
// them. Each step undoes one disguise. It returns the text's face value as well,
// because a "1" may be a number and a hyphen may part two words.
var steps = []func(string) []string{foldShapes, undoSwaps, findWords, joinSpeltOut, undoStretching}

// readings returns the distinct readings of text. An ordinary word has one.
func readings(text string) []string {
	lines := []string{text}
	for _, step := range steps {
		var next []string
		for _, line := range lines {
			next = append(next, step(line)...)
		}
		slices.Sort(next)
		lines = slices.Compact(next)
	}
	return lines
}

// plainReading takes folded text at face value. Entries are kept in this form.
func plainReading(folded string) string {
	return joinSpeltOut(findWords(latinize(folded, capitalShapes))[0])[0]
}

// foldShapes reads look-alikes both as typed and as the capitals that a board
// shows: Greek η passes for n, but Η for H.
func foldShapes(text string) []string {
	text = letters.Tidy(text)
	lines := []string{latinize(letters.Fold(text), capitalShapes)}
	if asTyped := latinize(text, smallShapes); asTyped != text {
		lines = append(lines, latinize(letters.Fold(asTyped), capitalShapes))
	}
	return lines
}

const swappable, swappedFor = "01345789@$!|+€¢", "OIEASTBGASIITEC"

var swaps, swapsForL = shapes(swappable, swappedFor), shapes("1|", "LL")

// undoSwaps reads digits and symbols as the letters that they resemble.
func undoSwaps(text string) []string {
	if !strings.ContainsAny(text, swappable) || !strings.ContainsFunc(text, startsWord) {
		return []string{text}
	}
	asI, asL := strings.Fields(text), strings.Fields(text)
	for i, field := range asI {
		if !isNumber(field) {
			field = strings.TrimRight(field, "!") // an exclamation, not an I
			asI[i] = latinize(field, swaps)
			asL[i] = latinize(latinize(field, swapsForL), swaps)
		}
	}
	return []string{text, strings.Join(asI, " "), strings.Join(asL, " ")}
}

func startsWord(r rune) bool { return unicode.IsLetter(r) || r == '@' }

// isNumber excludes a lone digit, which may be part of a word spelt out.
func isNumber(field string) bool {
	return !strings.ContainsFunc(field, startsWord) &&
		strings.IndexFunc(field, unicode.IsDigit) != strings.LastIndexFunc(field, unicode.IsDigit)
}

type class int

const (
	punctuation class = iota
	gap
	digit
	letter
	unspacedLetter
)

func classify(r rune) class {
	switch {
	case r == ' ' || r == '\'': // An apostrophe never joins: "who're" is innocent.
		return gap
	case unicode.IsDigit(r):
		return digit
	case isUnspaced(r):
		return unspacedLetter
	case unicode.IsLetter(r) || unicode.IsMark(r):
		return letter
	}
	return punctuation
}

func isUnspaced(r rune) bool {
	return r >= utf8.RuneSelf && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana,
		unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan)
}

// findWords reads punctuation first as parting words, then as hiding inside one.
func findWords(text string) []string {
	var parted, joined strings.Builder
	previous := gap
	for _, r := range text {
		current := classify(r)
		if current != previous {
			parted.WriteByte(' ')
		}
		switch current {
		case gap:
			joined.WriteByte(' ')
		case digit, letter, unspacedLetter:
			parted.WriteRune(r)
			joined.WriteRune(r)
		}
		previous = current
	}
	return []string{singleSpaced(parted.String()), singleSpaced(joined.String())}
}

func singleSpaced(text string) string {
	return strings.Join(strings.Fields(text), " ")
}

// joinSpeltOut makes one word of each run of single letters, so that
// "c l a s s i c" is judged whole. As the run may have swallowed a word of one
// letter, or the s of "it's", further readings leave those out of it.
func joinSpeltOut(line string) []string {
	var whole, lessFirst, lessLast, lessBoth []byte
	words, copied := strings.Fields(line), 0
	for at := 0; len(words) > 0; {
		n, length := 1, len(words[0])+1
		for ; n < len(words) && isSingle(words[0]) && isSingle(words[n]); n++ {
			length += len(words[n]) + 1
		}
		if n > 1 {
			before, run := line[copied:at], strings.Join(words[:n], "")
			start := len(leadingWords(run, at > 0))
			end := max(start, len(strings.TrimRight(run, "AIUS")), len(run)-1)
			whole = appendWords(whole, before, run)
			lessFirst = appendWords(lessFirst, before, run[:start], run[start:])
			lessLast = appendWords(lessLast, before, run[:end], run[end:])
			lessBoth = appendWords(lessBoth, before, run[:start], run[start:end], run[end:])
			copied = at + length - 1
		}
		words, at = words[n:], at+length
	}
	if copied == 0 {
		return []string{line}
	}
	var lines []string
	for _, reading := range [][]byte{whole, lessFirst, lessLast, lessBoth} {
		lines = append(lines, string(appendWords(reading, line[copied:])))
	}
	return lines
}

// appendWords adds each part that is not blank, after one space.
func appendWords(line []byte, parts ...string) []byte {
	for _, part := range parts {
		if part = strings.TrimSpace(part); part != "" && len(line) > 0 {
			line = append(line, ' ')
		}
		line = append(line, part...)
	}
	return line
}

// leadingWords returns the start of a run that may be words of its own.
func leadingWords(run string, afterWord bool) string {
	prefixes := []string{"URA", "UA", "A", "I", "U"}
	if afterWord {
		prefixes = append(prefixes, "SA", "MA") // he's a, I'm a
	}
	for _, prefix := range prefixes {
		if strings.HasPrefix(run, prefix) {
			return prefix
		}
	}
	return ""
}

func isSingle(word string) bool { return utf8.RuneCountInString(word) == 1 }

// undoStretching shortens runs of three or more of a letter, which English
// spelling never has, to one or two.
func undoStretching(line string) []string {
	if !isStretched(line) {
		return []string{line}
	}
	return []string{line, shorten(line, 1, 1), shorten(line, 1, 2), shorten(line, 2, 1)}
}

func isStretched(line string) bool {
	var last, beforeLast rune
	for _, r := range line {
		if r == last && last == beforeLast {
			return true
		}
		last, beforeLast = r, last
	}
	return false
}

func shorten(line string, vowels, consonants int) string {
	var short strings.Builder
	short.Grow(len(line))
	for line != "" {
		r, size := utf8.DecodeRuneInString(line)
		rest := strings.TrimLeft(line, line[:size])
		run := line[:len(line)-len(rest)]
		switch {
		case len(run) < 3*size || !unicode.IsLetter(r):
			short.WriteString(run)
		case strings.ContainsRune("AEIOU", r):
			short.WriteString(run[:vowels*size])
		default:
			short.WriteString(run[:consonants*size])
		}
		line = rest
	}
	return short.String()
}
