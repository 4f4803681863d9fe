package tournament

import (
	"slices"

	"parlor/games/engine"
	"parlor/games/internal/format/race"
	"parlor/games/internal/rps/rules"
	"parlor/games/text"
)

// puzzleLimit is the daily limit that a pairing of a puzzle counts toward.
const puzzleLimit = "duel"

func (g *game) isPuzzle() bool { return !g.Contest.IsZero() }

// Hosts and HeatOf make the game a race.Host.
func (g *game) Hosts(code engine.MatchCode) bool { return g.Contest.Code == code && g.Lobby == nil }

func (g *game) HeatOf(t *engine.Turn) (*race.Heat, error) {
	_, entered := g.Bracket.find(t.Seat())
	switch p := g.Contest.PairOf(t.Seat()); {
	case p != nil:
		return g.Contest.Heat(p), nil
	case !entered:
		return nil, text.New("tournament.outsider").Err()
	case g.Bracket.isStillIn(t.Seat()):
		return nil, text.New("tournament.you_have_a_bye").Err()
	}
	return nil, text.New("tournament.you_are_out").Err()
}

// openPairs deals the round's pairings their first puzzles.
func (g *game) openPairs(t *engine.Turn) error {
	var pairs [][2]int
	for _, i := range g.Bracket.undecided() {
		pairs = append(pairs, g.Bracket.pair(g.Bracket.number(), i))
	}
	return g.Contest.Open(t, g.Bracket.isAtFinal(), pairs...)
}

// settle carries a pair's end into the bracket. The next round waits for the contest's
// pause, so that the last to finish see how they did.
func (g *game) settle(t *engine.Turn, p *race.Pair) {
	if g.Over() {
		return
	}
	at, _ := g.Bracket.find(p.Seats[0])
	winner := rules.Side(slices.Index(p.Seats[:], p.Winner))
	g.Bracket.decide(at.pairing, winner)
	switch {
	case p.End == race.ByLot:
		pay(t, g.Contest.Game, puzzleLimit, p.Seats, rules.Nobody)
	case p.End == race.Won && pay(t, g.Contest.Game, puzzleLimit, p.Seats, winner):
		p.Points = points
	}
	if g.Bracket.isAtFinal() {
		g.advance(t)
	}
}
