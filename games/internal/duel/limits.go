package duel

import (
	"time"

	"parlor/games/engine"
	"parlor/games/layout"
	"parlor/games/model"
	"parlor/games/text"
)

// cooldown is how long after a challenge goes unaccepted the same challenger
// cannot ping its target again.
const cooldown = 10 * time.Minute

// nextChallenge holds when the challenger may next ping this opponent.
func nextChallenge(t *engine.Turn) *engine.Recalled[time.Time] {
	pair := model.Name{Player: t.PlayerAt(challengerSeat).ID, Other: t.PlayerAt(opponentSeat).ID, Label: "next challenge to one player"}
	return engine.Recall(t.Env, pair, time.Time{})
}

func checkCooldown(t *engine.Turn) error {
	switch until := nextChallenge(t).Value; {
	case until.Sub(t.Now) > cooldown:
		return text.New("duel.already_open").Nest("Opponent", t.NameAt(opponentSeat)).Err()
	case until.After(t.Now):
		return text.New("duel.cooldown").Nest("Opponent", t.NameAt(opponentSeat)).With("Time", layout.Relative(until)).Err()
	}
	return nil
}

func (g *game) setCooldown(t *engine.Turn, d time.Duration) {
	if !g.Named || t.PlayerAt(challengerSeat).ID == 0 || t.PlayerAt(opponentSeat).ID == 0 {
		return
	}
	next := nextChallenge(t)
	next.Value = t.Now.Add(d)
	next.Keep(t, next.Value)
}

// firstPaidToday reports whether no duel between two players has paid today, and
// records that one now has. A forgotten player could be anybody, so never pays.
func firstPaidToday(t *engine.Turn, a, b uint64) bool {
	if a == 0 || b == 0 {
		return false
	}
	today := t.Today
	paid := engine.Recall(t.Env, model.Name{Player: min(a, b), Other: max(a, b), Label: "duel with one player on " + engine.Date(today)}, false)
	if paid.Value {
		return false
	}
	paid.Value = true
	paid.Keep(t, engine.SurelyOver(today))
	return true
}
