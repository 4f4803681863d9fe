package servers

import (
	"fmt"
	"slices"
	"sync"
	"time"
	_ "time/tzdata" // A container or a Windows host may have no zones of its own.

	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

// shortDate is the length under which a change of zone excuses a date.
const shortDate = 20 * time.Hour

// A Date is one day of a server's.
type Date struct {
	// Day is the civil date as midnight UTC. It is a label, not an instant.
	Day time.Time `json:"day"`
	// The date lasts from Start up to, but not including, End.
	Start time.Time `json:"start"`
	End   time.Time `json:"end"`
}

// A zoneChange is what the latest change of zone left behind.
type zoneChange struct {
	// Held is the date on which it was made, which keeps its bounds.
	Held Date `json:"held"`
	// Excused are the dates that changes cut short, and those that were excused before.
	Excused []time.Time `json:"excused,omitempty"`
}

// locations holds a *time.Location for each zone that has been loaded.
var locations sync.Map

func loadLocation(zone string) (*time.Location, error) {
	if cached, ok := locations.Load(zone); ok {
		return cached.(*time.Location), nil
	}
	location, err := time.LoadLocation(zone)
	if err != nil || location == time.Local {
		return time.UTC, fmt.Errorf("time zone %q: %w", zone, records.ErrNotFound)
	}
	locations.Store(zone, location)
	return location, nil
}

// Location returns the server's time zone.
func (s Settings) Location() *time.Location {
	location, _ := loadLocation(s.Zone) // It was checked when it was saved.
	return location
}

// Today returns the server's date at a time. For a day or two after a change of zone,
// that may not be the date that the clocks of its zone show.
func (s Settings) Today(now time.Time) Date {
	date := s.date(s.WallClock(now).Truncate(records.Day))
	for now.Before(date.Start) {
		date = s.date(date.Day.Add(-records.Day))
	}
	for !now.Before(date.End) {
		date = s.date(date.Day.Add(records.Day))
	}
	return date
}

// date returns the bounds of a date, which are equal if it was skipped.
func (s Settings) date(label time.Time) Date {
	return Date{label, s.startOf(label), s.startOf(label.Add(records.Day))}
}

// startOf is midnight, except where that would overlap the held date or leave a gap after it.
func (s Settings) startOf(label time.Time) time.Time {
	midnight, held := s.Instant(label), s.change.Held
	switch {
	case held.Day.IsZero():
	case label.Equal(held.Day), label.Before(held.Day) && midnight.After(held.Start):
		return held.Start
	case label.Equal(held.Day.Add(records.Day)), label.After(held.Day) && midnight.Before(held.End):
		return held.End
	}
	return midnight
}

// WallClock returns what the zone's clocks show at t, as a time in UTC.
func (s Settings) WallClock(t time.Time) time.Time {
	_, offset := t.In(s.Location()).Zone()
	return t.UTC().Add(time.Duration(offset) * time.Second)
}

// Instant returns when the zone's clocks first reach wall. time.Date alone may
// choose either side of a time that daylight saving skips or repeats.
func (s Settings) Instant(wall time.Time) time.Time {
	t := time.Date(wall.Year(), wall.Month(), wall.Day(), wall.Hour(), wall.Minute(), 0, 0, s.Location())
	start, end := t.ZoneBounds()
	switch shown := s.WallClock(t); {
	case shown.Before(wall):
		t = end
	case shown.After(wall):
		t = start
	case !start.IsZero():
		before := start.Add(-time.Second)
		if first := before.Add(wall.Sub(s.WallClock(before))); first.Before(start) {
			t = first
		}
	}
	return t.UTC()
}

// MonthOf returns midnight on the first of the server's month, in its zone.
func (s Settings) MonthOf(t time.Time) time.Time {
	return s.Instant(firstOfMonth(s.Today(t).Day)).In(s.Location())
}

// NextMonth returns when the server's next month begins, in its zone.
func (s Settings) NextMonth(t time.Time) time.Time {
	return s.startOf(firstOfMonth(s.Today(t).Day).AddDate(0, 1, 0)).In(s.Location())
}

func firstOfMonth(label time.Time) time.Time { return label.AddDate(0, 0, 1-label.Day()) }

// moveTo changes the zone. The current date lasts as long as it would have, and the next
// makes up the difference, so no date comes twice. The dates that were excused until now
// are kept, as an outage may fall on others in the new zone.
func (s *Settings) moveTo(zone string, now time.Time, excused []time.Time) {
	today := s.Today(now)
	s.Zone, s.change.Held = zone, today
	s.change.Excused = slices.DeleteFunc(excused, func(label time.Time) bool {
		return label.After(today.Day) || today.Day.Sub(label) > keptExcuses
	})
	for next := s.date(today.Day.Add(records.Day)); next.End.Sub(next.Start) < shortDate; next = s.date(next.Day.Add(records.Day)) {
		s.change.Excused = append(s.change.Excused, next.Day)
	}
}

// pruneZoneChange forgets a server's change of zone once its excuses are not needed.
func pruneZoneChange(_ kv.Reader, guild uint64, now time.Time) []records.Revision {
	return []records.Revision{records.Editing(settingsKeys.Key(guild).All(), func(stored *storedSettings) bool {
		held := stored.Change.Held
		stored.Change = zoneChange{}
		return !held.Day.IsZero() && now.Sub(held.End) > keptExcuses
	})}
}
