package bagels

import (
	"fmt"
	"slices"

	"parlor/games/engine"
	"parlor/games/internal/puzzle/bagels/rules"
	"parlor/games/layout"
	"parlor/games/screen"
	"parlor/games/text"
)

// review asks the coach about a finished game, whose guesses are the control's Arg.
const review screen.Verb = "review"

func showReview(t *engine.Turn, move engine.Move) error {
	level, rows, ok := rules.Unpack(move.Arg)
	if !ok {
		return text.New("review.unreadable").Err()
	}
	c := engine.NewCanvas(t.Env)
	c.Heading(text.New("review.title"))
	if lessons := rules.Review(level, rows); c.Look == layout.Text {
		drawSpokenLessons(c, level, lessons)
	} else {
		drawLessons(c, level, lessons)
	}
	c.Small(text.New("review.best_legend"))
	t.Outcome.Reply = new(c.Screen)
	return nil
}

func drawLessons(c *engine.Canvas, level rules.Level, lessons []rules.Lesson) {
	lines := []string{c.Say(text.New("review.columns"))}
	for _, lesson := range lessons {
		flag := " "
		if lesson.RuledOut {
			flag = "!"
		}
		lines = append(lines, fmt.Sprintf("%-3s %s   %3d -> %-3d  %s", level.Format(lesson.Guess), flag, lesson.Before, lesson.After, level.Format(lesson.Best)))
	}
	c.Block(lines)
	c.Small(text.New("review.possible_legend"))
	if slices.ContainsFunc(lessons, func(lesson rules.Lesson) bool { return lesson.RuledOut }) {
		c.Small(text.New("review.ruled_out_legend"))
	}
}

func drawSpokenLessons(c *engine.Canvas, level rules.Level, lessons []rules.Lesson) {
	for _, lesson := range lessons {
		guess, best := level.Format(lesson.Guess), level.Format(lesson.Best)
		if lesson.RuledOut {
			c.Line(text.New("review.spoken_ruled_out").With("Guess", guess).Count(lesson.After).Int("Before", lesson.Before).With("Best", best))
		} else {
			c.Line(text.New("review.spoken").With("Guess", guess).Count(lesson.After).Int("Before", lesson.Before).With("Best", best))
		}
	}
}
