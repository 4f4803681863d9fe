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
func (s *Store) CheckJobs(r kv.Reader, jobs []*jobqueue.Candidate, now time.Time) {
	keys := make([][]byte, len(jobs))
	for i, job := range jobs {
		keys[i] = sessionKeys.Key(job.Guild, job.Subject)
	}
	for i, pair := range r.GetAll(keys...) {
		if stored, err := decodeSession(pair); err != nil {
			jobs[i].Wanted = pair.Present()
		} else {
			jobs[i].Channel, jobs[i].Wanted = stored.Channel, !stored.Over() && !stored.Deadline.After(now)
		}
	}
}

// FinishJob queues the session's deadline again, since a running game always has one.
func (s *Store) FinishJob(w kv.Writer, done jobqueue.Done) {
	if stored, err := loadSession(w, Address{done.Guild, done.Subject}); err == nil {
		stored.queueDeadline(w)
		stored.save(w)
	} else if errors.Is(err, kv.ErrDamaged) {
		done.Queue(w) // The job is what gets the session discarded.
	}
}
