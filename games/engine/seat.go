package engine

import (
	"parlor/games/layout"
	"parlor/games/model"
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

func playerAt(players []model.Player, seat int) model.Player {
	if seat < 0 || seat >= len(players) {
		return model.Player{}
	}
	return players[seat]
}

// safeNames returns players' names, safe to put in text and no two alike.
func safeNames(players []model.Player) []string {
	names := make([]string, len(players))
	for i, player := range players {
		names[i] = player.Name
	}
	return layout.Names(names, nameWidth)
}

// BoldNames returns the names of players who have no seats, safe to put in text.
func (c *Canvas) BoldNames(players ...model.Player) []string {
	bold := make([]string, len(players))
	for i, name := range safeNames(players) {
		bold[i] = c.Say(boldName(players[i], name))
	}
	return bold
}

// boldName mentions a player whose name is not known yet.
func boldName(player model.Player, safeName string) text.Message {
	switch {
	case safeName != "":
		return text.Verbatim("**" + safeName + "**")
	case player.ID != 0:
		return text.Verbatim(layout.Mention(player.ID))
	}
	return text.New("board.someone")
}

// NameAt returns a seat's name in bold, safe to put in text.
func (c *Canvas) NameAt(seat int) text.Message {
	return boldName(c.PlayerAt(seat), c.PlainNameAt(seat))
}

// PlainNameAt returns a seat's name, safe to put in text, or "" if it is not known.
// No other seat of the match has the same.
func (c *Canvas) PlainNameAt(seat int) string {
	if c.PlayerAt(seat).Name == "" {
		return ""
	}
	if c.names == nil {
		c.names = safeNames(c.match.players)
	}
	return c.names[seat]
}

// Labels returns seats' names in plain ASCII, which alone lines up in a code block.
// A label is "" if too little of the name would be left, or it could be that of
// any other player of the match, shown or not.
func (c *Canvas) Labels(seats []int, width int) []string {
	all := make([]string, len(c.match.players))
	for seat := range all {
		all[seat] = layout.ASCII(c.PlayerAt(seat).Name)
	}
	all = layout.ClipApart(all, width)
	uses := map[string]int{}
	for _, label := range all {
		uses[label]++
	}
	labels := make([]string, len(seats))
	for i, seat := range seats {
		if c.PlayerAt(seat).Name != "" && uses[all[seat]] == 1 {
			labels[i] = all[seat]
		}
	}
	return labels
}
