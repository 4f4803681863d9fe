package pack

import (
	"slices"
	"strings"
	"unicode/utf8"

	"parlor/games/letters"
	"parlor/games/model"
	"parlor/games/text"
)

// CheckEntry returns a typed entry as an import would keep it, or a *text.Error that says
// why it cannot join the others. A hint that an import would drop is refused, since
// whoever typed it is there to mend it. What is left as it was before is not filtered
// again, because an admin may have chosen to keep it.
func CheckEntry(typed, before model.Word, others []model.Word, how Screening) (model.Word, error) {
	entry := model.Word{Text: letters.Tidy(typed.Text), Hint: letters.AsTyped(typed.Hint)}
	if err := checkLetters(entry.Text, 1); err != nil {
		return entry, err
	}
	spelled := Spelling(entry.Text)
	switch twin := slices.IndexFunc(others, func(other model.Word) bool { return Spelling(other.Text) == spelled }); {
	case entry.Text != before.Text && how.Blocks(entry.Text):
		return entry, text.New("pack.line.blocked").Err()
	case twin >= 0:
		return entry, text.New("entries.duplicate").Err()
	case len(others) >= MaxEntries:
		return entry, text.New("entries.full").Err()
	case utf8.RuneCountInString(entry.Hint) > MaxHintLength:
		return entry, text.New("entries.hint_long").Int("Max", MaxHintLength).Err()
	case entry.Hint != before.Hint && how.Blocks(entry.Hint):
		return entry, text.New("entries.hint_blocked").Err()
	case spoils(entry.Text, entry.Hint):
		return entry, text.New("entries.hint_gives_away").Err()
	}
	return entry, nil
}

// Find returns the entries that hold some text, whatever its case, accents and spacing.
// The word itself comes first, then words that start with it or contain it, then hints.
func Find(entries []model.Word, sought string) []model.Word {
	if sought = identity(sought); sought == "" {
		return nil
	}
	var same, starting, containing, hinting []model.Word
	for _, entry := range entries {
		switch word := identity(entry.Text); {
		case word == sought:
			same = append(same, entry)
		case strings.HasPrefix(word, sought):
			starting = append(starting, entry)
		case strings.Contains(word, sought):
			containing = append(containing, entry)
		case strings.Contains(identity(entry.Hint), sought):
			hinting = append(hinting, entry)
		}
	}
	return slices.Concat(same, starting, containing, hinting)
}
