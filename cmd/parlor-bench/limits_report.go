package main

import (
	"cmp"
	"fmt"
	"slices"
	"text/tabwriter"
	"time"

	"parlor/cmd/internal/localdiscord"
)

// targets are for the 95th percentile, in round trips. A crowd's replies have none,
// since they are over their channel's own limit.
var targets = []struct {
	kind       kind
	roundTrips float64
}{{byControl, 2}, {onBuriedBoard, 2}, {afterReply, 2}, {crowdControl, 2}, {newBoard, 4}, {byReply, 2}, {crowdReply, 0}}

// fullUse is the share of the global limit that counts as all of it.
const fullUse = 0.9

// A limitedResult is what one bot did under one load.
type limitedResult struct {
	limitedLoad
	*stage
	window
	script  *script
	backlog progress
}

func (r *limitedResult) print() {
	fmt.Fprintf(r.out, "\n%s: %s\n", r.title, r.name)
	w := tabwriter.NewWriter(r.out, 0, 0, 3, ' ', 0)
	fmt.Fprintln(w, "  event to board\tcount\tp50, ms\tp95, ms\tp50, trips\tp95, trips\tworst channel's mean, ms\tnever shown\ttarget, trips")
	for _, target := range targets {
		all := samples(r.script.samples[target.kind])
		if len(all) == 0 {
			continue
		}
		if target.kind == byReply && r.replying == channelsOverLimit {
			target.roundTrips = 0
		}
		p50, p95 := all.percentile(50), all.percentile(95)
		fmt.Fprintf(w, "  %s\t%d\t%s\t%s\t%s\t%s\t%s\t%d\t%s\n", target.kind, len(all),
			p50.in(time.Millisecond, 0), p95.in(time.Millisecond, 0), p50.in(r.roundTrip, 1), p95.in(r.roundTrip, 1),
			all.worstChannel().in(time.Millisecond, 0), all.neverShown(), r.judge(all, target.roundTrips))
	}
	_ = w.Flush() // There is nowhere to report a failure to print.

	endOfPlay := r.from.at.Add(r.play)
	fmt.Fprintf(r.out, "  limited calls a second: %.1f of %d; answered 429: %d\n",
		r.calls.rate(r.from.at, endOfPlay), localdiscord.GlobalLimit, r.to.calls.RateLimited)
	fmt.Fprintf(r.out, "  cores used: %.2f by the bot, %.2f by the driver; the bot's peak memory: %.0f MB\n",
		r.botMillis()/1000/r.seconds(), (r.to.driver.cpu-r.from.driver.cpu).Seconds()/r.seconds(), r.to.bot.peakMB)
	if r.backlog.backlog == nil {
		return
	}
	if r.backlog.since.Equal(r.launched) {
		fmt.Fprintf(r.out, "  restart: ready in %.0f ms, with %d limited calls besides the backlog's\n", millis(r.startUp), r.startUpCalls())
	}
	fmt.Fprintf(r.out, "  backlog: %v\n", r.backlog)
	fmt.Fprintf(r.out, "  its limited calls: %d, or %.2f for each board changed\n", r.backlog.calls, float64(r.backlog.calls)/float64(max(1, r.backlog.changed)))
	if r.backlog.cleared && r.backlog.lastChange.Before(endOfPlay) {
		endOfPlay = r.backlog.lastChange
	}
	if r.name == parlorName && r.backlog.upToDate != nil && endOfPlay.After(r.from.at) {
		r.atLeast("limited calls a second while it lasted", r.calls.rate(r.from.at, endOfPlay), fullUse*localdiscord.GlobalLimit)
	}
}

// judge asks in any case that everything be shown.
func (r *limitedResult) judge(all samples, roundTrips float64) string {
	if roundTrips == 0 {
		return "all shown: " + verdictWord(all.neverShown() == 0)
	}
	within := all.percentile(95).took.Seconds() <= roundTrips*r.roundTrip.Seconds()
	return fmt.Sprintf("%g: %s", roundTrips, verdictWord(within && all.neverShown() == 0))
}

type samples []sample

// percentile counts as shown only if every sample up to it was.
func (all samples) percentile(p int) sample {
	sorted := slices.SortedFunc(slices.Values(all), func(a, b sample) int { return cmp.Compare(a.took, b.took) })
	upTo := samples(sorted[:(len(all)*p+99)/100])
	return sample{took: upTo[len(upTo)-1].took, shown: upTo.neverShown() == 0}
}

func (all samples) neverShown() (n int) {
	for _, s := range all {
		if !s.shown {
			n++
		}
	}
	return n
}

// worstChannel returns the mean of the channel that waited longest.
func (all samples) worstChannel() (worst sample) {
	channels := map[localdiscord.ID]samples{}
	for _, s := range all {
		channels[s.channel] = append(channels[s.channel], s)
	}
	for _, own := range channels {
		mean := sample{shown: own.neverShown() == 0}
		for _, s := range own {
			mean.took += s.took / time.Duration(len(own))
		}
		if mean.took > worst.took {
			worst = mean
		}
	}
	return worst
}

// in gives the time in a unit, marked as a lower bound if it was never shown.
func (s sample) in(unit time.Duration, decimals int) string {
	text := fmt.Sprintf("%.*f", decimals, float64(s.took)/float64(unit))
	if !s.shown {
		return ">" + text
	}
	return text
}
