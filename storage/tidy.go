package storage

import (
	"context"
	"errors"
	"time"

	"parlor/storage/internal/kv"
)

const (
	// keptEvents far outlasts the few minutes for which Discord replays events.
	keptEvents   = time.Hour
	keptActivity = 31 * day
	keptTallies  = 7 * day
	keptServer   = 30 * day
	keptUnused   = 365 * day
)

// Tidy deletes what has had its time: event ids, memos, recaps, old periods, days
// and outages, replaced packs, and players' own profiles that are a year unused.
// It deletes a server 30 days after the bot's removal, which Removed reports or
// Tidy sees. Any other that the bot is not a member of goes after a year unused.
//
// It works in short steps. It leaves alone a server whose membership is not
// known: another process's, or one in an outage.
func (s *Store) Tidy(ctx context.Context, now time.Time, membership func(guild ID) (member, known bool)) error {
	err := s.purge(ctx, 0, eventKeys.key().before(snowflakeAt(now.Add(-keptEvents))), outageKeys.key().before(millis(now.Add(-keptExcuses))))
	if err != nil {
		return err
	}
	return s.scanner(ctx).each(serverKeys.key().all(), func(pair kv.Pair) error {
		guild := key(pair.Key).field(0)
		member, known := membership(guild)
		if !known {
			return nil
		}
		return s.tidyServer(ctx, guild, member, now)
	})
}

func (s *Store) tidyServer(ctx context.Context, guild ID, member bool, now time.Time) (err error) {
	var record server
	if guild == 0 {
		err = s.tidyPersonal(ctx, now)
	} else {
		record, err = s.changeServer(ctx, guild, func(r server) server { return r.observed(member, now) })
	}
	if err != nil {
		return err
	}
	if record.expired(now) {
		return s.deleteServer(ctx, guild, now)
	}
	expired := func(memo kv.Pair) bool { return liveMemo(memo.Value, now) == nil }
	return errors.Join(
		s.tidyPeriods(ctx, guild, now),
		s.tidyPacks(ctx, guild, now),
		s.tidyRecaps(ctx, guild, now),
		s.restartSchedules(ctx, guild, now),
		s.dropZoneChange(ctx, guild, func(held Date) bool { return now.Sub(held.End) > keptExcuses }),
		s.revise(ctx, guild, memoKeys.key(guild).all(), expired, deleteRecord),
	)
}

func (s *Store) tidyPeriods(ctx context.Context, guild ID, now time.Time) error {
	old, err := view(ctx, s, func(r kv.Reader) ([]kv.Range, error) {
		settings, settingsErr := s.loadSettings(r, guild)
		calendar, calendarErr := s.loadCalendar(r, guild)
		today := settings.Today(now).Day
		old := []kv.Range{activityKeys.key(guild).before(dayNumber(today.Add(-keptActivity)))}
		for _, t := range []keyspace{rankKeys, scoreKeys} {
			old = append(old,
				t.periods(guild, firstSeason, calendar.oldestPeriod()),
				t.periods(guild, firstWeek, Week(today)-1),
				t.periods(guild, firstDay, DayPeriod(today.Add(-keptTallies))))
		}
		return old, errors.Join(settingsErr, calendarErr)
	})
	if err != nil {
		return err
	}
	return s.purge(ctx, guild, old...)
}

// snowflakeAt returns the least id that Discord could have made at t.
func snowflakeAt(t time.Time) ID {
	const discordEpoch = 1420070400000
	return (max(millis(t), discordEpoch) - discordEpoch) << 22
}
