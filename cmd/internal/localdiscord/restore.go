package localdiscord

// Restore puts back a message that the bot left in the same channel of an earlier
// server, under its old id. The bot is not told.
func (c *Channel) Restore(m Message) *Message {
	s := c.server
	s.mu.Lock()
	defer s.mu.Unlock()
	c.posted++
	m.Channel, m.Number, m.Author, m.Sent = c, c.posted, s.bot, s.opts.Now()
	if m.Origin != nil {
		m.Origin = &Origin{User: m.Origin.User, Command: m.Origin.Command, kind: componentInteraction}
		if m.Origin.Command != "" {
			m.Origin.kind = commandInteraction
		}
	}
	s.lastID = max(s.lastID, m.ID)
	c.store(&m)
	return &m
}
