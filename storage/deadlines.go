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

func (h *sessionHead) deadlineJob() Job {
	return Job{Guild: h.Guild, Kind: JobDeadline, Subject: h.Session.Session, Due: fromMillis(h.Wake)}
}

// schedule moves the session's job to its deadline.
func (h *sessionHead) schedule(w kv.Writer) {
	h.unschedule(w)
	if !h.Over() {
		h.Wake = max(millis(h.Deadline), 1)
		w.Put(h.deadlineJob().key(), []byte{})
	}
}

func (h *sessionHead) unschedule(w kv.Writer) {
	if h.Wake != 0 {
		w.Delete(h.deadlineJob().key())
		h.Wake = 0
	}
}

// checkDeadline fills in a job's Channel, and reports whether its session needs
// attention: the deadline has come, or the session is damaged.
func checkDeadline(r kv.Reader, job *Job, now time.Time) (bool, error) {
	head, err := loadSession(r, Key{job.Guild, job.Subject})
	switch {
	case errors.Is(err, ErrDamaged):
		return true, nil
	case errors.Is(err, ErrNotFound):
		return false, nil
	case err != nil:
		return false, err
	}
	job.Channel = head.Channel
	return !head.Over() && !head.Deadline.After(now), nil
}

// reschedule moves a job to its session's deadline, or deletes it if there is none.
func reschedule(w kv.Writer, job Job) error {
	head, err := loadSession(w, Key{job.Guild, job.Subject})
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
	head.schedule(w)
	return saveSession(w, head)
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
