package sessions

import (
	"errors"
	"time"

	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/jobqueue"
)

// A Ref identifies a session and the channel that it is played in.
type Ref struct {
	Address
	Channel uint64
}

func (s *storedSession) deadlineJob() jobqueue.Job {
	return jobqueue.Job{Guild: s.Guild, Kind: jobqueue.Deadline, Subject: s.Session.Session, Due: records.FromMillis(s.JobDue)}
}

// queueDeadline moves the session's job to its deadline.
func (s *storedSession) queueDeadline(w kv.Writer) {
	s.dropDeadline(w)
	if !s.Over() {
		s.JobDue = max(records.Millis(s.Deadline), 1)
		s.deadlineJob().Queue(w)
	}
}

func (s *storedSession) dropDeadline(w kv.Writer) {
	if s.JobDue != 0 {
		s.deadlineJob().Drop(w)
		s.JobDue = 0
	}
}

// CheckJobs wants the deadline of each session that needs attention: its time has
// come, or it is damaged.
func (s *Store) CheckJobs(r kv.Reader, jobs []*jobqueue.Candidate, now time.Time) error {
	keys := make([][]byte, len(jobs))
	for i, job := range jobs {
		keys[i] = sessionKeys.Key(job.Guild, job.Subject)
	}
	found, err := r.GetAll(keys)
	for i, pair := range found {
		if stored, err := decodeSession(addressOf(pair), pair.Value); err != nil {
			jobs[i].Wanted = records.Present(pair)
		} else {
			jobs[i].Channel, jobs[i].Wanted = stored.Channel, !stored.Over() && !stored.Deadline.After(now)
		}
	}
	return err
}

// FinishJob queues the session's deadline again, since a running game always has one.
func (s *Store) FinishJob(w kv.Writer, done jobqueue.Done) error {
	stored, err := loadSession(w, Address{done.Guild, done.Subject})
	switch {
	case errors.Is(err, kv.ErrDamaged):
		done.Queue(w) // The job is what gets the session discarded.
		return nil
	case errors.Is(err, records.ErrNotFound):
		return nil
	case err != nil:
		return err
	}
	stored.queueDeadline(w)
	return saveSession(w, stored)
}
