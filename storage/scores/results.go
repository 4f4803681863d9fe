package scores

import (
	"slices"
	"time"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/players"
)

// Record writes the results of one move in a server, and counts its game under kind. A
// player's results that have a Day go in one Entry with their game, so that they are voided
// with it. A newcomer gets no points and no place on a ranking.
func (s *Store) Record(w kv.Writer, guild uint64, at time.Time, kind string, results []model.Result, gains []model.Gain) {
	if len(results)+len(gains) == 0 {
		return
	}
	settings := s.servers.LoadSettings(w, guild)
	today, periods := settings.Today(at).Day, s.openPeriods(w, guild, settings, at)
	var lastDays []time.Time
	for _, made := range withGains(entriesOf(results, at, periods), gains, at) {
		s.players.ChangeProfile(w, guild, made.player, func(profile *players.StoredProfile) {
			if settings.IsNewcomer(profile.Joined, at) {
				made.withhold()
			}
			if made.Record == model.Practice {
				profile.Count(made.result())
			}
			if made.Kind == Played || made.Record == model.Practice {
				lastDays = append(lastDays, profile.LastDay)
				// Around midnight LastDay may be tomorrow.
				if profile.LastDay.Before(today) {
					profile.LastDay, profile.History.UnearnedToday = today, 0
				}
				if profile.Left { // They are back in the server.
					profile.Left = false
					setListed(w, s.allScores(w, guild, made.player.ID), profile.Listed())
				}
			}
			s.enter(w, guild, made.player.ID, profile, &made.Entry)
		})
	}
	s.activity.CountGame(w, guild, today, kind, lastDays)
}

// A playersEntry is an Entry that is yet to be entered, and whose it is.
type playersEntry struct {
	Entry
	player model.Player
}

// entriesOf is where a Result becomes scores. Whatever it puts in Added or Placings is
// ranked, kept in the history, withheld from newcomers and voided with no more code.
func entriesOf(results []model.Result, at time.Time, periods []Period) (entries []playersEntry) {
	for _, r := range results {
		if r.Record == model.Practice {
			entries = append(entries, playersEntry{Entry{At: at, Kind: Placed, Record: r.Record, Won: r.Won, Tied: r.Tied}, r.Player})
		} else if r.Day.IsZero() {
			entries = append(entries, playersEntry{Entry{
				At: at, Game: r.Game, Record: r.Record, Won: r.Won, Tied: r.Tied, Tag: r.Tag, Added: credit(r.Game, scoreOf(r)), Periods: periods,
				Contest: r.Contest, Merit: meritOf(r),
			}, r.Player})
		}
	}
	for _, r := range results {
		if r.Day.IsZero() || r.Player.ID == 0 {
			continue
		}
		i := slices.IndexFunc(entries, func(e playersEntry) bool { return e.player.ID == r.Player.ID })
		if i < 0 {
			i, entries = len(entries), append(entries, playersEntry{Entry{At: at, Kind: Placed}, r.Player})
		}
		if model.IsAverage(r.Game) {
			entries[i].addToAverage(r, periods)
		} else {
			entries[i].Placings = append(entries[i].Placings, placingOf(r))
		}
	}
	return entries
}

// withGains puts each gain in the entry of its game. An event that was won has no
// result, so it gets an entry of its own.
func withGains(entries []playersEntry, gains []model.Gain, at time.Time) []playersEntry {
	for _, gain := range gains {
		i := slices.IndexFunc(entries, func(e playersEntry) bool { return e.player.ID == gain.Player && e.Gain == nil })
		switch {
		case gain.Trophy != "":
			entries = append(entries, playersEntry{Entry{At: at, Kind: Trophy, Game: gain.Event, Won: true, Gain: &gain}, model.Player{ID: gain.Player}})
		case gain.Event == "" && i >= 0:
			entries[i].Gain = &gain
		}
	}
	return entries
}

func (e *Entry) addToAverage(r model.Result, periods []Period) {
	if e.Added == nil {
		e.Added = byGame{}
	}
	e.Added[r.Game], e.Periods = Score{Points: r.Points, Games: 1}, periods
	e.Contest, e.Merit, e.Averaged = r.Contest, r.Points, true
}

// meritOf is that of a game, which has some only if it wins a contest.
func meritOf(r model.Result) int {
	if r.Won && r.Contest != (model.Contest{}) {
		return 1
	}
	return 0
}

func scoreOf(r model.Result) Score {
	score := Score{Points: r.Points, Games: 1}
	if r.Won {
		score.Wins = 1
	}
	return score
}

func placingOf(r model.Result) Placing {
	return Placing{Day: r.Day, Ranking: r.Game, Points: max(r.Points, 0)}
}

// withhold leaves an entry its game and its win, and nothing that ranks.
func (e *Entry) withhold() {
	e.Placings, e.Added = nil, nil
	if e.Kind == Played {
		e.Added = credit(e.Game, scoreOf(e.result()))
	}
}

// Rank saves a result that has a Day and comes of no game, and so has no Entry.
func (s *Store) Rank(w kv.Writer, guild uint64, at time.Time, result model.Result) {
	if profile := s.players.LoadProfile(w, guild, result.Player.ID); !s.servers.LoadSettings(w, guild).IsNewcomer(profile.Joined, at) {
		s.place(w, guild, result.Player.ID, placingOf(result), profile.Listed())
	}
}

// place sets a player's points on a ranking of a day, and returns those that they had.
func (s *Store) place(w kv.Writer, guild, player uint64, placing Placing, listed bool) (was int) {
	all := s.loadScores(w, guild, player, DayPeriod(placing.Day))
	if was = all[0].byGame[placing.Ranking].Points; was != placing.Points {
		addScores(w, all, byGame{placing.Ranking: {Points: placing.Points - was}}, listed)
	}
	return was
}
