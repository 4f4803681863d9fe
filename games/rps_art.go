package games

import (
	"fmt"
	"slices"
	"strings"

	"parlor/games/internal/rps"
)

// handWidth lets two hands face each other in one block.
const handWidth = 14

// hands point right. The other player's is the mirror image.
var hands = map[rps.Throw][]string{
	rps.Rock: {
		`   .---.`,
		`==/  \__)-.`,
		`      (___)`,
		`      (___)`,
		`==\___(__)`,
	},
	rps.Paper: {
		`   .---.`,
		`==/  \__)---.`,
		`       ------)`,
		`       ------)`,
		`==\_________/`,
	},
	rps.Scissors: {
		`   .---.  .-.`,
		`==/  \__)/ /`,
		`          <`,
		`      (__)\ \`,
		`==\___(__) '-'`,
	},
}

var mirrored = strings.NewReplacer("(", ")", ")", "(", "/", `\`, `\`, "/", "<", ">")

// rules says how each throw wins.
var rules = map[rps.Throw]string{
	rps.Rock:     "Rock smashes scissors.",
	rps.Paper:    "Paper covers rock.",
	rps.Scissors: "Scissors cuts paper.",
}

// drawHands adds both throws, labelled, and the rule that decides them.
func drawHands(c *canvas, labels [2]string, throws [2]rps.Throw) {
	if c.Look == Text {
		c.linef("Thrown: %s, %s; %s, %s.", Escape(labels[0], handWidth), throws[0], Escape(labels[1], handWidth), throws[1])
	} else {
		lines := []string{facing(labels[0], labels[1])}
		for i, left := range hands[throws[0]] {
			right := []byte(mirrored.Replace(hands[throws[1]][i]))
			slices.Reverse(right)
			lines = append(lines, facing(left, string(right)))
		}
		c.block("", append(lines, facing(string(throws[0]), string(throws[1]))))
	}

	switch {
	case throws[0].Beats(throws[1]):
		c.line(rules[throws[0]])
	case throws[1].Beats(throws[0]):
		c.line(rules[throws[1]])
	default:
		c.linef("Both threw %s.", throws[0])
	}
}

func facing(left, right string) string {
	return strings.TrimRight(fmt.Sprintf("%-*s  %*s", handWidth, left, handWidth, right), " ")
}
