package storage

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"time"

	"parlor/storage/internal/kv"
)

// A JobKind says what a job does. Callers may name kinds of their own.
type JobKind string

// The store queues these kinds itself, and keeps them in step with the session,
// calendar or schedule that they belong to.
const (
	// JobDeadline is due at a session's deadline. Its Subject is the session, and
	// it lasts until the session is over, has a later deadline or is discarded.
	JobDeadline JobKind = "deadline"
	// JobRollover is due when a monthly season ends. RollOver carries it out.
	JobRollover JobKind = "rollover"
	// JobPodium is due once a season has ended. Its Subject is the season's
	// number, and Announced finishes it.
	JobPodium JobKind = "podium"
	// JobSchedule is due for a schedule's next run. Its Subject is the schedule.
	JobSchedule JobKind = "schedule"
)

func (k JobKind) builtIn() bool {
	return k == JobDeadline || k == JobRollover || k == JobPodium || k == JobSchedule
}

// A Job is work that is due at a time. It stays queued, across restarts, until
// it is finished, so it is run at least once and must be safe to repeat.
//
// Guild, Kind, Subject and Due, to the millisecond, identify a job: queueing the
// same one again replaces its Channel.
type Job struct {
	Guild   ID
	Kind    JobKind
	Subject ID
	Due     time.Time
	Channel ID
}

// jobNumbers is how many numbers come before the kind in a job's key.
const jobNumbers = 3

// key leaves out the kind of a deadline, as every running session has one.
func (j Job) key() key {
	k := jobKeys.key(millis(j.Due), j.Guild, j.Subject)
	if j.Kind == JobDeadline {
		return k
	}
	return k.text(string(j.Kind))
}

// queue saves a caller's job. A built-in one is only a key.
func (j Job) queue(w kv.Writer) { w.Put(j.key(), key{}.number(j.Channel)) }

type storedJob struct {
	Job
	// valid is false for a damaged job, and for a built-in one until it is checked.
	valid bool
}

func decodeJob(pair kv.Pair) (job storedJob) {
	k := key(pair.Key)
	job.Job = Job{Due: fromMillis(k.field(0)), Guild: k.field(1), Subject: k.field(2), Kind: JobDeadline}
	if len(k) > 1+8*jobNumbers {
		job.Kind = JobKind(k.textAfter(jobNumbers))
	}
	// An earlier release saved a second number after the channel.
	if job.valid = len(pair.Value) >= 8; job.valid {
		job.Channel = binary.BigEndian.Uint64(pair.Value)
	}
	return job
}

func queueJobs(w kv.Writer, change Change) error {
	for _, job := range change.Jobs {
		if job.Kind == "" || job.Kind.builtIn() {
			return fmt.Errorf("a change cannot queue a job of kind %q", job.Kind)
		}
		if job.Guild != change.Guild {
			return errors.New("a change cannot queue another server's job")
		}
		job.queue(w)
	}
	return nil
}

// errEnough ends a scan early.
var errEnough = errors.New("enough")

// DueJobs returns up to limit of the wanted jobs that are due, oldest first.
// wanted sees at least Guild, Kind, Subject and Due.
//
// The deadline of a damaged session is returned with no Channel. A caller's job
// that is damaged is logged and dropped.
func (s *Store) DueJobs(ctx context.Context, now time.Time, wanted func(Job) bool, limit int) ([]Job, error) {
	var due []Job
	err := s.scanner(ctx).chunks(jobKeys.key().before(millis(now)+1), func(pairs []kv.Pair) error {
		var jobs []storedJob
		for _, pair := range pairs {
			if job := decodeJob(pair); wanted(job.Job) {
				jobs = append(jobs, job)
			}
		}
		for len(jobs) > 0 && len(due) < limit {
			batch := min(len(jobs), limit-len(due))
			valid, err := s.validJobs(ctx, jobs[:batch], now)
			if err != nil {
				return err
			}
			due, jobs = append(due, valid...), jobs[batch:]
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

// validJobs returns the jobs that are to be run, and drops or requeues the rest.
func (s *Store) validJobs(ctx context.Context, jobs []storedJob, now time.Time) (valid []Job, err error) {
	if slices.ContainsFunc(jobs, func(job storedJob) bool { return job.Kind.builtIn() }) {
		err := s.db.View(ctx, func(r kv.Reader) error {
			return errors.Join(checkDeadlines(r, jobs, now), s.checkSeasonJobs(r, jobs), s.checkRuns(r, jobs))
		})
		if err != nil {
			return nil, err
		}
	}
	for _, job := range jobs {
		if job.valid {
			valid = append(valid, job.Job)
			continue
		}
		if !job.Kind.builtIn() {
			s.log.Warn("dropping a damaged job; run parlor check", "guild", job.Guild, "kind", job.Kind)
		}
		s.db.UpdateLater(job.Guild, func(w kv.Writer) error { return s.dropJob(w, job.Job) })
	}
	return valid, nil
}

// FinishJob takes a job off the queue, if it is still there. A deadline or a
// rollover that still applies is queued again, and a podium counts as Announced.
// A schedule's run counts as made when it was due.
func (s *Store) FinishJob(ctx context.Context, job Job) error {
	err := s.db.Update(ctx, job.Guild, func(w kv.Writer) error { return s.finishJob(w, Change{Done: &job}) })
	if errors.Is(err, ErrReplayed) {
		return nil
	}
	return err
}

// finishJob returns ErrReplayed if the change's job is not queued.
func (s *Store) finishJob(w kv.Writer, change Change) error {
	job := *change.Done
	if queued, err := exists(w, job.key()); !queued {
		return cmp.Or(err, ErrReplayed)
	}
	if job.Kind == JobSchedule {
		return s.finishRun(w, change)
	}
	if job.Kind == JobPodium {
		if err := s.announce(w, job.Guild, int(job.Subject)); err != nil && !errors.Is(err, ErrNotFound) {
			return err
		}
	}
	return s.dropJob(w, job)
}

// dropJob deletes a job, and queues whatever its session or calendar needs now.
func (s *Store) dropJob(w kv.Writer, job Job) error {
	switch job.Kind {
	case JobDeadline:
		return requeueDeadline(w, job)
	case JobRollover, JobPodium:
		w.Delete(job.key())
		c, err := s.loadCalendar(w, job.Guild)
		c.queueJobs(w, job.Guild)
		return err
	case JobSchedule:
		return s.dropRun(w, job)
	default:
		w.Delete(job.key())
		return nil
	}
}
