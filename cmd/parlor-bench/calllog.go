package main

import (
	"sync"
	"time"

	"parlor/cmd/internal/localdiscord"
)

// A callLog lists the calls that count toward the global limit.
type callLog struct {
	mu    sync.Mutex
	calls []limitedCall
}

type limitedCall struct {
	at      time.Time
	channel localdiscord.ID
}

func (l *callLog) note(r localdiscord.Request) {
	if r.Global {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.calls = append(l.calls, limitedCall{time.Now(), r.Channel})
	}
}

// count returns the number of calls since a moment that match.
func (l *callLog) count(since time.Time, matches func(limitedCall) bool) (n int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, call := range l.calls {
		if !call.at.Before(since) && matches(call) {
			n++
		}
	}
	return n
}

// rate returns the calls a second between two moments.
func (l *callLog) rate(from, to time.Time) float64 {
	return float64(l.count(from, func(c limitedCall) bool { return !c.at.After(to) })) / to.Sub(from).Seconds()
}

// inChannels counts the calls since a moment in the channels of some games.
func (l *callLog) inChannels(since time.Time, games ...game) int {
	channels := map[localdiscord.ID]bool{}
	for _, g := range games {
		channels[g.Channel.ID] = true
	}
	return l.count(since, func(c limitedCall) bool { return channels[c.channel] })
}
