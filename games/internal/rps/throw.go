package rps

import (
	"parlor/games/engine"
	"parlor/games/internal/rps/rules"
	"parlor/games/internal/typed"
	"parlor/games/screen"
	"parlor/games/text"
)

// Throw is the verb of the three buttons. Their Arg is the throw.
const Throw screen.Verb = "throw"

// A wording is what is said of one throw.
type wording struct{ noun, button, wins text.Message }

var wordings = map[rules.Throw]wording{
	rules.Rock:     {text.New("rps.rock"), text.New("rps.rock_button"), text.New("rps.rock_wins")},
	rules.Paper:    {text.New("rps.paper"), text.New("rps.paper_button"), text.New("rps.paper_wins")},
	rules.Scissors: {text.New("rps.scissors"), text.New("rps.scissors_button"), text.New("rps.scissors_wins")},
}

// Noun returns a throw's name within a sentence.
func Noun(throw rules.Throw) text.Message { return wordings[throw].noun }

// ParseThrow reads a throw as people type it, or refuses it.
func ParseThrow(given string, language text.Language) (rules.Throw, error) {
	throw, ok := rules.Parse(typed.In(language).Throw(given))
	if !ok {
		return "", text.New("rps.not_a_throw").Err()
	}
	return throw, nil
}

// ThrowButtons returns a button for each throw. With emoji they would not fit one row of a phone.
func ThrowButtons(c *engine.Canvas) []screen.Button { return throwButtons(c, Throw) }

func throwButtons(c *engine.Canvas, verb screen.Verb) (buttons []screen.Button) {
	for _, throw := range rules.Throws() {
		buttons = append(buttons, c.Primary(wordings[throw].button, c.Control(verb, string(throw))))
	}
	return buttons
}
