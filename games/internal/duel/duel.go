// Package duel is rock paper scissors between two people.
package duel

import (
	"fmt"
	"strconv"
	"time"

	"parlor/games/model"

	"parlor/games/engine"
	"parlor/games/internal/rps"
	"parlor/games/internal/rps/rules"
	"parlor/games/internal/typed"
	"parlor/games/screen"
	"parlor/games/text"
)

const (
	name   = "duel"
	points = 2

	// decline calls off a challenge, from either side.
	decline screen.Verb = "decline"
	rematch screen.Verb = "rematch"
	// rematchArg is the two players and the number of rounds.
	rematchArg = "%x,%x,%d"

	// A duel's seats are its sides.
	challengerSeat = int(rules.Challenger)
	opponentSeat   = int(rules.Opponent)
)

// Kind declares the game.
var Kind = &engine.Kind{
	Command: engine.Command{
		Name: name, Emoji: "⚔️", Title: text.New("duel.title"), About: text.New("about.duel"), Help: text.New("duel.help"),
		Options: []engine.Option{
			{Name: "opponent", About: text.New("about.duel_opponent"), Type: engine.PlayerOption},
			{Name: "best_of", About: text.New("about.duel_best_of"), Type: engine.NumberOption, Choices: []string{"1", "3", "5"}, Default: "3"},
		},
	},
	Placement:   engine.AsAnswer,
	NeedsPlayer: true,
	Slots: func(env engine.Env, _ engine.Setup) []model.Name {
		return []model.Name{{Channel: env.Channel, Player: env.Player.ID, Label: name}}
	},
	Start:   start,
	Blank:   func() engine.Game { return &game{} },
	Lasting: map[screen.Verb]engine.Handler{rematch: startRematch},
	Means: func(words *typed.Vocabulary, reply string, control screen.Control) bool {
		return control.Verb == rematch && words.IsYes(reply)
	},
}

type game struct {
	Duel *rules.Duel `json:"rules"`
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

func start(t *engine.Turn, setup engine.Setup) (engine.Game, error) {
	g := &game{Duel: rules.NewDuel(engine.Number(setup.Options, "best_of")), Named: setup.Opponent.ID != 0, Unranked: !t.Ranked}
	switch {
	case setup.Opponent.ID == t.Player.ID:
		return nil, text.New("duel.yourself").Err()
	case setup.OpponentIsBot:
		return nil, text.New("duel.bot").Err()
	case g.Named:
		t.AddSeat(setup.Opponent)
		if err := checkCooldown(t); err != nil {
			return nil, err
		}
		// The cooldown starts now, or the same person could be pinged from every channel.
		g.setCooldown(t, t.Idle+cooldown)
	}
	t.Wait(t.Idle)
	return g, nil
}

func startRematch(t *engine.Turn, move engine.Move) error {
	var pair [2]uint64
	var bestOf int
	if _, err := fmt.Sscanf(move.Arg, rematchArg, &pair[0], &pair[1], &bestOf); err != nil {
		return engine.ErrOver(name)
	}
	for side, player := range pair {
		if player == t.Player.ID {
			t.Outcome.Start = &engine.Setup{Game: name, Options: engine.Options{"best_of": strconv.Itoa(bestOf)}, Opponent: model.Player{ID: pair[1-side]}}
			return nil
		}
	}
	return text.New("duel.not_your_rematch").Err()
}

func (g *game) Valid() bool { return g.Duel != nil }

func (g *game) Over() bool { return g.Duel.View().Over }

func (g *game) Traits() engine.Traits { return engine.Traits{NeedsOthers: true} }

// moverSide returns the mover's side, or Nobody.
func moverSide(t *engine.Turn) rules.Side {
	if seat := t.Seat(); seat == challengerSeat || seat == opponentSeat {
		return rules.Side(seat)
	}
	return rules.Nobody
}

func (g *game) Accepts(t *engine.Turn, move engine.Move) bool {
	return move.Verb == engine.Stop && (t.Moderator || moverSide(t) != rules.Nobody)
}

func (g *game) Play(t *engine.Turn, move engine.Move) error {
	side, begun := moverSide(t), g.Duel.View().Begun
	switch {
	case move.Verb == rps.Throw && side == rules.Nobody && t.Seats() == 1:
		return g.throw(t, rules.Opponent, move)
	case move.Verb == engine.Stop && side == rules.Nobody && t.Moderator:
		g.Duel.Cancel()
		g.End = stopped
	case side == rules.Nobody:
		return text.New("duel.not_yours").Err()
	case move.Verb == rps.Throw:
		return g.throw(t, side, move)
	case move.Verb == decline && begun:
		return text.New("duel.begun").Err()
	case move.Verb == decline, move.Verb == engine.Stop:
		g.Duel.Leave(side)
		g.End = [...]ending{rules.Challenger: withdrawn, rules.Opponent: declined}[side]
	default:
		return engine.ErrStale
	}
	t.Acknowledge(text.New("duel.over"))
	g.finish(t)
	return nil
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
	g.Duel.Expire()
	g.End = unanswered
	if g.Duel.View().Begun {
		g.End = deserted
	}
	g.finish(t)
}

// Vacate ends the duel as if whoever is gone had walked away.
func (g *game) Vacate(t *engine.Turn) {
	for seat := range t.Seats() {
		if t.IsVacant(seat) {
			g.Duel.Leave(rules.Side(seat))
		}
	}
	if g.End = withdrawn; g.Duel.View().Begun {
		g.End = deserted
	}
	g.finish(t)
}

func (g *game) finish(t *engine.Turn) {
	view := g.Duel.View()
	if !view.Begun {
		g.setCooldown(t, cooldown)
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
	contest := model.Contest{Kind: name, ID: strconv.FormatUint(t.Session, 10)}
	won := model.Result{Game: rps.Name, Record: name, Won: true, Contest: contest}
	g.NewUntil = t.NewUntil(t.PlayerAt(winner).ID)
	if g.Paid = earns[winner] && firstPaidToday(t, t.PlayerAt(winner).ID, t.PlayerAt(loser).ID); g.Paid {
		won.Points = points
	}
	lost := model.Result{Game: rps.Name, Record: name, Contest: contest}
	t.Report(engine.Finish{Result: won, Seat: winner}, engine.Finish{Result: lost, Seat: loser})
}
