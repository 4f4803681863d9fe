package daily

import (
	"time"

	"parlor/games/internal/engine"
)

// A run is consecutive days solved.
type run struct {
	Last time.Time `json:"last"`
	Days int       `json:"days"`
}

func (r run) first() time.Time { return r.Last.AddDate(0, 0, 1-r.Days) }

// A streak keeps two runs, because yesterday's puzzle can be finished after
// today's and so join them.
type streak struct {
	Latest  run `json:"latest,omitzero"`
	Earlier run `json:"earlier,omitzero"`
	Best    int `json:"best"`
	// Failed is the last day that was played and lost.
	Failed time.Time `json:"failed,omitzero"`
}

func recallStreak(env engine.Env, player uint64, puzzle string) *engine.Recalled[streak] {
	return engine.Recall(env, engine.Name{Player: player, Label: "daily " + puzzle + " streak"}, streak{})
}

func (s *streak) solve(on time.Time) {
	switch {
	case on.After(s.Latest.Last):
		s.Earlier, s.Latest = s.Latest, run{Last: on, Days: 1}
	case on.Add(engine.Day).Equal(s.Latest.first()):
		s.Latest.Days++
	}
	if s.Earlier.Last.Add(engine.Day).Equal(s.Latest.first()) {
		s.Latest.Days += s.Earlier.Days
		s.Earlier = run{}
	}
	s.Best = max(s.Best, s.Latest.Days)
}

func (s *streak) fail(on time.Time) {
	if on.After(s.Failed) {
		s.Failed = on
	}
}

// current returns the streak on a day. It stands until that day is lost or over.
func (s *streak) current(on time.Time) int {
	if s.Failed.After(s.Latest.Last) || on.Sub(s.Latest.Last) > engine.Day {
		return 0
	}
	return s.Latest.Days
}
