package rps

import (
	"fmt"

	"parlor/games/engine"
	"parlor/games/layout"
	"parlor/games/text"
)

// DrawScore adds how many hands each of two seats has won.
func DrawScore(c *engine.Canvas, seats, score [2]int) {
	left, right := c.NameAt(seats[0]), c.NameAt(seats[1])
	if c.Look == layout.Text {
		c.Line(spokenScore(left, right, score))
		return
	}
	c.Subhead(fmt.Sprintf("%s %d – %d %s", c.Say(left), score[0], score[1], c.Say(right)))
}

func spokenScore(left, right text.Message, score [2]int) text.Message {
	return text.New("duel.spoken_score").Nest("Left", left).Int("LeftScore", score[0]).Nest("Right", right).Int("RightScore", score[1])
}
