// Package scores keeps points: leaderboards, the seasons that divide them, and the
// history of what each game added.
//
// A void subtracts what its [Entry] added, and replays the later entries for streaks and
// for rankings that are set and not summed. Results with the same Contest are compared
// for a head-to-head, which is read from the two players' histories.
package scores

import (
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
		{Space: scoreKeys, Scope: records.InServer, Export: records.Exporting(s.db, "scores", s.export), Forget: s.forget, Prune: s.prune},
		{Space: rankKeys, Scope: records.InServer, Privacy: "an index of the scores, and forgotten with them", Lasts: "as long as its score"},
		{Space: historyKeys, Scope: records.InServer, Export: records.Exporting(s.db, "history", s.exportHistory), Forget: forgetHistory, Prune: pruneHistory},
		{Space: calendarKeys, Scope: records.InServer, Privacy: records.NamesNobody, Lasts: "as long as its server, with its last 60 seasons"},
	}
}

func (s *Store) export(r kv.Reader, guild, player uint64) map[string]byGame {
	all := s.allScores(r, guild, player)
	if len(all) == 0 {
		return nil
	}
	byPeriod := map[string]byGame{}
	for _, held := range all {
		held.nameOverall()
		byPeriod[held.period.String()] = held.byGame
	}
	return byPeriod
}

func (s *Store) forget(w kv.Writer, guild, player uint64) {
	all := s.allScores(w, guild, player)
	for _, held := range all {
		w.Delete(held.key())
	}
	setListed(w, all, false)
}

func (s *Store) prune(r kv.Reader, guild uint64, now time.Time) []records.Revision {
	today, calendar := s.servers.LoadSettings(r, guild).Today(now).Day, s.loadCalendar(r, guild)
	oldestSeason, oldestWeek, oldestDay := calendar.oldestPeriod(), Week(today)-keptPastWeeks, DayPeriod(today.Add(-keptDayPeriods))
	old := slices.Concat(s.awarding(r, guild, firstSeason, oldestSeason), s.awarding(r, guild, firstWeek, oldestWeek))
	for _, space := range []records.Space{rankKeys, scoreKeys} {
		old = append(old,
			records.Deleting(periodsOf(space, guild, firstSeason, oldestSeason)),
			records.Deleting(periodsOf(space, guild, firstWeek, oldestWeek)),
			records.Deleting(periodsOf(space, guild, firstDay, oldestDay)))
	}
	return old
}
