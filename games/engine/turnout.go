package engine

import "parlor/games/model"

// ReportTurnout tells how many played in the match, which is an event. It is called once,
// and with zero if too few came.
func (t *Turn) ReportTurnout(players int) {
	t.Outcome.Turnout = model.Turnout{Kind: t.match.kind.Name, Players: players}
}
