package screen

import (
	"strconv"
	"strings"
)

// A Verb says what a control or a move does. Verbs live on in the controls of old messages.
type Verb string

// A Control is what comes back when a button, menu or form is used. It never holds a secret.
type Control struct {
	// Game is the name of a game, or of one of the bot's own controls.
	Game    string
	Session uint64
	Round   int
	Verb    Verb
	Arg     string
	// Lasting controls need no session, and go on working after theirs has ended.
	Lasting bool
}

// idVersion heads every id. Messages last for ever, so every version that was ever
// sent must go on being read.
const idVersion = "1"

// ID returns the control's custom id: "1:game:session:round:verb:arg".
func (c Control) ID() string {
	if c.Lasting {
		c.Session = 0
	}
	return strings.Join([]string{idVersion, c.Game, strconv.FormatUint(c.Session, 36), strconv.Itoa(c.Round), string(c.Verb), c.Arg}, ":")
}

// ParseControl reads a custom id, and reports whether it is one of ours.
func ParseControl(id string) (Control, bool) {
	parts := strings.SplitN(id, ":", 6)
	if len(parts) != 6 || parts[0] != idVersion {
		return Control{}, false
	}
	session, sessionErr := strconv.ParseUint(parts[2], 36, 64)
	round, roundErr := strconv.Atoi(parts[3])
	c := Control{Game: parts[1], Session: session, Round: round, Verb: Verb(parts[4]), Arg: parts[5], Lasting: session == 0}
	return c, sessionErr == nil && roundErr == nil
}

// A Style is the colour of a button.
type Style int

// The styles. Primary marks what most players want.
const (
	Plain Style = iota
	Primary
	Green
	Red
)

// A Button is a control with a label.
type Button struct {
	Control
	Label string
	// Emoji goes before the Label, which never holds one.
	Emoji    string
	Style    Style
	Disabled bool
}

// Button returns a button that sends the control.
func (c Control) Button(label string, style Style) Button {
	return Button{Control: c, Label: label, Style: style}
}

// A Menu is a control that sends what was picked from a list.
type Menu struct {
	Control
	Placeholder string
	Lists       Listing
	// Choices are the entries of a menu that lists Strings.
	Choices []Choice
	// Picked are the channels or roles that show as picked.
	Picked []uint64
	// Most is how many can be picked at once. Zero means one.
	Most int
	// Optional allows picking none.
	Optional bool
}

// A Listing is what a menu offers.
type Listing int

// The listings. Channels are a server's text and announcement channels.
const (
	Strings Listing = iota
	Channels
	Roles
)

// A Choice is an entry of a menu. Picking it sends its Value.
type Choice struct {
	Value, Label string
	// About and Emoji are optional. About is a line below the Label.
	About, Emoji string
	Picked       bool
}

// Choices returns entries that are labelled with their values.
func Choices(values []string) []Choice {
	choices := make([]Choice, len(values))
	for i, value := range values {
		choices[i] = Choice{Value: value, Label: value}
	}
	return choices
}

// A Form asks for text that others must not see, or that a menu cannot offer.
type Form struct {
	Control
	Title  string
	Fields []Field
}

// A Field is one line of a Form. A field named "guess" is a move's Text.
type Field struct {
	Name, Label, Placeholder string
	// Value is what the field holds at first.
	Value     string
	Required  bool
	MaxLength int
	// Paragraph allows several lines.
	Paragraph bool
	// Menu, if set, is picked from in place of typing. It needs no Control.
	Menu *Menu
}
