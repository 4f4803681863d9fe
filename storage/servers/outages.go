package servers

import (
	"context"
	"fmt"
	"slices"
	"time"

	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

const (
	// shortOutage is the longest gap that excuses nothing.
	shortOutage = time.Hour
	keptExcuses = 35 * records.Day
)

// shardOf returns the shard that ends the key of a note or of an outage.
func shardOf(k records.Key) Shard { return Shard{k.LastField(1), k.LastField(0)} }

func putTime(w kv.Writer, k records.Key, t time.Time) {
	w.Put(k, records.Key{}.Number(records.Millis(t)))
}

// timeIn undoes putTime. It returns zero for a record that is missing or damaged.
func timeIn(value records.Key) time.Time {
	if len(value) != 8 {
		return time.Time{}
	}
	return records.FromMillis(value.LastField(0))
}

// NoteUp notes that a shard, out of so many, is connected. Call it every few
// minutes. If upSince is over an hour after the last note for the shard's
// servers, the gap is kept for five weeks as an outage.
func (s *Store) NoteUp(ctx context.Context, id, shards int, upSince, now time.Time) error {
	if id < 0 || id >= shards {
		return fmt.Errorf("there is no shard %d among %d", id, shards)
	}
	up := Shard{uint64(shards), uint64(id)}
	k := upKeys.Key(up.Count, up.ID)
	return s.db.Update(ctx, up.ID<<ShardShift, func(w kv.Writer) error {
		if upSince.Sub(timeIn(w.Get(k).Value)) > shortOutage {
			if last := lastServed(w, up); !last.IsZero() && upSince.Sub(last) > shortOutage {
				putTime(w, outageKeys.Key(records.Millis(upSince), up.Count, up.ID), last)
			}
		}
		putTime(w, k, now)
		return nil
	})
}

// lastServed returns when all of a shard's servers were last noted to be up, under
// any number of shards, or zero if they never were.
func lastServed(r kv.Reader, up Shard) (last time.Time) {
	byCount := map[uint64][]time.Time{}
	for note := range records.All(r, upKeys.Key().All()) {
		if other := shardOf(note.Key); !note.Damaged && other.overlaps(up) {
			byCount[other.Count] = append(byCount[other.Count], timeIn(note.Value))
		}
	}
	for _, notes := range byCount {
		last = records.Latest(last, slices.MinFunc(notes, time.Time.Compare))
	}
	return last
}

// Excused returns, in order, the labels of the recent dates that end no streak:
// those that an outage overlapped by an hour or more, and those that a change of
// zone skips or cuts short.
func (s *Store) Excused(ctx context.Context, guild uint64) ([]time.Time, error) {
	return records.View(ctx, s.db, func(r kv.Reader) []time.Time { return excusedDates(r, guild, s.LoadSettings(r, guild)) })
}

func excusedDates(r kv.Reader, guild uint64, settings Settings) []time.Time {
	excused := slices.Clone(settings.change.Excused)
	for outage := range records.All(r, outageKeys.Key().All()) {
		if outage.Damaged || !shardOf(outage.Key).serves(guild) {
			continue
		}
		end := records.FromMillis(records.Key(outage.Key).Field(0))
		for from := records.Latest(timeIn(outage.Value), end.Add(-keptExcuses)); end.Sub(from) >= shortOutage; {
			date := settings.Today(from)
			if date.End.Sub(from) >= shortOutage {
				excused = append(excused, date.Day)
			}
			from = date.End
		}
	}
	slices.SortFunc(excused, time.Time.Compare)
	return slices.CompactFunc(excused, time.Time.Equal)
}

func pruneOutages(_ kv.Reader, _ uint64, now time.Time) []records.Revision {
	return []records.Revision{records.Deleting(outageKeys.Key().Before(records.Millis(now.Add(-keptExcuses))))}
}
