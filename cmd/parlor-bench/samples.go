package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"text/tabwriter"
	"time"

	"parlor/cmd/internal/localdiscord"
)

// A sample is the time from an event being sent to its result being visible. For
// one that was never shown, it is how long the player waited.
type sample struct {
	channel localdiscord.ID
	took    time.Duration
	shown   bool
}

// String gives the milliseconds, marked as a lower bound if the result was never shown.
func (s sample) String() string {
	if !s.shown {
		return fmt.Sprintf(">%.0f", millis(s.took))
	}
	return fmt.Sprintf("%.0f", millis(s.took))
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

// printSamples shows how long each kind of action took, and what the play cost.
func (s *stage) printSamples(title string, byKind map[kind]samples, w window) error {
	fmt.Fprintf(s.out, "\n%s\n", title)
	table := tabwriter.NewWriter(s.out, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "  event to board, ms\tcount\tp50\tp95\tworst channel's mean\tnever shown")
	for _, k := range slices.Sorted(maps.Keys(byKind)) {
		all := byKind[k]
		fmt.Fprintf(table, "  %s\t%d\t%s\t%s\t%s\t%d\n", k, len(all), all.percentile(50), all.percentile(95), all.worstChannel(), all.neverShown())
	}
	fmt.Fprintf(table, "  limited calls a second: %.1f of %d; answered 429: %d\n",
		s.calls.rate(w.from.at, w.from.at.Add(s.play)), localdiscord.GlobalLimit, w.to.calls.RateLimited)
	fmt.Fprintf(table, "  the bot used %.0f ms of CPU, and %.0f MB at its peak\n", w.botMillis(), w.to.bot.peakMB)
	return table.Flush()
}
