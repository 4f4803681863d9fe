package career

import (
	"strings"
	"testing"

	"parlor/games/text"
)

func TestEveryBadgeHasItsSentences(t *testing.T) {
	for _, b := range allBadges {
		for _, sentence := range []text.Message{text.BadgeName(b.key), text.BadgeHow(b.key)} {
			// A key that the catalog lacks is said as it is.
			if worded := text.English.Say(sentence); strings.HasPrefix(worded, "badge.") {
				t.Errorf("the catalog lacks %s", worded)
			}
		}
	}
}
