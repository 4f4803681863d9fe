package bagels

import (
	"errors"

	"parlor/games/internal/bagels/rules"
	"parlor/games/internal/engine"
	"parlor/games/internal/round"
	"parlor/games/text"
)

// A state makes a game of package rules a round.State.
type state struct {
	Game *rules.Game `json:"rules"`
}

func (s *state) Abandon()                   { s.Game.Abandon() }
func (s *state) Valid() bool                { return s.Game != nil }
func (s *state) Over() bool                 { return s.Game.Over() }
func (s *state) Won() bool                  { return s.Game.Won() }
func (s *state) Lives() int                 { return s.Game.View().Level.Guesses() }
func (s *state) Points(seat int) int        { return s.Game.Points(seat) }
func (s *state) NowBlocked(engine.Env) bool { return false }

func (s *state) Hint() error { return text.New("bagels.no_hint").Err() }

func (s *state) Parse(_ engine.Env, typed string) (func(seat int) bool, error) {
	level := s.Game.View().Level
	number, err := s.Game.Parse(typed)
	advice := text.New("bagels.no_fit").Nest("Goal", wordings[level].goal)
	switch {
	case errors.Is(err, rules.ErrRepeat):
		return nil, text.New("bagels.repeated").With("Guess", level.Format(number)).Err()
	case errors.Is(err, rules.ErrRepeatedDigit):
		return nil, text.New("bagels.repeated_digit").Err()
	case errors.Is(err, rules.ErrRange):
		return nil, advice.Err()
	case err != nil:
		return nil, engine.RefuseAsChat(advice)
	}
	return func(seat int) bool {
		s.Game.Play(seat, number)
		return !s.Won()
	}, nil
}

func (s *state) LastGuess(language text.Language, name text.Message) text.Message {
	view := s.Game.View()
	switch {
	case view.Won:
		return round.Solved(name)
	case len(view.Rows) == 0:
		return text.Message{}
	}
	last := view.Rows[len(view.Rows)-1]
	return text.New("bagels.tried").Nest("Name", name).With("Guess", view.Level.Format(last.Guess)).With("Clue", sayClue(language, view.Level, last.Clue))
}
