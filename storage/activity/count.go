package activity

import (
	"cmp"
	"time"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

// A Day counts one date of a server's play.
type Day struct {
	// Date is the label of the server's date.
	Date    time.Time `json:"-"`
	Games   int       `json:"games"`
	Players int       `json:"players"`
	// Detail is nil if nothing happened, or if a release that kept none began the day.
	Detail *Detail `json:"detail,omitempty"`
}

// LacksDetail reports whether there was play of which only Games and Players are known.
func (d Day) LacksDetail() bool { return d.Games > 0 && d.Detail == nil }

// Detail is the rest of a day's counts.
type Detail struct {
	// FirstOfMonth counts the players whom no earlier Detail of the month has counted, so
	// a month's sum is its players. New counts those of them who had never played here.
	FirstOfMonth int `json:"first_of_month,omitempty"`
	New          int `json:"new,omitempty"`
	// Games and Events are keyed by their kind.
	Games  map[string]int    `json:"games,omitempty"`
	Events map[string]Events `json:"events,omitempty"`
}

// Events counts the turnout at some game nights or tournaments.
type Events struct {
	Held int `json:"held,omitempty"`
	// Players is the sum of their turnouts, and Most the largest.
	Players int `json:"players,omitempty"`
	Most    int `json:"most,omitempty"`
	// CalledOff counts those to which too few came. They are not among the Held.
	CalledOff int `json:"called_off,omitempty"`
}

// Plus returns the counts of both.
func (e Events) Plus(other Events) Events {
	return Events{e.Held + other.Held, e.Players + other.Players, max(e.Most, other.Most), e.CalledOff + other.CalledOff}
}

// CountGame counts a game that has ended. lastDays holds the date on which each of its
// players had last finished one, or zero if they never had.
func (s *Store) CountGame(w kv.Writer, guild uint64, today time.Time, kind string, lastDays []time.Time) {
	if len(lastDays) == 0 {
		return
	}
	s.change(w, guild, today, func(day *Day) {
		day.Games++
		day.Detail.Games[kind]++
		for _, lastDay := range lastDays {
			if !lastDay.Before(today) { // Around midnight it may be tomorrow.
				continue
			}
			day.Players++
			if lastDay.IsZero() {
				day.Detail.New++
			}
			isThisMonth := lastDay.Year() == today.Year() && lastDay.Month() == today.Month()
			if !isThisMonth || s.load(w, guild, lastDay).Detail == nil {
				day.Detail.FirstOfMonth++
			}
		}
	})
}

// CountEvent counts the turnout at a game night or a tournament.
func (s *Store) CountEvent(w kv.Writer, guild uint64, at time.Time, turnout model.Turnout) {
	event := Events{Held: 1, Players: turnout.Players, Most: turnout.Players}
	if turnout.Players == 0 {
		event = Events{CalledOff: 1}
	}
	s.change(w, guild, s.servers.LoadSettings(w, guild).Today(at).Day, func(day *Day) {
		day.Detail.Events[turnout.Kind] = day.Detail.Events[turnout.Kind].Plus(event)
	})
}

func (s *Store) load(r kv.Reader, guild uint64, date time.Time) Day {
	return records.OrZero[Day](s.db, r.Get(dayKey(guild, date)))
}

// change saves what count makes of a day, which it hands a Detail with both maps. A day
// that lacked detail goes on without, since a part must not pass for the whole.
func (s *Store) change(w kv.Writer, guild uint64, date time.Time, count func(*Day)) {
	day := s.load(w, guild, date)
	lacksDetail := day.LacksDetail()
	day.Detail = cmp.Or(day.Detail, &Detail{})
	if day.Detail.Games == nil {
		day.Detail.Games = map[string]int{}
	}
	if day.Detail.Events == nil {
		day.Detail.Events = map[string]Events{}
	}
	if count(&day); lacksDetail {
		day.Detail = nil
	}
	records.Save(w, dayKey(guild, date), day)
}
