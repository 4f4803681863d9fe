// Package control writes and reads the custom ids of buttons, menus and forms.
package control

import (
	"strconv"
	"strings"

	"parlor/games/engine"

	"github.com/bwmarrin/discordgo"
)

// version heads every custom id. Messages last for ever, so every version that
// was ever sent must go on being read.
const version = "1"

// An ID is what a custom id says: "1:game:session:round:verb:arg". The bot's own
// controls have their name in the place of the game.
type ID struct {
	engine.Control
	// Session is zero for a lasting control.
	Session uint64
}

// String returns the custom id.
func (id ID) String() string {
	if id.Lasting {
		id.Session = 0
	}
	return strings.Join([]string{version, id.Game, strconv.FormatUint(id.Session, 36), strconv.Itoa(id.Round), string(id.Verb), id.Arg}, ":")
}

// Parse reads a custom id, and reports whether it is one of ours.
func Parse(customID string) (ID, bool) {
	parts := strings.SplitN(customID, ":", 6)
	if len(parts) != 6 || parts[0] != version {
		return ID{}, false
	}
	session, sessionErr := strconv.ParseUint(parts[2], 36, 64)
	round, roundErr := strconv.Atoi(parts[3])
	c := engine.Control{Game: parts[1], Round: round, Verb: engine.Verb(parts[4]), Arg: parts[5], Lasting: session == 0}
	return ID{c, session}, sessionErr == nil && roundErr == nil
}

// Button returns a button that sends the id.
func (id ID) Button(label string, style discordgo.ButtonStyle) discordgo.Button {
	return discordgo.Button{CustomID: id.String(), Label: label, Style: style}
}

// Rows lays buttons out, five to a row. Those that Discord has no room for are left out.
func Rows(buttons ...discordgo.Button) []discordgo.MessageComponent {
	const perRow, mostRows = 5, 5
	var rows []discordgo.MessageComponent
	for start := 0; start < min(len(buttons), perRow*mostRows); start += perRow {
		var row discordgo.ActionsRow
		for _, button := range buttons[start:min(start+perRow, len(buttons))] {
			row.Components = append(row.Components, button)
		}
		rows = append(rows, row)
	}
	return rows
}
