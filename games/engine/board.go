package engine

import (
	"parlor/games/layout"
	"parlor/games/text"
)

// A Board is a message: Markdown text and rows of controls.
type Board struct {
	Text string
	Rows []Row
	// Ping is the one player to notify when the board first appears.
	Ping uint64
}

// A Row holds buttons, or one menu.
type Row struct {
	Buttons []Button
	Menu    *Menu
}

// A Control comes back as a Move when it is used. It never holds a secret.
type Control struct {
	Game  string
	Round int
	Verb  Verb
	Arg   string
	// Lasting controls need no match: they go to Use.
	Lasting bool
}

// A Button is a control with a label. The Primary one is what most players want.
type Button struct {
	Control
	Label string
	// Emoji goes before the Label, which never holds one. The Text look has none.
	Emoji    string
	Primary  bool
	Disabled bool
}

// A Menu is a control whose chosen entry becomes the move's Text.
type Menu struct {
	Control
	Placeholder string
	Choices     []string
}

// A Form asks for text that others must not see, or that a menu cannot offer.
type Form struct {
	Control
	Title  string
	Fields []Field
}

// A Field is one line of a Form. A field named "guess" is the move's Text.
type Field struct {
	Name, Label, Placeholder string
	Required                 bool
	MaxLength                int
}

// A Scene is how and where a board is shown.
type Scene struct {
	Language text.Language
	Look     layout.Look
	Colour   bool
	// NoReplies tells that replies to this board cannot be read.
	NoReplies bool
	// Discreet leaves out names, wrong words and hints, for when a server's
	// AutoMod has refused the board.
	Discreet bool
	// Notice takes the place of the status line.
	Notice string
}

// An Announcement is a message that notifies the players whom it mentions.
type Announcement struct {
	Text  string
	Pings []uint64
}

// A Sheet is a table to attach for a spreadsheet. Its cells are raw text: the
// caller keeps them from being read as formulas.
type Sheet struct {
	Name string
	Rows [][]string
}

// AnswersApart reports whether a control on a public message is answered with a new
// message, as those that a crowd uses are. It needs no match, because a tap may have to
// be deferred before one has loaded.
func AnswersApart(control Control) bool {
	return control.Lasting || control.Verb == Join || control.Verb == Leave
}
