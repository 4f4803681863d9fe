package storage

import (
	"context"
	"time"

	"parlor/storage/internal/kv"
)

// This file mends what was saved while the clock was far ahead. To a clock that is
// far behind, sound records look just the same, so each repair needs evidence of
// which time was the wrong one.

// clockSlack is how far in the future a record may be dated and be left alone.
const clockSlack = day

// clockConfirmed reports whether Discord made the id of an applied event shortly
// before now, which shows that the clock is right.
func (s *Store) clockConfirmed(ctx context.Context, now time.Time) (bool, error) {
	recent := kv.Range{
		From: eventKeys.key(snowflakeAt(now.Add(-2 * keptEvents))),
		To:   eventKeys.key(snowflakeAt(now.Add(time.Minute))),
	}
	events, err := s.scanner(ctx)(recent, 1)
	return len(events) > 0, err
}

// mendServer redates or deletes a server's records from the future. The clock
// must be confirmed.
func (s *Store) mendServer(ctx context.Context, guild ID, record server, now time.Time) error {
	limit := now.Add(clockSlack)
	if record.Removed.After(limit) {
		if err := s.Removed(ctx, guild, now); err != nil {
			return err
		}
	}
	err := s.mendCalendar(ctx, guild, func(c *Calendar) bool {
		if !c.Current.Start.After(limit) && !c.Rollover.After(nextMonth(limit)) {
			return false
		}
		if !c.undoLeap(now) {
			c.redate(now)
		}
		return true
	})
	if err != nil {
		return err
	}
	return s.purge(ctx, guild,
		activityKeys.key(guild).after(dayNumber(limit)),
		rankKeys.key(guild).after(uint64(Week(limit))),
		scoreKeys.key(guild).after(uint64(Week(limit))),
	)
}

// mendJobs gives each job that was queued in the future the same wait from now.
// The clock must be confirmed.
func (s *Store) mendJobs(ctx context.Context, now time.Time, mine func(guild ID) bool) error {
	limit := millis(now.Add(clockSlack))
	return s.backgroundScanner(ctx).each(jobKeys.key().after(limit), func(pair kv.Pair) error {
		job := decodeJob(pair)
		switch {
		case !mine(job.Guild):
			return nil
		case job.Kind == JobDeadline:
			return s.mendDeadline(ctx, Key{job.Guild, job.Subject}, now)
		case job.queued <= limit:
			return nil
		}
		return s.db.Update(ctx, job.Guild, func(w kv.Writer) error {
			if queued, err := exists(w, job.key()); !queued {
				return err
			}
			w.Delete(job.key())
			job.Due = now.Add(job.Due.Sub(fromMillis(job.queued)))
			job.queue(w, now)
			return nil
		})
	})
}

func (s *Store) mendDeadline(ctx context.Context, k Key, now time.Time) error {
	movedInFuture := func(pair kv.Pair) bool {
		stored, err := decodeSession(k, pair.Value)
		return err == nil && !stored.Over() && stored.Moved > millis(now.Add(clockSlack))
	}
	return s.revise(ctx, k.Guild, k.in(sessionKeys).all(), movedInFuture, func(w kv.Writer, pair kv.Pair) error {
		stored, _ := decodeSession(k, pair.Value)
		stored.Deadline, stored.Moved = now.Add(stored.Deadline.Sub(fromMillis(stored.Moved))), millis(now)
		stored.schedule(w)
		return saveSession(w, stored)
	})
}

// undoLeaps mends the calendars that leapt ahead. Their jobs are far from due, so
// it looks for them after a start, and whenever the clock has gone back.
func (s *Store) undoLeaps(ctx context.Context, now time.Time) error {
	if last := s.lastSweep.Swap(millis(now)); last != 0 && last < millis(now.Add(clockSlack)) {
		return nil
	}
	err := s.scanner(ctx).each(jobKeys.key().after(millis(nextMonth(now))), func(pair kv.Pair) error {
		job := decodeJob(pair)
		if job.Kind != JobRollover {
			return nil
		}
		return s.mendCalendar(ctx, job.Guild, func(c *Calendar) bool { return c.undoLeap(now) })
	})
	if err != nil {
		s.lastSweep.Store(0)
	}
	return err
}

// mendCalendar saves what mend makes of a calendar, if it reports a change. The
// server may be another process's.
func (s *Store) mendCalendar(ctx context.Context, guild ID, mend func(*Calendar) bool) error {
	if c, err := s.Calendar(ctx, guild); err != nil || !mend(&c) {
		return err
	}
	s.log.Warn("redating seasons that were saved while the clock was ahead", "guild", guild)
	return s.db.UpdateAlone(ctx, guild, func(w kv.Writer) error {
		c, err := s.loadCalendar(w, guild)
		if err != nil {
			return err
		}
		c.dropJobs(w, guild)
		mend(&c)
		return saveCalendar(w, guild, c)
	})
}

// undoLeap puts back the rollover that was due, if the latest one skipped months
// and the clock has since returned to them. It reports whether it did.
func (c *Calendar) undoLeap(now time.Time) bool {
	if !c.Current.Month || c.Rollover.IsZero() || len(c.Past) == 0 {
		return false
	}
	wasDue := c.Past[len(c.Past)-1].End
	if now.Before(wasDue.AddDate(0, -1, 0)) || !now.Before(c.Current.Start.AddDate(0, -1, 0)) {
		return false
	}
	if c.Rollover = wasDue; now.After(wasDue) {
		now = wasDue
	}
	c.redate(now)
	return true
}

// redate brings every later date back to now, and the rollover to the month's end.
func (c *Calendar) redate(now time.Time) {
	*c = c.mapSeasons(func(season Season) Season {
		if season.Start.After(now) {
			season.Start, season.Month = now, false
		}
		if season.End.After(now) {
			season.End = now
		}
		return season
	})
	if c.Rollover.After(nextMonth(now)) {
		c.Rollover = nextMonth(now)
	}
}
