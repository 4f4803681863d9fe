package engine

import (
	"parlor/games/layout"
	"parlor/games/screen"
	"parlor/games/text"
)

// A Scene is how and where a board is shown.
type Scene struct {
	// Session is what the board's controls lead to.
	Session  uint64
	Language text.Language
	Look     layout.Look
	// Colour allows coloured buttons and tiles.
	Colour bool
	// NoReplies tells that replies to this board cannot be read.
	NoReplies bool
	// MayRemind tells that the board may offer RemindMe.
	MayRemind bool
	// Discreet leaves out names, wrong words and hints, for when a server's
	// AutoMod has refused the board.
	Discreet bool
	// Notice takes the place of the status line.
	Notice string
}

// RemindMe asks for a direct message on evenings when a streak is at risk. The bot
// answers it, and no game.
var RemindMe = screen.Control{Game: "reminder", Verb: "start", Lasting: true}

// A Sheet is a table to attach for a spreadsheet. Its cells are raw text: the
// caller keeps them from being read as formulas.
type Sheet struct {
	// Name names the files. Pack is the pack that the table is about, if any.
	Name, Pack string
	// Rows start with the header.
	Rows [][]string
	// TextColumns hold names or words, which stay text even if they are all digits.
	TextColumns []int
}

// AnswersApart reports whether a control on a public message is answered with a new
// message, as those that a crowd uses are. It needs no match, because a tap may have to
// be deferred before one has loaded.
func AnswersApart(control screen.Control) bool {
	return control.Lasting || control.Verb == Join || control.Verb == Leave
}
