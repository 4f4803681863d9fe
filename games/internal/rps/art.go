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

// handWidth lets two hands face each other in 28 columns. On a phone, 30 wrap in a card.
const handWidth = 13

// hands are held up, so that each has its own outline: a low fist, a tall palm, a V.
// The other player's is the mirror image.
var hands = map[rules.Throw][]string{
	rules.Rock: {
		``,
		``,
		`   .-.-.-.-.`,
		`  _|_|_| | |`,
		` (_____)-'-|`,
		`  \        /`,
		`   '.    .'`,
	},
	rules.Paper: {
		`     .-.-.`,
		`   .-| | |-.`,
		`   | | | | |`,
		`.-.| | | | |`,
		`\  '       |`,
		` \         /`,
		`  '-.    .'`,
	},
	rules.Scissors: {
		` .-.   .-.`,
		` \ \   / /`,
		`  \ \ / /`,
		`  _\_V_/-.-.`,
		` (_____)_|_|`,
		`  \        /`,
		`   '.    .'`,
	},
}

var mirrored = strings.NewReplacer("(", ")", ")", "(", "/", `\`, `\`, "/")

// DrawHands adds two seats' throws, and the rule that decides them. A stand-in, such
// as "Opponent", labels a hand whose player's name cannot be shown there.
func DrawHands(c *engine.Canvas, seats [2]int, standIns [2]string, throws [2]rules.Throw) {
	left, right := wordings[throws[0]], wordings[throws[1]]
	if c.Look != layout.Text {
		labels := c.Labels(seats[:], handWidth)
		names := captions(cmp.Or(labels[0], standIns[0]), cmp.Or(labels[1], standIns[1]))
		c.Block(slices.Concat([]string{names}, facingHands(throws), []string{captions(c.Say(left.noun), c.Say(right.noun))}))
	} else if throws[0] != throws[1] { // The sentence for a tie names both throws.
		c.Line(text.New("rps.thrown").
			With("Left", cmp.Or(c.PlainNameAt(seats[0]), standIns[0])).Nest("LeftThrow", left.noun).
			With("Right", cmp.Or(c.PlainNameAt(seats[1]), standIns[1])).Nest("RightThrow", right.noun))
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

// facingHands draws two throws side by side. Two fists keep their empty rows, so that
// the buttons do not move under a player's thumb.
func facingHands(throws [2]rules.Throw) (lines []string) {
	for i, line := range hands[throws[0]] {
		opposite := []byte(mirrored.Replace(hands[throws[1]][i]))
		slices.Reverse(opposite)
		lines = append(lines, facing(line, string(opposite)))
	}
	return lines
}

// captions centres a word over or under each hand.
func captions(left, right string) string {
	margin := func(word string) string { return strings.Repeat(" ", max(0, handWidth-layout.Length(word))/2) }
	return facing(margin(left)+left, right+margin(right))
}

func facing(left, right string) string {
	return strings.TrimRight(fmt.Sprintf("%-*s  %*s", handWidth, left, handWidth, right), " ")
}
