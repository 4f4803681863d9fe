// Package pack reads and writes a server's own word lists: a word or phrase on
// each line, with an optional hint, in any alphabet.
//
// Read decodes the bytes, splits the text into rows, sets aside a title and a
// header, and checks what each other row offers. Every row becomes a word or a
// warning. Where two readings are equally likely, the file is refused.
package pack

import (
	"cmp"

	"parlor/games/model"

	"parlor/games/internal/filter"
	"parlor/games/text"
)

// The limits of a pack.
const (
	MaxBytes      = 1 << 20
	MaxEntries    = 10_000
	MaxWordLength = 60  // positions on the board, as letters.Split counts them
	MaxHintLength = 200 // characters
)

var (
	errTooLarge   = text.New("pack.file.too_large").Err()
	errTooMany    = text.New("pack.file.too_many").Err()
	errEmpty      = text.New("pack.file.empty").Err()
	errAllBlocked = text.New("pack.file.all_blocked").Err()
	errRecords    = text.New("pack.file.records").Err()
)

// A Place is a line of a file. Entry counts from 1 in a list that may have many
// words on a line, and is otherwise 0.
type Place struct{ Line, Entry int }

// A Warning tells how a place was read, or why it was not. It repeats nothing
// from the file.
type Warning struct {
	Place
	Reason text.Message
}

// Message returns the warning with its line number.
func (w Warning) Message() text.Message {
	if w.Entry > 0 {
		return text.New("pack.warning.entry").Int("Line", w.Line).Int("Entry", w.Entry).Nest("Reason", w.Reason)
	}
	return text.New("pack.warning.line").Int("Line", w.Line).Nest("Reason", w.Reason)
}

// Read returns the words of a file in order, leaving out what f blocks. A warning
// about the encoding comes first, and the rest in order of line. Without an error
// there is at least one word. An error is a *text.Error that says what to do.
func Read(file []byte, f filter.Filter) ([]model.Word, []Warning, error) {
	if len(file) > MaxBytes {
		return nil, nil, errTooLarge
	}
	r := reader{filter: f, seen: map[string]origin{}}
	content, err := r.decode(file)
	switch {
	case err != nil:
	case jsonStart.MatchString(content):
		err = r.readJSON(content)
	default:
		err = r.readTable(content)
	}
	if len(r.words) > MaxEntries || r.rows > maxRows {
		return nil, nil, errTooMany
	}
	if err = cmp.Or(err, r.refusal()); err != nil {
		return nil, r.warnings, err
	}
	return r.words, r.warnings, nil
}

// A Screening tells which words a server keeps out of its packs.
type Screening struct {
	// Blocked are the server's own additions to the word filter, and Allowed the
	// built-in words that it lets through.
	Blocked, Allowed []string
	// Language is the pack's, if it names one. Its filter list applies, and the board's.
	Language, BoardLanguage text.Language
}

func (how Screening) filter() filter.Filter {
	return filter.New(how.Blocked, how.Allowed...).In(how.Language, how.BoardLanguage)
}

// Blocks reports whether a text has a word that the server keeps out.
func (how Screening) Blocks(typed string) bool { return how.filter().Blocks(typed) }

// Import is Read with a server's filter, and with the warnings as messages.
func Import(file []byte, how Screening) (list []model.Word, warnings []text.Message, err error) {
	list, found, err := Read(file, how.filter())
	for _, warning := range found {
		warnings = append(warnings, warning.Message())
	}
	return list, warnings, err
}
