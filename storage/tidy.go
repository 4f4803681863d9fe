package storage

import (
	"context"
	"errors"
	"time"

	"parlor/storage/internal/kv"
)

const (
	// keptMarks far outlasts the few minutes for which Discord replays events.
	keptMarks    = time.Hour
	keptActivity = 31 * day
	keptServer   = 30 * day
)

// A Membership tells whether the bot is in a server. It is not known for another
// process's server, nor during an outage; such a server is left alone.
type Membership func(guild ID) (member, known bool)

// Tidy deletes what has had its time: marks, memos, old periods and days, and
// the servers that removed the bot 30 days ago. It works in short transactions.
func (s *Store) Tidy(ctx context.Context, now time.Time, membership Membership) error {
	failures := []error{s.purge(ctx, 0, tableMarks.key().before(snowflakeAt(now.Add(-keptMarks))), deleteRecord)}
	err := s.scanner(ctx).each(tableServers.key().all(), func(pair kv.Pair) error {
		guild := key(pair.Key).field(0)
		member, known := membership(guild)
		if !known {
			return nil
		}
		record, _ := decode[server](pair.Value) // If it is damaged, the 30 days start again.
		err := s.tidyServer(ctx, guild, record, member || guild == 0, now)
		if errors.Is(err, ErrDamaged) {
			failures = append(failures, err)
			return nil
		}
		return err
	})
	return errors.Join(append(failures, err)...)
}

func (s *Store) tidyServer(ctx context.Context, guild ID, record server, member bool, now time.Time) (err error) {
	switch removed := !record.Removed.IsZero(); {
	case member && removed:
		err = s.Removed(ctx, guild, time.Time{})
	case !member && !removed:
		err = s.Removed(ctx, guild, now)
	case !member && now.Sub(record.Removed) >= keptServer:
		return s.deleteServer(ctx, guild)
	}
	if err != nil {
		return err
	}

	calendar, err := s.Calendar(ctx, guild)
	if err != nil {
		return err
	}
	oldestSeason := calendar.Current.Period() - Period(len(calendar.Past))
	old := []kv.Range{tableActivity.key(guild).before(dayNumber(now.Add(-keptActivity)))}
	for _, t := range []table{tableRanks, tableScores} {
		old = append(old,
			kv.Range{From: t.key(guild, uint64(firstSeason)), To: t.key(guild, uint64(oldestSeason))},
			kv.Range{From: t.key(guild, uint64(firstWeek)), To: t.key(guild, uint64(Week(now)-1))})
	}
	for _, keys := range old {
		if err := s.purge(ctx, guild, keys, deleteRecord); err != nil {
			return err
		}
	}
	return s.purgeMemos(ctx, guild, now)
}

// purge hands remove each record of keys, in one write for each chunk.
func (s *Store) purge(ctx context.Context, guild ID, keys kv.Range, remove func(kv.Writer, kv.Pair)) error {
	return s.scanner(ctx).chunks(keys, func(pairs []kv.Pair) error {
		return s.db.Update(ctx, guild, func(w kv.Writer) error {
			for _, pair := range pairs {
				remove(w, pair)
			}
			return nil
		})
	})
}

func deleteRecord(w kv.Writer, pair kv.Pair) { w.Delete(pair.Key) }

func (s *Store) purgeMemos(ctx context.Context, guild ID, now time.Time) error {
	return s.scanner(ctx).chunks(tableMemos.key(guild).all(), func(memos []kv.Pair) error {
		var expired []key
		for _, memo := range memos {
			if memoExpired(memo.Value, now) {
				expired = append(expired, memo.Key)
			}
		}
		if len(expired) == 0 {
			return nil
		}
		return s.db.Update(ctx, guild, func(w kv.Writer) error {
			for _, k := range expired {
				// A move may have renewed the memo since the scan.
				value, err := w.Get(k)
				if err != nil && !errors.Is(err, ErrDamaged) {
					return err
				}
				if memoExpired(value, now) {
					w.Delete(k)
				}
			}
			return nil
		})
	})
}

// snowflakeAt returns the least id that Discord could have made at t.
func snowflakeAt(t time.Time) ID {
	const discordEpoch = 1420070400000
	return (max(millis(t), discordEpoch) - discordEpoch) << 22
}
