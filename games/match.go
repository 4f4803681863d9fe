package games

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"time"
)

// stateVersion heads every saved match. A change that an older state would not
// load under takes a new version, and a conversion in Load.
const stateVersion = "1"

// A Placement tells where a match's board goes.
type Placement int

// The placements.
const (
	// InChannel boards are ordinary messages, which players can reply to.
	InChannel Placement = iota
	// AsAnswer boards are the public answer to the command that starts them.
	AsAnswer
	// InPrivate boards are answers that only their player sees.
	InPrivate
)

// A Match is one game, in progress or over.
type Match struct {
	kind    *kind
	game    game
	clock   clock
	players []Player
}

// A clock says how long a match waits for its next move.
type clock struct {
	Since time.Time     `json:"since"`
	Wait  time.Duration `json:"wait"`
}

type savedMatch struct {
	clock
	Game game `json:"game"`
}

// Load restores a match from what Save and Players returned. The state refers
// to players only by seat, so a player can be blanked without touching it.
func Load(state []byte, players []Player) (*Match, error) {
	head, body, _ := bytes.Cut(state, []byte("\n"))
	version, name, _ := bytes.Cut(head, []byte(" "))
	k, err := kindNamed(string(name))
	if err != nil || string(version) != stateVersion {
		return nil, errors.New("the saved match is of an unknown game or version")
	}
	saved := savedMatch{Game: k.blank()}
	// The decoder's own error is left out: it may quote the secret.
	if json.Unmarshal(body, &saved) != nil || saved.Game == nil || !saved.Game.valid() {
		return nil, fmt.Errorf("the saved match of %s is not whole", k.name)
	}
	return &Match{kind: k, game: saved.Game, clock: saved.clock, players: players}, nil
}

// Save returns the match's state, secrets included.
func (m *Match) Save() ([]byte, error) {
	state := bytes.NewBufferString(stateVersion + " " + m.kind.name + "\n")
	err := json.NewEncoder(state).Encode(savedMatch{m.clock, m.game})
	return state.Bytes(), err
}

// Players returns the players, by seat.
func (m *Match) Players() []Player { return m.players }

// Game returns the name of the match's game.
func (m *Match) Game() string { return m.kind.name }

// Title returns the game's name as players see it.
func (m *Match) Title() string { return m.kind.title }

// Placement tells where the board goes.
func (m *Match) Placement() Placement { return m.kind.placement }

// Deadline returns when to call Expire, or zero if the match is over.
func (m *Match) Deadline() time.Time {
	if m.game.over() {
		return time.Time{}
	}
	return m.clock.Since.Add(m.clock.Wait)
}

// Accepts reports whether a command that names no game, such as /guess, is
// meant for this match.
func (m *Match) Accepts(move Move, env Env) bool { return m.game.accepts(newTurn(env, m), move) }

// Play makes env.Player's move.
func (m *Match) Play(move Move, env Env) (Outcome, error) {
	if m.game.over() {
		return Use(m.kind.name, move, env)
	}
	t := newTurn(env, m)
	if err := m.game.play(t, move); err != nil {
		return Outcome{}, err
	}
	if t.outcome.Start != nil {
		return t.outcome, nil
	}
	return t.finish(), nil
}

// Expire moves the match on if its deadline has come. If players could not move
// for some of the wait, it starts again from when they could.
func (m *Match) Expire(env Env) Outcome {
	if m.game.over() || env.Now.Before(m.Deadline()) {
		return Outcome{}
	}
	t := newTurn(env, m)
	grace := clock{Since: env.UpSince, Wait: min(m.clock.Wait, env.Idle)}
	if grace.Since.After(m.clock.Since) && grace.Since.Add(grace.Wait).After(env.Now) {
		m.clock = grace
	} else {
		m.game.expire(t)
	}
	return t.finish()
}

// Board draws the match.
func (m *Match) Board(scene Scene) Board {
	c := canvas{Scene: scene, match: m}
	if scene.Discreet {
		c.match = &Match{kind: m.kind, game: m.game, clock: m.clock}
	}
	m.game.board(&c)
	return c.finish()
}
