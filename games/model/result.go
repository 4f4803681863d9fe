package model

import "time"

// A Result is how one game ended for one player, or where they stand on one day.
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
	// Day, if set, is a date as midnight UTC. Such a result is no game: it only sets the
	// player's Points on that day's ranking called Game. Zero points take them off it.
	// A ranking by average is the exception: see AveragePrefix.
	Day time.Time
	// Contest, if set, lets the result be compared with other players'. A game's is
	// compared by Won, and an average's by Points.
	Contest Contest
}

// Practice is the Record of the games whose secret a player may have known, such as a
// pack's word. They count as play, and on no leaderboard.
const Practice = "practice"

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
