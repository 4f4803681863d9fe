package discord

import (
	"cmp"
	"slices"
)

// maxUrgentRun Urgent calls in a row may pass a waiting Live one.
const maxUrgentRun = 3

// A waiter is a call that has asked the limiter for admission.
type waiter struct {
	access   access
	priority Priority
	// ticket grows with each call that asks.
	ticket uint64
	queue  *queue
	// verdict gets nil when the call is admitted, or else why it never will be.
	verdict chan error
	// sent is set for an admitted call that counts toward the global limit.
	sent *flight
}

// A line orders waiters by priority, and within a priority by their tickets.
type line struct {
	waiting   [Urgent + 1][]*waiter
	urgentRun int
}

func (l *line) find(w *waiter) (index int, found bool) {
	return slices.BinarySearchFunc(l.waiting[w.priority], w, func(a, b *waiter) int { return cmp.Compare(a.ticket, b.ticket) })
}

func (l *line) add(w *waiter) {
	at, _ := l.find(w)
	l.waiting[w.priority] = slices.Insert(l.waiting[w.priority], at, w)
}

// remove reports whether w was in the line.
func (l *line) remove(w *waiter) bool {
	at, found := l.find(w)
	if found {
		l.waiting[w.priority] = slices.Delete(l.waiting[w.priority], at, at+1)
	}
	return found
}

// next returns the waiter whose turn it is, or nil.
func (l *line) next() *waiter {
	order := [...]Priority{Urgent, Live, Background}
	if l.urgentRun >= maxUrgentRun {
		order[0], order[1] = Live, Urgent
	}
	for _, p := range order {
		if len(l.waiting[p]) > 0 {
			return l.waiting[p][0]
		}
	}
	return nil
}

// serve removes a waiter that has had its turn.
func (l *line) serve(w *waiter) {
	l.remove(w)
	if w.priority == Urgent && len(l.waiting[Live]) > 0 {
		l.urgentRun++
	} else {
		l.urgentRun = 0
	}
}

// ahead counts the waiters that would go before a new one of that priority.
func (l *line) ahead(p Priority) int {
	count := 0
	for _, waiting := range l.waiting[p:] {
		count += len(waiting)
	}
	if p == Urgent {
		count += min(len(l.waiting[Live]), count/maxUrgentRun)
	}
	return count
}
