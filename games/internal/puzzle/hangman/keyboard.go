package hangman

import (
	"strconv"

	"parlor/games/engine"
	"parlor/games/internal/puzzle/hangman/rules"
	"parlor/games/screen"
	"parlor/games/text"
)

// mostKeys is the longest alphabet that Discord has room for as buttons, beside Solve,
// Hint and one button of the format's.
const mostKeys = 29

// drawControls adds the letters, and returns the buttons that share a row with the format's.
func drawControls(c *engine.Canvas, view rules.View) (buttons []screen.Button) {
	if len(view.Keys) > mostKeys {
		drawMenus(c, view.Keys)
	} else {
		buttons = keyboard(c, view.Keys)
	}
	drawn := len(buttons)
	buttons = append(buttons, c.Primary(text.New("hangman.solve_button"), c.Control(engine.Ask, name)))
	// The last row of letters is filled as far as a phone is wide.
	switch drawn % screen.MaxButtonsInRow {
	case 1:
		drawn-- // A lone letter joins all the other buttons.
	case 2:
		drawn++ // Solve joins two.
	}
	c.Buttons(buttons[:drawn]...)
	buttons = buttons[drawn:]
	if view.HasHint || view.Hinted {
		// A used Hint keeps its place, or a second tap on it would land on Stop.
		hint := c.Button(text.New("hangman.hint_button"), engine.Hint)
		hint.Disabled = view.Hinted
		buttons = append(buttons, hint)
	}
	return buttons
}

func keyboard(c *engine.Canvas, keys []rules.Key) []screen.Button {
	buttons := make([]screen.Button, len(keys), len(keys)+screen.MaxButtonsInRow) // The other buttons follow.
	for i, key := range keys {
		buttons[i] = screen.Button{Control: c.Control(engine.Guess, key.Letter), Label: key.Letter, Disabled: key.Tried}
		if key.Missed {
			buttons[i].Style = c.Coloured(screen.Red)
		} else if key.Tried {
			buttons[i].Style = c.Coloured(screen.Green)
		}
	}
	return buttons
}

// drawMenus offers a long alphabet in two fixed halves, so that a letter never moves to the other menu.
func drawMenus(c *engine.Canvas, keys []rules.Key) {
	middle := min((len(keys)+1)/2, screen.MaxChoices)
	for i, half := range [][]rules.Key{keys[:middle], keys[middle:]} {
		if untried := rules.Untried(half); len(untried) > 0 {
			c.Menu(screen.Menu{
				Control:     c.Control(engine.Guess, strconv.Itoa(i+1)),
				Placeholder: c.Say(text.New("hangman.menu").With("First", untried[0]).With("Last", untried[len(untried)-1])),
				Choices:     screen.Choices(untried),
			})
		}
	}
}
