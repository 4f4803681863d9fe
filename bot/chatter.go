package bot

// burial is how many later messages push a board out of sight.
const burial = 8

// chatter remembers the ids of each channel's latest messages, and nothing else
// of them, to tell when a board has been buried.
type chatter struct{ latest *recent[id, [burial]id] }

func newChatter() *chatter { return &chatter{newRecent[id, [burial]id]()} }

func (c *chatter) note(channel, message id) {
	c.latest.change(channel, func(ids [burial]id) [burial]id {
		if message > ids[burial-1] {
			copy(ids[:], ids[1:])
			ids[burial-1] = message
		}
		return ids
	})
}

// buried relies on ids growing with time.
func (c *chatter) buried(channel, board id) bool { return c.latest.get(channel)[0] > board }
