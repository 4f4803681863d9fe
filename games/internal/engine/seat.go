package engine

import (
	"parlor/games/internal/layout"
	"parlor/games/text"
)

// A seat is an index into a match's players. Saved state refers to players only
// by seat, so that one can be forgotten without touching it.
const (
	// HostSeat is the seat of the player who started the match, if one did.
	HostSeat = 0
	// NoSeat is the seat of somebody who is not in the match.
	NoSeat = -1
)

// nameWidth keeps a name and what it did on one line of a phone.
const nameWidth = 20

func playerAt(players []Player, seat int) Player {
	if seat < 0 || seat >= len(players) {
		return Player{}
	}
	return players[seat]
}

// BoldName returns a player's name, safe to put in text. A player whose name is
// not known yet is mentioned instead.
func BoldName(player Player) text.Message {
	name := layout.Escape(player.Name, nameWidth)
	switch {
	case name != "":
		return text.Verbatim("**" + name + "**")
	case player.ID != 0:
		return text.Verbatim(layout.Mention(player.ID))
	}
	return text.New("board.someone")
}
