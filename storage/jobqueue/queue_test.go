package jobqueue

import (
	"errors"
	"log/slog"
	"path/filepath"
	"testing"
	"time"

	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

// A lateOwner wants its jobs from the second time that it is asked.
type lateOwner struct{ asked, finished int }

func (o *lateOwner) CheckJobs(_ kv.Reader, jobs []*Candidate, _ time.Time) {
	o.asked++
	for _, job := range jobs {
		job.Wanted = o.asked > 1
	}
}

func (o *lateOwner) FinishJob(kv.Writer, Done) { o.finished++ }

func TestAJobThatIsWantedAgainIsNotDropped(t *testing.T) {
	ctx, db, owner := t.Context(), records.New(slog.New(slog.DiscardHandler)), &lateOwner{}
	var err error
	if db.DB, err = kv.Open(ctx, filepath.Join(t.TempDir(), "parlor.db"), kv.Options{}); err != nil {
		t.Fatal(err)
	}
	s, job := New(db, map[Kind]Owner{Schedule: owner}), Job{Guild: 1, Kind: Schedule, Subject: 2, Due: time.UnixMilli(3).UTC()}
	everyJob := func(Job) bool { return true }

	queueErr := db.Update(ctx, job.Guild, func(w kv.Writer) error {
		job.Queue(w)
		return nil
	})
	first, firstErr := s.Due(ctx, job.Due, everyJob, 1)
	flushErr := db.Flush(ctx)
	second, secondErr := s.Due(ctx, job.Due, everyJob, 1)
	if err := errors.Join(queueErr, firstErr, flushErr, secondErr, db.Close()); err != nil {
		t.Fatal(err)
	}
	if len(first) != 0 || len(second) != 1 || second[0] != job || owner.finished != 0 {
		t.Errorf("due at first: %v; then: %v; finished %d times", first, second, owner.finished)
	}
}
