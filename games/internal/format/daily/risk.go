package daily

import (
	"time"

	"parlor/games/engine"
	"parlor/games/internal/round"
	"parlor/games/text"
)

// Streaks tells profiles and reminders about env.Player's streaks.
type Streaks struct{ Puzzles round.Puzzles }

// Game returns the name of the game that the streaks are of.
func (Streaks) Game() string { return name }

// A Risk is a streak that today's puzzle has yet to add to.
type Risk struct {
	Puzzle string
	// Warning says what is at stake.
	Warning text.Message
}

// AtRisk returns the streaks that would end tonight, or cost a freeze.
func (all Streaks) AtRisk(env engine.Env) (risks []Risk) {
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
		risks = append(risks, Risk{puzzle.Name, warning})
	}
	return risks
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

// Played reports whether the player won or lost a puzzle on a day of the last two.
func (Streaks) Played(env engine.Env, puzzle string, day time.Time) bool {
	return edition{puzzle, day}.attempt(env, env.Player.ID).Value.finished()
}
