package games

import (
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

// An Import is what bears on how a pack is read.
type Import struct {
	// Blocked and Allowed are as in Env.
	Blocked, Allowed []string
	// Language is the pack's, if it names one. Its filter list applies, and the board's.
	Language, BoardLanguage text.Language
}

// ImportPack is ReadPack with its warnings as messages, and with a note even on
// the header that WritePack writes. Its error is a *text.Error.
func ImportPack(file []byte, how Import) (list []Word, warnings []text.Message, err error) {
	list, found, err := pack.Read(file, filter.New(how.Blocked, how.Allowed...).In(how.Language, how.BoardLanguage))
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

// PackKey returns the name under which to look for a pack. Unlike PackName it allows
// that of a theme, since a pack may be older than the theme.
func PackKey(typed string) string { return pack.NameKey(typed) }

// PackName returns the name under which a pack is kept and played, or a
// *RefusedError if a new pack cannot be called that.
func PackName(typed string) (string, error) {
	name := pack.NameKey(typed)
	odd := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) && r != ' ' && r != '-' }
	var reason error
	switch {
	case name == "" || utf8.RuneCountInString(name) > MaxPackName || strings.ContainsFunc(name, odd):
		reason = text.New("pack.name.malformed").Count(MaxPackName).Err()
	case words.IsTheme(name):
		reason = text.New("pack.name.built_in").With("Name", name).Err()
	default:
		return name, nil
	}
	return "", engine.Refusal(reason)
}

// Fold returns the form in which words are compared: case, accents and width
// make no difference.
func Fold(s string) string { return letters.Fold(s) }
