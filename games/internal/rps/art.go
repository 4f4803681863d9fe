package rps

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"parlor/games/engine"
	"parlor/games/internal/rps/rules"
	"parlor/games/layout"
	"parlor/games/text"
)

// handWidth lets two hands face each other in one block.
const handWidth = 14

// hands point right. The other player's is the mirror image.
var hands = map[rules.Throw][]string{
	rules.Rock: {
		`   .---.`,
		`==/  \__)-.`,
		`      (___)`,
		`      (___)`,
		`==\___(__)`,
	},
	rules.Paper: {
		`   .---.`,
		`==/  \__)---.`,
		`       ------)`,
		`       ------)`,
		`==\_________/`,
	},
	rules.Scissors: {
		`   .---.  .-.`,
		`==/  \__)/ /`,
		`          <`,
		`      (__)\ \`,
		`==\___(__) '-'`,
	},
}

var mirrored = strings.NewReplacer("(", ")", ")", "(", "/", `\`, `\`, "/", "<", ">")

// DrawHands adds two seats' throws, and the rule that decides them. A stand-in, such
// as "Opponent", labels a hand whose player's name cannot be shown there.
func DrawHands(c *engine.Canvas, seats [2]int, standIns [2]string, throws [2]rules.Throw) {
	left, right := wordings[throws[0]], wordings[throws[1]]
	if c.Look == layout.Text {
		c.Line(text.New("rps.thrown").
			With("Left", cmp.Or(c.PlainNameAt(seats[0]), standIns[0])).Nest("LeftThrow", left.noun).
			With("Right", cmp.Or(c.PlainNameAt(seats[1]), standIns[1])).Nest("RightThrow", right.noun))
	} else {
		labels := c.Labels(seats[:], handWidth)
		lines := []string{facing(cmp.Or(labels[0], standIns[0]), cmp.Or(labels[1], standIns[1]))}
		for i, line := range hands[throws[0]] {
			opposite := []byte(mirrored.Replace(hands[throws[1]][i]))
			slices.Reverse(opposite)
			lines = append(lines, facing(line, string(opposite)))
		}
		c.Block(append(lines, facing(c.Say(left.noun), c.Say(right.noun))))
	}

	switch {
	case throws[0].Beats(throws[1]):
		c.Line(left.wins)
	case throws[1].Beats(throws[0]):
		c.Line(right.wins)
	default:
		c.Line(text.New("rps.both_threw").Nest("Throw", left.noun))
	}
}

func facing(left, right string) string {
	return strings.TrimRight(fmt.Sprintf("%-*s  %*s", handWidth, left, handWidth, right), " ")
}
