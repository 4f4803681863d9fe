package main

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"time"
)

var (
	rateFigure    = figure[load]{"moves a second", 0, load.rate}
	p50Figure     = figure[load]{"event to board, p50, ms", 1, load.p50}
	p99Figure     = figure[load]{"event to board, p99, ms", 1, load.p99}
	commitsFigure = figure[load]{"commits per move", 3, load.commitsPerMove}

	restAloneFigure   = figure[load]{"REST calls, a move alone", 2, func(l load) float64 { return l.restAlone }}
	globalAloneFigure = figure[load]{"  under the global limit", 2, func(l load) float64 { return l.globalAlone }}
)

// measureSpeed sets Parlor against the peer.
func measureSpeed(ctx context.Context, b *bench) error {
	trials := []trial[load]{b.loadTrial(parlorName, b.parlor, b.channels)}
	if !b.noPeer {
		switch peer, err := b.preparePeer(ctx); {
		case errors.Is(err, exec.ErrNotFound):
			fmt.Fprintln(b.out, "Peer: skipped, because node or npm is not installed")
		case err != nil:
			return err
		default:
			trials = append(trials, b.loadTrial(peerName, peer, b.channels))
		}
	}
	all, err := interleave(ctx, b, trials...)
	if err != nil {
		return err
	}
	printTable(b.out, fmt.Sprintf("Hangman in %d channels, flat out", b.channels), all,
		rateFigure, p50Figure, p99Figure, commitsFigure,
		figure[load]{"CPU per move, ms", 3, load.cpuPerMove},
		figure[load]{"peak resident memory, MB", 0, load.peakMB},
		figure[load]{"  at the end, less mapped files", 0, func(l load) float64 { return l.to.bot.ownMB }},
		restAloneFigure, globalAloneFigure,
		figure[load]{"REST calls per move, with game starts", 2, func(l load) float64 { return l.restCalls() / l.moves() }},
		figure[load]{"  under the global limit", 2, func(l load) float64 { return l.globalCalls() / l.moves() }},
		figure[load]{"games finished per 100 moves", 1, func(l load) float64 { return 100 * float64(l.games) / l.moves() }},
		figure[load]{"  that paid points", 1, func(l load) float64 { return 100 * float64(l.scored) / l.moves() }},
		figure[load]{"cores used by the bot", 2, load.botCores},
		figure[load]{"cores used by the driver and Discord", 2, load.driverCores},
	)
	b.judgeSpeed(all)
	return nil
}

func (b *bench) judgeSpeed(all []series[load]) {
	parlor := all[0]
	for _, peer := range all[1:] {
		ratio := func(of func(load) float64) float64 { return parlor.median(of) / peer.median(of) }
		b.atLeast("moves a second, over the peer's", ratio(load.rate), 2)
		b.atMost("CPU per move, over the peer's", ratio(load.cpuPerMove), 0.5)
		b.atMost("peak memory, over the peer's", ratio(load.peakMB), 1.0/3)
	}
	b.atMost("REST calls for a move", parlor.median(restAloneFigure.of), 1)
	b.atMost("of those, under the global limit", parlor.median(globalAloneFigure.of), 0)
}

// measureSlowCommits shows what sharing a commit is worth on a slow disk. One channel
// has nobody to share with, so it stands for one transaction a move.
func measureSlowCommits(ctx context.Context, b *bench) error {
	const delay, few = 5 * time.Millisecond, 16
	slowed := instrumented(delayVariable + "=" + delay.String())
	all, err := interleave(ctx, b,
		b.loadTrial("1 channel", slowed, 1),
		b.loadTrial(fmt.Sprint(few, " channels"), slowed, few),
		b.loadTrial(fmt.Sprint(b.channels, " channels"), slowed, b.channels),
	)
	if err != nil {
		return err
	}
	printTable(b.out, fmt.Sprint("Every commit slowed by ", delay), all, rateFigure, p50Figure, p99Figure, commitsFigure)

	alone, crowd := all[0], all[2]
	b.atMost("p99 at "+all[1].name+", ms", all[1].median(load.p99), 40)
	b.atLeast("rate at "+crowd.name+", over 1 channel's", crowd.median(load.rate)/alone.median(load.rate), 10)
	// A lone channel also starts games and waits for the network, so the most that
	// such a disk could ever commit is the harder test.
	b.atLeast("the same, over one move every "+delay.String(), crowd.median(load.rate)*delay.Seconds(), 10)
	return nil
}
