package practice

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"parlor/games/letters"
	"parlor/games/model"
	"parlor/games/pack"
	"parlor/games/text"
)

// A verdict is how a question was answered. Only right counts as knowing the word.
type verdict string

const (
	right  verdict = "right"
	missed verdict = "missed"
	// slipped is a word that was found after a wrong letter.
	slipped verdict = "slipped"
	// misaccented is a word that was right but for its accents.
	misaccented verdict = "misaccented"
	// wrongArticle is a word that came without its article, or with another.
	wrongArticle verdict = "wrong article"
)

// longestMeaning is how many words a meaning may have. A longer one is a definition,
// which nobody could be expected to repeat.
const longestMeaning = 3

var (
	note        = regexp.MustCompile(`\([^)]*\)|\[[^\]]*\]`)
	alternative = regexp.MustCompile(`[,;/]`)
	article     = regexp.MustCompile(`(?i)^(l['’]|(the|an?|to|el|l[aeo]s?|una?|une|der|die|das|eine?|[oa]s?|uma?) )`)
)

func withoutArticle(word string) string { return article.ReplaceAllString(word, "") }

// answersTo returns what is right for an entry, the one to spell first. It returns none
// if the meaning is asked for and cannot be judged fairly.
func answersTo(entry model.Word, isToMeaning bool) (answers []string) {
	if !isToMeaning {
		return pack.Forms(entry.Text)
	}
	meanings := alternative.Split(note.ReplaceAllString(entry.Hint, ""), -1)
	for _, meaning := range meanings {
		meaning = letters.Tidy(meaning)
		bare := withoutArticle(meaning)
		if len(strings.Fields(bare)) > longestMeaning {
			return nil
		}
		if pack.CheckWord(meaning) == nil {
			answers = append(answers, meaning, bare)
		}
	}
	if len(answers) > 0 {
		answers = append(answers, entry.Hint, strings.Join(meanings, " "))
	}
	return answers
}

// A judge compares typed answers. Case, spaces and punctuation never matter.
type judge struct {
	// Language decides which accented letters are letters of their own.
	Language text.Language `json:"language,omitempty"`
	// Accents tells that every accent matters.
	Accents bool `json:"accents,omitempty"`
}

func (j judge) verdict(given string, answers []string) verdict {
	matches := func(spell func(string) string) bool {
		spelled := lettersAndDigits(spell(given))
		return spelled != "" && slices.ContainsFunc(answers, func(answer string) bool { return lettersAndDigits(spell(answer)) == spelled })
	}
	switch {
	case matches(withAccents), !j.Accents && matches(j.folded):
		return right
	case matches(j.folded), matches(letters.Fold):
		return misaccented
	case matches(func(word string) string { return letters.Fold(withoutArticle(word)) }):
		return wrongArticle
	}
	return missed
}

func (j judge) folded(word string) string {
	alphabet := letters.Alphabet(j.Language.Alphabet())
	return alphabet.WithoutUmlauts(alphabet.Fold(word))
}

func withAccents(word string) string {
	var capitals strings.Builder
	for _, cell := range letters.Split(word) {
		capitals.WriteString(cell.Shown)
	}
	return capitals.String()
}

func lettersAndDigits(word string) string {
	return strings.Join(strings.FieldsFunc(word, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) }), "")
}
