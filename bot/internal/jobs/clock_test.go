package jobs

import (
	"testing"
	"time"
)

func TestAClockIsTrustedOnlyWhileDiscordAgrees(t *testing.T) {
	const event = 175928847299117063 // Made at this time:
	right := time.Date(2016, time.April, 30, 11, 18, 25, 0, time.UTC)
	now := right.AddDate(1, 0, 0)
	clock := NewClock(func() time.Time { return now })
	want := func(when string, want bool) {
		t.Helper()
		if _, trusted := clock.Trusted(); trusted != want {
			t.Errorf("%s: trusted is %t", when, trusted)
		}
	}

	want("with no event", false)
	now = now.Add(unwitnessedWait)
	want("a day later", true)
	clock.Witness(event)
	want("a year ahead of an event", false)
	now = right
	clock.Witness(event)
	want("set right", true)
	now = now.AddDate(0, 1, 0)
	want("after a quiet month", true)
}
