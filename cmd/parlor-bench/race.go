package main

import (
	"context"
	"fmt"
	"time"

	"parlor/cmd/internal/localdiscord"
)

const (
	racers = 200
	// smallRaces is how many races share the racers in the run that is compared, so
	// that both have as many moves a second.
	smallRaces = 10
)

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
	fmt.Fprintf(b.out, "  CPU for a move in the large race, over that in a small one: %.2f\n", cost[1]/cost[0])
	return nil
}

// measureRaces prints what the races took, and returns the bot's CPU milliseconds for a move.
func (s *stage) measureRaces(ctx context.Context, races, size int) (float64, error) {
	script := s.newScript()
	const shortestWord = 2
	word := latinPack[:max(shortestWord, s.play/s.pace)]
	hosts, err := s.newGames(ctx, races, word)
	if err != nil {
		return 0, err
	}
	for _, host := range hosts {
		if err := s.writeRace(ctx, script, host, size, word); err != nil {
			return 0, fmt.Errorf("open a race: %w", err)
		}
	}
	if err := s.restartAtLimits(ctx); err != nil {
		return 0, err
	}
	w, err := s.measure(func(begin time.Time) error { return script.perform(ctx, begin, begin.Add(s.play+s.wait)) })
	if err == nil {
		err = s.printSamples(fmt.Sprintf("%d × a race of %d", races, size), script.samples, w)
	}
	if err != nil {
		return 0, err
	}
	edits := s.calls.inChannels(w.from.at, hosts...)
	fmt.Fprintf(s.out, "  edits of the public boards: %d; other limited calls: %d\n", edits, s.calls.count(w.from.at, func(limitedCall) bool { return true })-edits)
	return w.botMillis() / float64(len(script.samples[inRace])), nil
}

// writeRace fills a lobby, starts its race, opens everybody's board, and adds their moves to the script.
func (s *stage) writeRace(ctx context.Context, script *script, host game, size int, word string) error {
	field := []game{host}
	for i := 1; i < size; i++ {
		field = append(field, game{host.Channel.As(s.discord.User(fmt.Sprint(host.Channel.Name, " racer ", i)))})
	}
	if _, err := host.Run("gamenight", localdiscord.Arg{Name: "format", Text: "race"}, localdiscord.Arg{Name: "theme", Text: packName}); err != nil {
		return err
	}
	for _, step := range []struct {
		label string
		who   []game
	}{{"Join", field[1:]}, {"Start now", field[:1]}, {"Play", field}} {
		if err := pressAll(ctx, host, step.label, step.who); err != nil {
			return err
		}
	}
	for _, racer := range field {
		board, err := racer.await(ctx, func(m *localdiscord.Message) bool { return m.PrivateTo != nil && offersLetters(m) })
		if err != nil {
			return err
		}
		for i, at := range script.turns() {
			letter := word[i : i+1]
			script.actions = append(script.actions, action{at, inRace, racer,
				func() error { _, err := racer.Pick(board, letter); return err },
				func(m *localdiscord.Message) bool { return m.ID == board.ID && !m.Offers(letter) },
			})
		}
	}
	return nil
}

// pressAll waits until the host sees a button, and has some players press it.
func pressAll(ctx context.Context, host game, label string, players []game) error {
	public, err := host.await(ctx, func(m *localdiscord.Message) bool { _, has := m.Button(label); return has })
	if err != nil {
		return err
	}
	return forEach(ctx, players, func(ctx context.Context, player game) error {
		in, err := player.Press(public, label)
		if err == nil {
			_, err = in.Wait(ctx)
		}
		return err
	})
}
