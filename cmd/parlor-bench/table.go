package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"text/tabwriter"
)

// A trial is one row of a scenario: something that can be measured again and again.
type trial[T any] struct {
	name    string
	measure func(context.Context) (T, error)
}

// A series is a trial's results, one for each round.
type series[T any] struct {
	name   string
	rounds []T
}

// interleave takes the trials in turn, so that a noisy minute falls on them all.
func interleave[T any](ctx context.Context, b *bench, trials ...trial[T]) ([]series[T], error) {
	all := make([]series[T], len(trials))
	for round := range b.rounds {
		for i, t := range trials {
			fmt.Fprintf(b.progress, "round %d of %d: %s\n", round+1, b.rounds, t.name)
			result, err := t.measure(ctx)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", t.name, err)
			}
			all[i] = series[T]{t.name, append(all[i].rounds, result)}
		}
	}
	return all, nil
}

func (s series[T]) sorted(figure func(T) float64) []float64 {
	values := make([]float64, len(s.rounds))
	for i, result := range s.rounds {
		values[i] = figure(result)
	}
	slices.Sort(values)
	return values
}

func (s series[T]) median(figure func(T) float64) float64 {
	values := s.sorted(figure)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

// A figure is one line of a table.
type figure[T any] struct {
	title    string
	decimals int
	of       func(T) float64
}

// printTable gives each series a column of medians, and the range of the first
// figure, by which to judge the noise.
func printTable[T any](out io.Writer, title string, all []series[T], figures ...figure[T]) {
	fmt.Fprintf(out, "\n%s\n", title)
	w := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	line := func(title string, cell func(series[T]) string) {
		fmt.Fprint(w, "  ", title)
		for _, s := range all {
			fmt.Fprint(w, "\t", cell(s))
		}
		fmt.Fprintln(w)
	}
	line("", func(s series[T]) string { return s.name })
	for i, f := range figures {
		line(f.title, func(s series[T]) string { return fmt.Sprintf("%.*f", f.decimals, s.median(f.of)) })
		if i == 0 && len(all[0].rounds) > 1 {
			line("  range of the rounds", func(s series[T]) string {
				values := s.sorted(f.of)
				return fmt.Sprintf("%.*f to %.*f", f.decimals, values[0], f.decimals, values[len(values)-1])
			})
		}
	}
	_ = w.Flush() // There is nowhere to report a failure to print.
	fmt.Fprintln(out)
}

func (b *bench) atLeast(what string, got, target float64) {
	b.verdict(what, got, "at least", target, got >= target)
}

func (b *bench) atMost(what string, got, target float64) {
	b.verdict(what, got, "at most", target, got <= target)
}

func (b *bench) verdict(what string, got float64, bound string, target float64, met bool) {
	fmt.Fprintf(b.out, "  %-6s  %s: %.2f (%s %.3g)\n", verdictWord(met), what, got, bound, target)
}

func verdictWord(met bool) string {
	if met {
		return "met"
	}
	return "MISSED"
}
