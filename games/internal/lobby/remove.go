package lobby

import (
	"slices"
	"strconv"
	"strings"

	"parlor/games/engine"
	"parlor/games/layout"
	"parlor/games/letters"
	"parlor/games/screen"
	"parlor/games/text"
)

// Remove is the lasting verb with which a host picks a player to remove. It has no
// Arg on the public board. On the private list, its Arg is where in the list a menu
// or the next page begins.
const Remove screen.Verb = "remove"

// A page of the list has as many players as Discord allows in four menus.
const pageSize = 4 * screen.MaxChoices

// ErrRemoved refuses a player whom the host has removed.
var ErrRemoved = text.New("lobby.you_were_removed").Err()

// RemoveButton returns the button that lists the players for the host. round tells the
// event from others in its channel, and comes back as the Round of each move.
func RemoveButton(c *engine.Canvas, round int) screen.Button {
	button := c.Button(text.New("lobby.remove"), Remove)
	button.Round, button.Lasting = round, true
	return button
}

// PlayRemove answers a Remove control, once the match is loaded. seats are
// those of the players who have joined.
func PlayRemove(t *engine.Turn, move engine.Move, seats []int) {
	// Anybody may stop an event whose host is gone, but not remove its players.
	if !t.IsHost() && !t.Moderator {
		t.Tell(onlyHost(t))
		return
	}
	seats = slices.DeleteFunc(seats, func(seat int) bool { return t.IsVacant(seat) || t.HasHost() && seat == engine.HostSeat })
	slices.SortStableFunc(seats, func(a, b int) int {
		return strings.Compare(strings.ToLower(t.PlayerAt(a).Name), strings.ToLower(t.PlayerAt(b).Name))
	})
	// The seat's number tells equal names apart.
	choices := make([]string, len(seats))
	for i, seat := range seats {
		choices[i] = layout.Clip(letters.Tidy(t.PlayerAt(seat).Name), layout.BlockWidth) + " (" + strconv.Itoa(seat+1) + ")"
	}

	c := t.Canvas()
	c.Round = move.Round
	switch picked := slices.Index(choices, move.Text); {
	case picked >= 0:
		t.Remove(seats[picked])
		c.Line(text.New("lobby.removed").Nest("Name", t.NameAt(seats[picked])))
	case len(choices) == 0:
		c.Line(text.New("lobby.nobody_to_remove"))
	default:
		first, _ := strconv.Atoi(move.Arg) // The public button has no Arg.
		if first < 0 || first >= len(choices) || move.Text != "" {
			first = 0
		}
		drawChoices(c, choices, first)
	}
	t.Show(c, move.Arg != "")
}

func drawChoices(c *engine.Canvas, choices []string, first int) {
	c.Line(text.New("lobby.remove_whom"))
	end := min(first+pageSize, len(choices))
	for menu := range slices.Chunk(choices[first:end], screen.MaxChoices) {
		c.Menu(screen.Menu{Control: c.Control(Remove, strconv.Itoa(first)), Placeholder: c.Say(text.New("lobby.pick_player")), Choices: screen.Choices(menu)})
		first += screen.MaxChoices
	}
	if end < len(choices) {
		c.Buttons(c.Primary(text.New("lobby.more_players"), c.Control(Remove, strconv.Itoa(end))))
	}
}
