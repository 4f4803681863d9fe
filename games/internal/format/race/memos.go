package race

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"parlor/games/engine"
	"parlor/games/internal/lobby"
	"parlor/games/internal/report"
	"parlor/games/internal/round"
	"parlor/games/model"
)

// keptFor is how long each memo of a race is kept. A Stage or a ticket that has
// gone is made again from the match.
const keptFor = engine.Day

// A Stage is all that a private board needs to know of the match. It is the one
// memo that holds the secret, and is filed under no player. Its JSON is a stored format.
type Stage struct {
	Code    engine.MatchCode `json:"key"`
	Session uint64           `json:"session,omitempty"`
	// PairID is zero in a game night, which has one Stage for everybody.
	PairID int `json:"pair_id,omitempty"`
	Number int `json:"number"`
	Rounds int `json:"rounds"`
	// Deal has no guesses. It is ended when the round is.
	Deal round.Round `json:"deal"`
	// Open tells that the round is on, and Over that it was the last.
	Open bool        `json:"open,omitempty"`
	Over bool        `json:"over,omitempty"`
	Span engine.Span `json:"span"`
	// Vacant are the seats whose tickets are void.
	Vacant []int `json:"vacant,omitempty"`
	// Standings are left out while the round is on, when every guess reads the Stage.
	Standings round.Scores `json:"standings,omitempty"`
	// Pair is nil in a game night. Its Tries are left out while the round is on.
	Pair  *Tally       `json:"pair,omitempty"`
	Tries []report.Try `json:"tries,omitempty"`
}

func (s Stage) round() int { return s.Code.Round(s.Number) }

func recallStage(t *engine.Turn, code engine.MatchCode, pairID int) *engine.Recalled[Stage] {
	label := "race"
	if pairID > 0 {
		label += " " + strconv.Itoa(pairID)
	}
	return engine.Recall(t.Env, model.Name{Channel: t.Channel, Label: code.Label(label)}, Stage{})
}

// GroupOf returns the group that only a seat's private board is in. It is for a match
// with no teams, whose groups are their numbers.
func GroupOf(seat int) int { return seat + 1 }

// Publish tells the private boards how their race stands. It is called whenever a
// round begins or ends, or a seat is vacated.
func (h *Heat) Publish(t *engine.Turn) {
	stage := h.Stage()
	stage.Span = t.Span()
	stage.Vacant = slices.DeleteFunc(h.Seats(), func(seat int) bool { return !t.IsVacant(seat) })
	if !stage.Open {
		stage.Standings = h.Standings
	}
	memo := recallStage(t, stage.Code, stage.PairID)
	memo.Value = stage
	memo.Keep(t, t.Now.Add(keptFor))
	if stage.Pair == nil {
		t.Notify(stage.Code, engine.Everybody)
		return
	}
	for _, seat := range stage.Pair.Seats {
		t.Notify(stage.Code, GroupOf(seat))
	}
}

// A card is a memo of one round. A player's card is their ticket, which says that they
// are in the round. A team's card holds its guesses. A player with no team has their
// guesses on their ticket. Its JSON is a stored format.
type card struct {
	// Round is as in the board's controls. A card of another round counts as blank.
	Round int `json:"round"`
	// PairID leads a ticket's player to their Stage.
	PairID int `json:"pair_id,omitempty"`
	lobby.Entrant
	// Away tells that Play must let the player back in. They return to the same board.
	Away bool `json:"away,omitempty"`
	// Keys have been pressed toward the player's next guess. Their team does not see them.
	Keys []string `json:"keys,omitempty"`
	// MissesSeen is how many of their teammates' misses the player has been shown.
	MissesSeen int `json:"misses_seen,omitempty"`

	Guesses  []guess         `json:"guesses,omitempty"`
	Guessers []round.Guesser `json:"guessers,omitempty"`
	Hinted   bool            `json:"hinted,omitempty"`
	HintedBy int             `json:"hinted_by,omitempty"`
	// Began is the board's own, which an outage moves on. Until it is set, the Deal's counts.
	Began time.Time `json:"began,omitzero"`
}

type guess struct {
	Seat int    `json:"seat"`
	Text string `json:"text"`
}

func recallTicket(t *engine.Turn, code engine.MatchCode, player uint64) *engine.Recalled[card] {
	return engine.Recall(t.Env, model.Name{Channel: t.Channel, Player: player, Label: code.Label("race board")}, card{})
}

// HasTicket reports whether a control is of a Contest in which the mover has had a board.
func HasTicket(t *engine.Turn, move engine.Move) bool {
	return recallTicket(t, engine.MatchCodeOf(move), t.Player.ID).Value.PairID > 0
}

func issueTicket(t *engine.Turn, stage Stage, racer Racer) {
	if player := t.PlayerAt(racer.Seat).ID; player != 0 {
		ticket := recallTicket(t, stage.Code, player)
		ticket.Value = card{Round: stage.round(), PairID: stage.PairID, Entrant: racer.Entrant}
		ticket.Keep(t, t.Now.Add(keptFor))
	}
}

// goOnWithout stops waiting for a racer, until they press Play.
func (r *Race) goOnWithout(t *engine.Turn, racer *Racer) {
	racer.Away = true
	if player := t.PlayerAt(racer.Seat).ID; player != 0 {
		ticket := recallTicket(t, r.Code, player)
		ticket.Value.Away = true
		ticket.Keep(t, t.Now.Add(keptFor))
	}
}

// recallGuesses returns the card of the board that a player plays on.
func recallGuesses(t *engine.Turn, stage Stage, player uint64, team lobby.Team) (memo *engine.Recalled[card]) {
	if team == lobby.NoTeam {
		memo = recallTicket(t, stage.Code, player)
	} else {
		memo = engine.Recall(t.Env, model.Name{Channel: t.Channel, Label: stage.Code.Label("race board of team " + strconv.Itoa(int(team)))}, card{})
	}
	if memo.Value.Round != stage.round() {
		memo.Value = card{Round: stage.round()}
	}
	return memo
}

// replay rebuilds a board by making the card's guesses again. A card never holds the secret.
func (c card) replay(t *engine.Turn, stage Stage) round.Round {
	board := stage.Deal
	board.State, board.Guessers = stage.Deal.State.Afresh(), c.Guessers
	board.Began = cmp.Or(c.Began, board.Began)
	if c.Hinted {
		// This cannot fail: the hint was given when it was asked for.
		_ = board.State.Hint(cmp.Or(c.HintedBy, c.Seat))
	}
	for _, g := range c.Guesses {
		if play, err := board.State.Parse(t.Env, g.Text); err == nil {
			play(g.Seat)
		}
	}
	return board
}
