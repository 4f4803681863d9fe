package engine

import "time"

// maxSkew is how far a recorded time may lie ahead before the clock that gave it
// counts as wrong. Requests are not always played in the order of their times.
const maxSkew = 5 * time.Second

// Forever is a wait that does not end. It has a deadline all the same, because a
// match with none is over.
const Forever = 100 * 365 * Day

// A clock says how long a match waits for its next move.
type clock struct {
	Since time.Time     `json:"since"`
	Wait  time.Duration `json:"wait"`
	// Stagger is added to a Wait that was given back.
	Stagger time.Duration `json:"stagger,omitempty"`
}

func (c clock) deadline() time.Time { return c.Since.Add(c.Wait + c.Stagger) }

// Extend starts the wait again if the deadline has come but players could not move
// for some of it, which happens once for one outage. It does so too if the wait
// began in the future, by a clock that has since been put right. It reports whether
// it changed the match, which must then be saved.
//
// The wait is lengthened by stagger, from 0 to 1, times itself, so that the games
// of one outage do not all fall due together.
func (m *Match) Extend(env Env, stagger float64) bool {
	if m.game.Over() || m.clock.Wait == Forever {
		return false
	}
	next := clock{Since: env.UpSince, Wait: min(m.clock.Wait, env.Idle)}
	next.Stagger = time.Duration(min(max(stagger, 0), 1) * float64(next.Wait))
	switch {
	case isAhead(m.clock.Since, env.Now):
		next.Since, next.Wait = env.Now, m.clock.Wait
	case env.Now.Before(m.Deadline()), !env.UpSince.After(m.clock.Since), isAhead(env.UpSince, env.Now), !env.UpSince.Add(next.Wait).After(env.Now):
		return false
	}
	m.clock = next
	return true
}

func isAhead(recorded, now time.Time) bool { return recorded.Sub(now) > maxSkew }

// Left returns what remains of a span that began at since. Nothing remains of one
// that began in the future, because a wrong clock must hold nobody up.
func (t *Turn) Left(since time.Time, span time.Duration) time.Duration {
	if isAhead(since, t.Now) {
		return 0
	}
	return min(max(since.Add(span).Sub(t.Now), 0), span)
}
