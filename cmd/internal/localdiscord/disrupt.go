package localdiscord

import (
	"encoding/json"
	"errors"
	"slices"
)

// A Disruption is something that goes wrong on a gateway socket.
type Disruption int

// The disruptions, besides those of [CloseWith].
const (
	Drop           Disruption = iota + 1 // cut the socket, with no close frame
	Reconnect                            // send op 7
	InvalidSession                       // send op 9 and end the session
)

// CloseWith closes the socket with a code. 4004, 4007 and those from 4009 up
// also end the session.
func CloseWith(code int) Disruption { return Disruption(code) }

// Disrupt does d to every open socket now. The events that follow wait for a resume.
func (s *Server) Disrupt(d Disruption) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.disruptAll(d)
}

func (s *Server) disruptAll(d Disruption) {
	for c := range s.conns {
		s.disrupt(c, d)
	}
	s.changed.fire()
}

func (s *Server) disrupt(c *conn, d Disruption) {
	c.detach()
	switch d {
	case Drop:
		c.closing = true
		c.drop()
	case Reconnect:
		c.send(frame{Op: opReconnect})
	case InvalidSession:
		s.endSession(c)
		c.send(frame{Op: opInvalidSession, Data: false})
	default:
		s.closeWith(c, int(d))
	}
}

// Replay sends each connected shard its last n events again, as they were.
func (s *Server) Replay(n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, sess := range s.sessions {
		if sess.conn != nil {
			const ready = 1 // READY's sequence; it would start the session anew
			sess.replay(max(sess.sequence-int64(n), ready))
		}
	}
}

// Dispatch sends any event to the shard of a guild, or to shard 0 for guild 0,
// whatever its intents.
func (s *Server) Dispatch(guild ID, event string, data json.RawMessage) error {
	if !json.Valid(data) {
		return errors.New("the event's data is not JSON")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.dispatch(guild, 0, event, slices.Clone(data))
	return nil
}
