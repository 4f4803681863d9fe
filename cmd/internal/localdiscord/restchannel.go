package localdiscord

import (
	"cmp"
	"time"
)

const nonceLife = 5 * time.Minute

// reach checks that the bot can see a channel, which may be nil.
func (c *Channel) reach() *apiError {
	switch {
	case c == nil || c.deleted:
		return errUnknownChannel
	case c.withoutBot:
		return errNeverJoined
	case c.Guild == nil:
		return nil
	case c.Guild.install == WithBot && !c.botPermissions().Has(ViewChannel):
		return errMissingAccess
	}
	return c.Guild.reach()
}

// needs is what it takes to write a draft's files and embeds.
func (d *draft) needs() (p Permissions) {
	if len(d.files) > 0 {
		p |= AttachFiles
	}
	if len(d.Embeds) > 0 {
		p |= EmbedLinks
	}
	return p
}

func (s *Server) messageResponse(m *Message, err *apiError) response {
	if err != nil {
		return refuse(err)
	}
	return success(m.wire(s.opts.MessageContent))
}

func (s *Server) getChannel(c *call) response {
	if err := c.channel.reach(); err != nil {
		return refuse(err)
	}
	return success(c.channel.wire())
}

func (s *Server) postMessage(c *call, d *draft) response {
	if err := c.channel.reach(); err != nil {
		return refuse(err)
	}
	return s.messageResponse(c.channel.send(d))
}

func (c *Channel) send(d *draft) (*Message, *apiError) {
	s := c.server
	if err := c.refusalOfDM(); err != nil {
		return nil, err
	}
	switch may := c.botPermissions(); {
	case !c.Type.holdsMessages():
		return nil, errNotText
	case (c.Type == VoiceChannel || c.Type == StageChannel) && !may.Has(Connect):
		return nil, errMissingAccess // as reported in discord-api-docs#5111
	case !may.Has(c.toSend()):
		return nil, errMissingPermissions
	}
	// A nonce is matched by author alone, so the first message may be in any server.
	if first := s.nonces.get(d.nonce()); first != nil && d.EnforceNonce && s.opts.Now().Sub(first.Sent) < nonceLife {
		if first.Channel.deletions.get(first.ID) {
			return nil, errUnknownMessage // as reported in discord-api-docs#6647
		}
		return cmp.Or(first.Channel.messages.get(first.ID), first), nil
	}

	m, err := c.create(d, Message{nonce: d.Nonce}, channelMentions)
	if err == nil && d.nonce() != "" {
		s.nonces.Add(d.nonce(), m)
	}
	return m, err
}

// channelMessage finds the message in a call's path. Private ones are not found.
func (c *call) channelMessage() (*Message, *apiError) {
	if err := c.channel.reach(); err != nil {
		return nil, err
	}
	m := c.channel.messages.get(c.id("message"))
	if m == nil || m.PrivateTo != nil {
		return nil, errUnknownMessage
	}
	return m, nil
}

func (s *Server) patchMessage(c *call, d *draft) response {
	m, err := c.channelMessage()
	switch {
	case err != nil:
		return refuse(err)
	case m.Author != s.bot:
		return refuse(errOtherAuthor)
	}
	return s.messageResponse(c.channel.edit(m, d))
}

func (s *Server) deleteMessage(c *call) response {
	m, err := c.channelMessage()
	switch {
	case err != nil:
		return refuse(err)
	case m.Author != s.bot && !c.channel.botPermissions().Has(ManageMessages):
		return refuse(errMissingPermissions)
	}
	c.channel.remove(m)
	return noContent
}
