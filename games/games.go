// Package games is the list of Parlor's games. Package engine runs them.
package games

import (
	"parlor/games/engine"
	"parlor/games/internal/duel"
	"parlor/games/internal/format/daily"
	"parlor/games/internal/format/night"
	"parlor/games/internal/format/nonstop"
	"parlor/games/internal/format/shared"
	"parlor/games/internal/format/tournament"
	"parlor/games/internal/puzzle/bagels"
	"parlor/games/internal/puzzle/hangman"
	"parlor/games/internal/round"
	"parlor/games/internal/rps"
)

// puzzles are the kinds of secret that the formats deal.
var puzzles = round.Puzzles{hangman.Puzzle, bagels.Puzzle}

// All is every game.
var All = engine.Kinds{
	shared.Kind(hangman.Puzzle),
	shared.Kind(bagels.Puzzle),
	rps.Kind,
	duel.Kind,
	daily.Kind(puzzles),
	night.Kind(puzzles),
	tournament.Kind,
	nonstop.Kind(puzzles),
}
