package localdiscord

import (
	"math/rand/v2"
	"time"
)

// A Network is what lies between the bot and the REST API. The zero value takes
// no time. The gateway is never delayed.
type Network struct {
	// RoundTrip is spent half on a request's way in, and half on the way back.
	RoundTrip time.Duration
	// Jitter is the most by which a round trip is shorter or longer.
	Jitter time.Duration
}

// SetNetwork changes the network for the calls that follow.
func (s *Server) SetNetwork(n Network) { s.network.Store(&n) }

func (n *Network) oneWay() time.Duration {
	return (n.RoundTrip - n.Jitter + rand.N(2*n.Jitter+1)) / 2
}

// sleep reports whether d passed before the server closed.
func (s *Server) sleep(d time.Duration) bool {
	if d <= 0 {
		return true
	}
	select {
	case <-time.After(d):
		return true
	case <-s.closed:
		return false
	}
}

// CloseIdleConnections hangs up on the REST connections that wait for a request.
func (s *Server) CloseIdleConnections() {
	s.http.SetKeepAlivesEnabled(false)
	s.http.SetKeepAlivesEnabled(true)
}
