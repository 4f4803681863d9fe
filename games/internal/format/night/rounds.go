package night

import (
	"cmp"
	"slices"
	"time"

	"parlor/games/engine"
	"parlor/games/internal/format/race"
	"parlor/games/internal/report"
	"parlor/games/internal/round"
)

// played returns the puzzles that the night's rounds take in turn.
func (g *game) played() round.Puzzles {
	if puzzle := g.puzzles.Named(g.Games); puzzle != nil {
		return round.Puzzles{puzzle}
	}
	return slices.DeleteFunc(slices.Clone(g.puzzles), func(p *round.Puzzle) bool { return slices.Contains(g.Off, p.Name) })
}

// deal draws the next round's secret.
func (g *game) deal(t *engine.Turn) error {
	if len(g.Queue) > 0 {
		g.Round, g.Queue = g.Queue[0], g.Queue[1:]
	} else {
		played := g.played()
		next, err := round.DealWith(t, played[g.Number%len(played)], g.Options, t.Channel)
		if err != nil {
			return err
		}
		g.Round = next
	}
	g.Number++
	return nil
}

// begin closes the lobby.
func (g *game) begin(t *engine.Turn) {
	if isRace(g.Options) {
		g.Race = race.New(t, g.Lobby)
	}
	g.Lobby = nil
	g.openRound(t)
}

func (g *game) nextRound(t *engine.Turn) {
	if g.deal(t) != nil {
		g.end(t, outOfWords)
		return
	}
	g.openRound(t)
}

// fixedTime returns how long the host has said that each round lasts, or zero.
func (g *game) fixedTime() time.Duration {
	return time.Duration(engine.Number(g.Options, "seconds")) * time.Second
}

func (g *game) openRound(t *engine.Turn) {
	g.Round.Began = t.Now
	t.Wait(cmp.Or(g.fixedTime(), min(roundTime, t.Idle)))
	if g.Race != nil {
		g.heat().Open(t)
	}
}

// Hosts and HeatOf make the game a race.Host, in which everybody has the same race.
func (g *game) Hosts(code engine.MatchCode) bool { return g.Race != nil && g.Race.Code == code }

func (g *game) HeatOf(*engine.Turn) (*race.Heat, error) { return g.heat(), nil }

func (g *game) heat() *race.Heat {
	return &race.Heat{Race: g.Race, Stage: g.stage, EndRound: func(t *engine.Turn) { g.closeRound(t, false) }}
}

func (g *game) stage() race.Stage {
	return race.Stage{Code: g.Race.Code, Session: g.Session, Number: g.Number, Rounds: g.Rounds, Deal: g.Round, Open: !g.paused(), Over: g.Over()}
}

func (g *game) closeRound(t *engine.Turn, timedOut bool) {
	tries := g.score(t, timedOut)
	g.log(t, tries)
	if len(tries) > 0 {
		g.Silent = 0
	}
	t.Wait(pause)
	switch {
	case g.Number >= g.Rounds:
		g.end(t, completed)
	case g.Silent >= silentRounds:
		g.end(t, deserted)
	case g.Race != nil:
		g.heat().Publish(t)
	}
}

// score scores the round twice: for the server as usual, and for the night with no
// daily limit. It returns how each guesser did.
func (g *game) score(t *engine.Turn, timedOut bool) []report.Try {
	if g.Race != nil {
		g.Round.State.Abandon()
		return g.Race.Close(t, g.stage(), timedOut)
	}
	g.Round.Report(t)
	gains := make([]round.Score, len(g.Round.Guessers))
	for i, guesser := range g.Round.Guessers {
		gains[i] = round.Score{Seat: guesser.Seat, Points: g.Round.State.Points(guesser.Seat)}
	}
	g.Scores = g.Scores.After(gains).WithoutVacant(t)
	return report.Tries(t, &g.Round)
}

func (g *game) log(t *engine.Turn, tries []report.Try) {
	if g.Session != 0 {
		report.Log(t, g.Session, g.Number, &g.Round, tries)
	}
}

func (g *game) end(t *engine.Turn, why ending) {
	g.End = why
	g.reportWinners(t)
	var joined []int
	if g.Race != nil {
		joined = g.Race.Seats()
		g.heat().Publish(t)
	}
	// A night that was stopped before anybody played says nothing about turnout.
	if players := max(len(joined), len(g.Scores)); players > 0 || why == deserted {
		t.ReportTurnout(players)
	}
	g.HasReport = g.Session != 0 && report.Publish(t, g.puzzles, g.Session, min(g.Number, maxRounds), joined, g.againOptions())
}
