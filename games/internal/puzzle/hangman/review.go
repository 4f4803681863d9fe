package hangman

import (
	"cmp"
	"slices"
	"strings"

	"parlor/games/engine"
	"parlor/games/internal/filter"
	"parlor/games/internal/puzzle/hangman/rules"
	"parlor/games/internal/review"
	"parlor/games/layout"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/games/words"
)

// A review's history is "language,theme,flags,trail". These are the flags.
const (
	// outsideFlag tells that the word came from a pack or a player.
	outsideFlag = "o"
	// unlistedFlag tells that the dictionary lacks it.
	unlistedFlag = "u"
	hintedFlag   = "h"
)

// reviewButton returns none if there is no dictionary to judge the word by.
func (s *state) reviewButton(c *engine.Canvas, view rules.View) []screen.Button {
	language := cmp.Or(s.Language, c.Language, text.English)
	trail, ok := s.Game.Trail(language.Alphabet())
	if !ok || !words.Has(language) {
		return nil
	}
	var flags string
	list, answer := words.In(language), s.Answer()
	switch i := slices.IndexFunc(list, func(entry words.Entry) bool { return strings.EqualFold(entry.Word, answer) }); {
	case i < 0:
		flags = outsideFlag + unlistedFlag
	case list[i].Meaning != view.Meaning:
		flags = outsideFlag
	}
	if view.Hinted {
		flags += hintedFlag
	}
	return review.Button(c, name, strings.Join([]string{string(language), s.Theme, flags, trail.Pack()}, ","))
}

func judge(env engine.Env, history string) (game review.Game, ok bool) {
	fields := strings.Split(history, ",")
	if len(fields) != 4 || !words.Has(text.Language(fields[0])) {
		return game, false
	}
	language, theme, flags := text.Language(fields[0]), fields[1], fields[2]
	trail, ok := rules.UnpackTrail(fields[3], language.Alphabet())
	if !ok {
		return game, false
	}
	var known []string
	for _, entry := range words.In(language) {
		if theme == "" || slices.Contains(entry.Themes, theme) {
			known = append(known, entry.Word)
		}
	}
	isListed := !strings.Contains(flags, unlistedFlag)
	for _, lesson := range trail.Review(language.Alphabet(), known, isListed) {
		game.Guesses = append(game.Guesses, reviewed(env, lesson, strings.Split(language.Alphabet(), "")))
	}

	game.Title, game.Notes = text.New("review.hangman_title"), []text.Message{text.New("review.hangman_method")}
	if theme != "" {
		game.Notes[0] = text.New("review.hangman_theme_method").Nest("Theme", words.ThemeLabel(theme))
	}
	if strings.Contains(flags, outsideFlag) {
		game.Notes = append(game.Notes, text.New("review.hangman_outside"))
	}
	if !isListed {
		game.Notes = append(game.Notes, text.New("review.hangman_by_spelling"))
	}
	if strings.Contains(flags, hintedFlag) {
		game.Notes = append(game.Notes, text.New("review.hangman_hinted"))
	}
	return game, true
}

func reviewed(env engine.Env, lesson rules.Lesson, alphabet []string) review.Guess {
	guess := review.Guess{
		Costs: lesson.Costs, Played: text.Verbatim(alphabet[lesson.Letter]), Better: text.Verbatim(alphabet[lesson.Better]),
		Missed: !lesson.Hit, Before: lesson.Before, After: len(lesson.Left),
	}
	if lesson.Whole {
		guess.Played = text.New("review.whole_word")
	}
	switch {
	case lesson.Whole && lesson.Hit:
		guess.After = min(guess.After, 1)
	case guess.After <= review.MostNamed && !lesson.BySpelling && !slices.ContainsFunc(lesson.Left, filter.New(env.Blocked).BlocksOwn):
		for _, word := range lesson.Left {
			guess.Left = append(guess.Left, layout.Escape(strings.ToUpper(word), wordRoom))
		}
	}
	return guess
}
