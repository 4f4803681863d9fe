package hangman

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"parlor/games/engine"
	"parlor/games/internal/filter"
	"parlor/games/internal/puzzle/hangman/rules"
	"parlor/games/internal/round"
	"parlor/games/internal/typed"
	"parlor/games/text"
)

// A state makes a game of package rules a round.State.
type state struct {
	Game *rules.Game `json:"rules"`
	// Language is the word's, or zero if nobody has said.
	Language text.Language `json:"language,omitempty"`
	// Theme is the dictionary's theme that the word was drawn from, if any.
	Theme string `json:"theme,omitempty"`
}

func (s *state) Abandon()            { s.Game.Abandon() }
func (s *state) Valid() bool         { return s.Game != nil }
func (s *state) Over() bool          { return s.Game.Over() }
func (s *state) Won() bool           { return s.Game.Won() }
func (s *state) Lives() int          { return s.Game.Lives() }
func (s *state) Points(seat int) int { return s.Game.Points(seat) }

func (s *state) Afresh() round.State { return &state{s.Game.Afresh(), s.Language, s.Theme} }
func (s *state) Answer() string      { return spelling(s.Game.View().Positions) }

// IsAnswer lets a round tell a guess from a word that asks for the hint.
func (s *state) IsAnswer(guess string) bool { return s.Game.IsAnswer(guess) }

func (s *state) Parse(env engine.Env, given string) (func(seat int) bool, error) {
	guess, err := s.Game.Parse(given, typed.In(env.BoardLanguage))
	switch {
	case errors.Is(err, rules.ErrRepeat) && guess.Whole:
		return nil, text.New("hangman.word_repeated").Err()
	case errors.Is(err, rules.ErrRepeat):
		return nil, text.New("hangman.letter_repeated").With("Letter", guess.Text).Err()
	case errors.Is(err, rules.ErrAlphabet):
		return nil, text.New("hangman.wrong_alphabet").Err()
	case errors.Is(err, rules.ErrLength):
		return nil, text.New("hangman.wrong_length").Count(s.Game.Letters()).Err()
	case errors.Is(err, rules.ErrMismatch):
		return nil, text.New("hangman.mismatch").Err()
	case err != nil:
		return nil, engine.RefuseAsChat(text.New("hangman.no_fit"))
	}
	guess.Masked = guess.Whole && s.unfitToEcho(env, given, guess.Text)
	return func(seat int) bool { return s.Game.Play(seat, guess) }, nil
}

// unfitToEcho reports whether a wrong word must be kept off the board. A player
// can pad a blocked word to fit the blanks, or spread one over several attempts
// that are listed together, so both are looked for.
func (s *state) unfitToEcho(env engine.Env, given, attempt string) bool {
	language := cmp.Or(s.Language, env.BoardLanguage, text.English)
	f := filterFor(env, language)
	listed := slices.Concat(s.Game.View().WrongWords, []string{attempt})
	slices.Reverse(listed)
	return f.Blocks(given) || f.Blocks(strings.Join(listed, " ")) || f.Hides(attempt) && !inDictionary(attempt, language)
}

func filterFor(env engine.Env, language text.Language) filter.Filter {
	return filter.New(env.Blocked, env.Allowed...).In(language, env.BoardLanguage)
}

func (s *state) NowBlocked(env engine.Env) bool {
	view, f := s.Game.View(), filter.New(env.Blocked)
	return f.BlocksOwn(spelling(view.Positions)) || f.BlocksOwn(view.Meaning)
}

func (s *state) Hint(seat int) error {
	switch err := s.Game.Hint(seat); {
	case errors.Is(err, rules.ErrRepeat):
		return text.New("hangman.hint_repeated").Err()
	case err != nil:
		return text.New("hangman.no_hint").Err()
	}
	return nil
}

func (s *state) LastGuess(_ text.Language, by round.Mover) text.Message {
	switch letter, occurs := s.Game.LastGuess(); {
	case s.Won():
		return by.Either(text.New("hangman.you_solved"), text.New("hangman.solved").Nest("Name", by.Name))
	case letter == "":
		return by.Either(text.New("hangman.you_missed_word"), text.New("hangman.missed_word").Nest("Name", by.Name))
	case occurs == 0:
		return by.Either(text.New("hangman.you_missed").With("Letter", letter), text.New("hangman.missed").Nest("Name", by.Name).With("Letter", letter))
	case occurs == 2:
		return by.Either(text.New("hangman.you_found_twice").With("Letter", letter), text.New("hangman.found_twice").Nest("Name", by.Name).With("Letter", letter))
	default:
		return by.Either(
			text.New("hangman.you_found").With("Letter", letter).Count(occurs),
			text.New("hangman.found").Nest("Name", by.Name).With("Letter", letter).Count(occurs))
	}
}
