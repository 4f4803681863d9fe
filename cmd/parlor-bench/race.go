package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"parlor/cmd/internal/localdiscord"
)

const (
	racers = 200
	// smallRaces is how many races share the racers in the run that is compared, so
	// that both have as many moves a second.
	smallRaces = 10
)

// A racer is a player, and the latest state of their private board.
type racer struct {
	*game
	board *localdiscord.Message
	turns []time.Duration
	took  samples
	// stalls counts the moves whose answers had to be deferred.
	stalls int
}

// compareRaces compares one race of 200 with ten of 20, in which everybody finds the word.
func compareRaces(ctx context.Context, b *bench) error {
	var cost []float64
	for _, races := range []int{smallRaces, 1} {
		err := b.withStage(ctx, 1, func(ctx context.Context, s *stage) error {
			perMove, err := s.measureRaces(ctx, races, racers/races)
			cost = append(cost, perMove)
			return err
		})
		if err != nil {
			return err
		}
	}
	b.atMost("CPU for a move in the large race, over that in a small one", cost[1]/max(cost[0], 1e-9), 1.5)
	return nil
}

// measureRaces prints what the races took, and returns the bot's CPU milliseconds for a move.
func (s *stage) measureRaces(ctx context.Context, races, size int) (float64, error) {
	script := s.newScript()
	word := latinPack[:s.play/s.pace]
	hosts, err := s.newGames(ctx, races, word)
	if err != nil {
		return 0, err
	}
	var all []*racer
	for _, host := range hosts {
		field, err := s.openRace(ctx, host, size)
		if err != nil {
			return 0, fmt.Errorf("open a race: %w", err)
		}
		all = append(all, field...)
	}
	if err := s.restartAtLimits(ctx); err != nil {
		return 0, err
	}

	w, err := s.measure(ctx, s.play, func(begin time.Time) error {
		var group errgroup.Group
		for _, r := range all {
			r.turns = script.turns()
			group.Go(func() error { return r.play(ctx, begin, word) })
		}
		return group.Wait()
	})
	if err != nil {
		return 0, err
	}

	var took samples
	calls := w.restCalls() - w.globalCalls()
	for _, r := range all {
		took, calls = append(took, r.took...), calls-float64(r.stalls)
	}
	moves, edits := float64(len(took)), s.calls.inChannels(w.from.at, hosts...)
	others := s.calls.count(w.from.at, func(c limitedCall) bool {
		return !slices.ContainsFunc(hosts, func(host *game) bool { return host.Channel.ID == c.channel })
	})
	fmt.Fprintf(s.out, "\n%d × a race of %d: %.0f moves, %.2f ms of CPU each\n", races, size, moves, w.botMillis()/moves)
	fmt.Fprintf(s.out, "  calls for a move: %.2f; limited calls besides the public boards': %d\n", calls/moves, others)
	fmt.Fprintf(s.out, "  edits of the public boards: %d\n", edits)
	s.atMost("round trips to show a move, p95", took.percentile(95).took.Seconds()/s.roundTrip.Seconds(), 2)
	return w.botMillis() / moves, nil
}

// openRace fills a lobby, starts its race, and opens everybody's board.
func (s *stage) openRace(ctx context.Context, host *game, size int) ([]*racer, error) {
	withButton := func(label string) (*localdiscord.Message, error) {
		return host.await(ctx, func(m *localdiscord.Message) bool { _, has := m.Button(label); return has })
	}
	press := func(label string, who []*racer) error {
		public, err := withButton(label)
		if err != nil {
			return err
		}
		return forEach(ctx, who, func(ctx context.Context, r *racer) error {
			in, err := r.Press(public, label)
			if err != nil {
				return err
			}
			_, err = in.Wait(ctx)
			return err
		})
	}
	field := []*racer{{game: host}}
	for i := 1; i < size; i++ {
		field = append(field, &racer{game: &game{host.Channel.As(s.discord.User(fmt.Sprint(host.Channel.Name, " racer ", i)))}})
	}
	_, err := host.Run("gamenight", localdiscord.Arg{Name: "format", Text: "race"}, localdiscord.Arg{Name: "theme", Text: packName})
	for _, step := range []struct {
		label string
		who   []*racer
	}{{"Join", field[1:]}, {"Start now", field[:1]}, {"Play", field}} {
		if err == nil {
			err = press(step.label, step.who)
		}
	}
	for _, r := range field {
		if err == nil {
			r.board, err = r.await(ctx, func(m *localdiscord.Message) bool { return m.PrivateTo != nil && offersLetters(m) })
		}
	}
	return field, err
}

func (r *racer) play(ctx context.Context, begin time.Time, word string) error {
	for i, at := range r.turns {
		if err := sleepUntil(ctx, begin.Add(at)); err != nil {
			return err
		}
		sent := time.Now()
		in, err := playLetter(r.Seat, r.board, word[i:i+1])
		if err != nil {
			return err
		}
		answer, err := in.Wait(ctx)
		if err != nil {
			return err
		}
		if answer.Type == localdiscord.DeferUpdate && answer.At.Sub(sent) >= stall {
			r.stalls++
		} else if answer.Type != localdiscord.UpdateMessage {
			return errors.New("a racer's move was not answered with their board")
		}
		if r.board, err = r.Channel.WaitMessage(ctx, r.board.ID, func(m *localdiscord.Message) bool { return m != r.board }); err != nil {
			return err
		}
		r.took = append(r.took, sample{took: r.board.Shown.Sub(sent), shown: true})
	}
	return nil
}
