package engine

import "time"

// Forever is a wait that does not end. It has a deadline all the same, because a
// match with none is over.
const Forever = 100 * 365 * Day

// A clock says how long a match waits for its next move.
type clock struct {
	Since time.Time     `json:"since"`
	Wait  time.Duration `json:"wait"`
	// Stagger is added to a Wait that Extend has started again.
	Stagger time.Duration `json:"stagger,omitempty"`
}

func (c clock) deadline() time.Time { return c.Since.Add(c.Wait + c.Stagger) }

// Extend starts the wait again if the deadline has come but an outage kept players from
// moving. It does so once for each outage. It reports whether it changed the match,
// which must then be saved.
//
// stagger, from 0 to 1, is a share of the wait to add to it, so that the games of one
// outage do not all fall due together.
func (m *Match) Extend(env Env, stagger float64) bool {
	if m.game.Over() || m.clock.Wait == Forever {
		return false
	}
	next := clock{Since: env.UpSince, Wait: min(m.clock.Wait, env.Idle)}
	next.Stagger = time.Duration(min(max(stagger, 0), 1) * float64(next.Wait))
	if env.Now.Before(m.Deadline()) || !env.UpSince.After(m.clock.Since) || !env.UpSince.Add(next.Wait).After(env.Now) {
		return false
	}
	m.clock = next
	return true
}

// Left returns what remains of a span that began at since. That is never more than
// the span, though requests are not always played in the order of their times.
func (t *Turn) Left(since time.Time, span time.Duration) time.Duration {
	return min(max(since.Add(span).Sub(t.Now), 0), span)
}
