package storage

import (
	"testing"
	"time"
)

func TestAZoneSavedAsAnAbbreviationHasSummerTime(t *testing.T) {
	for saved, midnight := range map[string]time.Time{"EST": utc(7, 10, 4), "MST": utc(7, 10, 6), "GMT": utc(7, 10, 0)} {
		settings := storedSettings{Settings: Settings{Zone: saved}}.settings()
		if start := settings.Today(utc(7, 10, 12)).Start; !start.Equal(midnight) {
			t.Errorf("%s: the day starts at %v, want %v", saved, start, midnight)
		}
	}
}
