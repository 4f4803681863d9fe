package daily

import (
	"time"

	"parlor/games/model"

	"parlor/games/engine"
	"parlor/games/internal/round"
	"parlor/games/text"
)

// streaksRanking has each player's longest living streak, in days. Like the names
// of the other rankings, it is stored.
const streaksRanking = "streaks"

func rankingOf(puzzle string) string { return name + "-" + puzzle }

// rankings returns the day's ranking of each puzzle, and then that of streaks.
func rankings(puzzles round.Puzzles) (rankings []engine.DayRanking) {
	for _, puzzle := range puzzles {
		score := func(points int) text.Message { return wordScore(puzzle, points) }
		rankings = append(rankings, engine.DayRanking{Name: rankingOf(puzzle.Name), Title: title(puzzle), Score: score})
	}
	days := func(points int) text.Message { return text.New("daily.days").Count(points) }
	return append(rankings, engine.DayRanking{Name: streaksRanking, Title: text.New("daily.streaks"), Score: days, Count: func(env engine.Env) int {
		return longestStreak(env, env.Player.ID, puzzles, env.Today, env.Stored.Excused())
	}})
}

// A ranking puts the most points first, so a solve counts down from topScore: two
// for each miss or guess, and one for the hint.
const topScore = 1000

func rankSolve(t *engine.Turn, player model.Player, e edition, summary round.Summary) {
	if !summary.Won {
		return
	}
	score := topScore - 2*summary.Count
	if summary.Hinted {
		score--
	}
	t.Outcome.Results = append(t.Outcome.Results, model.Result{Player: player, Game: rankingOf(e.Game), Day: e.Day, Points: score})
}

// rankStreaks ranks a player on the next day too, because a streak is alive then
// before they have played.
func rankStreaks(t *engine.Turn, player model.Player, puzzles round.Puzzles, excused excuses) {
	today := t.Today
	for day := today; !day.After(excused.after(today)); day = day.Add(engine.Day) {
		days := longestStreak(t.Env, player.ID, puzzles, day, excused)
		t.Outcome.Results = append(t.Outcome.Results, model.Result{Player: player, Game: streaksRanking, Day: day, Points: days})
	}
}

// longestStreak returns the longest of a player's streaks that are alive on a day.
func longestStreak(env engine.Env, player uint64, puzzles round.Puzzles, day time.Time, excused excuses) (days int) {
	for _, puzzle := range puzzles {
		days = max(days, recallStreak(env, player, puzzle.Name).Value.current(day, excused))
	}
	return days
}

func wordScore(puzzle *round.Puzzle, score int) text.Message {
	lost := topScore - score
	count := puzzle.Count(lost / 2)
	if hinted := lost%2 == 1; hinted {
		return text.New("daily.with_hint").Nest("Score", count)
	}
	return count
}
