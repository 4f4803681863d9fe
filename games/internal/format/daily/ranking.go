package daily

import (
	"time"

	"parlor/games/engine"
	"parlor/games/internal/round"
	"parlor/games/model"
	"parlor/games/text"
)

// streaksRanking has each player's longest living streak, in days. Like the names
// of the other rankings, it is stored.
const streaksRanking = "streaks"

func rankingOf(puzzle string) string { return name + "-" + puzzle }

// rankings returns the day's ranking of each puzzle, and then that of streaks.
func rankings(puzzles round.Puzzles) (rankings []engine.Ranking) {
	for _, puzzle := range puzzles {
		score := func(points, _ int) text.Message { return wordScore(puzzle, points) }
		rankings = append(rankings, engine.Ranking{Name: rankingOf(puzzle.Name), Title: title(puzzle), Score: score})
	}
	days := func(points, _ int) text.Message { return text.New("daily.days").Count(points) }
	return append(rankings, engine.Ranking{Name: streaksRanking, Title: text.New("daily.streaks"), Score: days, Count: func(env engine.Env) int {
		return longest(streaksOf(env, env.Player.ID, puzzles), env.Today, env.Stored.Excused())
	}})
}

// A ranking puts the most points first, so a solve counts down from topScore: two
// for each miss or guess, and one for the hint.
const topScore = 1000

// rankDaily ranks a daily on its day, where only a solve is listed, and by average.
func rankDaily(t *engine.Turn, player model.Player, e edition, summary round.Summary) {
	placed := model.Result{Player: player, Game: rankingOf(e.Game), Day: e.Day}
	if summary.Won {
		placed.Points = topScore - halvesTaken(summary)
	}
	averaged := model.Result{Player: player, Game: averageOf(e.Game), Day: e.Day, Points: merit(summary), Contest: e.contest()}
	t.Outcome.Results = append(t.Outcome.Results, placed, averaged)
}

// rankStreaks ranks a player on each day to come on which a streak would be alive
// before they have played: the next, and one more for each freeze.
func rankStreaks(t *engine.Turn, player model.Player, puzzles round.Puzzles, excused excuses) {
	streaks, freezes := streaksOf(t.Env, player.ID, puzzles), 0
	for _, s := range streaks {
		freezes = max(freezes, s.Freezes)
	}
	last := t.Today
	for range 1 + freezes {
		last = excused.after(last)
	}
	for day := t.Today; !day.After(last); day = day.Add(engine.Day) {
		t.Outcome.Results = append(t.Outcome.Results, model.Result{Player: player, Game: streaksRanking, Day: day, Points: longest(streaks, day, excused)})
	}
}

func streaksOf(env engine.Env, player uint64, puzzles round.Puzzles) (streaks []streak) {
	for _, puzzle := range puzzles {
		streaks = append(streaks, recallStreak(env, player, puzzle.Name).Value)
	}
	return streaks
}

// longest returns the longest of the streaks that are alive on a day.
func longest(streaks []streak, day time.Time, excused excuses) (days int) {
	for _, s := range streaks {
		days = max(days, s.current(day, excused))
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
