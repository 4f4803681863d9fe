package hangman

import (
	"cmp"
	"unicode/utf8"

	"parlor/games/engine"
	"parlor/games/internal/filter"
	"parlor/games/internal/puzzle/hangman/rules"
	"parlor/games/internal/round"
	"parlor/games/letters"
	"parlor/games/pack"
	"parlor/games/screen"
	"parlor/games/text"
)

// dealMyWord asks for the word in a form, because others can see a command's options.
func dealMyWord(t *engine.Turn, options engine.Options, language text.Language) (round.Deal, error) {
	typed, answered := options["word"]
	switch {
	case round.IsSolo(options):
		return round.Deal{}, text.New("myword.solo").Err()
	case options["theme"] != "" || options["difficulty"] != "":
		return round.Deal{}, text.New("myword.theme").Err()
	case !answered:
		t.Outcome.Form = myWordForm(t, options)
		return round.Deal{}, nil
	}

	language = cmp.Or(language, t.BoardLanguage)
	word := rules.Word{Text: letters.Tidy(typed), Meaning: letters.AsTyped(options["hint"]), Alphabet: language.Alphabet()}
	if err := checkMyWord(word, filterFor(t.Env, language)); err != nil {
		return round.Deal{}, err
	}
	if !rules.Covers(word.Alphabet, word.Text) {
		word.Alphabet = rules.Alphabet(word.Text)
	}
	return round.Deal{State: &state{Game: rules.Classic(word), Language: language}, Unranked: true}, nil
}

func myWordForm(t *engine.Turn, options engine.Options) *screen.Form {
	return &screen.Form{
		Control: t.Again(options),
		Title:   t.Say(text.New("myword.form_title")),
		Fields: []screen.Field{
			{Name: "word", Label: t.Say(text.New("myword.word_label")), Placeholder: t.Say(text.New("myword.word_placeholder")), Required: true, MaxLength: maxTyped},
			{Name: "hint", Label: t.Say(text.New("myword.hint_label")), Placeholder: t.Say(text.New("myword.hint_placeholder")), MaxLength: pack.MaxHintLength},
		},
	}
}

func checkMyWord(word rules.Word, f filter.Filter) error {
	switch err := pack.CheckWord(word.Text); {
	case err != nil:
		return err
	case utf8.RuneCountInString(word.Meaning) > pack.MaxHintLength:
		return text.New("myword.hint_too_long").Count(pack.MaxHintLength).Err()
	case f.Blocks(word.Text):
		return text.New("myword.word_blocked").Err()
	case f.Blocks(word.Meaning):
		return text.New("myword.hint_blocked").Err()
	case pack.GivesAway(word.Text, word.Meaning):
		return text.New("myword.hint_gives_away").Err()
	}
	return nil
}
