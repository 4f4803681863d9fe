package scores

import (
	"fmt"
	"math"
	"slices"
	"time"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

// A Period is a stretch of time that has a leaderboard of its own.
type Period uint64

// AllTime is the period that never ends.
const AllTime Period = 0

const (
	firstSeason Period = 1 << 32
	firstWeek   Period = 2 << 32
	firstDay    Period = 3 << 32
)

// epochWeekday is how many days the Unix epoch, a Thursday, lies after a Monday.
const epochWeekday = 3

// Week returns the UTC week, from Monday, that holds t. For a server's own week,
// pass the label of its Date.
func Week(t time.Time) Period { return firstWeek + Period((records.DayNumber(t)+epochWeekday)/7) }

// DayPeriod returns the period of the Date with this label. Results that have a
// Day fill it, and it is kept for a week.
func DayPeriod(day time.Time) Period { return firstDay + Period(records.DayNumber(day)) }

// IsWeek reports whether Week returns the period for some time.
func (p Period) IsWeek() bool { return p >= firstWeek && p < firstDay }

// String describes the period, for exports.
func (p Period) String() string {
	switch {
	case p >= firstDay:
		return time.Unix(0, 0).UTC().AddDate(0, 0, int(p-firstDay)).Format(time.DateOnly)
	case p.IsWeek():
		return "week of " + time.Unix(0, 0).UTC().AddDate(0, 0, int(p-firstWeek)*7-epochWeekday).Format(time.DateOnly)
	case p >= firstSeason:
		return fmt.Sprint("season ", int(p-firstSeason))
	}
	return "all time"
}

// A Score is a player's total on one leaderboard. An Adjustment can leave Points
// below zero.
type Score struct {
	Points int `json:"points"`
	Wins   int `json:"wins"`
	Games  int `json:"games"`
}

// averageScale keeps averages that differ apart as whole numbers.
const averageScale = 10_000

// rankedBy returns the number by which a leaderboard's index orders a score. Only one
// above zero is listed, so an average has one added.
func (s Score) rankedBy(game string) int {
	if !model.IsAverage(game) || s.Games == 0 {
		return s.Points
	}
	return 1 + s.Points*averageScale/max(s.Games, model.FullAverage)
}

// overall is the game under which all games are summed.
const overall = ""

// byGame holds a player's totals for one period, by game.
type byGame map[string]Score

// nameOverall gives the overall score a name, for an export.
func (scores byGame) nameOverall() {
	if total, ok := scores[overall]; ok {
		scores["overall"] = total
		delete(scores, overall)
	}
}

func scoresKey(guild uint64, period Period, player uint64) records.Key {
	return scoreKeys.Key(guild, uint64(period), player)
}

// periodScores are a player's scores in one period, and where they are stored.
type periodScores struct {
	guild, player uint64
	period        Period
	byGame
}

func (p periodScores) key() records.Key { return scoresKey(p.guild, p.period, p.player) }

// credit returns what a score in one game adds: the same to that game and overall.
func credit(game string, score Score) byGame { return byGame{game: score, overall: score} }

// addScores adds to a player's scores in each of some periods.
func addScores(w kv.Writer, all []periodScores, added byGame, listed bool) {
	for _, held := range all {
		if held.byGame == nil {
			held.byGame = byGame{}
		}
		for game, score := range added {
			old := held.byGame[game]
			sum := Score{old.Points + score.Points, old.Wins + score.Wins, old.Games + score.Games}
			moves := listed && sum.rankedBy(game) != old.rankedBy(game)
			if moves {
				held.list(w, game, false)
			}
			if held.byGame[game] = sum; moves {
				held.list(w, game, true)
			}
		}
		records.Save(w, held.key(), held.byGame)
	}
}

// loadScores returns a player's scores in each period, nil where there are none.
func (s *Store) loadScores(r kv.Reader, guild, player uint64, periods ...Period) []periodScores {
	keys, all := make([][]byte, len(periods)), make([]periodScores, len(periods))
	for i, period := range periods {
		keys[i] = scoresKey(guild, period, player)
	}
	for i, pair := range r.GetAll(keys...) {
		all[i] = periodScores{guild, player, periods[i], s.decodeScores(r, pair)}
	}
	return all
}

// keptScores is loadScores without the periods where there are none.
func (s *Store) keptScores(r kv.Reader, guild, player uint64, periods []Period) []periodScores {
	return slices.DeleteFunc(s.loadScores(r, guild, player, periods...), func(held periodScores) bool { return held.byGame == nil })
}

// decodeScores returns nil if there is no such record. If it is damaged, it
// searches the leaderboards, which know points but not wins, games or averages.
func (s *Store) decodeScores(r kv.Reader, pair kv.Pair) byGame {
	held, found := records.Optional[byGame](s.db, pair)
	if found || !pair.Present() {
		return held
	}
	held, k := byGame{}, records.Key(pair.Key)
	for pair := range records.All(r, rankKeys.Key(k.Field(0), k.Field(1)).All()) {
		if game, entry := leaderboardOf(pair.Key).Game, listing(pair.Key); entry.player() == k.Field(2) && !model.IsAverage(game) {
			held[game] = Score{Points: entry.points()}
		}
	}
	return held
}

// allScores returns a player's scores in every period where they have some.
func (s *Store) allScores(r kv.Reader, guild, player uint64) []periodScores {
	c := s.loadCalendar(r, guild)
	// Searching takes a query a period, so the seasons that the calendar knows are
	// simply tried. There may be older ones that Tidy has yet to delete.
	oldest, current := c.oldestPeriod(), c.Current.Period()
	older := filledPeriods(r, scoreKeys, guild, firstSeason, oldest)
	weeksAndDays := filledPeriods(r, scoreKeys, guild, current+1, math.MaxUint64)
	periods := slices.Concat([]Period{AllTime}, older, weeksAndDays)
	for period := oldest; period <= current; period++ {
		periods = append(periods, period)
	}
	return s.keptScores(r, guild, player, periods)
}

// filledPeriods returns the periods in which a keyspace has records, from one up to
// but not including another.
func filledPeriods(r kv.Reader, space records.Space, guild uint64, from, to Period) (periods []Period) {
	for {
		first := r.Scan(periodsOf(space, guild, from, to), 1)
		if len(first) == 0 {
			return periods
		}
		period := Period(records.Key(first[0].Key).Field(1))
		periods, from = append(periods, period), period+1
	}
}

// periodsOf returns the keys of scores, ranks or histories, from one period up to but
// not including another.
func periodsOf(space records.Space, guild uint64, from, to Period) kv.Range {
	return kv.Range{From: space.Key(guild, uint64(from)), To: space.Key(guild, uint64(to))}
}
