package storage

import (
	"context"
	"errors"
	"time"

	"parlor/storage/internal/kv"
)

// A Ref identifies a session and the channel that it is played in.
type Ref struct {
	Key
	Channel ID
}

func (s *storedSession) deadlineJob() Job {
	return Job{Guild: s.Guild, Kind: JobDeadline, Subject: s.Session.Session, Due: fromMillis(s.JobDue)}
}

// queueDeadline moves the session's job to its deadline.
func (s *storedSession) queueDeadline(w kv.Writer) {
	s.dropDeadline(w)
	if !s.Over() {
		s.JobDue = max(millis(s.Deadline), 1)
		w.Put(s.deadlineJob().key(), []byte{})
	}
}

func (s *storedSession) dropDeadline(w kv.Writer) {
	if s.JobDue != 0 {
		w.Delete(s.deadlineJob().key())
		s.JobDue = 0
	}
}

// checkDeadlines fills in the Channel of each deadline among jobs, and marks it
// valid if its session needs attention: the deadline has come, or it is damaged.
func checkDeadlines(r kv.Reader, jobs []storedJob, now time.Time) error {
	var deadlines []*storedJob
	var keys [][]byte
	for i, job := range jobs {
		if job.Kind == JobDeadline {
			deadlines, keys = append(deadlines, &jobs[i]), append(keys, sessionKeys.key(job.Guild, job.Subject))
		}
	}
	sessions, err := r.GetAll(keys)
	for i, pair := range sessions {
		job := deadlines[i]
		if stored, err := decodeSession(keyOf(pair), pair.Value); err != nil {
			job.valid = present(pair)
		} else {
			job.Channel, job.valid = stored.Channel, !stored.Over() && !stored.Deadline.After(now)
		}
	}
	return err
}

// requeueDeadline moves a job to its session's deadline, or deletes it if there is none.
func requeueDeadline(w kv.Writer, job Job) error {
	stored, err := loadSession(w, Key{job.Guild, job.Subject})
	if errors.Is(err, ErrDamaged) {
		return nil // The job is what gets the session discarded.
	}
	w.Delete(job.key())
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	stored.queueDeadline(w)
	return saveSession(w, stored)
}

// Due returns up to limit sessions whose deadline has come, in the servers that
// mine accepts. A damaged session is returned too, with no channel.
func (s *Store) Due(ctx context.Context, now time.Time, mine func(guild ID) bool, limit int) ([]Ref, error) {
	jobs, err := s.DueJobs(ctx, now, ofKind(JobDeadline, mine), limit)
	var due []Ref
	for _, job := range jobs {
		due = append(due, Ref{Key{job.Guild, job.Subject}, job.Channel})
	}
	return due, err
}

func ofKind(kind JobKind, mine func(guild ID) bool) func(Job) bool {
	return func(job Job) bool { return job.Kind == kind && mine(job.Guild) }
}
