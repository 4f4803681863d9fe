package request

import (
	"parlor/games/screen"
	"parlor/games/text"
)

// PageButtons returns the buttons that turn the pages of a list with the newest first.
// They are copies of a control whose Round is the present page, from zero.
func (r *Request) PageButtons(control screen.Control, pages int) (buttons []screen.Button) {
	page := control.Round
	if control.Round = page - 1; page > 0 {
		buttons = append(buttons, control.Button(r.Say(text.New("pages.newer")), screen.Plain))
	}
	if control.Round = page + 1; control.Round < pages {
		buttons = append(buttons, control.Button(r.Say(text.New("pages.older")), screen.Plain))
	}
	return buttons
}
