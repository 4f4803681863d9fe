package storage

import (
	"fmt"
	"math"
	"slices"
	"time"

	"parlor/storage/internal/kv"
)

// A Period is a stretch of time that has a leaderboard of its own.
type Period uint64

// AllTime is the period that never ends.
const AllTime Period = 0

const (
	firstSeason Period = 1 << 32
	firstWeek   Period = 2 << 32
)

// epochWeekday is how many days the Unix epoch, a Thursday, lies after a Monday.
const epochWeekday = 3

// Week returns the UTC week, from Monday, that holds t.
func Week(t time.Time) Period { return firstWeek + Period((dayNumber(t)+epochWeekday)/7) }

// String describes the period, for exports.
func (p Period) String() string {
	switch {
	case p >= firstWeek:
		return "week of " + time.Unix(0, 0).UTC().AddDate(0, 0, int(p-firstWeek)*7-epochWeekday).Format(time.DateOnly)
	case p >= firstSeason:
		return fmt.Sprint("season ", int(p-firstSeason))
	}
	return "all time"
}

// A Score is a player's total on one leaderboard.
type Score struct {
	Points int `json:"points"`
	Wins   int `json:"wins"`
	Games  int `json:"games"`
}

// overall is the game under which all games are summed.
const overall = ""

// scores are a player's totals for one period, by game.
type scores map[string]Score

func scoresKey(guild ID, period Period, player ID) key {
	return scoreKeys.key(guild, uint64(period), player)
}

// index puts the player on each leaderboard where they have points, or takes
// them off all of them.
func (held scores) index(w kv.Writer, guild ID, period Period, player ID, listed bool) {
	for game, score := range held {
		if e := (Board{guild, period, game}).entry(score.Points, player); listed && score.Points > 0 {
			w.Put(e, []byte{})
		} else {
			w.Delete(e)
		}
	}
}

// A credit is an addition to one player's scores.
type credit struct {
	guild, player ID
	listed        bool
	game          string
	Score
}

func (s *Store) pay(w kv.Writer, periods []Period, c credit) error {
	for _, period := range periods {
		held, err := s.loadScores(w, c.guild, period, c.player)
		if err != nil {
			return err
		}
		if held == nil {
			held = scores{}
		}
		// A deduction stops at zero, and takes no more overall than from its game.
		points := max(c.Points, -held[c.game].Points)
		for _, game := range slices.Compact([]string{c.game, overall}) {
			old := held[game]
			next := Score{max(0, old.Points+points), old.Wins + c.Wins, old.Games + c.Games}
			held[game] = next
			if c.listed && next.Points != old.Points {
				Board{c.guild, period, game}.move(w, c.player, old.Points, next.Points)
			}
		}
		if err := save(w, scoresKey(c.guild, period, c.player), held); err != nil {
			return err
		}
	}
	return nil
}

// loadScores returns nil if the player has no scores in the period. If they are
// damaged it searches the leaderboards, which know points but not wins or games.
func (s *Store) loadScores(r kv.Reader, guild ID, period Period, player ID) (scores, error) {
	k := scoresKey(guild, period, player)
	held, _, err := load[scores](r, k)
	if !s.damaged(k, err) {
		return held, err
	}
	held = scores{}
	err = scanner(r.Scan).each(rankKeys.key(guild, uint64(period)).all(), func(pair kv.Pair) error {
		if e := entry(pair.Key); e.player() == player {
			held[e.game()] = Score{Points: e.points()}
		}
		return nil
	})
	return held, err
}

// eachScores hands visit a player's scores in every period that has some.
func (s *Store) eachScores(r kv.Reader, guild, player ID, visit func(Period, scores)) error {
	periods, err := scoredPeriods(r, guild, AllTime, math.MaxUint64)
	if err != nil {
		return err
	}
	for _, period := range periods {
		held, err := s.loadScores(r, guild, period, player)
		if err != nil {
			return err
		}
		if held != nil {
			visit(period, held)
		}
	}
	return nil
}

// scoredPeriods returns the periods in which anybody has scores, from one up to
// but not including another.
func scoredPeriods(r kv.Reader, guild ID, from, to Period) ([]Period, error) {
	var periods []Period
	for {
		first, err := r.Scan(scoreKeys.periods(guild, from, to), 1)
		if err != nil || len(first) == 0 {
			return periods, err
		}
		period := Period(key(first[0].Key).field(1))
		periods, from = append(periods, period), period+1
	}
}

// periods returns the keys of scoreKeys or rankKeys, from one period up to
// but not including another.
func (t keyspace) periods(guild ID, from, to Period) kv.Range {
	return kv.Range{From: t.key(guild, uint64(from)), To: t.key(guild, uint64(to))}
}
