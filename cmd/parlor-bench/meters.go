package main

import (
	"time"

	"parlor/cmd/internal/localdiscord"
)

// A reading is the state of every meter at one moment.
type reading struct {
	at    time.Time
	bot   usage
	calls localdiscord.Counters
}

func (a *arena) read() (reading, error) {
	bot, err := readUsage(a.pid)
	return reading{time.Now(), bot, a.discord.Counters()}, err
}

// A window is the time between two readings.
type window struct{ from, to reading }

func (w window) seconds() float64     { return w.to.at.Sub(w.from.at).Seconds() }
func (w window) botMillis() float64   { return millis(w.to.bot.cpu - w.from.bot.cpu) }
func (w window) restCalls() float64   { return float64(w.to.calls.REST - w.from.calls.REST) }
func (w window) globalCalls() float64 { return float64(w.to.calls.Global - w.from.calls.Global) }

func millis(d time.Duration) float64 { return d.Seconds() * 1000 }

// measure reads the meters before and after play.
func (a *arena) measure(play func(begin time.Time) error) (w window, err error) {
	if w.from, err = a.read(); err != nil {
		return w, err
	}
	if err := play(w.from.at); err != nil {
		return w, err
	}
	w.to, err = a.read()
	return w, err
}
