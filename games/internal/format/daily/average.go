package daily

import (
	"fmt"

	"parlor/games/engine"
	"parlor/games/internal/round"
	"parlor/games/model"
	"parlor/games/text"
)

// lossCount is the misses or guesses that a loss counts as, which is more than any solve takes.
const lossCount = 8

func averageOf(puzzle string) string { return model.AveragePrefix + puzzle }

// merit is how many halves of a miss or a guess a daily was better than a loss. The
// hint costs one.
func merit(summary round.Summary) int {
	if !summary.Won {
		return 0
	}
	return max(2*lossCount-halvesTaken(summary), 1)
}

func halvesTaken(summary round.Summary) int {
	if summary.Hinted {
		return 2*summary.Count + 1
	}
	return 2 * summary.Count
}

func (e edition) contest() model.Contest {
	return model.Contest{Kind: name, ID: e.Game + " " + engine.Date(e.Day)}
}

// averages returns each puzzle's ranking by average.
func averages(puzzles round.Puzzles) (rankings []engine.Ranking) {
	for _, puzzle := range puzzles {
		rankings = append(rankings, engine.Ranking{
			Name: averageOf(puzzle.Name), Title: text.New("average.title").Nest("Puzzle", puzzle.Title), Score: wordAverage,
			About: text.New("average.about").Nest("Unit", puzzle.Counts).Nest("Loss", puzzle.Count(lossCount)).Int("Days", model.FullAverage),
		})
	}
	return rankings
}

// wordAverage gives the true average, even of too few days, and says how many it is of.
func wordAverage(merits, days int) text.Message {
	hundredths := 100*lossCount - (100*merits+days)/max(2*days, 1)
	average := text.New("average.number").Int("Whole", hundredths/100).With("Hundredths", fmt.Sprintf("%02d", hundredths%100))
	if days < model.FullAverage {
		return text.New("average.so_far").Nest("Average", average).Int("Days", days).Int("Full", model.FullAverage)
	}
	return text.New("average.score").Nest("Average", average).Int("Days", days)
}
