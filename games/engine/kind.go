// Package engine runs matches of any game. A game declares itself as a [Kind],
// keeps its state in a [Game], makes its moves on a [Turn] and draws on a [Canvas].
//
// [Kinds.Start] makes a [Match], and Play and Expire move it on. Each returns an
// [Outcome] that lists what the caller must save and show. A refused move changes
// nothing. The package writes nothing and starts no goroutine. It is handed the time
// and the randomness, and reads only through its [Env].
package engine

import (
	"maps"
	"strings"
	"time"
	"unicode/utf8"

	"parlor/games/model"

	"parlor/games/internal/typed"
	"parlor/games/screen"
	"parlor/games/text"
)

// A Handler answers a lasting control.
type Handler func(t *Turn, move Move) error

// A Kind is all that the rest of the program knows of one game.
type Kind struct {
	Command
	Placement Placement
	// Ranks tells that the game has a leaderboard of its own.
	Ranks bool
	// Rankings are any others that it keeps.
	Rankings []Ranking
	// Schedule, if set, lets a server schedule the game. It needs no Name or Title.
	Schedule *Schedulable
	// Slots, if set, names what a match occupies. No two running matches share a slot.
	Slots func(env Env, setup Setup) []model.Name
	// MayBePrivate, if set, reports whether a Setup with these options can be Private.
	MayBePrivate func(options Options) bool
	// OpensForm, if set, reports whether a start with these options opens a form first.
	OpensForm func(options Options) bool
	// Means, if set, reports whether a reply to a message stands for one of its controls.
	Means func(words *typed.Vocabulary, reply string, control screen.Control) bool
	// Start is given options that are checked and have their defaults. It returns
	// a nil Game if it answers with a form or a reply instead.
	Start func(t *Turn, setup Setup) (Game, error)
	// Blank returns a game to load a saved one into. A kind without it has no match and
	// no command: it is scheduled, and starts other games.
	Blank func() Game
	// Stats, if set, draws a player's record in place of DrawStreak.
	Stats func(c *Canvas, record model.Record, env Env)
	// Lasting answers the controls that work without a match, by verb. A Handler
	// that needs the running match calls LoadRunning.
	Lasting map[screen.Verb]Handler
	// Prompt, if set, is the form that an Ask control opens.
	Prompt *Prompt

	observers []Observer
}

// hasTraits is a Game that has Traits.
type hasTraits interface{ Traits() Traits }

// Traits tell how a match's board must be shown.
type Traits struct {
	// Pace is the least time between two changes of a board that a crowd keeps changing.
	Pace time.Duration
	// NeedsOthers tells that the match is pointless if only its host can see it.
	NeedsOthers bool
	// TakesNoGuesses tells that /guess and /hint are never meant for the match.
	TakesNoGuesses bool
	// Finished tells that the game is played out, and is kept only for its tally.
	Finished bool
	// PrivateRound is the Control.Round of the players' private boards, if they have any.
	PrivateRound int
}

// A Prompt is a form with one field, for typing a guess.
type Prompt struct {
	Title, Label text.Message
	MaxLength    int
}

// A Game is the saved state of one kind of match. Its JSON is a stored format.
type Game interface {
	// Accepts reports whether a command that names no game is meant for this one.
	Accepts(t *Turn, move Move) bool
	// Play changes nothing if it returns an error, which is a *text.Error or comes
	// from RefuseAsChat.
	Play(t *Turn, move Move) error
	// Expire is called when the time given to Turn.Wait has passed.
	Expire(t *Turn)
	Over() bool
	Draw(c *Canvas)
	// Restore finishes loading a game that has been decoded, and reports whether it is undamaged.
	Restore() bool
}

func (k *Kind) start(setup Setup, env Env) (_ Outcome, err error) {
	match := &Match{kind: k, hostless: env.Player.ID == 0, private: setup.Private}
	if match.hostless && (setup.Private || k.Schedule == nil && !setup.Nonstop) {
		return Outcome{}, ErrNeedsPlayer
	}
	if setup.Options, err = ReadOptions(k.Options, setup.Options); err != nil {
		return Outcome{}, err
	}
	if setup.Private && !k.mayBePrivate(setup.Options) {
		return Outcome{}, text.New("game.not_private").Err()
	}
	t := newTurn(env, match)
	if !match.hostless {
		t.SeatOrJoin()
	}
	if match.game, err = k.Start(t, setup); err != nil {
		return Outcome{}, err
	}
	if match.game == nil {
		return t.Outcome, nil
	}
	t.NoteBoard(env.Session)
	return t.finish(), nil
}

func (k *Kind) mayBePrivate(options Options) bool {
	return k.MayBePrivate != nil && k.MayBePrivate(options)
}

func (k *Kind) use(move Move, env Env) (Outcome, error) {
	t := newTurn(env, &Match{kind: k})
	switch use := k.Lasting[move.Verb]; {
	case use != nil:
		if err := use(t, move); err != nil {
			return Outcome{}, err
		}
		if t.Outcome.Match != nil || t.newSpan != nil {
			return t.finish(), nil
		}
	case move.Verb == Again, move.Verb == Privately:
		t.Outcome.Start = k.readAgain(move)
	default:
		return Outcome{}, ErrOver(k.Name)
	}
	return t.Outcome, nil
}

// again returns the control that starts another match with the same options. It
// holds only declared ones, so never a secret that was typed into a form. If they
// would not fit, it shortens those that are choices.
func (k *Kind) again(options Options, private bool) screen.Control {
	values := make([]string, len(k.Options))
	for i, option := range k.Options {
		if values[i] = options[option.Name]; option.ByName && values[i] != "" {
			values[i] = option.Name + "=" + values[i]
		}
	}
	if utf8.RuneCountInString(strings.Join(values, ",")) > maxArg {
		for i, option := range k.Options {
			values[i] = option.shorten(values[i])
		}
	}
	control := screen.Control{Game: k.Name, Verb: Again, Arg: strings.Join(values, ","), Lasting: true}
	if private {
		control.Verb = Privately
	}
	return control
}

// readAgain reads what again wrote, and adds what a form asked for or a Variation changed.
func (k *Kind) readAgain(move Move) *Setup {
	options := Options{}
	for i, value := range strings.Split(move.Arg, ",") {
		if i < len(k.Options) && !k.Options[i].ByName {
			options[k.Options[i].Name] = k.Options[i].lengthen(value)
		} else if name, given, isNamed := strings.Cut(value, "="); isNamed {
			options[name] = given
		}
	}
	if name, value, varied := strings.Cut(move.Text, "="); varied {
		options[name] = value
	}
	maps.Copy(options, move.Fields)
	return &Setup{Game: k.Name, Options: options, Private: move.Verb == Privately}
}
