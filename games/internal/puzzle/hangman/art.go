package hangman

import (
	"slices"
	"strings"

	"parlor/games/internal/puzzle/hangman/rules"
	"parlor/games/layout"
)

// A drawing is a full picture, and a mask of the same shape. A character of the
// mask is the stage at which that part comes, or goes.
type drawing struct{ full, mask []string }

// stages are in the order of the misses. A game of up to six lives starts after the letters.
const stages = "abcdef123456"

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
		`  ccccdddd`,
		`  be     f`,
		`  b      1`,
		`  a     324`,
		`  a     5 6`,
		``,
	},
}

var saved = []string{
	`  .------.`,
	`  |/`,
	`  |`,
	`  |          \O/`,
	`  |           |`,
	`__|__________/_\__`,
}

var balloons = drawing{
	full: []string{
		`() () () () () ()`,
		`() () () () () ()`,
		` \  \  \ /  /  /`,
	},
	mask: []string{
		`aa cc ee ff dd bb`,
		`11 33 55 66 44 22`,
		` 1  3  5 6  4  2`,
	},
}

// These go under the balloons.
var (
	holding = []string{
		`  '--'--+--'--'`,
		`       \o/`,
		`        |`,
		`_______/_\_______`,
	}
	flying = []string{
		`  '--'--+--'--'`,
		`  *    \o/    *`,
		`     *  |  *`,
		`       / \`,
		``,
		`__,_________,,___`,
	}
	emptyHanded = []string{
		`        o`,
		`       /|\`,
		`_______/_\_______`,
	}
)

func picture(look layout.Look, view rules.View) []string {
	reached := stages[:stagesReached(view)]
	isReached := func(stage rune) bool { return strings.ContainsRune(reached, stage) }
	switch {
	case look != layout.Gentle && view.Won:
		return saved
	case look != layout.Gentle:
		return gallows.without(func(stage rune) bool { return !isReached(stage) })
	case view.Won:
		return slices.Concat(balloons.without(isReached), flying)
	case reached == stages:
		return emptyHanded
	}
	return slices.Concat(balloons.without(isReached), holding)
}

// stagesReached spreads the stages over the lives, and keeps the last for a loss.
func stagesReached(view rules.View) int {
	if view.Misses >= view.Lives {
		return len(stages)
	}
	used := min(max(view.Lives, rules.ClassicLives), len(stages))
	return len(stages) - used + min((view.Misses*used+view.Lives-1)/view.Lives, used-1)
}

// without leaves out the parts that are erased, and any lines that are then empty.
func (d drawing) without(erased func(stage rune) bool) []string {
	var lines []string
	for i, full := range d.full {
		line := []byte(full)
		for column, stage := range d.mask[i] {
			if stage != ' ' && erased(stage) {
				line[column] = ' '
			}
		}
		if drawn := strings.TrimRight(string(line), " "); drawn != "" {
			lines = append(lines, drawn)
		}
	}
	return lines
}
