package hangman

import (
	"strings"

	"parlor/games/internal/hangman/rules"
	"parlor/games/internal/layout"
)

// A drawing is a full picture, and a mask of the same shape. A digit in the mask
// is the miss at which that character comes, or goes.
type drawing struct{ full, mask []string }

var gallows = drawing{
	full: []string{
		`  .------.`,
		`  |/     |`,
		`  |      O`,
		`  |     /|\`,
		`  |     / \`,
		`__|__________`,
	},
	mask: []string{
		``,
		``,
		`         1`,
		`        324`,
		`        5 6`,
		``,
	},
}

var balloons = drawing{
	full: []string{
		`() () () () () ()`,
		` \  \  \ /  /  /`,
		`  '--'--+--'--'`,
		`      \o/`,
		`       |`,
		`______/_\________`,
	},
	mask: []string{
		`11 33 55 66 44 22`,
		` 1  3  5 6  4  2`,
		``,
		``,
		``,
		``,
	},
}

// lastStage is the picture of a loss.
const lastStage = rules.ClassicLives

// picture spreads the stages over the lives, and keeps the last for a loss.
func picture(look layout.Look, view rules.View) []string {
	stage := lastStage
	if view.Misses < view.Lives {
		stage = min((view.Misses*lastStage+view.Lives-1)/view.Lives, lastStage-1)
	}
	if look == layout.Gentle {
		return balloons.without(func(miss int) bool { return miss <= stage })
	}
	return gallows.without(func(miss int) bool { return miss > stage })
}

func (d drawing) without(erased func(miss int) bool) []string {
	lines := make([]string, len(d.full))
	for i, full := range d.full {
		line := []byte(full)
		for column, mark := range []byte(d.mask[i]) {
			if mark != ' ' && erased(int(mark-'0')) {
				line[column] = ' '
			}
		}
		lines[i] = strings.TrimRight(string(line), " ")
	}
	return lines
}
