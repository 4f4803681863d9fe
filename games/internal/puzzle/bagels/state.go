package bagels

import (
	"errors"
	"slices"

	"parlor/games/engine"
	"parlor/games/internal/puzzle/bagels/rules"
	"parlor/games/internal/round"
	"parlor/games/text"
)

var errRepeatedDigit = text.New("bagels.repeated_digit").Err()

// A state makes a game of package rules a round.State.
type state struct {
	Game   *rules.Game `json:"rules"`
	Drafts []draft     `json:"drafts,omitempty"`
	// HostsDraft is what earlier releases saved in place of Drafts.
	HostsDraft string `json:"draft,omitempty"`
}

func (s *state) Valid() bool {
	return s.Game != nil && !slices.ContainsFunc(s.drafts(), func(d draft) bool { return len(d.Digits) >= digitsAt(s.Game.View().Level) })
}

func (s *state) Abandon()                   { s.Game.Abandon() }
func (s *state) Over() bool                 { return s.Game.Over() }
func (s *state) Won() bool                  { return s.Game.Won() }
func (s *state) Lives() int                 { return s.Game.View().Level.Guesses() }
func (s *state) Points(seat int) int        { return s.Game.Points(seat) }
func (s *state) NowBlocked(engine.Env) bool { return false }

func (s *state) Afresh() round.State { return &state{Game: s.Game.Afresh()} }
func (s *state) Answer() string      { return s.Game.View().Answer }

func (s *state) Hint(int) error { return text.New("bagels.no_hint").Err() }

func (s *state) Parse(_ engine.Env, typed string) (func(seat int) bool, error) {
	level := s.Game.View().Level
	number, err := s.Game.Parse(typed)
	advice := text.New("bagels.no_fit").Nest("Goal", wordings[level].goal)
	switch {
	case errors.Is(err, rules.ErrRepeat):
		return nil, text.New("bagels.repeated").With("Guess", level.Format(number)).Err()
	case errors.Is(err, rules.ErrRepeatedDigit):
		return nil, errRepeatedDigit
	case errors.Is(err, rules.ErrRange):
		return nil, advice.Err()
	case err != nil:
		return nil, engine.RefuseAsChat(advice)
	}
	return func(seat int) bool {
		s.Game.Play(seat, number)
		s.setDraft(seat, "")
		return !s.Won()
	}, nil
}

func (s *state) LastGuess(language text.Language, by round.Mover) text.Message {
	view := s.Game.View()
	switch {
	case view.Won && !by.OnBoard:
		return text.New("bagels.got_it")
	case view.Won:
		return by.Either(text.New("bagels.you_won").Count(len(view.Rows)), text.New("bagels.won").Nest("Name", by.Name).Count(len(view.Rows)))
	case len(view.Rows) == 0:
		return text.Message{}
	}
	last := view.Rows[len(view.Rows)-1]
	guess := view.Level.Format(last.Guess)
	if by.OnBoard {
		// The last row has the rest.
		return by.Either(text.Message{}, text.New("bagels.tried").Nest("Name", by.Name).With("Guess", guess))
	}
	return text.New("bagels.you_tried").With("Guess", guess).With("Clue", sayClue(language, view.Level, last.Clue))
}
