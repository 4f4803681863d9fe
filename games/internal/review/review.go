// Package review shows a player how well a finished puzzle was played. A puzzle
// supplies a [Judge], and puts [Button] on the board that shows its answer.
//
// A review is made from the button alone, which holds the guesses and what the board
// said of each. So it needs nothing stored, and can tell no more than that board did.
package review

import (
	"parlor/games/engine"
	"parlor/games/internal/review/score"
	"parlor/games/screen"
	"parlor/games/text"
)

// Verb is that of the Review button.
const Verb screen.Verb = "review"

// A Judge reads the history that its puzzle gave to Button. It reports false if it cannot.
type Judge func(env engine.Env, history string) (Game, bool)

// A Game is a Judge's findings.
type Game struct {
	Title   text.Message
	Guesses []Guess
	// Notes say what the guesses were judged against.
	Notes []text.Message
}

// A Guess is one line of a review. Its texts are safe to show.
type Guess struct {
	score.Costs
	Played, Better text.Message
	// Missed marks a guess that cost a life, and Probe one that could not have been the secret.
	Missed, Probe bool
	// Before and After count the secrets that were possible. Both are zero if none is known.
	Before, After int
	// Left names those of After, if they are no more than MostNamed.
	Left []string
}

// MostNamed is the most secrets that a review lists.
const MostNamed = 4

// Button returns the button that reviews a history, or none if that is empty or too
// long for a control.
func Button(c *engine.Canvas, puzzle, history string) []screen.Button {
	const longestID = 100
	control := screen.Control{Game: puzzle, Verb: Verb, Arg: history, Lasting: true}
	if history == "" || len(control.ID()) > longestID {
		return nil
	}
	return []screen.Button{c.WithEmoji("🔍", control.Button(c.Say(text.New("review.button")), screen.Plain))}
}

// Controls returns the lasting controls that a puzzle needs for its Button.
func Controls(judge Judge) map[screen.Verb]engine.Handler {
	return map[screen.Verb]engine.Handler{Verb: func(t *engine.Turn, move engine.Move) error {
		game, ok := judge(t.Env, move.Arg)
		if !ok || len(game.Guesses) == 0 {
			return text.New("review.unreadable").Err()
		}
		c := engine.NewCanvas(t.Env)
		game.draw(c)
		t.Outcome.Reply = new(c.Screen)
		return nil
	}}
}
