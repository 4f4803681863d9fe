// Package bagels is the puzzle of finding a number from clues: its command, its
// board and its review. The rules are in package rules.
package bagels

import (
	"strconv"

	"parlor/games/engine"
	"parlor/games/internal/puzzle/bagels/rules"
	"parlor/games/internal/review"
	"parlor/games/internal/round"
	"parlor/games/screen"
	"parlor/games/text"
)

const (
	name = "bagels"
	// maxTyped leaves room for spaces between the digits.
	maxTyped = 10
)

// Puzzle describes Bagels to the formats that play it.
var Puzzle = &round.Puzzle{
	Command: engine.Command{
		Name: name, Emoji: "🥯", Title: text.New("bagels.title"), About: text.New("about.bagels"), Help: text.New("bagels.help"),
		Options: []engine.Option{
			{
				Name: "level", Label: text.New("schedule.option_level"), About: text.New("about.bagels_level"),
				Type: engine.NumberOption, Choices: []string{"1", "2", "3"}, Default: "2",
			},
			round.SoloOption,
		},
	},
	Noun:       text.New("bagels.noun"),
	Prompt:     engine.Prompt{Title: text.New("bagels.prompt_title"), Label: text.New("bagels.prompt_label"), MaxLength: maxTyped},
	Deal:       deal,
	Blank:      func() round.State { return &state{} },
	Reveal:     func(answer string) text.Message { return text.New("bagels.answer").With("Answer", answer) },
	Details:    details,
	Variations: variations,
	Verdict:    verdict,
	Count:      func(n int) text.Message { return text.New("bagels.guesses").Count(n) },
	Counts:     text.New("average.guesses"),
	Stats:      drawStats,
	Lasting:    review.Controls(judge),
}

func deal(t *engine.Turn, options engine.Options, _ uint64) (round.Deal, error) {
	level := rules.Level(engine.Number(options, "level"))
	howTo := wordings[level].howTo
	if t.NoReplies {
		howTo = wordings[level].goal
	}
	instructions := text.New("bagels.instructions").Nest("HowTo", howTo).Count(level.Guesses()).Nest("Legend", wordings[level].lesson)
	return round.Deal{State: &state{Game: rules.New(level, t.Random)}, Instructions: instructions}, nil
}

func details(_ *engine.Canvas, options engine.Options) []text.Message {
	return []text.Message{text.New("bagels.level").Int("Level", engine.Number(options, "level"))}
}

func variations(c *engine.Canvas, _ engine.Options) []engine.Variation {
	levels := engine.Variation{Option: "level", Prompt: text.New("bagels.other_level")}
	for level := rules.HighLow; level.Valid(); level++ {
		levels.Choices = append(levels.Choices, screen.Choice{
			Value: strconv.Itoa(int(level)), Label: c.Say(text.New("bagels.level_choice").Int("Level", int(level))), About: c.Say(wordings[level].about),
		})
	}
	return []engine.Variation{levels}
}
