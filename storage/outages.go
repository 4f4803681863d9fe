package storage

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"parlor/storage/internal/kv"
)

const (
	// shortOutage is the longest gap that excuses nothing.
	shortOutage = time.Hour
	keptExcuses = 35 * day
)

// shardOf returns the shard that ends the key of a note or of an outage.
func shardOf(k key) shard { return shard{k.lastField(1), k.lastField(0)} }

func putTime(w kv.Writer, k key, t time.Time) { w.Put(k, key{}.number(millis(t))) }

// timeIn undoes putTime. It returns zero for a record that is missing or damaged.
func timeIn(value key) time.Time {
	if len(value) != 8 {
		return time.Time{}
	}
	return fromMillis(value.lastField(0))
}

// NoteUp notes that a shard, out of so many, is connected. Call it every few
// minutes. If upSince is over an hour after the last note for the shard's
// servers, the gap is kept for five weeks as an outage.
func (s *Store) NoteUp(ctx context.Context, id, shards int, upSince, now time.Time) error {
	if id < 0 || id >= shards {
		return fmt.Errorf("there is no shard %d among %d", id, shards)
	}
	up := shard{uint64(shards), uint64(id)}
	k := upKeys.key(up.count, up.id)
	return s.db.Update(ctx, up.id<<shardShift, func(w kv.Writer) error {
		value, err := w.Get(k)
		if err != nil && !errors.Is(err, ErrDamaged) {
			return err
		}
		last := timeIn(value)
		if upSince.Sub(last) > shortOutage {
			if last, err = lastServed(w, up); err != nil {
				return err
			}
			if !last.IsZero() && upSince.Sub(last) > shortOutage {
				putTime(w, outageKeys.key(millis(upSince), up.count, up.id), last)
			}
		}
		putTime(w, k, now)
		return nil
	})
}

// lastServed returns when all of a shard's servers were last noted to be up, under
// any number of shards, or zero if they never were.
func lastServed(r kv.Reader, up shard) (last time.Time, err error) {
	byCount := map[uint64][]time.Time{}
	err = scanner(r.Scan).each(upKeys.key().all(), func(note kv.Pair) error {
		if other := shardOf(note.Key); !note.Damaged && other.overlaps(up) {
			byCount[other.count] = append(byCount[other.count], timeIn(note.Value))
		}
		return nil
	})
	for _, notes := range byCount {
		last = latest(last, slices.MinFunc(notes, time.Time.Compare))
	}
	return last, err
}

// Excused returns, in order, the labels of the recent dates that end no streak:
// those that an outage overlapped by an hour or more, and those that a change of
// zone skips or cuts short.
func (s *Store) Excused(ctx context.Context, guild ID) ([]time.Time, error) {
	return view(ctx, s, func(r kv.Reader) ([]time.Time, error) {
		settings, err := s.loadSettings(r, guild)
		if err != nil {
			return nil, err
		}
		return excusedDates(r, guild, settings)
	})
}

func excusedDates(r kv.Reader, guild ID, settings Settings) ([]time.Time, error) {
	excused := slices.Clone(settings.change.Excused)
	err := scanner(r.Scan).each(outageKeys.key().all(), func(outage kv.Pair) error {
		if outage.Damaged || !shardOf(outage.Key).serves(guild) {
			return nil
		}
		end := fromMillis(key(outage.Key).field(0))
		for from := latest(timeIn(outage.Value), end.Add(-keptExcuses)); end.Sub(from) >= shortOutage; {
			date := settings.Today(from)
			if date.End.Sub(from) >= shortOutage {
				excused = append(excused, date.Day)
			}
			from = date.End
		}
		return nil
	})
	slices.SortFunc(excused, time.Time.Compare)
	return slices.CompactFunc(excused, time.Time.Equal), err
}

func latest(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
