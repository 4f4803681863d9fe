// Package screen describes what the bot shows. Games and commands build the same
// small tree, and bot/internal/discord turns it into Discord's message.
//
//	s := screen.New("Pick a level.", easy, hard)
//	s.Accent = screen.Running
//	s.Add(screen.Section{Text: "Theme: animals", Button: change})
//
// Discord allows a message 40 components and 4,000 characters, and [Screen.Fits] checks
// both. At 40 components the accent gives way. A screen that is still too large loses
// its end, so that Discord does not refuse it.
package screen

import (
	"slices"
	"strings"

	"parlor/games/layout"
)

// smallPrint is the Markdown that starts a line of small, grey letters.
const smallPrint = "-# "

// A Screen is everything in one message. An edit replaces the whole of it.
type Screen struct {
	// Body is read from the top. With an Accent it is framed as a card.
	Body   []Part
	Accent Accent
	// Rows come below the Body, however early they are added.
	Rows []Row

	// Private shows an answer to an interaction only to its user.
	Private bool
	// Pings and PingRole are the only ones whom a mention in the text may notify.
	Pings    []uint64
	PingRole uint64
}

// An Accent colours the edge of a card. The text must say the same in words.
type Accent int

// The accents. Neutral suits a panel, a tie or a game that was stopped.
const (
	NoAccent Accent = iota
	Neutral
	Running
	Won
	Lost
)

// A Part is a Text, Section, Row, Divider, File or Picture.
type Part interface{ isPart() }

// Text is Markdown that starts on a new line. A user's words must be escaped first.
type Text string

// A Section is Markdown with a button beside it.
type Section struct {
	Text   string
	Button Button
}

// A Row holds up to five buttons, or one menu.
type Row struct {
	Buttons []Button
	Menu    *Menu
}

// A Divider is a thin line.
type Divider struct{}

// A File is offered for download.
type File struct {
	Name, ContentType string
	Data              []byte
}

// A Picture is a File that is shown in the message.
type Picture struct {
	File
	// Description is read aloud in its place. Discord allows 1,024 characters.
	Description string
}

func (Text) isPart()    {}
func (Section) isPart() {}
func (Row) isPart()     {}
func (Divider) isPart() {}
func (File) isPart()    {}
func (Picture) isPart() {}

// New returns a screen of text, with any buttons below it.
func New(worded string, buttons ...Button) Screen {
	var s Screen
	s.Write(worded)
	s.Buttons(buttons...)
	return s
}

// Private is like New, for a screen that only one user sees.
func Private(worded string, buttons ...Button) Screen {
	s := New(worded, buttons...)
	s.Private = true
	return s
}

// Add puts parts at the end of the Body.
func (s *Screen) Add(parts ...Part) { s.Body = append(s.Body, parts...) }

// Write adds text that is already worded. Empty text adds nothing.
func (s *Screen) Write(worded string) { s.writeAfter("", worded) }

// Headline adds a line in large letters.
func (s *Screen) Headline(worded string) { s.writeAfter("## ", worded) }

// Subhead adds a line in letters between a Headline's and the usual.
func (s *Screen) Subhead(worded string) { s.writeAfter("### ", worded) }

// SmallPrint adds a line in small, grey letters.
func (s *Screen) SmallPrint(worded string) { s.writeAfter(smallPrint, worded) }

// WriteAboveSmallPrint adds text before any small print that ends the Body.
func (s *Screen) WriteAboveSmallPrint(worded string) {
	at := len(s.Body)
	for at > 0 && strings.HasPrefix(textOf(s.Body[at-1:at]), smallPrint) {
		at--
	}
	s.Body = slices.Insert(s.Body, at, Part(Text(worded)))
}

func (s *Screen) writeAfter(markup, worded string) {
	if worded != "" {
		s.Add(Text(markup + worded))
	}
}

// Block adds a code block.
func (s *Screen) Block(lines []string) { s.Write(layout.CodeBlock(lines)) }

// Buttons starts a new row below the Body, and as many more as the buttons need.
func (s *Screen) Buttons(buttons ...Button) {
	for row := range slices.Chunk(buttons, MaxButtonsInRow) {
		s.Rows = append(s.Rows, Row{Buttons: row})
	}
}

// Menu adds a menu below the Body.
func (s *Screen) Menu(menu Menu) { s.Rows = append(s.Rows, Row{Menu: &menu}) }

// Text returns all the Markdown on the screen.
func (s Screen) Text() string { return textOf(s.Body) }

func textOf(parts []Part) string {
	texts := make([]string, 0, len(parts))
	for _, part := range parts {
		switch part := part.(type) {
		case Text:
			texts = append(texts, string(part))
		case Section:
			texts = append(texts, part.Text)
		}
	}
	return strings.Join(texts, "\n")
}

// Reworded returns the screen with each Text and Section changed.
func (s Screen) Reworded(change func(string) string) Screen {
	s.Body = slices.Clone(s.Body)
	for i, part := range s.Body {
		switch part := part.(type) {
		case Text:
			s.Body[i] = Text(change(string(part)))
		case Section:
			s.Body[i] = Section{change(part.Text), part.Button}
		}
	}
	return s
}

// AllRows returns every control, those in the Body too. A Section's button counts as a row.
func (s Screen) AllRows() (rows []Row) {
	for _, part := range s.Body {
		switch part := part.(type) {
		case Row:
			rows = append(rows, part)
		case Section:
			rows = append(rows, Row{Buttons: []Button{part.Button}})
		}
	}
	return append(rows, s.Rows...)
}

// Files returns the files on the screen, its pictures too.
func (s Screen) Files() (files []File) {
	for _, part := range s.Body {
		switch part := part.(type) {
		case File:
			files = append(files, part)
		case Picture:
			files = append(files, part.File)
		}
	}
	return files
}
