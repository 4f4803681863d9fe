package engine

import (
	"errors"

	"parlor/games/text"
)

// Refusals that any game may give.
var (
	// ErrStale refuses a control that the board no longer has.
	ErrStale = text.New("game.stale").Err()
	// ErrNeedsPlayer refuses a start that no player asked for.
	ErrNeedsPlayer = text.New("game.needs_player").Err()
)

// ErrOver refuses a move in a game that has ended.
func ErrOver(game string) error { return text.New("game.over").With("Command", game).Err() }

// A chatError is a refusal that needs no answer if the text came from the channel.
type chatError struct{ error }

func (e chatError) Unwrap() error { return e.error }

// RefuseAsChat refuses text that was probably not meant as a guess.
func RefuseAsChat(message text.Message) error { return chatError{message.Err()} }

// IsChat reports whether an error came from RefuseAsChat.
func IsChat(err error) bool { return errors.As(err, &chatError{}) }
