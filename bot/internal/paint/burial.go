package paint

import "parlor/bot/internal/discord"

// buriedBy is how many later messages push a board to the top of a phone's screen.
const buriedBy = 5

// latestMessages are the ids of a channel's last messages, oldest first.
type latestMessages [buriedBy]discord.ID

// NoteMessage counts a message toward burying the boards above it. Only its id is kept.
func (p *Painter) NoteMessage(channel, message discord.ID) {
	if ids, _ := p.latest.Get(channel); message > ids[buriedBy-1] {
		copy(ids[:], ids[1:])
		ids[buriedBy-1] = message
		p.latest.Add(channel, ids)
	}
}

// buried reports whether enough messages have come after a board. Ids grow with time.
func (p *Painter) buried(channel, board discord.ID) bool {
	ids, _ := p.latest.Get(channel)
	return ids[0] > board
}
