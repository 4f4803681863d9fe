package typed

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"parlor/games/letters"
	"parlor/games/text"
)

// lookupForm returns the form in which vocabularies hold a word.
func lookupForm(typed string) string { return letters.Fold(Bare(typed)) }

// A Vocabulary is the everyday words of one language, and those of English.
type Vocabulary struct {
	yes, hint, smallTalk  []string
	rock, paper, scissors []string
	leadIn                *regexp.Regexp
}

var vocabularies = func() map[text.Language]func() *Vocabulary {
	all := map[text.Language]func() *Vocabulary{}
	for _, l := range text.Languages() {
		all[l] = sync.OnceValue(func() *Vocabulary { return readVocabulary(l) })
	}
	return all
}()

// In returns a language's vocabulary.
func In(l text.Language) *Vocabulary {
	if vocabularies[l] == nil {
		l = text.English
	}
	return vocabularies[l]()
}

func readVocabulary(l text.Language) *Vocabulary {
	list := func(m text.Message, form func(string) string) (entries []string) {
		for entry := range strings.SplitSeq(text.English.Say(m)+","+l.Say(m), ",") {
			entries = append(entries, form(letters.Tidy(entry)))
		}
		// The longest come first, so that "guess is" is tried before "guess".
		slices.SortStableFunc(entries, func(a, b string) int { return len(b) - len(a) })
		return entries
	}
	return &Vocabulary{
		yes:       list(text.New("typed.yes"), letters.Fold),
		hint:      list(text.New("typed.hint"), letters.Fold),
		rock:      list(text.New("typed.rock"), letters.Fold),
		paper:     list(text.New("typed.paper"), letters.Fold),
		scissors:  list(text.New("typed.scissors"), letters.Fold),
		smallTalk: list(text.New("typed.small_talk"), asTalk),
		leadIn:    regexp.MustCompile(`(?i)^(?:` + strings.Join(list(text.New("typed.lead_ins"), regexp.QuoteMeta), "|") + `):? (.+)`),
	}
}

// IsYes reports whether text asks for another game.
func (v *Vocabulary) IsYes(typed string) bool { return slices.Contains(v.yes, lookupForm(typed)) }

// IsHint reports whether text asks for a hint.
func (v *Vocabulary) IsHint(typed string) bool { return slices.Contains(v.hint, lookupForm(typed)) }

// Throw returns "rock", "paper" or "scissors" for text that means it, or else "".
func (v *Vocabulary) Throw(typed string) string {
	// An emoji alone is the throw, and not its decoration.
	switch word := cmp.Or(lookupForm(typed), letters.Fold(typed)); {
	case slices.Contains(v.rock, word):
		return "rock"
	case slices.Contains(v.paper, word):
		return "paper"
	case slices.Contains(v.scissors, word):
		return "scissors"
	}
	return ""
}

// GuessIn returns the guess in a sentence such as "is it planet?" or "planet lol".
func (v *Vocabulary) GuessIn(sentence string) (guess string, found bool) {
	bare := Bare(sentence)
	if parts := v.leadIn.FindStringSubmatch(bare); parts != nil {
		return parts[1], true
	}
	if space := strings.LastIndex(bare, " "); space > 0 && v.IsSmallTalk(bare[space:]) && !v.IsSmallTalk(bare) {
		return bare[:space], true
	}
	return "", false
}

var laughter = regexp.MustCompile(`^(A?(HA|HE|JA|JE){2,}H?|(LO){2,}L|(RS){2,})$`)

// IsSmallTalk reports whether text is only words such as "thanks" or "nice one".
func (v *Vocabulary) IsSmallTalk(typed string) bool {
	words := strings.FieldsFunc(asTalk(Bare(typed)), func(r rune) bool { return !unicode.IsLetter(r) })
	return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(v.smallTalk, word) && !laughter.MatchString(word) })
}

// MayBeGuess reports whether text could be a guess at some secret: it has a letter
// or a digit, and is not small talk.
func (v *Vocabulary) MayBeGuess(typed string) bool {
	bare := Bare(typed)
	keys := len(letters.Keys(bare))
	return keys == 1 || keys > 1 && !v.IsSmallTalk(bare) || strings.ContainsFunc(bare, unicode.IsDigit)
}

// asTalk makes "niiice" and "NICE" alike, and "let's" and "lets".
func asTalk(typed string) string {
	return string(slices.Compact([]rune(strings.ReplaceAll(letters.Fold(typed), "'", ""))))
}
