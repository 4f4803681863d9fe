package bagels

import (
	"slices"

	"parlor/games/engine"
	"parlor/games/internal/puzzle/bagels/rules"
	"parlor/games/internal/review"
	"parlor/games/screen"
	"parlor/games/text"
)

func reviewButton(c *engine.Canvas, view rules.View) []screen.Button {
	if len(view.Rows) == 0 {
		return nil
	}
	return review.Button(c, name, rules.Pack(view.Level, view.Rows))
}

func judge(_ engine.Env, history string) (game review.Game, ok bool) {
	level, rows, ok := rules.Unpack(history)
	if !ok {
		return game, false
	}
	lessons, ok := rules.Review(level, rows)
	for _, lesson := range lessons {
		guess := review.Guess{
			Costs: lesson.Costs, Played: text.Verbatim(level.Format(lesson.Guess)), Better: text.Verbatim(level.Format(lesson.Better)),
			Probe: lesson.Probe, Before: lesson.Before, After: len(lesson.Left),
		}
		if won := slices.Contains(lesson.Left, lesson.Guess); !won && len(lesson.Left) <= review.MostNamed {
			for _, number := range lesson.Left {
				guess.Left = append(guess.Left, level.Format(number))
			}
		}
		game.Guesses = append(game.Guesses, guess)
	}
	game.Title, game.Notes = text.New("review.bagels_title"), []text.Message{text.New("review.bagels_method")}
	return game, ok
}
