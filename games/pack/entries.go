package pack

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"parlor/games/internal/filter"
	"parlor/games/letters"
	"parlor/games/model"
	"parlor/games/text"
)

var article = regexp.MustCompile(`(?i)^(the|an?|to) `)

// A Screening tells which words a server keeps out of its packs.
type Screening struct {
	// Blocked are the server's own additions to the word filter, and Allowed the
	// built-in words that it lets through.
	Blocked, Allowed []string
	// Language is the pack's, if it names one. Its filter list applies, and the board's.
	Language, BoardLanguage text.Language
}

func (s Screening) filter() filter.Filter {
	return filter.New(s.Blocked, s.Allowed...).In(s.Language, s.BoardLanguage)
}

// Blocks reports whether a text has a word that the server keeps out.
func (s Screening) Blocks(typed string) bool { return s.filter().Blocks(typed) }

// check returns an entry as it is stored. If the note has a Reason, the hint or the whole
// entry is left out. keep overrules a note that is Keepable.
func check(typed model.Word, f filter.Filter, keep bool) (model.Word, Note) {
	word, hint := unguard(letters.Tidy(typed.Text)), unguard(letters.AsTyped(typed.Hint))
	// The server's own blocked words are never dealt, so there is no use in keeping one.
	blocks := func(s string) bool { return f.BlocksOwn(s) || !keep && f.Blocks(s) }
	if failure, failed := errors.AsType[*text.Error](checkLetters(word, 1)); failed {
		return model.Word{}, Note{Reason: failure.Message}
	}
	switch {
	case blocks(word):
		return model.Word{}, Note{Reason: text.New("pack.line.blocked"), Keepable: !f.BlocksOwn(word)}
	case utf8.RuneCountInString(hint) > MaxHintLength:
		return model.Word{Text: word}, Note{Reason: text.New("pack.hint.long").Count(MaxHintLength)}
	case blocks(hint):
		return model.Word{Text: word}, Note{Reason: text.New("pack.hint.blocked"), Keepable: !f.BlocksOwn(hint)}
	case !keep && spoils(word, hint):
		return model.Word{Text: word}, Note{Reason: text.New("pack.hint.gives_away"), Keepable: true}
	}
	return model.Word{Text: word, Hint: hint}, Note{}
}

// spoils is GivesAway for an entry of a pack, whose translation may be the very same word.
func spoils(entry, hint string) bool {
	word := Forms(entry)[0]
	return GivesAway(word, hint) && identity(word) != identity(article.ReplaceAllString(hint, ""))
}

// An entry is what a place in the file offers as a word and its hint.
type entry struct {
	Place
	model.Word
}

// collect turns each entry into a word or a note.
func (r *reader) collect(entries []entry, screening Screening) error {
	if len(entries) > maxRows {
		return errTooMany
	}
	f, kept := screening.filter(), strings.Split(r.answers[Keep], ",")
	type origin struct{ line, index int }
	seen, unreadable := map[string]origin{}, 0
	for _, e := range entries {
		word, note := check(e.Word, f, slices.Contains(kept, e.String()))
		switch first, repeated := seen[Spelling(word.Text)]; {
		case word.Text == "" && checkLetters(e.Text, 1) != nil:
			unreadable++
		case word.Text == "":
		case repeated:
			note = Note{Reason: text.New("pack.line.duplicate").Int("Line", first.line)}
			if r.Words[first.index].Hint == "" && !spoils(word.Text, word.Hint) {
				r.Words[first.index].Hint = word.Hint
			}
		default:
			seen[Spelling(word.Text)] = origin{e.Line, len(r.Words)}
			r.Words = append(r.Words, word)
		}
		if note.Place = e.Place; !note.Reason.IsZero() {
			r.Notes = append(r.Notes, note)
		}
	}
	slices.SortStableFunc(r.Notes, func(a, b Note) int { return a.Line - b.Line })
	if 3*unreadable > len(entries) {
		r.doubt(Separator, text.New("pack.doubt.separator"))
		r.doubt(Words, text.New("pack.doubt.unreadable"))
	}
	switch {
	case len(r.Words) > MaxEntries:
		return errTooMany
	case len(r.Words) == 0 && len(entries) > 0 && len(r.Doubts()) == 0:
		return errNoneLeft
	}
	return nil
}

// Spelling is what duplicates share. It is the same for "Ice-cream" and "ice cream", but
// not for "año" and "ano", nor for "Apollo 11" and "Apollo 13".
func Spelling(word string) string {
	word = strings.ReplaceAll(word, "İ", "i\u0307") // ToLower would drop the dot that parts KİR from KIR.
	return strings.Join(strings.FieldsFunc(strings.ToLower(word), isBetweenWords), "")
}
