package games

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"parlor/games/internal/filter"
	"parlor/games/internal/letters"
	"parlor/games/internal/pack"
	"parlor/games/internal/words"
)

const (
	// MaxPackBytes is the largest file that ReadPack takes.
	MaxPackBytes = pack.MaxBytes
	// MaxPackName is the longest name of a pack, in characters. It must fit in a
	// Play again control.
	MaxPackName = 32
)

// A Word is a word or phrase to guess, and its hint if any.
type Word struct{ Text, Hint string }

// ReadPack reads a word list as people save one: text, CSV or TSV, in the usual
// encodings. Each warning names a line that was skipped or changed. The error
// says what is wrong with the file and what to do.
func ReadPack(file []byte, blocked []string) (list []Word, warnings []string, err error) {
	entries, skipped, err := pack.Read(file, filter.New(blocked))
	for _, entry := range entries {
		list = append(list, Word{entry.Word, entry.Hint})
	}
	for _, warning := range skipped {
		warnings = append(warnings, fmt.Sprintf("Line %d: %s", warning.Line, warning.Reason))
	}
	return list, warnings, err
}

// WritePack writes a word list as CSV that a spreadsheet and ReadPack both read.
func WritePack(list []Word) []byte {
	entries := make([]pack.Entry, len(list))
	for i, word := range list {
		entries[i] = pack.Entry{Word: word.Text, Hint: word.Hint}
	}
	return pack.Write(entries)
}

// PackName returns the name under which a pack is kept and played, or a
// *RefusedError if a pack cannot be called that.
func PackName(typed string) (string, error) {
	name := themeKey(typed)
	odd := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) && r != ' ' && r != '-' }
	switch {
	case name == "" || utf8.RuneCountInString(name) > MaxPackName || strings.ContainsFunc(name, odd):
		return "", refuse("A pack's name is 1 to %d letters, digits, spaces or hyphens.", MaxPackName)
	case slices.Contains(words.Themes(), name):
		return "", refuse("\"%s\" is a built-in theme. Try a name like \"our %[1]s\".", name)
	}
	return name, nil
}

func themeKey(typed string) string { return strings.ToLower(letters.Tidy(typed)) }

// Fold returns the form in which words are compared: case, accents and width
// make no difference.
func Fold(text string) string { return letters.Fold(text) }
