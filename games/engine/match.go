package engine

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"parlor/games/model"

	"parlor/games/layout"
	"parlor/games/screen"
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
	kind    *Kind
	game    Game
	span    Span
	players []model.Player
	// removed are the seats of the players whom the host has removed.
	removed []int
	// hostless tells that no player started the match, so the first seat is like any other.
	hostless bool
	// private tells that the Setup asked for a private board.
	private bool
	// rewards are those that the board tells of.
	rewards []Reward
}

type savedMatch struct {
	Span
	Hostless bool     `json:"hostless,omitempty"`
	Private  bool     `json:"private,omitempty"`
	Removed  []int    `json:"removed,omitempty"`
	Rewards  []Reward `json:"rewards,omitempty"`
	Game     Game     `json:"game"`
}

// Load restores a match from what Save and Players returned.
func (ks Kinds) Load(state []byte, players []model.Player) (*Match, error) {
	head, body, _ := bytes.Cut(state, []byte("\n"))
	version, name, _ := bytes.Cut(head, []byte(" "))
	k := ks.named(string(name))
	if k == nil || k.Blank == nil || string(version) != stateVersion {
		return nil, errors.New("the saved match is of an unknown game or version")
	}
	saved := savedMatch{Game: k.Blank()}
	// The decoder's own error is left out: it may quote the secret.
	if json.Unmarshal(body, &saved) != nil || saved.Game == nil || !saved.Game.Restore() {
		return nil, fmt.Errorf("the saved match of %s is not whole", k.Name)
	}
	return &Match{kind: k, game: saved.Game, span: saved.Span, players: players, removed: saved.Removed, hostless: saved.Hostless, private: saved.Private, rewards: saved.Rewards}, nil
}

// Save returns the match's state, secrets included.
func (m *Match) Save() ([]byte, error) {
	state := bytes.NewBufferString(stateVersion + " " + m.kind.Name + "\n")
	err := json.NewEncoder(state).Encode(savedMatch{m.span, m.hostless, m.private, m.removed, m.rewards, m.game})
	return state.Bytes(), err
}

// Players returns the players, by seat.
func (m *Match) Players() []model.Player { return m.players }

// Game returns the name of the match's game.
func (m *Match) Game() string { return m.kind.Name }

// Placement tells where the board goes.
func (m *Match) Placement() Placement {
	if m.private {
		return InPrivate
	}
	return m.kind.Placement
}

// Traits tell how the board must be shown.
func (m *Match) Traits() Traits {
	if game, has := m.game.(hasTraits); has {
		return game.Traits()
	}
	return Traits{}
}

// Deadline returns when to call Expire, or zero if the match is over.
func (m *Match) Deadline() time.Time {
	if m.game.Over() {
		return time.Time{}
	}
	return m.span.End()
}

// Accepts reports whether a command that names no game, such as /guess, is
// meant for this match.
func (m *Match) Accepts(move Move, env Env) bool { return m.game.Accepts(newTurn(env, m), move) }

// Play makes env.Player's move.
func (m *Match) Play(move Move, env Env) (Outcome, error) {
	if m.game.Over() {
		return m.kind.use(move, env)
	}
	t := newTurn(env, m)
	if err := m.game.Play(t, move); err != nil {
		return Outcome{}, err
	}
	if t.Outcome.Start != nil {
		return t.Outcome, nil
	}
	if !m.game.Over() {
		t.NoteBoard(env.Session)
	}
	return t.finish(), nil
}

// Expire moves the match on if its deadline has come, unless Extend gives it more time.
// It is also called as soon as a player is forgotten or banned, so that nobody waits for them.
func (m *Match) Expire(env Env) Outcome {
	if m.Extend(env, 0) {
		return Outcome{Match: m}
	}
	isDue := !env.Now.Before(m.Deadline())
	if m.game.Over() || !isDue && !m.hasVacancy() {
		return Outcome{}
	}
	t := newTurn(env, m)
	if isDue {
		m.game.Expire(t)
	}
	return t.finish()
}

// Board draws the match.
func (m *Match) Board(scene Scene) screen.Screen {
	c := Canvas{Scene: scene, match: m}
	if c.Private() {
		c.reader = playerAt(m.players, HostSeat)
	}
	m.game.Draw(&c)
	c.drawRewards()
	if scene.Notice != "" && !strings.Contains(c.Text(), scene.Notice) {
		c.Write(scene.Notice) // This game has no status line.
	}
	return c.Screen
}

// Narrate sums up the board after env.Player's move, in words that suit a screen reader.
func (m *Match) Narrate(env Env) string { return m.read(env, Canvas{brief: true}) }

// Describe gives env.Player the whole board in such words, with what to do and by when.
func (m *Match) Describe(env Env) string { return m.read(env, Canvas{}) }

func (m *Match) read(env Env, c Canvas) string {
	c.Scene, c.match, c.reader = Scene{Language: env.Language, Look: layout.Text, NoReplies: env.NoReplies}, m, env.Player
	m.game.Draw(&c)
	c.drawRewards()
	return c.Text()
}
