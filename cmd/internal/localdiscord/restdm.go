package localdiscord

import "net/http"

var (
	errInvalidRecipient = malformed(http.StatusBadRequest, 50033, "Invalid Recipient(s)")
	errDMsClosed        = refusal(http.StatusForbidden, 50007, "Cannot send messages to this user")
	errNoMutualGuild    = refusal(http.StatusForbidden, 50278, "Cannot send messages to this user due to having no mutual guilds")
)

// SetDMsOpen says whether a user takes direct messages from the bot, as all do at first.
func (s *Server) SetDMsOpen(u *User, open bool) {
	dm := s.DM(u)
	s.mu.Lock()
	defer s.mu.Unlock()
	dm.closed = !open
}

func readRecipient(c *call, f *form) ID {
	var (
		sent object
		body struct {
			Recipient ID `json:"recipient_id"`
		}
	)
	_, f.err = c.decode(&body, &sent)
	sent.allowOnly(f, "recipient_id")
	return body.Recipient
}

// createDM returns the channel even if its user would refuse every message in it.
func (s *Server) createDM(_ *call, recipient ID) response {
	u := s.users[recipient]
	if u == nil || u.Bot {
		return refuse(errInvalidRecipient)
	}
	return success(s.findOrAdd(dmWith(u)).wire())
}

// refusalOfDM returns why the bot may not post in a channel, if that is a DM.
func (c *Channel) refusalOfDM() *apiError {
	switch {
	case c.closed:
		return errDMsClosed
	case c.Guild == nil && !c.server.installers[c.People[0].ID] && !c.server.sharesGuild(c.People[0]):
		return errNoMutualGuild
	}
	return nil
}
