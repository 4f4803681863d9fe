package servers

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"parlor/storage/internal/kv/kvtest"
)

func TestMain(m *testing.M) {
	kvtest.SeedProperties(20)
	m.Run()
}

func utc(month time.Month, day, hour int) time.Time {
	return time.Date(2026, month, day, hour, 0, 0, 0, time.UTC)
}

func TestNoChangesOfZoneRepeatOrGainADate(t *testing.T) {
	const earliest = "Pacific/Kiritimati"
	zones := rapid.SampledFrom([]string{"", "Pacific/Auckland", "America/Los_Angeles", earliest, "Pacific/Pago_Pago", "Asia/Kathmandu", "America/Havana"})
	rapid.Check(t, func(t *rapid.T) {
		var settings Settings
		last := settings.Today(utc(3, 5, 0))
		for now := last.Start; now.Before(utc(3, 15, 0)); now = now.Add(time.Hour) {
			if rapid.IntRange(0, 9).Draw(t, "change") == 0 {
				before := settings.Today(now)
				settings.moveTo(zones.Draw(t, "zone"), now, settings.change.Excused)
				if after := settings.Today(now); after != before {
					t.Fatalf("a change of zone turned %v into %v", before, after)
				}
			}
			today := settings.Today(now)
			if over := !now.Before(last.End); !over && today != last || over && (!today.Day.After(last.Day) || today.Start.Before(last.End)) {
				t.Fatalf("at %v, %v follows %v", now, today, last)
			}
			if today.Day.After(Settings{Zone: earliest}.Today(now).Day) {
				t.Fatalf("at %v, %v has begun nowhere", now, today.Day)
			}
			last = today
		}
	})
}
