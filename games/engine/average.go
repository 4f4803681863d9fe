package engine

import "parlor/games/text"

// An AverageRanking ranks a period by average. See model.AveragePrefix.
type AverageRanking struct {
	// Name is the Game of its results.
	Name string
	// About says how the average is worked out.
	Title, About text.Message
	// Score words the average of so many results, whose points have that sum.
	Score func(sum, results int) text.Message
}

// Averages returns the games' rankings by average.
func (ks Kinds) Averages() (rankings []AverageRanking) {
	for _, k := range ks {
		rankings = append(rankings, k.Averages...)
	}
	return rankings
}
