package rps

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"parlor/games/internal/engine"
	"parlor/games/internal/layout"
	"parlor/games/internal/letters"
	"parlor/games/internal/rps/rules"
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

// Label returns a player's name in plain ASCII, to stand over their hand, or the
// fallback if too little of it would be left.
func Label(player engine.Player, fallback string) string {
	plain := strings.Map(func(r rune) rune {
		if r > '~' || strings.ContainsRune("`<@/", r) {
			return -1
		}
		return r
	}, norm.NFD.String(letters.Tidy(player.Name))) // Decomposed, José loses only its accent.
	if plain = strings.TrimSpace(plain); 2*len(plain) <= utf8.RuneCountInString(player.Name) {
		return fallback
	}
	return layout.Clip(plain, handWidth)
}

// DrawHands adds both throws, labelled, and the rule that decides them.
func DrawHands(c *engine.Canvas, labels [2]string, throws [2]rules.Throw) {
	left, right := wordings[throws[0]], wordings[throws[1]]
	if c.Look == layout.Text {
		c.Line(text.New("rps.thrown").
			With("Left", layout.Escape(labels[0], handWidth)).Nest("LeftThrow", left.noun).
			With("Right", layout.Escape(labels[1], handWidth)).Nest("RightThrow", right.noun))
	} else {
		lines := []string{facing(labels[0], labels[1])}
		for i, line := range hands[throws[0]] {
			opposite := []byte(mirrored.Replace(hands[throws[1]][i]))
			slices.Reverse(opposite)
			lines = append(lines, facing(line, string(opposite)))
		}
		c.Block("", append(lines, facing(c.Say(left.noun), c.Say(right.noun))))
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
