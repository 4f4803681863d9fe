package engine

import (
	"cmp"
	"slices"
	"strings"

	"parlor/games/layout"
	"parlor/games/model"
	"parlor/games/screen"
	"parlor/games/text"
)

// maxBoardLength is where a board's lists are cut short.
const maxBoardLength = 2000

// A Canvas builds a match's screen, line by line, in its Scene's language.
type Canvas struct {
	screen.Screen
	Scene
	// Round goes into each control, so that one from an earlier round is refused.
	Round int
	// Lasting makes the controls that are drawn from now on lasting.
	Lasting bool
	// LinesBelow is how many lines a format will add below a puzzle, besides its deadline.
	LinesBelow int

	match *Match
	// reader is the one player who will read the board, if there is only one.
	reader model.Player
	// names holds each seat's PlainNameAt, once one is needed.
	names []string
	// heading is where in the Body the Heading is.
	heading int
	brief   bool
}

// NewCanvas returns a canvas for a reply to env.Player. It has no match, so no
// seats, deadline or controls of its own.
func NewCanvas(env Env) *Canvas {
	return &Canvas{Scene: Scene{Language: env.Language, Look: env.Look, Colour: env.Colour}}
}

// Say words a message in the board's language.
func (c *Canvas) Say(message text.Message) string { return c.Language.Say(message) }

// Line adds a message on a line of its own.
func (c *Canvas) Line(message text.Message) { c.Write(c.Say(message)) }

// Brief reports whether the board is being summed up after its reader's move. That
// leaves out the small print.
func (c *Canvas) Brief() bool { return c.brief }

// Small adds a line in Discord's small print.
func (c *Canvas) Small(message text.Message) {
	if !c.brief {
		c.SmallPrint(c.Say(message))
	}
}

// Verdict adds how a game ended, as the headline unless the look is Text.
func (c *Canvas) Verdict(message text.Message) {
	if c.Look == layout.Text {
		c.Line(message)
	} else {
		c.Headline(c.Say(message))
	}
}

// Spaced joins letters or digits so that a screen reader too takes them one by one.
func (c *Canvas) Spaced(characters []string) string {
	if c.Look == layout.Text {
		return strings.Join(characters, ", ")
	}
	return strings.Join(characters, " ")
}

// Chart adds bars. The Text look lists those that are not empty, in words.
func (c *Canvas) Chart(bars []layout.Bar) {
	if c.Look != layout.Text {
		c.Write(layout.Chart(bars))
		return
	}
	for _, bar := range bars {
		if bar.Value > 0 {
			c.Line(text.New("board.times").With("What", cmp.Or(bar.Spoken, bar.Label)).Count(bar.Value))
		}
	}
}

// Streak adds a line about wins in a row, once there are enough to notice.
func (c *Canvas) Streak(wins int) {
	if wins > 1 {
		c.Line(c.Marked("🔥", text.New("board.streak").Count(wins)))
	}
}

// Marked puts an emoji before a message, unless the look is Text.
func (c *Canvas) Marked(emoji string, message text.Message) text.Message {
	if c.Look.Emoji(emoji) == "" || message.IsZero() {
		return message
	}
	return text.Verbatim(emoji + " " + c.Say(message))
}

// WithEmoji gives a button an emoji, unless the look is Text.
func (c *Canvas) WithEmoji(emoji string, button screen.Button) screen.Button {
	button.Emoji = c.Look.Emoji(emoji)
	return button
}

// Coloured returns a style, or Plain if colour is off.
func (c *Canvas) Coloured(style screen.Style) screen.Style {
	if !c.Colour {
		return screen.Plain
	}
	return style
}

// Heading adds a bold title and its details.
func (c *Canvas) Heading(title text.Message, details ...text.Message) {
	c.Write("**" + c.Say(title) + "**")
	c.heading = len(c.Body) - 1
	for _, detail := range details {
		c.addDetail(c.Say(detail))
	}
}

// Subheading continues a Heading in small print, where one line of a phone is too short.
// It needs a detail that is not zero. A later Detail goes there too.
func (c *Canvas) Subheading(details ...text.Message) {
	details = slices.DeleteFunc(details, text.Message.IsZero)
	c.SmallPrint(c.Say(details[0]))
	c.heading, c.LinesBelow = len(c.Body)-1, c.LinesBelow+1
	for _, detail := range details[1:] {
		c.addDetail(c.Say(detail))
	}
}

// ExtraLines estimates how many lines on a phone go to a Heading that wraps, and to LinesBelow.
func (c *Canvas) ExtraLines() int {
	heading, _ := c.Body[c.heading].(screen.Text)
	return max(layout.PhoneLines(string(heading))-1, 0) + c.LinesBelow
}

// Detail adds to the Heading that has been drawn, unless that says so already.
func (c *Canvas) Detail(detail text.Message) {
	heading, _ := c.Body[c.heading].(screen.Text)
	if worded := c.Say(detail); !slices.Contains(strings.Split(string(heading), c.separator()), worded) {
		c.addDetail(worded)
	}
}

func (c *Canvas) addDetail(worded string) {
	if heading, isText := c.Body[c.heading].(screen.Text); isText && worded != "" {
		c.Body[c.heading] = heading + screen.Text(c.separator()+worded)
	}
}

func (c *Canvas) separator() string { return c.Look.Punctuate(" · ") }

// List adds a sentence about as many of the items as fit both in room and on the
// board. With no items it adds nothing.
func (c *Canvas) List(items []string, room int, sentence func(list text.Message) text.Message) {
	if len(items) == 0 {
		return
	}
	const mostLeftOut = 1000
	taken := c.Characters() + len("\n") + layout.Length(c.Say(sentence(layout.AndMore(nil, mostLeftOut))))
	c.Line(sentence(layout.List(items, min(room, maxBoardLength-taken))))
}

// Title returns the title of the match's game.
func (c *Canvas) Title() text.Message { return c.match.kind.Title }

// Private reports whether only the host sees the board.
func (c *Canvas) Private() bool { return c.match.Placement() == InPrivate }

// IsReader reports whether a seat's player is the only one who reads the board,
// and so is called "you".
func (c *Canvas) IsReader(seat int) bool {
	return c.reader.ID != 0 && playerAt(c.match.players, seat).ID == c.reader.ID
}

// PlayerAt returns who has a seat. A discreet board knows nobody.
func (c *Canvas) PlayerAt(seat int) model.Player {
	if c.Discreet {
		return model.Player{}
	}
	return playerAt(c.match.players, seat)
}

// Deadline returns the match's deadline, as a countdown.
func (c *Canvas) Deadline() string { return layout.Relative(c.match.Deadline()) }

// Control returns a control of this match and round.
func (c *Canvas) Control(verb screen.Verb, arg string) screen.Control {
	return screen.Control{Game: c.match.kind.Name, Session: c.Session, Round: c.Round, Verb: verb, Arg: arg, Lasting: c.Lasting}
}

// Button returns a plain button of this match and round.
func (c *Canvas) Button(label text.Message, verb screen.Verb) screen.Button {
	return c.Control(verb, "").Button(c.Say(label), screen.Plain)
}

// Primary returns the button that most players will want.
func (c *Canvas) Primary(label text.Message, control screen.Control) screen.Button {
	return control.Button(c.Say(label), screen.Primary)
}

// StopButton returns the button that stops the match.
func (c *Canvas) StopButton() screen.Button { return c.Button(text.New("board.stop"), Stop) }

// PlayAgain returns the button that starts this game with the given options.
func (c *Canvas) PlayAgain(options Options) screen.Button {
	return c.WithEmoji("🔁", c.Primary(text.New("board.play_again"), c.match.kind.again(options, c.match.private)))
}

// A Variation offers other values of one option. An empty Value leaves the option out.
type Variation struct {
	Option  string
	Prompt  text.Message
	Choices []screen.Choice
}

// Vary adds a menu for each variation. A pick plays again, with that option changed.
func (c *Canvas) Vary(options Options, variations []Variation) {
	for i, v := range variations {
		menu := screen.Menu{Control: c.match.kind.again(options, c.match.private), Placeholder: c.Say(v.Prompt)}
		menu.Round = i + 1 // No two controls of a message may have the same id.
		for _, choice := range v.Choices {
			choice.Value = v.Option + "=" + choice.Value
			menu.Choices = append(menu.Choices, choice)
		}
		c.Menu(menu)
	}
}
