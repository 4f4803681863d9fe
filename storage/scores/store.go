// Package scores keeps points: leaderboards, the seasons that divide them, and the
// history of what each game added.
package scores

import (
	"context"
	"errors"
	"slices"
	"time"

	"parlor/storage/activity"
	"parlor/storage/audit"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/players"
	"parlor/storage/servers"
)

const (
	scoreKeys    records.Space = 'r' // guild, period, player → byGame
	rankKeys     records.Space = 'i' // guild, period, game, inverted points, player → nothing
	calendarKeys records.Space = 'c' // guild → Calendar
	historyKeys  records.Space = 'H' // guild, week, player, id → Entry
)

const (
	keptDayPeriods = 7 * records.Day
	// keptPastWeeks lets last week's podium tell who climbed on the week before.
	keptPastWeeks = 2
)

// A Store holds the servers' scores.
type Store struct {
	db       *records.DB
	servers  *servers.Store
	players  *players.Store
	audit    *audit.Store
	activity *activity.Store
}

// New returns the Store of a database.
func New(db *records.DB) *Store {
	return &Store{db, servers.New(db), players.New(db), audit.New(db), activity.New(db)}
}

// Policies says what becomes of the package's records.
func (s *Store) Policies() []records.Policy {
	return []records.Policy{
		{Space: scoreKeys, Scope: records.InServer, Export: s.export, Forget: s.forget, Prune: s.prune},
		{Space: rankKeys, Scope: records.InServer, Privacy: "an index of the scores, and forgotten with them", Lasts: "as long as its score"},
		{Space: historyKeys, Scope: records.InServer, Export: s.exportHistory, Forget: forgetHistory, Prune: pruneHistory},
		{Space: calendarKeys, Scope: records.InServer, Privacy: records.NamesNobody, Lasts: "as long as its server, with its last 60 seasons"},
	}
}

func (s *Store) export(ctx context.Context, guild, player uint64, to *records.Export) error {
	return s.db.BackgroundView(ctx, func(r kv.Reader) error {
		all, err := s.allScores(r, guild, player)
		if err != nil || len(all) == 0 {
			return err
		}
		byPeriod := map[string]byGame{}
		for _, held := range all {
			held.nameOverall()
			byPeriod[held.period.String()] = held.byGame
		}
		return records.AddField(to, "scores", byPeriod)
	})
}

func (s *Store) forget(w kv.Writer, guild, player uint64) error {
	all, err := s.allScores(w, guild, player)
	if err != nil {
		return err
	}
	for _, held := range all {
		w.Delete(held.key())
	}
	setListed(w, all, false)
	return nil
}

func (s *Store) prune(r kv.Reader, guild uint64, now time.Time) ([]records.Revision, error) {
	settings, settingsErr := s.servers.LoadSettings(r, guild)
	calendar, calendarErr := s.loadCalendar(r, guild)
	if err := errors.Join(settingsErr, calendarErr); err != nil {
		return nil, err
	}
	today := settings.Today(now).Day
	seasons, seasonsErr := s.awarding(r, guild, firstSeason, calendar.oldestPeriod())
	weeks, weeksErr := s.awarding(r, guild, firstWeek, Week(today)-keptPastWeeks)
	old := slices.Concat(seasons, weeks)
	for _, t := range []records.Space{rankKeys, scoreKeys} {
		old = append(old,
			records.Deleting(periodsOf(t, guild, firstSeason, calendar.oldestPeriod())),
			records.Deleting(periodsOf(t, guild, firstWeek, Week(today)-keptPastWeeks)),
			records.Deleting(periodsOf(t, guild, firstDay, DayPeriod(today.Add(-keptDayPeriods)))))
	}
	return old, errors.Join(seasonsErr, weeksErr)
}
