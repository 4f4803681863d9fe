package career

import "parlor/games/engine"

// The kinds of play. All but the last two are the names of records.
const (
	hangman     = "hangman"
	bagels      = "bagels"
	rps         = "rps"
	duel        = "duel"
	dailyPuzzle = "daily"
	night       = "whole gamenight"
	tournament  = "whole tournament"
)

// A play is one finished game, with what the player's career knows about it.
type play struct {
	engine.Finish
	// players counts those who finished the game together.
	players int
	// isFirstToday tells that it is the day's first game, and numberToday counts the
	// day's games of its kind. Both are zero for a game from a player's records.
	isFirstToday bool
	numberToday  int
	// isPuzzle tells that the game was a puzzle, in whichever format.
	isPuzzle bool
	// isMatch tells a whole match of rock paper scissors from a single throw.
	isMatch bool
	// run is the puzzles solved in a row, this one included.
	run int
	// isAfterLoss tells that the puzzle before this one was lost.
	isAfterLoss bool
	// These are set for a daily: the player's best streak, and that day's solves.
	dailyStreak, dailiesSolved int
}

func (p play) kind() string {
	if p.Event != "" {
		return "whole " + p.Event
	}
	return p.Record
}

// isFairPuzzle reports whether the game was a puzzle whose secret no player can have known.
func (p play) isFairPuzzle() bool { return p.isPuzzle && !p.Unrecorded }
