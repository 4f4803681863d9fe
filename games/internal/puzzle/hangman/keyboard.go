package hangman

import (
	"slices"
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
		buttons = drawKeyboard(c, view.Keys)
	}
	buttons = append(buttons, c.Primary(text.New("hangman.solve_button"), c.Control(engine.Ask, name)))
	if view.HasHint || view.Hinted {
		// A used Hint keeps its place, or a second tap on it would land on Stop.
		hint := c.Button(text.New("hangman.hint_button"), engine.Hint)
		hint.Disabled = view.Hinted
		buttons = append(buttons, hint)
	}
	return buttons
}

// drawKeyboard adds a button for each letter. It returns the last instead, if that would
// be alone in its row.
func drawKeyboard(c *engine.Canvas, keys []rules.Key) (leftOver []screen.Button) {
	buttons := make([]screen.Button, len(keys))
	for i, key := range keys {
		buttons[i] = screen.Button{Control: c.Control(engine.Guess, key.Letter), Label: key.Letter, Disabled: key.Tried}
		if key.Missed {
			buttons[i].Style = c.Coloured(screen.Red)
		} else if key.Tried {
			buttons[i].Style = c.Coloured(screen.Green)
		}
	}
	if last := len(buttons) - 1; last%screen.MaxButtonsInRow == 0 {
		buttons, leftOver = buttons[:last], slices.Clone(buttons[last:])
	}
	c.Buttons(buttons...)
	return leftOver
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
