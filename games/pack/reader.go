package pack

import (
	"errors"
	"strings"
	"unicode/utf8"

	"parlor/games/model"

	"parlor/games/internal/filter"
	"parlor/games/letters"
	"parlor/games/text"
)

// maxRows leaves room for duplicates and skipped lines, and bounds the work.
const maxRows = 3 * MaxEntries

// A reader collects the words and the warnings of one file.
type reader struct {
	filter   filter.Filter
	words    []model.Word
	warnings []Warning
	seen     map[string]origin // by spelling
	rows     int

	failures []Warning // of the rows that were not understood
	repeats  int       // rows with a hint whose word came before, with a hint
	conflict bool      // in one of those the hints differ
	named    bool      // a header says which column holds the words
}

type origin struct {
	line, index int
	hint        string
}

func (r *reader) add(at Place, word, hint string) {
	r.rows++
	if r.rows > maxRows {
		return
	}
	word, hint = tidyCell(word), tidyCell(hint)
	if failure, failed := errors.AsType[*text.Error](CheckWord(word)); failed {
		r.fail(at, failure.Message)
		return
	}
	if r.filter.Blocks(word) {
		r.warn(at, text.New("pack.line.blocked"))
		return
	}
	first, repeated := r.seen[spelling(word)]
	if repeated {
		r.warn(at, text.New("pack.line.duplicate").Int("Line", first.line))
		if hint != "" && first.hint != "" {
			r.repeats, r.conflict = r.repeats+1, r.conflict || hint != first.hint
		}
	} else {
		first = origin{at.Line, len(r.words), hint}
		r.seen[spelling(word)] = first
		r.words = append(r.words, model.Word{Text: word})
	}
	switch kept := &r.words[first.index]; {
	case hint == "" || kept.Hint != "":
	case utf8.RuneCountInString(hint) > MaxHintLength:
		r.warn(at, text.New("pack.hint.long").Count(MaxHintLength))
	case r.filter.Blocks(hint):
		r.warn(at, text.New("pack.hint.blocked"))
	case GivesAway(kept.Text, hint):
		r.warn(at, text.New("pack.hint.gives_away"))
	default:
		kept.Hint = hint
	}
}

func (r *reader) warn(at Place, reason text.Message) {
	r.warnings = append(r.warnings, Warning{Place: at, Reason: reason})
}

func (r *reader) fail(at Place, reason text.Message) {
	r.warn(at, reason)
	r.failures = append(r.failures, Warning{Place: at, Reason: reason})
}

// refusal returns why the words that were found do not stand for the file, or nil.
func (r *reader) refusal() error {
	switch {
	case !r.named && r.conflict && r.repeats >= len(r.words) && r.rows > 2:
		return errRecords
	case len(r.failures) > len(r.words):
		// The first and the last lines are the likeliest to fail for a reason of their own.
		typical := r.failures[len(r.failures)/2]
		return text.New("pack.file.misread").Nest("Warning", typical.Message()).Err()
	case len(r.words) == 0 && r.rows > 0:
		return errAllBlocked
	case len(r.words) == 0:
		return errEmpty
	}
	return nil
}

func tidyCell(cell string) string {
	if strings.HasPrefix(strings.TrimSpace(cell), "“") { // A word processor curled its quotes.
		cell = unquote(cell)
	}
	return unguard(letters.Tidy(cell))
}

// spelling is the same for "Ice-cream" and "ice cream", but not for "año" and
// "ano", nor for "Apollo 11" and "Apollo 13".
func spelling(word string) string {
	word = strings.ReplaceAll(word, "İ", "i\u0307") // ToLower would drop the dot that parts KİR from KIR.
	return strings.Join(strings.FieldsFunc(strings.ToLower(word), isBetweenWords), "")
}
