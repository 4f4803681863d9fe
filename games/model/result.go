package model

import "time"

// A Result is how one game ended for one player.
type Result struct {
	Player Player
	// Game is the leaderboard that the points go to, besides the overall one.
	Game string
	// Record is the line of the player's statistics that the game counts in.
	Record string
	// A result that is neither Won nor Tied is a loss. A tie keeps a streak.
	Won, Tied bool
	Points    int
	// Tag, if any, is counted in the Record: the number of misses, say.
	Tag string
}

// A Record sums up a player's results that had the same Result.Record.
type Record struct {
	Played     int `json:"played"`
	Won        int `json:"won"`
	Tied       int `json:"tied,omitempty"`
	Streak     int `json:"streak"`
	BestStreak int `json:"best_streak"`
	// Tags counts the results that carried each Result.Tag.
	Tags map[string]int `json:"tags,omitempty"`
}

// A Tally sets a player's points on one ranking of one day. Zero takes them off it.
type Tally struct {
	Player Player
	// Day is a date, as midnight UTC.
	Day     time.Time
	Ranking string
	Points  int
}
