package round

import (
	"slices"
	"strconv"

	"parlor/games/engine"
)

// A Score is the points of a seat, or of a team, over several rounds.
type Score struct {
	Seat   int `json:"seat"`
	Points int `json:"points"`
	// Gain is the part of Points that the latest round gave.
	Gain int `json:"gain,omitempty"`
}

// Gained returns what follows the Points to show the Gain, if there is one.
func (s Score) Gained() string {
	if s.Gain <= 0 {
		return ""
	}
	return " (+" + strconv.Itoa(s.Gain) + ")"
}

// Scores are in order, best first.
type Scores []Score

// After returns the scores once a round has given these Points. Equal scores keep
// their order, and newcomers that of the gains.
func (s Scores) After(gains []Score) Scores {
	next, index := make(Scores, len(s)), make(map[int]int, len(s))
	for i, score := range s {
		next[i], index[score.Seat] = Score{Seat: score.Seat, Points: score.Points}, i
	}
	for _, gain := range gains {
		i, known := index[gain.Seat]
		if !known {
			i, next = len(next), append(next, Score{Seat: gain.Seat})
		}
		next[i].Points += gain.Points
		next[i].Gain = gain.Points
	}
	slices.SortStableFunc(next, func(a, b Score) int { return b.Points - a.Points })
	return next
}

// WithoutVacant returns the scores of seats, less those of the vacant ones.
func (s Scores) WithoutVacant(t *engine.Turn) Scores {
	return slices.DeleteFunc(s, func(score Score) bool { return t.IsVacant(score.Seat) })
}

// Rank returns the place of the score at an index. Equal scores share one.
func (s Scores) Rank(i int) int {
	return 1 + slices.IndexFunc(s, func(score Score) bool { return score.Points == s[i].Points })
}
