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
// It works in short steps, which servers share. It leaves alone a server whose
// membership is not known: another process's, or one in an outage.
func (s *Store) Tidy(ctx context.Context, now time.Time, membership func(guild ID) (member, known bool)) error {
	err := s.revise(ctx, s.db.Update, 0,
		deleting(eventKeys.key().before(snowflakeAt(now.Add(-keptEvents)))),
		deleting(outageKeys.key().before(millis(now.Add(-keptExcuses)))))
	if err != nil {
		return err
	}
	reviser, emptied := s.newReviser(s.db.Update), map[ID]bool{}
	err = s.backgroundScanner(ctx).each(serverKeys.key().all(), func(pair kv.Pair) error {
		guild := key(pair.Key).field(0)
		member, known := membership(guild)
		if !known {
			return nil
		}
		err := reviser.revise(ctx, guild, func(r kv.Reader) ([]revision, error) {
			// The record is read again, as the server may have been used since the scan.
			if !member && serverExpired(r, guild, now) {
				emptied[guild] = true
				return emptyServer(guild), nil
			}
			return s.pruneServer(r, guild, member, now)
		})
		if err != nil || !emptied[guild] {
			return err
		}
		return reviser.flush(ctx) // Left waiting, the deletions could meet the server's return.
	})
	if err == nil {
		err = dropServers(ctx, reviser, emptied, now)
	}
	if err != nil {
		return err
	}
	return reviser.flush(ctx)
}

// A pruner plans the revisions that take one subject's old records out of a server.
type pruner func(r kv.Reader, guild ID, now time.Time) ([]revision, error)

func (s *Store) pruneServer(r kv.Reader, guild ID, member bool, now time.Time) ([]revision, error) {
	all := observeServer(guild, member, now)
	for _, prune := range []pruner{s.prunePersonal, s.prunePeriods, prunePacks, pruneRecaps, s.restartStalled, pruneZoneChange, pruneMemos} {
		revisions, err := prune(r, guild, now)
		// Damage costs one subject of one server its pruning, and no more.
		if err != nil && !errors.Is(err, ErrDamaged) {
			return nil, err
		}
		all = append(all, revisions...)
	}
	return all, nil
}

func pruneMemos(_ kv.Reader, guild ID, now time.Time) ([]revision, error) {
	expired := func(memo kv.Pair) bool { return liveMemo(memo.Value, now) == nil }
	return []revision{{memoKeys.key(guild).all(), expired, deleteRecord}}, nil
}

func (s *Store) prunePeriods(r kv.Reader, guild ID, now time.Time) ([]revision, error) {
	settings, settingsErr := s.loadSettings(r, guild)
	calendar, calendarErr := s.loadCalendar(r, guild)
	if err := errors.Join(settingsErr, calendarErr); err != nil {
		return nil, err
	}
	today := settings.Today(now).Day
	old := []revision{deleting(activityKeys.key(guild).before(dayNumber(today.Add(-keptActivity))))}
	for _, t := range []keyspace{rankKeys, scoreKeys} {
		old = append(old,
			deleting(t.periods(guild, firstSeason, calendar.oldestPeriod())),
			deleting(t.periods(guild, firstWeek, Week(today)-1)),
			deleting(t.periods(guild, firstDay, DayPeriod(today.Add(-keptTallies)))))
	}
	return old, nil
}

// snowflakeAt returns the least id that Discord could have made at t.
func snowflakeAt(t time.Time) ID {
	const discordEpoch = 1420070400000
	return (max(millis(t), discordEpoch) - discordEpoch) << 22
}
