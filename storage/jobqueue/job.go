// Package jobqueue keeps the work that is due by the clock.
package jobqueue

import (
	"bytes"
	"time"

	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

const jobKeys records.Space = 'd' // time, guild, subject, kind → nothing

// Policies says what becomes of the package's records.
func Policies() []records.Policy {
	return []records.Policy{{
		Space: jobKeys, Scope: records.Global, Privacy: records.NamesNobody,
		Lasts: "until it is finished, or Tidy deletes its server",
	}}
}

// A Kind says what a job does. The names are stored.
type Kind string

const (
	// Deadline is due at the deadline of the session that is its Subject.
	Deadline Kind = "deadline"
	// Rollover is due when a monthly season ends. Finishing it starts the next season.
	Rollover Kind = "rollover"
	// Podium is due once a season has ended. Its Subject is the season's number.
	Podium Kind = "podium"
	// Schedule is due for the next run of the schedule that is its Subject.
	Schedule Kind = "schedule"
	// Crown is due whenever the champion role may have to change hands. Its Subject is
	// always zero, so that a server runs one at a time.
	Crown Kind = "crown"
	// Reminders is due each evening in a server where somebody has asked for them. Its Subject is zero.
	Reminders Kind = "reminders"
)

// A Job is work that is due at a time. It stays queued, across restarts, until
// it is finished, so it is run at least once and must be safe to repeat.
//
// Guild, Kind, Subject and Due, to the millisecond, identify a job, and are all that is
// stored. Its Owner fills in the Channel when it is due.
type Job struct {
	Guild   uint64
	Kind    Kind
	Subject uint64
	Due     time.Time
	Channel uint64
}

// keyNumbers is how many numbers come before the kind in a job's key.
const keyNumbers = 3

// Key leaves out the kind of a deadline, as every running session has one.
func (j Job) Key() records.Key {
	k := jobKeys.Key(records.Millis(j.Due), j.Guild, j.Subject)
	if j.Kind == Deadline {
		return k
	}
	return k.Text(string(j.Kind))
}

// Is reports whether two jobs are the same one.
func (j Job) Is(other Job) bool { return bytes.Equal(j.Key(), other.Key()) }

// Queue puts the job on the queue.
func (j Job) Queue(w kv.Writer) { w.Put(j.Key(), []byte{}) }

// Drop takes the job off the queue, without finishing it.
func (j Job) Drop(w kv.Writer) { w.Delete(j.Key()) }

// decode needs only the key, so damage costs a job nothing.
func decode(pair kv.Pair) Job {
	k := records.Key(pair.Key)
	job := Job{Due: records.FromMillis(k.Field(0)), Guild: k.Field(1), Subject: k.Field(2), Kind: Deadline}
	if len(k) > 1+8*keyNumbers {
		job.Kind = Kind(k.TextAfter(keyNumbers))
	}
	return job
}
