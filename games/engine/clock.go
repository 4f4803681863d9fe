package engine

import (
	"cmp"
	"time"

	"parlor/games/layout"
)

// Forever is a wait that does not end. It has a deadline all the same, because a
// match with none is over.
const Forever = 100 * 365 * Day

// A Span is how long a match waits for its next move. A move that does not load the
// match can go by a copy of it. Its JSON is a stored format.
type Span struct {
	Since time.Time     `json:"since"`
	Wait  time.Duration `json:"wait"`
	// Stagger is added to a Wait that Extend has started again.
	Stagger time.Duration `json:"stagger,omitempty"`
}

// End returns when the Span is up.
func (s Span) End() time.Time { return s.Since.Add(s.Wait + s.Stagger) }

// Countdown returns the End, as a countdown.
func (s Span) Countdown() string { return layout.Relative(s.End()) }

// IsRunning reports whether the Span has time left. If it has none, the match must be
// asked, because an outage may have given it more.
func (s Span) IsRunning(t *Turn) bool { return t.Left(s.Since, s.Wait+s.Stagger) > 0 }

// Wait gives the players d for their next move.
func (t *Turn) Wait(d time.Duration) { t.newSpan = &Span{Since: t.Now, Wait: d} }

// Span returns the match's wait, as this move has left it so far.
func (t *Turn) Span() Span { return *cmp.Or(t.newSpan, &t.match.span) }

// Extend starts the wait again if the deadline has come but an outage kept players from
// moving. It does so once for each outage. It reports whether it changed the match,
// which must then be saved.
//
// stagger, from 0 to 1, is a share of the wait to add to it, so that the games of one
// outage do not all fall due together.
func (m *Match) Extend(env Env, stagger float64) bool {
	if m.game.Over() || m.span.Wait == Forever {
		return false
	}
	next := Span{Since: env.UpSince, Wait: min(m.span.Wait, env.Idle)}
	next.Stagger = time.Duration(min(max(stagger, 0), 1) * float64(next.Wait))
	if env.Now.Before(m.Deadline()) || !env.UpSince.After(m.span.Since) || !env.UpSince.Add(next.Wait).After(env.Now) {
		return false
	}
	m.span = next
	return true
}

// Left returns what remains of a span that began at since. That is never more than
// the span, though requests are not always played in the order of their times.
func (t *Turn) Left(since time.Time, span time.Duration) time.Duration {
	return min(max(since.Add(span).Sub(t.Now), 0), span)
}
