// Package duel is a game between two people: rock paper scissors, or a race at a puzzle.
package duel

import (
	"cmp"
	"fmt"
	"strconv"
	"time"

	"parlor/games/engine"
	"parlor/games/internal/format/race"
	"parlor/games/internal/round"
	"parlor/games/internal/rps"
	"parlor/games/internal/rps/rules"
	"parlor/games/internal/typed"
	"parlor/games/model"
	"parlor/games/screen"
	"parlor/games/text"
)

const (
	name   = "duel"
	points = 2

	// decline calls off a challenge, from either side.
	decline screen.Verb = "decline"
	rematch screen.Verb = "rematch"
	// rematchArg is the two players, the number of rounds and the puzzle, if there is one.
	rematchArg = "%x,%x,%d,%s"

	// A duel's seats are its sides.
	challengerSeat = int(rules.Challenger)
	opponentSeat   = int(rules.Opponent)
)

// Kind returns the duel, which can be of any of these puzzles.
func Kind(puzzles round.Puzzles) *engine.Kind {
	lasting := race.Controls(name, puzzles)
	lasting[rematch] = startRematch
	opponent := engine.Option{Name: "opponent", About: text.New("about.duel_opponent"), Type: engine.PlayerOption}
	return &engine.Kind{
		Command: engine.Command{
			Name: name, Emoji: "⚔️", Title: text.New("duel.title"), About: text.New("about.duel"), Help: text.New("duel.help"),
			Options: append([]engine.Option{opponent}, race.ContestOptions(puzzles)...), NeedsOthers: true,
		},
		Placement: engine.AsAnswer,
		Slots: func(env engine.Env, setup engine.Setup) []model.Name {
			slots := []model.Name{{Channel: env.Channel, Player: env.Player.ID, Label: name}}
			if puzzles.Named(setup.Options["game"]) != nil {
				// A private board finds its match among those that hold a slot of the channel's.
				slots = append(slots, model.Name{Channel: env.Channel, Label: fmt.Sprint(name, " ", env.Session)})
			}
			return slots
		},
		Start: func(t *engine.Turn, setup engine.Setup) (engine.Game, error) {
			g := blank(puzzles)
			return g, g.start(t, setup)
		},
		Blank:   func() engine.Game { return blank(puzzles) },
		Lasting: lasting,
		Means: func(words *typed.Vocabulary, reply string, control screen.Control) bool {
			return control.Verb == rematch && words.IsYes(reply)
		},
	}
}

type game struct {
	// A game has a Duel of rock paper scissors or a Contest, and never both.
	Duel    *rules.Duel  `json:"rules,omitempty"`
	Contest race.Contest `json:"contest,omitzero"`
	// Named tells that the challenge was to one person.
	Named bool `json:"named,omitempty"`
	// Counted tells, for each side, that an earlier release has counted the duel toward
	// their daily limit, and that it was within it.
	Counted [2]bool `json:"earns,omitzero"`
	Paid    bool    `json:"paid,omitempty"`
	// NewUntil is set if the winner is too new to the server to be paid.
	NewUntil time.Time `json:"new_until,omitzero"`
	// Unranked tells that no duel earns points where this one is played.
	Unranked bool `json:"unranked,omitempty"`
	// End is shown only if the duel has no winner.
	End ending `json:"end,omitempty"`
	// EnglishEnd is the sentence that earlier releases saved in place of End.
	EnglishEnd string `json:"ending,omitempty"`
}

// An ending is why a duel was cut short. Its value is stored.
type ending string

const (
	stopped    ending = "stopped"
	withdrawn  ending = "withdrawn"
	declined   ending = "declined"
	unanswered ending = "unanswered"
	deserted   ending = "deserted"
)

func blank(puzzles round.Puzzles) *game {
	g := &game{}
	g.Contest = race.BlankContest(puzzles, g.settle)
	return g
}

func (g *game) start(t *engine.Turn, setup engine.Setup) error {
	g.Named, g.Unranked = setup.Opponent.ID != 0, !t.Ranked
	if bestOf := g.Contest.Choose(t, setup.Options); g.Contest.IsZero() {
		g.Duel = rules.NewDuel(bestOf)
	}
	switch {
	case setup.Opponent.ID == t.Player.ID:
		return text.New("duel.yourself").Err()
	case setup.OpponentIsBot:
		return text.New("duel.bot").Err()
	case g.Named:
		t.AddSeat(setup.Opponent)
		if err := checkCooldown(t); err != nil {
			return err
		}
		// The cooldown starts now, or the same person could be pinged from every channel.
		g.setCooldown(t, t.Idle+cooldown)
	}
	t.Wait(t.Idle)
	return nil
}

func startRematch(t *engine.Turn, move engine.Move) error {
	const needed = 3 // Rock paper scissors names no puzzle.
	var pair [2]uint64
	var bestOf int
	var puzzle string
	if read, _ := fmt.Sscanf(move.Arg, rematchArg, &pair[0], &pair[1], &bestOf, &puzzle); read < needed {
		return engine.ErrOver(name)
	}
	for side, player := range pair {
		if player == t.Player.ID {
			t.Outcome.Start = &engine.Setup{Game: name, Options: race.Options(bestOf, puzzle), Opponent: model.Player{ID: pair[1-side]}}
			return nil
		}
	}
	return text.New("duel.not_your_rematch").Err()
}

func (g *game) Restore() bool { return (g.Duel != nil) == g.Contest.IsZero() && g.Contest.Restore() }

func (g *game) Over() bool { return g.view().Over }

func (g *game) Traits() engine.Traits {
	return engine.Traits{NeedsOthers: true, TakesNoGuesses: g.Duel != nil, PrivateRound: g.Contest.Round()}
}

// moverSide returns the mover's side, or Nobody.
func moverSide(t *engine.Turn) rules.Side {
	if seat := t.Seat(); seat == challengerSeat || seat == opponentSeat {
		return rules.Side(seat)
	}
	return rules.Nobody
}

func (g *game) Accepts(t *engine.Turn, move engine.Move) bool {
	return move.Verb == engine.Stop && (t.Moderator || moverSide(t) != rules.Nobody) || g.Contest.Accepts(t, move)
}

func (g *game) Play(t *engine.Turn, move engine.Move) error {
	side, begun, isThrow := moverSide(t), g.view().Begun, move.Verb == rps.Throw && g.Duel != nil
	switch {
	case isThrow && side == rules.Nobody && t.Seats() == 1:
		return g.throw(t, rules.Opponent, move)
	case move.Verb == engine.Stop && side == rules.Nobody && t.Moderator:
		g.cancel(t)
	case side == rules.Nobody:
		return text.New("duel.not_yours").Err()
	case isThrow:
		return g.throw(t, side, move)
	case move.Verb == decline && begun:
		return text.New("duel.begun").Err()
	case move.Verb == decline, move.Verb == engine.Stop:
		g.leave(t, [...]ending{rules.Challenger: withdrawn, rules.Opponent: declined}[side], side)
	case g.pair() != nil:
		return g.Contest.Play(t, move)
	default:
		return engine.ErrStale
	}
	t.Acknowledge(text.New("duel.over"))
	return nil
}

// cancel ends the duel with no winner.
func (g *game) cancel(t *engine.Turn) {
	if g.pair() == nil {
		g.leave(t, stopped, rules.Challenger, rules.Opponent)
		return
	}
	g.Contest.Stop(t)
}

// leave ends the duel, because these sides have walked away.
func (g *game) leave(t *engine.Turn, why ending, sides ...rules.Side) {
	g.End = why
	for _, side := range sides {
		if g.Duel != nil {
			g.Duel.Leave(side)
		}
		g.Contest.Forfeit(t, int(side))
	}
	if g.pair() == nil { // The Contest settles a pair.
		g.finish(t)
	}
}

func (g *game) throw(t *engine.Turn, side rules.Side, move engine.Move) error {
	before := g.Duel.View()
	throw, err := rps.ParseThrow(move.Arg, t.BoardLanguage)
	switch {
	case err != nil:
		return err
	case engine.IsStale(move, before.Played+1):
		return engine.ErrStale
	case g.Duel.Throw(side, throw) != nil:
		return text.New("duel.already_thrown").Err()
	}
	t.SeatOrJoin()
	t.Tell(text.New("duel.you_threw").Nest("Throw", rps.Noun(throw)))
	t.Wait(t.Idle)
	if !before.Begun && g.Duel.View().Begun {
		g.setCooldown(t, 0)
	}
	if g.Over() {
		g.finish(t)
	}
	return nil
}

func (g *game) Expire(t *engine.Turn) {
	if g.pair() != nil {
		g.Contest.Expire(t)
		return
	}
	if g.Duel != nil {
		g.Duel.Expire()
	}
	if g.End = unanswered; g.view().Begun {
		g.End = deserted
	}
	g.finish(t)
}

// Vacate ends the duel as if whoever is gone had walked away.
func (g *game) Vacate(t *engine.Turn) {
	var gone []rules.Side
	for seat := range min(t.Seats(), len(g.Counted)) {
		if t.IsVacant(seat) {
			gone = append(gone, rules.Side(seat))
		}
	}
	why := withdrawn
	if g.view().Begun {
		why = deserted
	}
	g.leave(t, why, gone...)
}

func (g *game) finish(t *engine.Turn) {
	view := g.view()
	if !view.Begun {
		g.setCooldown(t, cooldown)
	}
	// The last move of a puzzle comes by a lasting control, which has no session.
	contest := model.Contest{Kind: name, ID: strconv.FormatUint(cmp.Or(g.Contest.Session, t.Session), 10)}
	result := model.Result{Game: cmp.Or(g.Contest.Game, rps.Name), Record: name, Contest: contest}
	if p := g.pair(); p != nil && p.End == race.Tied {
		result.Tied = true
		t.Report(engine.Finish{Result: result, Seat: challengerSeat}, engine.Finish{Result: result, Seat: opponentSeat})
	}
	if view.Winner == rules.Nobody {
		return
	}
	winner, loser := int(view.Winner), int(view.Winner.Other())
	// Only a duel that somebody wins counts toward the daily limit.
	var earns [2]bool
	for seat, counted := range g.Counted {
		earns[seat] = counted || t.CountTowardLimit(t.PlayerAt(seat).ID, name)
	}
	g.NewUntil = t.NewUntil(t.PlayerAt(winner).ID)
	won := result
	won.Won = true
	if g.Paid = earns[winner] && firstPaidToday(t, t.PlayerAt(winner).ID, t.PlayerAt(loser).ID); g.Paid {
		won.Points = points
	}
	t.Report(engine.Finish{Result: won, Seat: winner}, engine.Finish{Result: result, Seat: loser})
}
