package jobqueue

import (
	"context"
	"errors"
	"time"

	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

// An Owner keeps the records that jobs stand for, such as sessions for deadlines. The
// queue is only an index of those records, so the owner has the last word.
type Owner interface {
	// CheckJobs says of each job whether it is still Wanted, and fills in its Channel.
	CheckJobs(r kv.Reader, jobs []*Candidate, now time.Time)
	// FinishJob notes that a job has left the queue, and queues whatever comes next.
	// It is also called for a job that is no longer wanted.
	FinishJob(w kv.Writer, done Done)
}

// A Candidate is a job that is due, for its Owner to check.
type Candidate struct {
	Job
	Wanted bool
}

// Done tells how a job ended.
type Done struct {
	Job
	// At is when. A schedule goes on with its first run after that.
	At time.Time
	// SkippedFor, if set, is why a schedule's runs up to At were not made.
	SkippedFor string
	// Started is the session that a schedule's run began, if any.
	Started uint64
}

// A Store holds the jobs of all servers.
type Store struct {
	db     *records.DB
	owners map[Kind]Owner
}

// New returns the jobs of a database. A job whose kind has no owner is always wanted.
func New(db *records.DB, owners map[Kind]Owner) *Store { return &Store{db, owners} }

// errEnough ends a scan early.
var errEnough = errors.New("enough")

// Due returns up to limit of the due jobs that mine accepts, oldest first. mine does
// not see the Channel. The deadline of a damaged session is returned with no Channel.
func (s *Store) Due(ctx context.Context, now time.Time, mine func(Job) bool, limit int) ([]Job, error) {
	var due []Job
	err := s.db.Scanner(ctx).Chunks(jobKeys.Key().Before(records.Millis(now)+1), func(pairs []kv.Pair) error {
		var jobs []Job
		for _, pair := range pairs {
			if job := decode(pair); mine(job) {
				jobs = append(jobs, job)
			}
		}
		for len(jobs) > 0 && len(due) < limit {
			batch := min(len(jobs), limit-len(due))
			checked, err := records.View(ctx, s.db, func(r kv.Reader) []Candidate { return s.check(r, now, jobs[:batch]...) })
			if err != nil {
				return err
			}
			for _, job := range checked {
				if job.Wanted {
					due = append(due, job.Job)
				} else {
					s.finishUnwanted(job.Job, now)
				}
			}
			jobs = jobs[batch:]
		}
		if len(due) >= limit {
			return errEnough
		}
		return nil
	})
	if errors.Is(err, errEnough) {
		err = nil
	}
	return due, err
}

// check asks the owners about some jobs, and returns those in the same order.
func (s *Store) check(r kv.Reader, now time.Time, jobs ...Job) []Candidate {
	checked, byOwner := make([]Candidate, len(jobs)), map[Owner][]*Candidate{}
	for i, job := range jobs {
		owner, owned := s.owners[job.Kind]
		if checked[i] = (Candidate{job, !owned}); owned {
			byOwner[owner] = append(byOwner[owner], &checked[i])
		}
	}
	for owner, own := range byOwner {
		owner.CheckJobs(r, own, now)
	}
	return checked
}

// finishUnwanted checks the job again, as its owner may want it by the time of the write.
func (s *Store) finishUnwanted(job Job, now time.Time) {
	s.db.UpdateLater(job.Guild, func(w kv.Writer) error {
		if !s.check(w, now, job)[0].Wanted {
			s.FinishIn(w, Done{Job: job, At: now})
		}
		return nil
	})
}

// Finish is FinishIn in a transaction of its own. It is safe to repeat.
func (s *Store) Finish(ctx context.Context, done Done) error {
	return s.db.Update(ctx, done.Guild, func(w kv.Writer) error {
		s.FinishIn(w, done)
		return nil
	})
}

// FinishIn takes a job off the queue, and lets its owner queue what comes next. It
// reports false if the job is not queued.
func (s *Store) FinishIn(w kv.Writer, done Done) bool {
	if !w.Get(done.Key()).Present() {
		return false
	}
	done.Drop(w)
	if owner, owned := s.owners[done.Kind]; owned {
		done.At = records.Latest(done.At, done.Due)
		owner.FinishJob(w, done)
	}
	return true
}

// EachRecord visits the record of every job, with its server. It is long work.
func (s *Store) EachRecord(ctx context.Context, visit func(guild uint64, job kv.Pair) error) error {
	return s.db.BackgroundScanner(ctx).Each(jobKeys.Key().All(), func(pair kv.Pair) error { return visit(decode(pair).Guild, pair) })
}
