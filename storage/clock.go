package storage

import (
	"context"
	"errors"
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
func (s *Store) mendServer(ctx context.Context, guild ID, now time.Time) (err error) {
	limit := now.Add(clockSlack)
	if guild == 0 {
		err = s.mendPersonal(ctx, now)
	} else {
		_, err = s.changeServer(ctx, guild, func(r server) server {
			if r.Removed.After(limit) {
				r.Removed = now
			}
			if r.Idle.After(limit) {
				r.Idle = now
			}
			return r
		})
	}
	if err != nil {
		return err
	}
	var future []kv.Range
	for _, t := range []keyspace{rankKeys, scoreKeys} {
		// A tally may be meant for a day to come.
		future = append(future, t.periods(guild, Week(limit)+1, firstDay), t.key(guild).after(uint64(DayPeriod(now.Add(keptTallies)))))
	}
	return errors.Join(
		s.dropZoneChange(ctx, guild, func(held Date) bool { return held.Start.After(limit) }),
		s.mendCalendar(ctx, guild, func(c *Calendar, settings Settings) bool {
			if !c.Current.Start.After(limit) && !c.Rollover.After(settings.nextMonth(limit)) {
				return false
			}
			if !c.undoLeap(settings, now) {
				c.redate(settings, now)
			}
			return true
		}),
		s.mendSchedules(ctx, guild, now),
		edit(ctx, s, s.db.Update, guild, actionKeys, func(log *actionLog) bool { return log.redate(now) }),
		edit(ctx, s, s.db.Update, guild, recapKeys, func(recap *storedRecap) bool {
			saved := recap.Saved
			recap.Saved, recap.Expires = now, now.Add(recap.Expires.Sub(saved))
			return saved.After(limit)
		}),
		s.purge(ctx, guild, append(future, activityKeys.key(guild).after(dayNumber(limit)))...),
	)
}

// mendOutages deletes the outages that end in the future, and redates the notes
// from there. The clock must be confirmed.
func (s *Store) mendOutages(ctx context.Context, now time.Time) error {
	limit := now.Add(clockSlack)
	inFuture := func(note kv.Pair) bool { return timeIn(note.Value).After(limit) }
	return errors.Join(
		s.purge(ctx, 0, outageKeys.key().after(millis(limit))),
		s.revise(ctx, 0, upKeys.key().all(), inFuture, func(w kv.Writer, note kv.Pair) error {
			putTime(w, note.Key, now)
			return nil
		}),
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
		stored.queueDeadline(w)
		return saveSession(w, stored)
	})
}

// undoLeaps mends the calendars that leapt ahead. Their jobs are far from due, so
// it looks for them after a start, and whenever the clock has gone back.
func (s *Store) undoLeaps(ctx context.Context, now time.Time) error {
	if last := s.lastSweep.Swap(millis(now)); last != 0 && last < millis(now.Add(clockSlack)) {
		return nil
	}
	err := s.scanner(ctx).each(jobKeys.key().after(millis(Settings{}.nextMonth(now).Add(clockSlack))), func(pair kv.Pair) error {
		job := decodeJob(pair)
		if job.Kind != JobRollover {
			return nil
		}
		return s.mendCalendar(ctx, job.Guild, func(c *Calendar, settings Settings) bool { return c.undoLeap(settings, now) })
	})
	if err != nil {
		s.lastSweep.Store(0)
	}
	return err
}

// mendCalendar saves what mend makes of a calendar, if it reports a change. The
// server may be another process's.
func (s *Store) mendCalendar(ctx context.Context, guild ID, mend func(*Calendar, Settings) bool) error {
	settings, err := view(ctx, s, func(r kv.Reader) (Settings, error) { return s.loadSettings(r, guild) })
	if err != nil {
		return err
	}
	if c, err := s.Calendar(ctx, guild); err != nil || !mend(&c, settings) {
		return err
	}
	s.log.Warn("redating seasons that were saved while the clock was ahead", "guild", guild)
	return s.db.UpdateAlone(ctx, guild, func(w kv.Writer) error {
		c, err := s.loadCalendar(w, guild)
		if err != nil {
			return err
		}
		c.dropJobs(w, guild)
		mend(&c, settings)
		return saveCalendar(w, guild, c)
	})
}

// undoLeap puts back the rollover that was due, if the latest one skipped months
// and the clock has since returned to them. It reports whether it did.
func (c *Calendar) undoLeap(settings Settings, now time.Time) bool {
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
	c.redate(settings, now)
	return true
}

// redate brings every later date back to now, and the rollover to the month's end.
func (c *Calendar) redate(settings Settings, now time.Time) {
	*c = c.mapSeasons(func(season Season) Season {
		if season.Start.After(now) {
			season.Start, season.Month = now, false
		}
		if season.End.After(now) {
			season.End = now
		}
		return season
	})
	if c.Rollover.After(settings.nextMonth(now)) {
		c.Rollover = settings.nextMonth(now)
	}
}
