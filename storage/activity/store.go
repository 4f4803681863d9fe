// Package activity counts how much each server plays. It keeps numbers by day, and
// nothing that tells who played when.
//
// A player's last day of play tells whether they are new to the day, the month or the
// server, so one record a day holds it all. It is written with the move.
package activity

import (
	"context"
	"time"

	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/servers"
)

const dayKeys records.Space = 'a' // guild, day → Day

// KeptDays is how many days are kept, counting today.
const KeptDays = 365

// A Store holds the servers' counts.
type Store struct {
	db      *records.DB
	servers *servers.Store
}

// New returns the Store of a database.
func New(db *records.DB) *Store { return &Store{db, servers.New(db)} }

// Policies says what becomes of the package's records.
func (s *Store) Policies() []records.Policy {
	return []records.Policy{{Space: dayKeys, Scope: records.InServer, Privacy: records.NamesNobody, Prune: s.prune}}
}

func (s *Store) prune(r kv.Reader, guild uint64, now time.Time) []records.Revision {
	oldest := oldestKept(s.servers.LoadSettings(r, guild).Today(now).Day)
	return []records.Revision{records.Deleting(dayKeys.Key(guild).Before(records.DayNumber(oldest)))}
}

func oldestKept(today time.Time) time.Time { return today.AddDate(0, 0, 1-KeptDays) }

func dayKey(guild uint64, date time.Time) records.Key {
	return dayKeys.Key(guild, records.DayNumber(date))
}

// Days returns every day from the first that has a count up to today. There are none if
// nothing has been counted.
func (s *Store) Days(ctx context.Context, guild uint64, today time.Time) (days []Day, _ error) {
	pairs, err := s.db.Scanner(ctx)(kv.Range{From: dayKey(guild, oldestKept(today)), To: dayKey(guild, today).Next()}, KeptDays)
	if err != nil || len(pairs) == 0 {
		return nil, err
	}
	first := records.Key(pairs[0].Key).Field(1)
	days = make([]Day, records.DayNumber(today)-first+1)
	for _, pair := range pairs {
		days[records.Key(pair.Key).Field(1)-first] = records.OrZero[Day](s.db, pair)
	}
	for i := range days {
		days[i].Date = today.AddDate(0, 0, i+1-len(days))
	}
	return days, nil
}
