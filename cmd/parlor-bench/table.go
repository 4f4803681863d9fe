package main

import (
	"context"
	"fmt"
	"slices"
	"text/tabwriter"
)

// A trial is one column of a table, and a figure one line.
type (
	trial struct {
		name     string
		bot      contestant
		channels int
	}
	figure struct {
		title    string
		decimals int
		of       func(load) float64
	}
)

// compare takes the trials in turn, round after round, so that a noisy minute falls on them all.
func (b *bench) compare(ctx context.Context, title string, trials []trial) error {
	results := make([][]load, len(trials))
	for round := range b.rounds {
		for i, t := range trials {
			fmt.Fprintf(b.progress, "round %d of %d: %s\n", round+1, b.rounds, t.name)
			result, err := b.measureLoad(ctx, t.bot, t.channels)
			if err != nil {
				return fmt.Errorf("%s: %w", t.name, err)
			}
			results[i] = append(results[i], result)
		}
	}

	fmt.Fprintf(b.out, "\n%s\n", title)
	w := tabwriter.NewWriter(b.out, 0, 0, 3, ' ', 0)
	for _, t := range trials {
		fmt.Fprint(w, "\t", t.name)
	}
	for _, f := range figures {
		fmt.Fprint(w, "\n  ", f.title)
		for _, rounds := range results {
			fmt.Fprint(w, "\t", f.over(rounds))
		}
	}
	fmt.Fprintln(w)
	return w.Flush()
}

// over gives the median of the rounds, and their range, by which to judge the noise.
func (f figure) over(rounds []load) string {
	values := make([]float64, len(rounds))
	for i, result := range rounds {
		values[i] = f.of(result)
	}
	slices.Sort(values)
	last := len(values) - 1
	median := fmt.Sprintf("%.*f", f.decimals, (values[last/2]+values[len(values)/2])/2)
	if values[0] == values[last] {
		return median
	}
	return fmt.Sprintf("%s (%.*f to %.*f)", median, f.decimals, values[0], f.decimals, values[last])
}
