package engine

import "parlor/games/text"

// A Ranking orders players by something other than the points that they have earned. It is
// of one day, unless model.IsAverage is true of its Name.
type Ranking struct {
	// Name is the Game of the results that it is made of, all of which have a Day.
	Name string
	// About, if set, says how the scores are worked out.
	Title, About text.Message
	// Score words a player's row, such as "2 misses". An average is given the sum of the
	// points, and how many results they came from.
	Score func(points, results int) text.Message
	// Count, if set, works out env.Player's points for today from their memos. It is
	// for a ranking that excused days can change.
	Count func(env Env) int
}

// Rankings returns those of every game.
func (ks Kinds) Rankings() (rankings []Ranking) {
	for _, k := range ks {
		rankings = append(rankings, k.Rankings...)
	}
	return rankings
}
