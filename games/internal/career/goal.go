package career

import (
	"math/bits"
	"slices"
)

// A goal is what a badge asks for. A player's progress toward it is one stored number.
type goal struct {
	needed int
	// advance returns the progress after a game.
	advance func(progress int, p play) int
	// isSet tells that the progress has a bit for each thing that is done.
	isSet bool
	// figure is set if the progress is the highest that it has been.
	figure func(play) int
}

// done returns how many of the needed things a player has done.
func (g goal) done(progress int) int {
	if g.isSet {
		progress = bits.OnesCount(uint(progress))
	}
	return min(progress, g.needed)
}

// once is reached by one game that counts.
func once(counts func(play) bool) goal { return times(1, counts) }

// times is reached by so many games that count.
func times(needed int, counts func(play) bool) goal {
	return goal{needed: needed, advance: func(progress int, p play) int {
		if counts(p) {
			progress++
		}
		return progress
	}}
}

// reach is reached when a figure, such as a streak, gets that high.
func reach(needed int, figure func(play) int) goal {
	return goal{needed: needed, figure: figure, advance: func(progress int, p play) int { return max(progress, figure(p)) }}
}

// collect is reached by so many different ones of the values. Their order is stored,
// so a new value goes last.
func collect(needed int, valueOf func(play) string, values ...string) goal {
	return goal{needed: needed, isSet: true, advance: func(progress int, p play) int {
		if i := slices.Index(values, valueOf(p)); i >= 0 {
			progress |= 1 << i
		}
		return progress
	}}
}
