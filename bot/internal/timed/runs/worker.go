// Package runs makes each run of a schedule when it is due, skips it, or pauses the schedule.
package runs

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/cenkalti/backoff/v5"
	lru "github.com/hashicorp/golang-lru/v2"

	"parlor/bot/internal/jobs"
	"parlor/bot/internal/play"
	"parlor/bot/internal/timed/podium"
	"parlor/games/text"
	"parlor/storage"
	"parlor/storage/champions"
	"parlor/storage/jobqueue"
	"parlor/storage/schedules"
)

const (
	// maxLateness is how long after its time a run is still made.
	maxLateness = time.Hour
	// busyWait is how often a run checks whether its channel is free.
	busyWait = 15 * time.Second
	// The wait after a failure doubles from the first of these to the last.
	firstWait, lastWait = 5 * time.Second, 10 * time.Minute
	// delaysKept is how many runs' delays are remembered.
	delaysKept = 20_000
)

// Podium is the one kind of schedule that is not a game. Its name is stored.
const Podium = podium.Schedule

// A Runner makes the runs of every server's schedules.
type Runner struct {
	Store   *storage.Store
	Play    *play.Service
	Podiums *podium.Service
	Log     *slog.Logger
	Now     func() time.Time
	// Member reports whether the bot is in a server, if that is known.
	Member func(guild storage.ID) (member, known bool)
}

// A SkipReason is why a run was not made. Its value is stored.
type SkipReason string

// The reasons for skipping a run.
const (
	notSkipped   SkipReason = ""
	TooLate      SkipReason = "too_late"
	NotAMember   SkipReason = "not_a_member"
	RuledOut     SkipReason = "ruled_out"
	NobodyScored SkipReason = "nobody_scored"
)

// A runID names one run of one schedule.
type runID struct {
	guild, schedule storage.ID
	dueMillis       int64
}

// A delay puts off the next try at a run whose job is still queued. It is kept only in
// memory, so a restart brings that try forward.
type delay struct {
	until        time.Time
	afterFailure backoff.ExponentialBackOff
}

// Worker returns the worker that makes every schedule's runs.
func (s *Runner) Worker() jobs.Worker { return worker(s.Now, s.run) }

// worker spaces out the tries at a run.
func worker(now func() time.Time, run func(context.Context, jobqueue.Job) error) jobs.Worker {
	delays, _ := lru.New[runID, delay](delaysKept) // It fails only for a size below one.
	return jobs.Worker{Kind: jobqueue.Schedule, Every: time.Second, Do: func(ctx context.Context, job jobqueue.Job) error {
		id := runID{job.Guild, job.Subject, job.Due.UnixMilli()}
		d, tried := delays.Get(id)
		if !tried {
			d.afterFailure = backoff.ExponentialBackOff{InitialInterval: firstWait, Multiplier: 2, MaxInterval: lastWait}
		} else if now().Before(d.until) {
			return nil
		}
		// The run counts as failed until it returns, so that a panic is spaced out too.
		wait := d.afterFailure.NextBackOff()
		defer func() { delays.Add(id, delay{now().Add(wait), d.afterFailure}) }()
		switch err := run(ctx, job); {
		case err == nil:
			wait = 0
		case errors.Is(err, play.ErrChannelBusy):
			wait = busyWait
		default:
			return fmt.Errorf("schedule %d of server %d: %w", job.Subject, job.Guild, err)
		}
		d.afterFailure.Reset()
		return nil
	}}
}

// run makes a run, skips it or pauses its schedule. After an error the job is still queued.
func (s *Runner) run(ctx context.Context, job jobqueue.Job) error {
	all, err := s.Store.Schedules.List(ctx, job.Guild)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(all, func(schedule schedules.Schedule) bool { return schedule.ID == job.Subject })
	if i < 0 || all[i].Paused != "" {
		return s.Store.Jobs.Finish(ctx, jobqueue.Done{Job: job})
	}
	schedule, oldest := all[i], s.Now().Add(-maxLateness)
	member, known := s.Member(job.Guild)

	switch {
	case known && !member:
		// No pause is stored, so the schedule goes on by itself once the bot is added.
		return s.finish(ctx, job, s.Now(), NotAMember)
	case schedule.What == champions.Schedule:
		if err := s.Podiums.CrownWeek(ctx, job.Guild); err != nil {
			return err
		}
		return s.finish(ctx, job, s.Now(), notSkipped)
	case !schedule.Continuous && schedule.Next.Before(oldest):
		s.Log.Info("skipped a run that is over an hour late", "guild", job.Guild, "schedule", schedule.ID, "time", schedule.Next)
		// After days of downtime, a later run may still be within the hour.
		return s.finish(ctx, job, oldest, TooLate)
	case schedule.What == Podium:
		if err = s.Podiums.PostWeek(ctx, job, schedule); err == nil {
			return s.finish(ctx, job, s.Now(), notSkipped)
		}
	default:
		if err = CheckTheme(ctx, s.Store, job.Guild, schedule); err == nil {
			err = s.Play.StartScheduled(ctx, job, schedule)
		}
	}

	if errors.Is(err, podium.ErrNobodyScored) {
		return s.finish(ctx, job, s.Now(), NobodyScored)
	}
	if _, refused := errors.AsType[*text.Error](err); refused {
		s.Log.Debug("skipped a run that the server's settings or packs rule out", "guild", job.Guild, "schedule", schedule.ID)
		return s.finish(ctx, job, s.Now(), RuledOut)
	}
	if why := reasonOf(err); why != "" {
		return s.pauseOne(ctx, job.Guild, schedule.ID, schedule.Channel, why)
	}
	return err
}

// finish ends a run, and queues the next one that is due after moment.
// It goes through even while the bot stops, so that what has been posted is not posted again.
func (s *Runner) finish(ctx context.Context, job jobqueue.Job, moment time.Time, why SkipReason) error {
	return s.Store.Jobs.Finish(context.WithoutCancel(ctx), jobqueue.Done{Job: job, At: moment, SkippedFor: string(why)})
}
