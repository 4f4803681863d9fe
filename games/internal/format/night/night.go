// Package night is the format of /gamenight: several rounds with a scoreboard of
// their own, played together on one board or as a race on many.
package night

import (
	"time"

	"parlor/games/engine"
	"parlor/games/internal/format/race"
	"parlor/games/internal/lobby"
	"parlor/games/internal/round"
	"parlor/games/screen"
	"parlor/games/text"
)

const (
	// pause is the time between rounds, to read the standings.
	pause = 10 * time.Second
	// roundTime is how long a race's round lasts, and a shared one waits for a guess,
	// unless the host has fixed the time.
	roundTime = 3 * time.Minute
	// silentRounds in a row, with no guess, end the night.
	silentRounds = 2

	// skip ends a round or a pause early.
	skip screen.Verb = "skip"
)

// A game whose Round is over, but which has not ended, is pausing before the next.
type game struct {
	puzzles round.Puzzles

	Games  string `json:"games"`
	Rounds int    `json:"rounds"`
	// Off names the games that were turned off when the night began.
	Off []string `json:"off,omitempty"`
	// Options are the others that were given.
	Options engine.Options `json:"options,omitempty"`
	// Session names the night's report. It is zero in a night of an earlier release.
	Session uint64 `json:"session,omitempty"`
	// Lobby is nil once the night has begun. Its first round is dealt already.
	Lobby *lobby.Lobby `json:"lobby,omitempty"`

	// Number counts the rounds dealt.
	Number int `json:"number"`
	// Round has no guesses in a race, where it is only the secret.
	Round round.Round `json:"round"`
	// Queue holds the rounds to come, if the night replays another's words.
	Queue []round.Round `json:"queue,omitempty"`
	// A night has a Race or Scores, and never both.
	Race   *race.Race   `json:"race,omitempty"`
	Scores round.Scores `json:"scores,omitempty"`
	// Silent counts the latest rounds that ran out with no guess.
	Silent int `json:"silent,omitempty"`

	End ending `json:"end,omitempty"`
	// EnglishEnd is the sentence that earlier releases saved in place of End.
	EnglishEnd string `json:"ending,omitempty"`
	HasReport  bool   `json:"has_report,omitempty"`
}

// An ending is why a night is over. Its value is stored.
type ending string

const (
	completed  ending = "completed"
	stopped    ending = "stopped"
	deserted   ending = "deserted"
	outOfWords ending = "out of words"
	folded     ending = "folded"
)

func (g *game) Over() bool   { return g.End != "" || g.EnglishEnd != "" }
func (g *game) paused() bool { return g.Round.Over() }

func (g *game) Restore() bool {
	for i := range g.Queue {
		if !g.puzzles.Restore(&g.Queue[i]) {
			return false
		}
	}
	return g.puzzles.Restore(&g.Round) && len(g.played()) > 0 && g.Number > 0 && (g.Lobby == nil || g.Lobby.Valid()) && (g.Race == nil || g.Race.Valid())
}

func (g *game) Traits() engine.Traits {
	var traits engine.Traits
	if g.Lobby != nil || g.Race != nil {
		traits = lobby.Traits
	}
	if g.Race != nil {
		traits.PrivateRound = g.Race.Code.Round(g.Number)
	}
	return traits
}

// phase numbers each round and each pause, so that a double click skips only one.
func (g *game) phase() int {
	if g.paused() {
		return 2 * g.Number
	}
	return 2*g.Number - 1
}

func (g *game) Accepts(t *engine.Turn, move engine.Move) bool {
	switch {
	case move.Verb == engine.Stop:
		return t.MayStop()
	case g.Race != nil:
		return g.Race.Accepts(t, move) && g.Round.Accepts(move)
	}
	return g.Lobby == nil && g.Round.Accepts(move)
}

func (g *game) Play(t *engine.Turn, move engine.Move) error {
	if move.Verb == engine.Stop || move.Verb == skip {
		if err := lobby.CheckHost(t); err != nil {
			return err
		}
	}
	switch {
	case move.Verb == engine.Stop:
		g.stop(t)
	case g.Lobby != nil:
		return g.Lobby.Play(t, move, g.begin)
	case g.Race != nil && move.Verb != skip:
		return g.heat().Play(t, move)
	case engine.IsStale(move, g.phase()):
		return engine.ErrStale
	case g.paused() && move.Verb == skip:
		t.Acknowledge(text.New("lobby.started"))
		g.nextRound(t)
	case g.paused():
		return engine.RefuseAsChat(text.New("night.round_over").With("Start", t.Span().Countdown()))
	case move.Verb == skip:
		g.Round.Abandon(t, round.Skipped)
		g.closeRound(t, false)
	default:
		if err := g.Round.Play(t, move); err != nil || g.Round.Typing {
			return err
		}
		if g.fixedTime() == 0 {
			t.Wait(min(roundTime, t.Idle))
		}
		if g.paused() {
			g.closeRound(t, false)
		}
	}
	return nil
}

func (g *game) stop(t *engine.Turn) {
	if g.Lobby == nil && !g.paused() {
		g.Round.Abandon(t, round.RoundEnded)
		if tries := g.score(t, false); len(tries) > 0 {
			g.log(t, tries)
		}
	}
	g.end(t, stopped)
	t.Acknowledge(g.endLine())
}

func (g *game) Expire(t *engine.Turn) {
	switch {
	case g.Lobby != nil:
		if g.Lobby.Expire(t, g.begin) {
			g.End = folded
		}
	case g.paused():
		g.nextRound(t)
	default:
		g.Round.Expire(t)
		g.Silent++
		g.closeRound(t, true)
	}
}

func (g *game) Vacate(t *engine.Turn) {
	switch {
	case g.Lobby != nil:
		g.Lobby.Vacate(t)
	case g.Race != nil:
		g.heat().Vacate(t)
	default:
		g.Scores = g.Scores.WithoutVacant(t)
	}
}
