package tournament

import (
	"fmt"
	"time"

	"parlor/games/engine"
	"parlor/games/internal/format/race"
	"parlor/games/internal/rps"
	"parlor/games/internal/rps/rules"
	"parlor/games/model"
	"parlor/games/screen"
	"parlor/games/text"
)

const (
	// look is the public board's button that shows the mover's pairing.
	look screen.Verb = "look"

	// points go to the winner of a pairing that was played out.
	points = 1
	// mostTies end a pairing by its score, or else by lot, so that two players
	// cannot hold everybody up.
	mostTies = 10
)

// A pairing is the hands of two players. Its JSON is a stored format.
type pairing struct {
	Duel *rules.Duel `json:"rules"`
	// Since is when the last hand was shown, and the next began.
	Since time.Time `json:"since,omitzero"`
	// Paid tells that the winner earned points.
	Paid bool `json:"paid,omitempty"`
}

// pairing recalls the hands of one pairing. The memo holds hidden throws, so it is filed
// under no player, and no export can show it.
func (g *game) pairing(t *engine.Turn, number, i int) *engine.Recalled[*pairing] {
	label := fmt.Sprintf("pairing %d of tournament round %d", i, g.Code.Round(number))
	memo := engine.Recall(t.Env, model.Name{Channel: t.Channel, Label: label}, (*pairing)(nil))
	if g.Final != nil && number == g.Bracket.number() {
		memo.Value = g.Final
	}
	if memo.Value == nil || memo.Value.Duel == nil {
		memo.Value = &pairing{Duel: rules.NewDuel(g.BestOf)}
	}
	return memo
}

// walkover returns the side that has thrown, if either has.
func (p *pairing) walkover() rules.Side {
	for side, thrown := range p.Duel.View().Thrown {
		if thrown {
			return rules.Side(side)
		}
	}
	return rules.Nobody
}

// winner returns Nobody while there are hands to play.
func (p *pairing) winner(t *engine.Turn) rules.Side {
	view := p.Duel.View()
	first, second := view.Score[0], view.Score[1]
	switch {
	case view.Played-first-second < mostTies:
		return view.Winner
	case first > second:
		return 0
	case second > first:
		return 1
	}
	return rules.Side(t.Random.IntN(2))
}

// playPrivately answers a throw or a look with the mover's own pairing. Every button
// of a private board is a Refresh, whose Arg is a throw or nothing.
func playPrivately(t *engine.Turn, move engine.Move) error {
	g, running := engine.LoadRunning(t, func(g *game) bool { return g.Code == engine.MatchCodeOf(move) && g.Lobby == nil && !g.isPuzzle() })
	if !running {
		return engine.ErrOver(name)
	}
	at, found := g.Bracket.find(t.Seat())
	if !found {
		t.Tell(text.New("tournament.outsider"))
		return nil
	}

	var notice text.Message
	throw, isThrow := rules.Parse(move.Arg)
	switch {
	case !isThrow, g.Over(), g.Bracket.winnerAt(at) != pending:
	case engine.IsStale(move, g.Code.Round(at.number)):
		notice = text.New("tournament.too_late")
	case !g.throw(t, at, throw):
		notice = text.New("tournament.already_thrown")
	}
	t.ShowLive(g.drawPrivate(t, notice), move.Verb == engine.Refresh, g.Code, race.GroupOf(t.Seat()))
	return nil
}

// notifyPair has the private boards of one of this round's pairings drawn again.
func (g *game) notifyPair(t *engine.Turn, i int) {
	for _, seat := range g.Bracket.pair(g.Bracket.number(), i) {
		if seat >= 0 {
			t.Notify(g.Code, race.GroupOf(seat))
		}
	}
}

// throw reports false if the mover has thrown for this hand already.
func (g *game) throw(t *engine.Turn, at place, throw rules.Throw) bool {
	memo := g.pairing(t, at.number, at.pairing)
	p := memo.Value
	if p.Duel.Throw(at.side, throw) != nil {
		return false
	}
	g.notifyPair(t, at.pairing)
	if p.walkover() == rules.Nobody {
		p.Since = t.Now
	}
	winner := p.winner(t)
	switch seats, score := g.Bracket.pair(at.number, at.pairing), p.Duel.View().Score; {
	case winner == rules.Nobody:
	case score[0] == score[1]:
		pay(t, rps.Name, rps.Name, seats, rules.Nobody)
	default:
		p.Paid = pay(t, rps.Name, rps.Name, seats, winner)
	}
	if p == g.Final {
		t.KeepMatch()
	} else {
		memo.Keep(t, t.Now.Add(engine.Day))
	}
	if winner != rules.Nobody {
		g.Bracket.decide(at.pairing, winner)
		t.KeepMatch()
		g.advance(t)
	}
	return true
}

// pay reports a pairing that was played out, and counts it toward that daily limit. One that
// went by lot has Nobody as its winner: it is a tie, and uses up no limit.
func pay(t *engine.Turn, game, limit string, seats [2]int, winner rules.Side) (paid bool) {
	var finishes []engine.Finish
	for side, seat := range seats {
		result := model.Result{Game: game, Record: name, Won: rules.Side(side) == winner, Tied: winner == rules.Nobody}
		if !result.Tied && t.CountTowardLimit(t.PlayerAt(seat).ID, limit) && result.Won {
			result.Points, paid = points, true
		}
		finishes = append(finishes, engine.Finish{Result: result, Seat: seat})
	}
	t.Report(finishes...)
	return paid
}
