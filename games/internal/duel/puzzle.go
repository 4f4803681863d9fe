package duel

import (
	"parlor/games/engine"
	"parlor/games/internal/format/race"
	"parlor/games/internal/rps/rules"
	"parlor/games/layout"
	"parlor/games/screen"
	"parlor/games/text"
)

// pair returns nil unless the duel is of a puzzle, and has been accepted.
func (g *game) pair() *race.Pair { return g.Contest.PairOf(challengerSeat) }

// view returns how the duel stands, whatever its game.
func (g *game) view() rules.DuelView {
	if g.Duel != nil {
		return g.Duel.View()
	}
	view := rules.DuelView{BestOf: g.Contest.BestOf, Over: g.End != "", Winner: rules.Nobody}
	if p := g.pair(); p != nil {
		view.Begun, view.Over, view.Winner, view.Forfeit = true, p.Over(), rules.Side(p.Winner), p.End == race.Forfeited
	}
	return view
}

// Hosts and HeatOf make the game a race.Host.
func (g *game) Hosts(code engine.MatchCode) bool { return g.Contest.Code == code }

// HeatOf takes the opponent's first look at their board as accepting the challenge.
func (g *game) HeatOf(t *engine.Turn) (*race.Heat, error) {
	switch side := moverSide(t); {
	case side == rules.Nobody && t.Seats() > 1:
		return nil, text.New("duel.not_yours").Err()
	case g.pair() != nil:
	case g.Over():
		return nil, text.New("duel.over").Err()
	case side == rules.Challenger:
		return nil, text.New("contest.not_accepted").Err()
	default:
		if err := g.accept(t); err != nil {
			return nil, err
		}
	}
	return g.Contest.Heat(g.pair()), nil
}

func (g *game) accept(t *engine.Turn) error {
	t.SeatOrJoin()
	if err := g.Contest.Open(t, true, [2]int{challengerSeat, opponentSeat}); err != nil {
		return err
	}
	g.setCooldown(t, 0)
	challenger := t.PlayerAt(challengerSeat).ID
	call := text.New("contest.accepted").With("Challenger", layout.Mention(challenger)).Nest("Opponent", t.NameAt(opponentSeat))
	t.Outcome.Announcement = new(screen.New(t.BoardLanguage.Say(call)))
	t.Outcome.Announcement.Pings = []uint64{challenger}
	return nil
}

// settle ends a duel of a puzzle.
func (g *game) settle(t *engine.Turn, p *race.Pair) {
	if g.finish(t); g.Paid {
		p.Points = points
	}
}
