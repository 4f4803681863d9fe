// Package games plays Parlor's games, and words and draws them as neutral Boards.
//
// It is pure: it does no I/O, starts no goroutine, and is handed the time, the
// randomness and what it asked to have remembered. Start makes a Match; Play and
// Expire move it on; each returns an Outcome that lists what the caller must save
// and show. A refused move is a *RefusedError and changes nothing.
package games

import (
	"maps"
	"slices"
	"strings"
)

// kinds is the list of games. A kind's name is its slash command.
var kinds = []*kind{&hangmanKind, &bagelsKind, &rpsKind, &duelKind, &dailyKind, &nightKind}

// A kind is all that the rest of the program knows of one game.
type kind struct {
	name, title string
	placement   Placement
	// ranks tells that the game has a leaderboard of its own.
	ranks bool
	// help is the game's paragraph of /help.
	help string
	// options are those that Play again repeats. Old buttons hold them in this
	// order, so a new one goes at the end.
	options []string
	// slots, if set, returns what a match must hold alone.
	slots func(t *turn, options Options) []Name
	// start returns a nil game if it answers with a form or a reply instead.
	start func(t *turn, setup Setup) (game, error)
	// blank returns a game to load a saved one into.
	blank func() game
	// stats, if set, words a player's record in place of a plain streak.
	stats func(c *canvas, record Record, env Env)
	// lasting holds the controls, by verb, that work without a match.
	lasting map[Verb]func(t *turn, move Move) error
}

// A game is the saved state of one kind of match. Its JSON is a stored format.
type game interface {
	// accepts reports whether a command that names no game is meant for this one.
	accepts(t *turn, move Move) bool
	// play changes nothing if it returns an error.
	play(t *turn, move Move) error
	// expire is called when the time given to turn.wait has passed.
	expire(t *turn)
	over() bool
	board(c *canvas)
	// valid reports whether a loaded game is whole.
	valid() bool
}

func kindNamed(name string) (*kind, error) {
	i := slices.IndexFunc(kinds, func(k *kind) bool { return k.name == name })
	if i < 0 {
		return nil, refuse("I don't know that game. `/help` lists the ones I do.")
	}
	return kinds[i], nil
}

// Names returns the names of the games.
func Names() []string {
	names := make([]string, len(kinds))
	for i, k := range kinds {
		names[i] = k.name
	}
	return names
}

// Leaderboards returns the names that a Result.Game can have.
func Leaderboards() []string {
	var names []string
	for _, k := range kinds {
		if k.ranks {
			names = append(names, k.name)
		}
	}
	return names
}

// Help returns the rules of every game but those that are off, with examples.
func Help(off []string) string {
	var paragraphs []string
	for _, k := range kinds {
		if !slices.Contains(off, k.name) {
			paragraphs = append(paragraphs, k.help)
		}
	}
	return strings.Join(paragraphs, "\n\n")
}

// Slots returns what a match with this setup must hold alone. If another match
// holds one of them, this one must not be started.
func Slots(setup Setup, env Env) []Name {
	k, err := kindNamed(setup.Game)
	if err != nil || k.slots == nil {
		return nil
	}
	return k.slots(newTurn(env, &Match{kind: k}), setup.Options)
}

// Start begins a match, with env.Player in the first seat.
func Start(setup Setup, env Env) (Outcome, error) {
	k, err := kindNamed(setup.Game)
	if err != nil {
		return Outcome{}, err
	}
	t := newTurn(env, &Match{kind: k})
	t.sit()
	if t.match.game, err = k.start(t, setup); err != nil {
		return Outcome{}, err
	}
	if t.match.game == nil {
		return t.outcome, nil
	}
	return t.finish(), nil
}

// Use answers a control of a game whose match is over or gone, such as Play again.
func Use(name string, move Move, env Env) (Outcome, error) {
	k, err := kindNamed(name)
	if err != nil {
		return Outcome{}, err
	}
	t := newTurn(env, &Match{kind: k})
	switch use := k.lasting[move.Verb]; {
	case use != nil:
		err = use(t, move)
	case move.Verb == again:
		t.outcome.Start = k.repeat(move)
	default:
		err = errOver(k)
	}
	return t.outcome, err
}

func errOver(k *kind) error {
	return refuse("That game is over. Start another with `/%s`.", k.name)
}

// again returns the control that starts another match with the same options.
func (k *kind) again(options Options) Control {
	values := make([]string, len(k.options))
	for i, name := range k.options {
		values[i] = options[name]
	}
	return Control{Game: k.name, Verb: again, Arg: strings.Join(values, ","), Lasting: true}
}

// repeat reads what again wrote, and adds what a form asked for.
func (k *kind) repeat(move Move) *Setup {
	options := Options{}
	for i, value := range strings.Split(move.Arg, ",") {
		if i < len(k.options) {
			options[k.options[i]] = value
		}
	}
	maps.Copy(options, move.Fields)
	return &Setup{Game: k.name, Options: options}
}
