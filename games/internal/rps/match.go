package rps

import (
	"time"

	"parlor/games/engine"
	"parlor/games/internal/rps/predictor"
	"parlor/games/internal/rps/rules"
	"parlor/games/model"
)

const (
	// winsToTake is how many throws win a match at level 2.
	winsToTake = 10
	// matchPoints is the most that a match pays. Each point uses up a game of the daily
	// limit, so that level 2 can never pay more in a day than level 1.
	matchPoints = 2
)

// A rivalry is what level 2 keeps of one player. Their running match is here and not on a
// board, so that any command or button carries it on, and walking away escapes no loss.
type rivalry struct {
	Memory predictor.Memory `json:"memory"`
	Match  score            `json:"match"`
}

func recallRivalry(t *engine.Turn) *engine.Recalled[rivalry] {
	return engine.Recall(t.Env, model.Name{Player: t.Player.ID, Label: "throws at level 2 of " + Name}, rivalry{})
}

func (s score) endsMatch() bool { return max(s.Wins, s.Losses) >= winsToTake }

// throwInMatch plays a throw at level 2.
func (g *game) throwInMatch(t *engine.Turn, throw rules.Throw) {
	kept := recallRivalry(t)
	rival := &kept.Value
	plan := rival.Memory.Plan(t.Random)
	rival.Memory.Learn(plan, throw)
	rival.Match.add(throw, plan.Throw)
	g.Player, g.Bot, g.score = throw, plan.Throw, rival.Match
	if g.Over() {
		g.Review = packReview(rival.Memory.Review(g.throws()))
		g.reportMatch(t)
		rival.Match = score{}
	}
	kept.Keep(t, time.Time{}) // Only a memo that never expires goes when its player is forgotten.
}

func (g *game) reportMatch(t *engine.Turn) {
	result := model.Result{Game: Name, Record: Name, Won: g.Wins > g.Losses}
	for range matchPoints {
		if t.CountTowardLimit(t.Player.ID, Name) && result.Won {
			result.Points++
		}
	}
	g.Points, g.Limited = result.Points, result.Won && t.Ranked && result.Points == 0
	g.NewUntil = t.NewUntil(t.Player.ID)
	t.Report(engine.Finish{Result: result, Seat: t.SeatOrJoin()})
}
