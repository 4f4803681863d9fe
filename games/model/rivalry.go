package model

import "strings"

// AveragePrefix starts the name of each ranking by average. A result for one has a Day,
// and its Points go into the player's average for the week, the season and all time.
const AveragePrefix = "average-"

// IsAverage reports whether a ranking is by average.
func IsAverage(ranking string) bool { return strings.HasPrefix(ranking, AveragePrefix) }

// FullAverage is the fewest results that an average is taken over. Those that a player
// lacks count as zero, so one lucky day cannot lead, and a late starter can still win.
const FullAverage = 7

// A Contest is a game on which its players can be compared, such as one day's puzzle
// or one duel. It names none of them.
type Contest struct {
	// Kind is the name of a game, and ID tells its contests apart.
	Kind string `json:"kind"`
	ID   string `json:"id"`
}

// MostFreezes is how many freezes a streak holds, and so how many missed days it can outlive.
const MostFreezes = 2

// A Correction tells a game that an admin has voided a result with Points in an average,
// or has put it back.
type Correction struct {
	Contest Contest `json:"contest"`
	Voided  bool    `json:"voided"`
}

// CorrectionsOf names the memo that lists a player's corrections. Storage adds to it,
// and the game takes out those that it has carried into its own memos.
func CorrectionsOf(player uint64) Name { return Name{Player: player, Label: "voided dailies"} }
