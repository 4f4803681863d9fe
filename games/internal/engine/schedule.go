package engine

import (
	"time"

	"parlor/games/text"
)

// A Schedulable is what a server can have started by the clock. Start takes its
// Name, with no player.
type Schedulable struct {
	Name    string
	Title   text.Message
	Options []Option
	// Lead is how long before its time an event opens its lobby.
	Lead time.Duration
	// Continuous tells that it has no time: each match follows the end of the last.
	Continuous bool
}

// Schedulable fills in what s leaves out from the game's command.
func (k *Kind) Schedulable(s Schedulable) Schedulable {
	s.Name, s.Title = k.Name, k.Title
	if s.Options == nil {
		s.Options = k.Options
	}
	s.Options = Command{Options: s.Options}.clone().Options
	return s
}

// A DayRanking is a ranking of one day, which is kept as Tallies.
type DayRanking struct {
	// Name is that of Tally.Ranking.
	Name  string
	Title text.Message
	// Score words a Tally's points, such as "2 misses".
	Score func(points int) text.Message
}
