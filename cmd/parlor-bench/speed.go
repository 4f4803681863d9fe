package main

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"time"
)

// figures are the lines of a table of play flat out.
var figures = []figure{
	{"moves a second", 0, func(l load) float64 { return l.moves() / l.seconds() }},
	{"event to board, p50, ms", 1, func(l load) float64 { return millis(l.took.percentile(50).took) }},
	{"event to board, p99, ms", 1, func(l load) float64 { return millis(l.took.percentile(99).took) }},
	{"CPU per move, ms", 3, func(l load) float64 { return l.botMillis() / l.moves() }},
	{"cores used by the bot", 2, func(l load) float64 { return l.botMillis() / 1000 / l.seconds() }},
	{"peak resident memory, MB", 0, func(l load) float64 { return l.to.bot.peakMB }},
	{"  at the end, less mapped files", 0, func(l load) float64 { return l.to.bot.ownMB }},
	{"REST calls, a move alone", 2, func(l load) float64 { return l.restAlone }},
	{"  under the global limit", 2, func(l load) float64 { return l.globalAlone }},
	{"REST calls per move, with game starts", 2, func(l load) float64 { return l.restCalls() / l.moves() }},
	{"  under the global limit", 2, func(l load) float64 { return l.globalCalls() / l.moves() }},
}

// measureSpeed sets Parlor against the peer.
func measureSpeed(ctx context.Context, b *bench) error {
	trials := []trial{{"parlor", b.parlor, b.channels}}
	if !b.noPeer {
		switch peer, err := b.preparePeer(ctx); {
		case errors.Is(err, exec.ErrNotFound):
			fmt.Fprintln(b.out, "Peer: skipped, because node or npm is not installed")
		case err != nil:
			return err
		default:
			trials = append(trials, trial{"peer", peer, b.channels})
		}
	}
	return b.compare(ctx, fmt.Sprintf("Hangman in %d channels, flat out", b.channels), trials)
}

// measureSlowCommits shows what sharing a commit is worth on a slow disk. One channel
// has nobody to share with, so it stands for one transaction a move.
func measureSlowCommits(ctx context.Context, b *bench) error {
	const delay = 5 * time.Millisecond
	var trials []trial
	for _, channels := range []int{1, 16, b.channels} {
		trials = append(trials, trial{fmt.Sprint("channels: ", channels), instrumented(delayVariable + "=" + delay.String()), channels})
	}
	return b.compare(ctx, fmt.Sprint("Every commit slowed by ", delay), trials)
}
