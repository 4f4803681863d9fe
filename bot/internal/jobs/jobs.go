// Package jobs runs what is due by the clock: the durable jobs that storage
// queues, and chores that need no record.
package jobs

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"parlor/bot/internal/queue"
	"parlor/storage"
	"parlor/storage/jobqueue"
)

const (
	// batch is how many due jobs are read at a time.
	batch = 256
	// atOnce keeps a flood of jobs from crowding players' moves out of each commit.
	atOnce = 16
)

// A Worker does one kind of job.
type Worker struct {
	Kind jobqueue.Kind
	// Every is how often it looks for jobs.
	Every time.Duration
	// Do takes the job off the queue, in the transaction that does the work if there
	// is one. Until then the job comes again, so Do must be safe to repeat.
	Do func(context.Context, jobqueue.Job) error
}

// A Runner hands due jobs to their workers.
type Runner struct {
	Store *storage.Store
	Now   func() time.Time
	// Connected reports whether this process hears a server's players. The jobs of
	// any other server wait, or belong to another process.
	Connected func(guild storage.ID) bool
	// OnOutage is called when the database cannot be reached.
	OnOutage func()
}

// Chore returns the chore that runs a worker's jobs. Each kind has its own, so
// that one which waits for Discord holds up no other.
func (r *Runner) Chore(w Worker) *Chore {
	return &Chore{Name: "run " + string(w.Kind) + " jobs", Every: w.Every, Do: func(ctx context.Context) error {
		err := r.drain(ctx, w)
		if errors.Is(err, storage.ErrUnavailable) {
			r.OnOutage()
		}
		return err
	}}
}

// drain tries each of a worker's due jobs once.
func (r *Runner) drain(ctx context.Context, w Worker) error {
	// A job that fails stays in the queue, and must not hide those behind it.
	type identity struct{ guild, subject storage.ID }
	tried := map[identity]bool{}
	wanted := func(job jobqueue.Job) bool {
		return job.Kind == w.Kind && !tried[identity{job.Guild, job.Subject}] && r.Connected(job.Guild)
	}
	var group errgroup.Group
	group.SetLimit(atOnce)
	for now := r.Now(); ; {
		due, err := r.Store.Jobs.Due(ctx, now, wanted, batch)
		for _, job := range due {
			tried[identity{job.Guild, job.Subject}] = true
			group.Go(func() error { return queue.Recover(func() error { return w.Do(ctx, job) }) })
		}
		if err != nil || len(due) < batch {
			return errors.Join(err, group.Wait())
		}
	}
}
