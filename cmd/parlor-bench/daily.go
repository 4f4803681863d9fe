package main

import (
	"context"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"parlor/cmd/internal/localdiscord"
)

// So many people open the daily in one channel, evenly over this time, as after a ping.
const dailyCrowd, dailyRush = 5000, 5 * time.Second

func measureDailyRush(ctx context.Context, b *bench) error {
	return b.withStage(ctx, 1, func(ctx context.Context, s *stage) error {
		channel := s.newServer().Channel("daily")
		crowd := make([]localdiscord.Seat, s.scaled(dailyCrowd))
		for i := range crowd {
			crowd[i] = channel.As(s.discord.User(fmt.Sprint("reader ", i)))
		}
		if err := s.restartAtLimits(ctx); err != nil {
			return err
		}
		took := make(samples, len(crowd))
		w, err := s.measure(func(begin time.Time) error {
			var group errgroup.Group
			for i, seat := range crowd {
				if err := sleepUntil(ctx, begin.Add(dailyRush*time.Duration(i)/dailyCrowd)); err != nil {
					return err
				}
				group.Go(func() (err error) {
					took[i], err = openDaily(ctx, seat)
					return err
				})
			}
			return group.Wait()
		})
		if err != nil {
			return err
		}
		return s.printSamples(fmt.Sprintf("%d people open the daily in %.1f s", len(crowd), w.seconds()), map[kind]samples{dailyBoard: took}, w)
	})
}

// openDaily counts a refusal as a board that was never shown.
func openDaily(ctx context.Context, seat localdiscord.Seat) (sample, error) {
	in, err := seat.Run("daily")
	if err != nil {
		return sample{}, err
	}
	answer, err := in.Wait(ctx)
	if err != nil {
		return sample{}, err
	}
	shown, err := seat.Channel.WaitMessage(ctx, answer.Message.ID, func(m *localdiscord.Message) bool { return m == nil || !m.Thinking })
	if shown == nil {
		return sample{took: time.Since(in.At)}, err
	}
	return sample{took: shown.Shown.Sub(in.At), shown: isUnderWay(shown)}, err
}
