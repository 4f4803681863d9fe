// Package games is the list of Parlor's games. Package engine runs them.
package games

import (
	"parlor/games/engine"
	"parlor/games/internal/career"
	"parlor/games/internal/duel"
	"parlor/games/internal/format/daily"
	"parlor/games/internal/format/night"
	"parlor/games/internal/format/nonstop"
	"parlor/games/internal/format/practice"
	"parlor/games/internal/format/shared"
	"parlor/games/internal/format/tournament"
	"parlor/games/internal/puzzle/bagels"
	"parlor/games/internal/puzzle/hangman"
	"parlor/games/internal/round"
	"parlor/games/internal/rps"
)

var allPuzzles = round.Puzzles{hangman.Puzzle, bagels.Puzzle}

// All is every game.
var All = kindsWith(allPuzzles...)

// Streaks tells of a player's streaks at the daily.
var Streaks = daily.Streaks{Puzzles: allPuzzles}

// CareerOf returns a player's level, badges and trophies.
var CareerOf = career.Keeper{Puzzles: allPuzzles}.Of

// kindsWith lists the games. Each puzzle is a game of its own, and every format deals it.
func kindsWith(puzzles ...*round.Puzzle) (kinds engine.Kinds) {
	for _, puzzle := range puzzles {
		kinds = append(kinds, shared.Kind(puzzle))
	}
	kinds = append(kinds, rps.Kind, duel.Kind(puzzles), daily.Kind(puzzles), night.Kind(puzzles), tournament.Kind(puzzles), practice.Kind, nonstop.Kind(puzzles))
	// A career reads the streaks, so those are kept first.
	return kinds.ObservedBy(daily.KeepStreaks(puzzles), career.Keeper{Puzzles: puzzles}.Keep)
}
