package engine

import (
	"errors"

	"parlor/games/text"
)

// A RefusedError is a move that was not allowed, with a sentence for the player.
type RefusedError struct {
	Sentence string
	// Chat marks text that was probably not meant as a guess.
	Chat bool

	reason error
}

// Unwrap returns the *text.Error that Sentence words in English.
func (e *RefusedError) Unwrap() error { return e.reason }

func (e *RefusedError) Error() string { return e.Sentence }

// Refusals that any game may give.
var (
	// ErrStale refuses a control that the board no longer has.
	ErrStale = text.New("game.stale").Err()
	// ErrNeedsPlayer refuses a start that no player asked for.
	ErrNeedsPlayer = text.New("game.needs_player").Err()
)

// ErrOver refuses a move in a game that has ended.
func ErrOver(game string) error { return text.New("game.over").With("Command", game).Err() }

// RefuseAsChat refuses text that was probably not meant as a guess.
func RefuseAsChat(message text.Message) error {
	reason := message.Err()
	return &RefusedError{Sentence: reason.Error(), Chat: true, reason: reason}
}

// Refusal turns a game's error into the *RefusedError that callers expect.
func Refusal(err error) error {
	if _, done := errors.AsType[*RefusedError](err); done || err == nil {
		return err
	}
	return &RefusedError{Sentence: err.Error(), reason: err}
}
