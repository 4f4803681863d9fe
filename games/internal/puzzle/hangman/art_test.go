package hangman

import (
	"slices"
	"strings"
	"testing"

	"parlor/games/internal/puzzle/hangman/rules"
	"parlor/games/layout"
)

func TestPictures(t *testing.T) {
	draw := func(look layout.Look, misses, lives int) string {
		return strings.Join(picture(look, rules.View{Misses: misses, Lives: lives}), "\n")
	}
	for misses, want := range []string{"", "O", "O|", "O/|", `O/|\`, `O/|\/`, `O/|\/\`} {
		var body string
		for _, line := range strings.Split(draw(layout.Gallows, misses, 6), "\n")[2:5] {
			body += strings.ReplaceAll(line[len("  |"):], " ", "")
		}
		if body != want {
			t.Errorf("%d misses hang %q, want %q", misses, body, want)
		}
		if gentle := draw(layout.Gentle, misses, 6); strings.Count(gentle, "()") != 6-misses || strings.Contains(gentle, `\o/`) != (misses < 6) {
			t.Errorf("%d misses look like:\n%s", misses, gentle)
		}
	}

	for _, look := range []layout.Look{layout.Gallows, layout.Gentle} {
		var all []string
		for misses := range maxLives + 1 {
			all = append(all, draw(look, misses, maxLives))
		}
		for lives := 1; lives <= 60; lives++ {
			var stages []int
			for misses := range lives + 1 {
				stages = append(stages, slices.Index(all, draw(look, misses, lives)))
			}
			if stages[0] != maxLives-min(max(lives, 6), maxLives) || stages[1] == stages[0] || slices.Index(stages, maxLives) != lives || !slices.IsSorted(stages) ||
				len(slices.Compact(slices.Clone(stages))) != min(lives, maxLives)+1 {
				t.Errorf("%s with %d lives goes through %v", look, lives, stages)
			}
		}
	}
}
