package storage

import (
	"testing"
	"time"

	"parlor/storage/jobqueue"
	"parlor/storage/players"
	"parlor/storage/scores"
	"parlor/storage/servers"
)

const (
	auckland   = "Pacific/Auckland"    // UTC+13 at noon
	losAngeles = "America/Los_Angeles" // UTC-7 at noon
	kiritimati = "Pacific/Kiritimati"  // UTC+14
	pagoPago   = "Pacific/Pago_Pago"   // UTC-11
)

// utc returns an hour of 2026.
func utc(month time.Month, day, hour int) time.Time {
	return time.Date(2026, month, day, hour, 0, 0, 0, time.UTC)
}

func march(day int) time.Time { return utc(time.March, day, 0) }

func (s *rig) setZone(zone string, now time.Time) servers.Settings {
	s.t.Helper()
	return got(s.SetZone(s.t.Context(), home, zone, now))(s.t)
}

func (s *rig) excused(guild ID) []time.Time {
	s.t.Helper()
	return got(s.Servers.Excused(s.t.Context(), guild))(s.t)
}

func TestDatesFollowDaylightSaving(t *testing.T) {
	for _, c := range []struct {
		zone string
		want servers.Date
	}{
		{"", servers.Date{Day: march(11), Start: march(11), End: march(12)}},
		{losAngeles, servers.Date{Day: march(8), Start: utc(3, 8, 8), End: utc(3, 9, 7)}},
		{losAngeles, servers.Date{Day: utc(11, 1, 0), Start: utc(11, 1, 7), End: utc(11, 2, 8)}},
		// These skip midnight, or have it twice.
		{"America/Havana", servers.Date{Day: march(8), Start: utc(3, 8, 5), End: utc(3, 9, 4)}},
		{"America/Havana", servers.Date{Day: utc(11, 1, 0), Start: utc(11, 1, 4), End: utc(11, 2, 5)}},
		{"Asia/Beirut", servers.Date{Day: march(29), Start: utc(3, 28, 22), End: utc(3, 29, 21)}},
		{"Atlantic/Azores", servers.Date{Day: utc(10, 25, 0), Start: utc(10, 25, 0), End: utc(10, 26, 1)}},
	} {
		for _, now := range []time.Time{c.want.Start, c.want.End.Add(-time.Nanosecond)} {
			equal(t, servers.Settings{Zone: c.zone}.Today(now), c.want)
		}
	}
}

func TestAChangeOfZoneHoldsTodayAndExcusesShortDates(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		for _, zone := range []string{"Atlantis", "Local", "../etc"} {
			wantErr(t, errOf(s.SetZone(t.Context(), home, zone, noon)), ErrNotFound)
		}
		s.setZone(auckland, noon)
		settings := got(s.ChangeSettings(t.Context(), home, noon, setTo(servers.Settings{Zone: auckland})))(t)
		equal(t, got(s.Requester(t.Context(), home, 0))(t).Settings, settings)
		equal(t, settings.Today(noon), servers.Date{Day: march(11), Start: march(11), End: march(12)})
		equal(t, settings.Today(midnight), servers.Date{Day: march(12), Start: march(12), End: utc(3, 12, 11)})
		equal(t, s.excused(home), []time.Time{march(12)})

		equal(t, s.setZone(pagoPago, noon).Today(midnight), servers.Date{Day: march(12), Start: march(12), End: utc(3, 13, 11)})
		equal(t, s.excused(home), nil)

		equal(t, s.setZone(kiritimati, utc(3, 20, 12)).Today(utc(3, 21, 11)).Day, march(22))
		equal(t, s.excused(home), []time.Time{march(21)})
		s.tidy(march(22).Add(keptExcuses), inEveryServer)
		equal(t, got(s.Servers.Settings(t.Context(), home))(t), servers.Settings{Zone: kiritimati})
	})
}

func TestWeeksDaysAndMonthsFollowTheZone(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		must(t, s.SetMonthly(t.Context(), home, lobby, true, noon))
		s.setZone(auckland, noon)
		monday := utc(3, 15, 11)
		s.finish(home, monday, won(ada, 1))
		got(s.Scores.Adjust(t.Context(), home, 0, ada, players.Adjustment{At: monday, Points: 2}))(t)
		equal(t, s.page(scores.Leaderboard{Guild: home, Period: scores.Week(march(16))}), []scores.Standing{{Rank: 1, Player: ada, Score: scores.Score{Points: 3, Wins: 1, Games: 1}}})
		equal(t, s.dayCounts(home, march(16)), []dayCount{{1, 1}})

		rollover := utc(3, 31, 11)
		equal(t, s.jobs(april), []jobqueue.Job{{Guild: home, Kind: jobqueue.Rollover, Due: rollover, Channel: lobby}})
		s.rollOverAll(rollover)
		s.apply(Change{Guild: home, Event: snowflakeAt(rollover), At: rollover})
		s.tidy(rollover, inEveryServer)
		equal(t, s.calendar().Current, scores.Season{Number: 2, Month: true, Start: rollover})
		equal(t, s.calendar().Rollover, utc(4, 30, 12))
		equal(t, s.setZone(losAngeles, rollover).Today(april).Day, april)
		equal(t, s.calendar().Rollover, utc(5, 1, 7))
	})
}

func TestOutagesExcuseTheDatesOfTheirShard(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		const odd ID = 1 << servers.ShardShift
		note := func(id, shards int, upSince, now time.Time) {
			must(t, s.Servers.NoteUp(t.Context(), id, shards, upSince, now))
		}
		wantErrText(t, s.Servers.NoteUp(t.Context(), 0, 0, noon, noon), "no shard")
		note(0, 2, march(1), noon)
		note(1, 2, march(1), noon)
		note(0, 2, noon.Add(time.Hour), midnight.Add(-59*time.Minute))
		note(1, 2, march(1), march(14))
		note(0, 2, utc(3, 13, 1), march(14))
		equal(t, s.excused(0), []time.Time{march(12), march(13)})
		equal(t, s.excused(odd), nil)

		// Neither a new number of shards nor a return to the old one is an outage.
		note(0, 1, march(14), march(20))
		note(1, 2, march(20), march(21))
		equal(t, s.excused(odd), nil)
		note(1, 4, utc(3, 21, 5), march(22))
		equal(t, s.excused(odd), []time.Time{march(21)})

		s.setZone(losAngeles, march(22))
		equal(t, s.excused(home), []time.Time{march(11), march(12), march(13)})
		s.tidy(march(14).Add(keptExcuses), inEveryServer)
		equal(t, s.excused(0), nil)
	})
}
