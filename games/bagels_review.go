package games

import (
	"fmt"

	"parlor/games/internal/bagels"
)

// reviewBagels shows the coach's word on the history that the button carries.
func reviewBagels(t *turn, move Move) error {
	level, rows, ok := bagels.Unpack(move.Arg)
	if !ok {
		return refuse("I can't read that game any more.")
	}
	c := canvas{Scene: Scene{Look: t.Look}}
	c.heading("Bagels review")
	table := []string{"Guess   Possible    Best"}
	anyRuledOut := false
	for _, lesson := range bagels.Review(level, rows) {
		guess, best := level.Format(lesson.Guess), level.Format(lesson.Best)
		flag, remark := "", ""
		if lesson.RuledOut {
			flag, remark, anyRuledOut = "!", ", already ruled out,", true
		}
		if c.Look == Text {
			c.linef("Guess %s%s left %d of %d possible. Best was %s.", guess, remark, lesson.After, lesson.Before, best)
		}
		table = append(table, fmt.Sprintf("%-3s %-1s   %3d -> %-3d  %s", guess, flag, lesson.Before, lesson.After, best))
	}
	if c.Look != Text {
		c.block("", table)
		c.small("Possible: numbers that fitted the clues, before and after.")
		if anyRuledOut {
			c.small("! marks a guess that earlier clues had ruled out.")
		}
	}
	c.small("Best: a guess that leaves the fewest, on average.")
	t.tell(c.finish().Text)
	return nil
}
