package games

import (
	"fmt"
	"strings"
)

// maxBoardLength is the longest text that Discord allows a message.
const maxBoardLength = 2000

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
	Label   string
	Primary bool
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

// A Look is a way of drawing boards.
type Look string

// The looks. Any other is drawn as Gallows.
const (
	Gallows Look = "gallows"
	// Gentle has balloons in place of a hanging.
	Gentle Look = "gentle"
	// Text has no art and no code blocks, for screen readers.
	Text Look = "text"
)

// A Scene is how and where a board is shown.
type Scene struct {
	Look   Look
	Colour bool
	// NoReplies tells that replies to this board cannot be read.
	NoReplies bool
	// Discreet leaves out names, wrong words and hints, for when a server's
	// AutoMod has refused the board.
	Discreet bool
	// Notice takes the place of the status line.
	Notice string
}

// A canvas is a Board in the making.
type canvas struct {
	Scene
	match *Match
	text  strings.Builder
	rows  []Row
	ping  uint64
	// round goes into each control, so that one from an earlier round is refused.
	round int
}

func (c *canvas) finish() Board {
	return Board{Text: strings.TrimSuffix(c.text.String(), "\n"), Rows: c.rows, Ping: c.ping}
}

func (c *canvas) line(text string) {
	if text != "" {
		c.text.WriteString(text)
		c.text.WriteByte('\n')
	}
}

func (c *canvas) linef(format string, args ...any) { c.line(fmt.Sprintf(format, args...)) }

// small adds a line in Discord's small print.
func (c *canvas) small(text string) { c.line("-# " + text) }

// heading adds a bold title and those of the details that are not empty.
func (c *canvas) heading(title string, details ...string) {
	c.text.WriteString("**" + title + "**")
	for _, detail := range details {
		if detail != "" {
			c.text.WriteString(" · " + detail)
		}
	}
	c.text.WriteByte('\n')
}

// list adds a line of as many items as fit both in room and on the board.
func (c *canvas) list(lead string, items []string, room int) {
	if len(items) > 0 {
		c.line(lead + list(items, min(room, maxBoardLength-length(c.text.String()+lead+" and 1000 more"))))
	}
}

func (c *canvas) block(language string, lines []string) { c.line(codeBlock(language, lines)) }

// name returns a seat's name, safe to put in text.
func (c *canvas) name(seat int) string { return boldName(playerAt(c.match.players, seat)) }

func (c *canvas) deadline() string { return relative(c.match.Deadline()) }

func (c *canvas) control(verb Verb, arg string) Control {
	return Control{Game: c.match.kind.name, Round: c.round, Verb: verb, Arg: arg}
}

func (c *canvas) button(label string, verb Verb) Button {
	return Button{Control: c.control(verb, ""), Label: label}
}

func (c *canvas) buttons(buttons ...Button) {
	c.rows = append(c.rows, Row{Buttons: buttons})
}

func (c *canvas) playAgain(options Options) Button {
	return Button{Control: c.match.kind.again(options), Label: "Play again", Primary: true}
}
