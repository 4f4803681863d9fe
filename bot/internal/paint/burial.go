package paint

import "parlor/bot/internal/discord"

// buriedBy is how many later messages push a board to the top of a phone's screen.
const buriedBy = 5

// latestMessages are the ids of a channel's last messages, oldest first.
type latestMessages [buriedBy]discord.ID

// NoteMessage counts a message toward burying the boards above it. Only its id is kept.
func (p *Painter) NoteMessage(channel, message discord.ID) {
	p.latest.Change(channel, func(ids latestMessages) latestMessages {
		if message > ids[buriedBy-1] {
			copy(ids[:], ids[1:])
			ids[buriedBy-1] = message
		}
		return ids
	})
}

// buried relies on ids growing with time.
func (p *Painter) buried(channel, board discord.ID) bool { return p.latest.Get(channel)[0] > board }
