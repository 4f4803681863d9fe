package daily

import (
	"slices"
	"time"

	"parlor/games/engine"
	"parlor/games/internal/round"
	"parlor/games/text"
)

// Streaks tells profiles and reminders about env.Player's streaks.
type Streaks struct{ Puzzles round.Puzzles }

// Game returns the name of the game that the streaks are of.
func (Streaks) Game() string { return name }

// AtRisk returns a warning for each streak that would end tonight, or cost a freeze.
func (all Streaks) AtRisk(env engine.Env) (warnings []text.Message) {
	excused := excuses(env.Stored.Excused())
	for _, puzzle := range all.Puzzles {
		s := recallStreak(env, env.Player.ID, puzzle.Name).Value.asOf(env.Today, excused)
		days := s.current(env.Today, excused)
		if days == 0 || !s.Latest.Last.Before(env.Today) || excused.cover(env.Today) {
			continue
		}
		warning := text.New("reminder.would_end").Nest("Puzzle", puzzle.Title).Count(days)
		if s.Freezes > 0 {
			warning = text.New("reminder.would_freeze").Nest("Puzzle", puzzle.Title).Count(days)
		}
		warnings = append(warnings, warning)
	}
	return warnings
}

// LastSolved returns the last day on which the player solved any puzzle, or zero.
func (all Streaks) LastSolved(env engine.Env) (last time.Time) {
	for _, puzzle := range all.Puzzles {
		if day := recallStreak(env, env.Player.ID, puzzle.Name).Value.Latest.Last; day.After(last) {
			last = day
		}
	}
	return last
}

// Played reports whether the player won or lost any puzzle on a day of the last two.
func (all Streaks) Played(env engine.Env, day time.Time) bool {
	return slices.ContainsFunc(all.Puzzles, func(puzzle *round.Puzzle) bool {
		return edition{puzzle.Name, day}.attempt(env, env.Player.ID).Value.finished()
	})
}
