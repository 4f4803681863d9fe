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

// print shows how long each kind of move took, and what the play cost.
func (l limitedLoad) print(s *stage, script *script, measured window) {
	fmt.Fprintf(s.out, "\n%s\n", l.title)
	w := tabwriter.NewWriter(s.out, 0, 0, 3, ' ', 0)
	fmt.Fprintln(w, "  event to board\tcount\tp50, ms\tp95, ms\tp50, trips\tp95, trips\tworst channel's mean, ms\tnever shown\ttarget, trips")
	for _, target := range targets {
		all := samples(script.samples[target.kind])
		if len(all) == 0 {
			continue
		}
		if target.kind == byReply && l.replying == channelsOverLimit {
			target.roundTrips = 0
		}
		p50, p95 := all.percentile(50), all.percentile(95)
		fmt.Fprintf(w, "  %s\t%d\t%s\t%s\t%s\t%s\t%s\t%d\t%s\n", target.kind, len(all),
			p50.in(time.Millisecond, 0), p95.in(time.Millisecond, 0), p50.in(s.roundTrip, 1), p95.in(s.roundTrip, 1),
			all.worstChannel().in(time.Millisecond, 0), all.neverShown(), s.judge(all, target.roundTrips))
	}
	_ = w.Flush() // There is nowhere to report a failure to print.

	fmt.Fprintf(s.out, "  limited calls a second: %.1f of %d; answered 429: %d\n",
		s.calls.rate(measured.from.at, measured.from.at.Add(s.play)), localdiscord.GlobalLimit, measured.to.calls.RateLimited)
	fmt.Fprintf(s.out, "  cores used: %.2f by the bot, %.2f by the driver; the bot's peak memory: %.0f MB\n",
		measured.botCores(), measured.driverCores(), measured.to.bot.peakMB)
}

// judge fails any move that was never shown, even where there is no target.
func (s *stage) judge(all samples, roundTrips float64) string {
	if roundTrips == 0 {
		return "all shown: " + verdictWord(all.neverShown() == 0)
	}
	within := all.percentile(95).took.Seconds() <= roundTrips*s.roundTrip.Seconds()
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
