// Package pack reads a server's own word lists: words or phrases in any
// alphabet, each with an optional hint.
//
// Import turns a file of any format into rows of cells, and then picks the rows to
// skip and the columns to use. Each choice on the way is a Question. Where the file
// does not settle one, it has a doubt, and the words are only a preview.
package pack

import (
	"bytes"
	"cmp"
	"strconv"

	"parlor/games/model"
	"parlor/games/text"
)

// The limits of a pack.
const (
	MaxBytes      = 1 << 20
	MaxEntries    = 10_000
	MaxWordLength = 60  // characters
	MaxHintLength = 200 // characters

	// maxRows leaves room for duplicates and skipped lines, and bounds the work.
	maxRows = 3 * MaxEntries
	// maxColumns is how many columns are read as a table. They fit in one menu.
	maxColumns = 24
)

var (
	errTooLarge = text.New("pack.file.too_large").Err()
	errTooMany  = text.New("pack.file.too_many").Err()
	errEmpty    = text.New("pack.file.empty").Err()
	errNoneLeft = text.New("pack.file.none_left").Err()
)

// A Place is a line of a file. Entry counts from 1 in a list that may have many
// words on a line, and is otherwise 0.
type Place struct{ Line, Entry int }

// String returns "7", or "7.2" for the second entry of line 7.
func (p Place) String() string {
	if p.Entry > 0 {
		return strconv.Itoa(p.Line) + "." + strconv.Itoa(p.Entry)
	}
	return strconv.Itoa(p.Line)
}

// A Note tells why a place, or its hint, was left out. It repeats nothing from the file.
type Note struct {
	Place
	Reason text.Message
	// Keepable tells that naming the Place in the answer to Keep overrules the note.
	Keepable bool
}

// Message returns the note with its line number.
func (n Note) Message() text.Message {
	if n.Entry > 0 {
		return text.New("pack.note.entry").Int("Line", n.Line).Int("Entry", n.Entry).Nest("Reason", n.Reason)
	}
	return text.New("pack.note.line").Int("Line", n.Line).Nest("Reason", n.Reason)
}

// A Result is one reading of a file.
type Result struct {
	Words     []model.Word
	Notes     []Note
	Questions []Question
	// Sheet names the list that was read, if it is one of several.
	Sheet string
	// Language is the one that heads the words' column, if any.
	Language text.Language
}

// A reader builds the Result of one file.
type reader struct {
	Result
	answers   Answers
	badAnswer error
}

// Import reads a file. Its words must not be saved unseen while the result has Doubts.
// With neither doubts nor an error there is at least one word. An error is a *text.Error
// that says what to do, and comes with any notes and questions that could mend it.
func Import(file []byte, screening Screening, answers Answers) (Result, error) {
	r := reader{answers: answers}
	t, err := r.readFile(file)
	if err == nil && len(t.rows) > 0 {
		err = r.collect(r.entriesOf(t), screening)
	}
	if err = cmp.Or(r.badAnswer, err); err != nil {
		r.Words = nil
	} else if len(r.Words) == 0 && len(r.Doubts()) == 0 {
		err = errEmpty
	}
	return r.Result, err
}

func (r *reader) readFile(file []byte) (table, error) {
	if len(file) > MaxBytes {
		return table{}, errTooLarge
	}
	if bytes.HasPrefix(file, []byte("PK\x03\x04")) {
		return r.readWorkbook(file)
	}
	content, err := r.decode(file)
	if err != nil || content == "" {
		return table{}, err
	}
	if content := assignment.ReplaceAllString(content, "$1$2"); jsonStart.MatchString(content) {
		return r.readJSON(content)
	}
	return r.readText(content)
}
