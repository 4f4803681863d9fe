package games

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"parlor/games/internal/engine"
	"parlor/games/internal/filter"
	"parlor/games/internal/letters"
	"parlor/games/internal/pack"
	"parlor/games/internal/words"
	"parlor/games/text"
)

const (
	// MaxPackBytes is the largest file that ImportPack takes.
	MaxPackBytes = pack.MaxBytes
	// MaxPackName is the longest name of a pack, in characters.
	MaxPackName = pack.MaxName
)

// A Word is a word or phrase to guess, and its hint if any.
type Word = pack.Word

// ImportPack is ReadPack with its warnings as messages, and with a note even on
// the header that WritePack writes. It lets through the built-in filter's words that
// are allowed. Its error is a *text.Error.
func ImportPack(file []byte, blocked, allowed []string) (list []Word, warnings []text.Message, err error) {
	list, found, err := pack.Read(file, filter.New(blocked, allowed...))
	for _, warning := range found {
		warnings = append(warnings, warning.Message())
	}
	return list, warnings, err
}

// ReadPack reads a word list as people save one: text, CSV, TSV, JSON, or an
// export from Anki or Quizlet. Each warning names a line that was skipped, changed
// or in doubt. The error says what is wrong with the file and what to do.
func ReadPack(file []byte, blocked []string) (list []Word, warnings []string, err error) {
	list, found, err := pack.Read(file, filter.New(blocked))
	for _, warning := range found {
		if !warning.Routine {
			warnings = append(warnings, text.English.Say(warning.Message()))
		}
	}
	return list, warnings, err
}

// WritePack writes a word list as CSV that a spreadsheet and ReadPack both read.
func WritePack(list []Word) []byte { return pack.Write(list) }

// PackName returns the name under which a pack is kept and played, or a
// *RefusedError if a pack cannot be called that.
func PackName(typed string) (string, error) {
	name := pack.NameKey(typed)
	odd := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) && r != ' ' && r != '-' }
	var reason error
	switch {
	case name == "" || utf8.RuneCountInString(name) > MaxPackName || strings.ContainsFunc(name, odd):
		reason = text.New("pack.name.malformed").Int("Max", MaxPackName).Err()
	case slices.Contains(words.Themes(), name):
		reason = text.New("pack.name.built_in").With("Name", name).Err()
	default:
		return name, nil
	}
	return "", engine.Refusal(reason)
}

// Fold returns the form in which words are compared: case, accents and width
// make no difference.
func Fold(s string) string { return letters.Fold(s) }
