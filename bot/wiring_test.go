package bot

import (
	"slices"
	"testing"

	"parlor/games"
)

func TestEachControlAndGameHasItsOwnName(t *testing.T) {
	names := games.All.Names()
	for _, control := range declared().Controls {
		if slices.Contains(names, control.Name) {
			t.Errorf("%s is the name of two things", control.Name)
		}
		names = append(names, control.Name)
	}
}
