package storage

import (
	"fmt"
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
	return tableScores.key(guild, uint64(period), player)
}

// index puts the player on each leaderboard where they have points, or takes
// them off all of them.
func (held scores) index(w kv.Writer, guild ID, period Period, player ID, listed bool) {
	for game, score := range held {
		if entry := (Board{guild, period, game}).entry(score.Points, player); listed && score.Points > 0 {
			w.Put(entry, []byte{})
		} else {
			w.Delete(entry)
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

func (c credit) pay(w kv.Writer, periods []Period) error {
	for _, period := range periods {
		err := modify(w, scoresKey(c.guild, period, c.player), func(held *scores) error {
			if *held == nil {
				*held = scores{}
			}
			// A deduction stops at zero, and takes no more overall than from its game.
			points := max(c.Points, -(*held)[c.game].Points)
			for _, game := range slices.Compact([]string{c.game, overall}) {
				old := (*held)[game]
				next := Score{max(0, old.Points+points), old.Wins + c.Wins, old.Games + c.Games}
				(*held)[game] = next
				if c.listed && next.Points != old.Points {
					Board{c.guild, period, game}.move(w, c.player, old.Points, next.Points)
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// eachScores hands visit a player's scores in every period that has some.
func eachScores(r kv.Reader, guild, player ID, visit func(Period, scores)) error {
	keys := tableScores.key(guild).all()
	for {
		first, err := r.Scan(keys, 1)
		if err != nil || len(first) == 0 {
			return err
		}
		period := Period(key(first[0].Key).field(1))
		held, found, err := load[scores](r, scoresKey(guild, period, player))
		if err != nil {
			return err
		}
		if found {
			visit(period, held)
		}
		keys.From = tableScores.key(guild, uint64(period)+1)
	}
}
