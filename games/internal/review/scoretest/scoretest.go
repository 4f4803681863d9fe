// Package scoretest checks a puzzle's scores by simulating players.
package scoretest

import (
	"math"
	"math/rand/v2"
	"testing"

	"parlor/games/internal/proptest"
	"parlor/games/internal/review/score"
)

// A Player plays one game of a secret drawn at random, and returns its guesses as judged.
type Player func(random *rand.Rand) []score.Costs

// Check wants skill to tell the three players apart, and their luck to be the same.
func Check(t *testing.T, games int, perfect, sensible, blind Player) {
	t.Helper()
	const middle, skillGap = score.Most / 2.0, 10
	games = proptest.Times(games)
	// One game's luck strays by about 25. This allows for three times the error of the mean.
	luckSlack := 3 + 75/math.Sqrt(float64(games))
	mostSkill := float64(score.Most)
	for i, play := range []Player{perfect, sensible, blind} {
		var skill, luck float64
		random := proptest.Random(uint64(i))
		for range games {
			costs := play(random)
			skill, luck = skill+float64(score.Skill(costs...)), luck+float64(score.Luck(costs...))
		}
		skill, luck = skill/float64(games), luck/float64(games)
		t.Logf("player %d: skill %.1f, luck %.1f over %d games", i+1, skill, luck, games)
		if skill > mostSkill || i == 0 && skill < mostSkill || math.Abs(luck-middle) > luckSlack {
			t.Errorf("player %d should have a skill of up to %.1f, and a luck within %.1f of the middle", i+1, mostSkill, luckSlack)
		}
		mostSkill = skill - skillGap
	}
}
