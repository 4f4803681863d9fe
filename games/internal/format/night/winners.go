package night

import "parlor/games/engine"

// reportWinners tells who took part and who won. Those who are tied for first all win.
// A night with no rival or no points was no contest.
func (g *game) reportWinners(t *engine.Turn) {
	standings := g.standings()
	if len(standings) < 2 || standings[0].Points <= 0 {
		return
	}
	var players, winners []int
	for _, score := range standings {
		seats := []int{score.Seat}
		if g.Race != nil && g.Race.Teams > 0 {
			seats = g.Race.Members(score.Seat)
		}
		if players = append(players, seats...); score.Points == standings[0].Points {
			winners = append(winners, seats...)
		}
	}
	t.ReportEvent(players, winners)
}
