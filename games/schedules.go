package games

import (
	"slices"
	"time"

	"parlor/games/internal/daily"
	"parlor/games/internal/engine"
	"parlor/games/internal/night"
	"parlor/games/internal/nonstop"
	"parlor/games/internal/tournament"
)

// startable adds what only a schedule starts, which has no command and no match.
var startable = append(slices.Clip(kinds), nonstop.Kind(puzzles))

// Schedulables returns what a server can schedule.
func Schedulables() []Schedulable {
	return []Schedulable{
		daily.Kind(puzzles).Schedulable(daily.Schedule),
		night.Kind(puzzles).Schedulable(engine.Schedulable{Lead: 10 * time.Minute}),
		tournament.Kind.Schedulable(engine.Schedulable{Lead: 10 * time.Minute}),
		nonstop.Kind(puzzles).Schedulable(engine.Schedulable{Continuous: true}),
	}
}

// DayRankings returns the rankings that a Tally can be on.
func DayRankings() []DayRanking { return daily.Rankings(puzzles) }
