package games

import (
	"fmt"
	"strconv"
	"time"

	"parlor/games/internal/rps"
)

const (
	duelName   = "duel"
	duelPoints = 2
	// pingPause is how long after an unaccepted challenge its target is left alone.
	pingPause = 10 * time.Minute
)

var duelKind = kind{
	name:      duelName,
	title:     "Duel",
	placement: AsAnswer,
	help:      "**`/duel`** Rock paper scissors against a friend, or whoever throws first. Throws stay hidden until both are in.",
	slots: func(t *turn, _ Options) []Name {
		return []Name{{Channel: t.Channel, Player: t.Player.ID, Label: duelName}}
	},
	start:   startDuel,
	blank:   func() game { return &duelGame{} },
	lasting: map[Verb]func(*turn, Move) error{rematch: rematchDuel},
}

// A duelGame seats the challenger first and the opponent second, so that a seat
// is a side.
type duelGame struct {
	Duel *rps.Duel `json:"rules"`
	// Named tells that the challenge was to one person.
	Named bool `json:"named,omitempty"`
	// Earns tells, for each side, whether the duel is within their daily limit.
	Earns [2]bool `json:"earns"`
	Paid  bool    `json:"paid,omitempty"`
	// Ending says why a duel ended without a winner.
	Ending string `json:"ending,omitempty"`
}

func startDuel(t *turn, setup Setup) (game, error) {
	bestOf, err := setup.Options.choice("best_of", "3", "1", "5")
	if err != nil {
		return nil, err
	}
	rounds, _ := strconv.Atoi(bestOf)
	g := &duelGame{Duel: rps.NewDuel(rounds), Named: setup.Opponent.ID != 0}
	switch {
	case setup.Opponent.ID == t.Player.ID:
		return nil, refuse("You can't challenge yourself. Try `/rps` to play me.")
	case setup.OpponentIsBot:
		return nil, refuse("Bots don't duel. Try `/rps` to play me.")
	case g.Named:
		t.players = append(t.players, setup.Opponent)
		switch until := g.pause(t).value; {
		case until.Sub(t.Now) > pingPause:
			return nil, refuse("You already have a challenge open to %s.", boldName(setup.Opponent))
		case until.After(t.Now):
			return nil, refuse("Your last challenge to %s wasn't taken up. Try again %s.", boldName(setup.Opponent), relative(until))
		}
		// The pause starts now, or the same person could be pinged from every channel.
		g.pauseFor(t, t.Idle+pingPause)
	}
	t.wait(t.Idle)
	return g, nil
}

func rematchDuel(t *turn, move Move) error {
	var pair [2]uint64
	var bestOf int
	if _, err := fmt.Sscanf(move.Arg, "%x,%x,%d", &pair[0], &pair[1], &bestOf); err != nil {
		return errOver(t.match.kind)
	}
	for side, player := range pair {
		if player == t.Player.ID {
			t.outcome.Start = &Setup{Game: duelName, Options: Options{"best_of": strconv.Itoa(bestOf)}, Opponent: Player{ID: pair[1-side]}}
			return nil
		}
	}
	return refuse("Only the two who duelled can have a rematch. Start your own with `/duel`.")
}

// pause holds when the challenger may next ping this opponent.
func (g *duelGame) pause(t *turn) *note[time.Time] {
	return recall[time.Time](t.Env, Name{
		Player: playerAt(t.players, int(rps.Challenger)).ID,
		Other:  playerAt(t.players, int(rps.Opponent)).ID,
		Label:  "next challenge to one player",
	})
}

func (g *duelGame) pauseFor(t *turn, d time.Duration) {
	if !g.Named {
		return
	}
	if pause := g.pause(t); pause.name.Player != 0 && pause.name.Other != 0 {
		pause.value = t.Now.Add(d)
		pause.keep(t, pause.value)
	}
}

func (g *duelGame) valid() bool { return g.Duel != nil }

func (g *duelGame) over() bool { return g.Duel.View().Over }

// side returns the mover's side, or Nobody.
func (g *duelGame) side(t *turn) rps.Side {
	if seat := t.seat(); seat == int(rps.Challenger) || seat == int(rps.Opponent) {
		return rps.Side(seat)
	}
	return rps.Nobody
}

func (g *duelGame) accepts(t *turn, move Move) bool {
	return move.Verb == Stop && (t.Moderator || g.side(t) != rps.Nobody)
}

func (g *duelGame) play(t *turn, move Move) error {
	side, begun := g.side(t), g.Duel.View().Begun
	switch {
	case move.Verb == throw && side == rps.Nobody && len(t.players) == 1:
		return g.throw(t, rps.Opponent, move)
	case move.Verb == Stop && side == rps.Nobody && t.Moderator:
		g.Duel.Cancel()
		g.Ending = "A moderator stopped the duel."
	case side == rps.Nobody:
		return refuse("This duel isn't yours. Start your own with `/duel`.")
	case move.Verb == throw:
		return g.throw(t, side, move)
	case move.Verb == decline && begun:
		return refuse("The duel has begun. Throw, or give it up with `/stop`.")
	case move.Verb == decline, move.Verb == Stop:
		g.Duel.Leave(side)
		g.Ending = [...]string{"The challenge was withdrawn.", "The challenge was declined."}[side]
	default:
		return errStale
	}
	t.outcome.Receipt = "The duel is over."
	g.settle(t)
	return nil
}

func (g *duelGame) throw(t *turn, side rps.Side, move Move) error {
	before := g.Duel.View()
	hand, err := parseThrow(move.Arg)
	switch {
	case err != nil:
		return err
	case move.stale(before.Played + 1):
		return errStale
	case g.Duel.Throw(side, hand) != nil:
		return refuse("You have already thrown, and a throw is final.")
	}
	t.sit()
	t.tell("You threw " + string(hand) + ".")
	t.wait(t.Idle)
	if !before.Begun && g.Duel.View().Begun {
		g.pauseFor(t, 0)
		for seat := range g.Earns {
			g.Earns[seat] = t.enter(playerAt(t.players, seat).ID, duelName)
		}
	}
	if g.over() {
		g.settle(t)
	}
	return nil
}

func (g *duelGame) expire(t *turn) {
	g.Duel.Expire()
	g.Ending = "Nobody took up the challenge."
	if g.Duel.View().Begun {
		g.Ending = "Both players walked away."
	}
	g.settle(t)
}

func (g *duelGame) settle(t *turn) {
	view := g.Duel.View()
	if !view.Begun {
		g.pauseFor(t, pingPause)
	}
	if view.Winner == rps.Nobody {
		return
	}
	winner, loser := int(view.Winner), int(view.Winner.Other())
	won := Result{Game: rpsName, Record: duelName, Won: true}
	if g.Paid = g.Earns[winner] && firstPaidToday(t, playerAt(t.players, winner).ID, playerAt(t.players, loser).ID); g.Paid {
		won.Points = duelPoints
	}
	t.report(winner, won)
	t.report(loser, Result{Game: rpsName, Record: duelName})
}

// firstPaidToday reports whether no duel between two players has paid today, and
// notes that one now has. A forgotten player could be anybody, so never pays.
func firstPaidToday(t *turn, a, b uint64) bool {
	if a == 0 || b == 0 {
		return false
	}
	paid := recall[bool](t.Env, Name{Player: min(a, b), Other: max(a, b), Label: "duel with one player on " + date(t.Now)})
	if paid.value {
		return false
	}
	paid.value = true
	paid.keep(t, dayOf(t.Now).Add(day))
	return true
}
