package localdiscord

import "time"

const (
	tokenLife = 15 * time.Minute
	// userFollowUps is how many an interaction gets where only a user's install applies.
	userFollowUps = 5
)

// checkWebhook checks that a call's token serves edits and follow-ups.
func (s *Server) checkWebhook(c *call) *apiError {
	g := c.grant
	switch {
	case g == nil || c.id("app") != s.bot.ID || g.answered == 0 || g.answered == Suggestions:
		return errUnknownWebhook
	case g.origin.id <= s.faults.tokenFloor || s.opts.Now().Sub(g.issued) >= tokenLife:
		return errExpiredToken
	case g.channel.deleted:
		return errUnknownChannel
	}
	return nil
}

// webhookMessage finds the message in a call's path, if its token reaches it.
func (s *Server) webhookMessage(c *call) (*Message, *apiError) {
	if err := s.checkWebhook(c); err != nil {
		return nil, err
	}
	g, id := c.grant, c.id("message")
	if c.http.PathValue("message") == "@original" {
		id = g.original
	}
	m := g.channel.messages.get(id)
	if m == nil || id != g.original && m.Origin != g.origin {
		return nil, errUnknownMessage
	}
	return m, nil
}

func (s *Server) postFollowUp(c *call, d *draft) response {
	if d.isV2() && len(d.files) > 0 {
		// Execute Webhook says so, and a follow-up is documented to work as it does.
		return refuse(invalidField("files", "cannot go with Components V2 in a follow-up"))
	}
	if err := s.checkWebhook(c); err != nil {
		return refuse(err)
	}
	g := c.grant
	if g.followUps++; g.followUps > userFollowUps && g.origin.owners.Guild == nil {
		return refuse(errTooManyFollowUps)
	}
	if m := g.channel.messages.get(g.original); m != nil && m.Thinking {
		// It fills the placeholder, and so cannot choose who sees it.
		return s.messageResponse(g.channel.edit(m, d))
	}
	return s.messageResponse(g.channel.create(d, g.base(d.Flags), interactionMentions))
}

func (s *Server) getWebhookMessage(c *call) response {
	return s.messageResponse(s.webhookMessage(c))
}

func (s *Server) patchWebhookMessage(c *call, d *draft) response {
	m, err := s.webhookMessage(c)
	if err != nil {
		return refuse(err)
	}
	return s.messageResponse(m.Channel.edit(m, d))
}
