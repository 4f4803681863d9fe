package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"parlor/cmd/internal/localdiscord"
)

// restartGames is how many games sit out the restart, with their boards up to date.
const restartGames = 100

// A way is how a game of gameMoves is played.
type way struct {
	title string
	move  func(*game, string) error
	// chat is the number of messages before each move.
	chat int
}

var ways = []way{
	{"by controls", (*game).click, 0},
	{"by controls, amid chat", (*game).click, burial},
	{"by replies", (*game).reply, 0},
	{"by replies, amid chat", (*game).reply, burial},
}

// callsPerGame counts the calls under the global limit that whole games cost, from
// the command to the last board, and those of a restart.
func (b *bench) callsPerGame(ctx context.Context) error {
	return b.withStage(ctx, b.parlor, func(ctx context.Context, s *stage) error {
		stored, err := s.startGames(ctx, restartGames, dictionary)
		if err != nil {
			return err
		}
		played, err := s.newGames(ctx, len(ways), latinPack[:gameMoves])
		if err != nil {
			return err
		}
		left := s.newGame(s.newServer())
		if err := s.shortenIdleTime(ctx, []*game{left}); err != nil {
			return err
		}
		if err := s.restartAtLimits(ctx); err != nil {
			return err
		}
		s.discord.SetRateLimits(false) // Calls that had to wait could be merged.
		if err := s.playOut(ctx, played, left); err != nil {
			return err
		}

		fmt.Fprintln(b.out, "\nCalls under the global limit")
		for i, w := range ways {
			fmt.Fprintf(b.out, "  a game of %d moves %s: %d\n", gameMoves, w.title, s.calls.inChannels(s.launched, played[i]))
		}
		fmt.Fprintf(b.out, "  a game that is started and left to expire: %d\n", s.calls.inChannels(s.launched, left))
		fmt.Fprintf(b.out, "  a restart: %d, and %d for its %d running games\n", s.startUpCalls(), s.calls.inChannels(s.launched, stored...), len(stored))
		return nil
	})
}

// playOut plays a game in each of the ways, and lets another expire.
func (s *stage) playOut(ctx context.Context, played []*game, left *game) error {
	if err := s.start(ctx, []*game{left}, dictionary); err != nil {
		return err
	}
	leftAt := time.Now()
	if err := s.start(ctx, played, latinPack); err != nil {
		return err
	}
	group, playing := errgroup.WithContext(ctx)
	for i, w := range ways {
		group.Go(func() error { return w.play(playing, played[i], s.pace) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	if err := sleepUntil(ctx, time.Now().Add(s.lull())); err != nil {
		return err
	}

	// At the default idle time, the token of a game's command dies before it expires.
	s.discord.ForgetTokens()
	if err := s.awaitIdleTime(ctx, leftAt, true); err != nil {
		return err
	}
	if _, err := left.await(ctx, isFinal); err != nil {
		return fmt.Errorf("expire a game: %w", err)
	}
	return sleepUntil(ctx, time.Now().Add(s.lull()))
}

func (w way) play(ctx context.Context, g *game, pace time.Duration) error {
	for _, letter := range strings.Split(latinPack, "")[:gameMoves] {
		for range w.chat {
			if _, err := g.Say(smallTalk); err != nil {
				return err
			}
		}
		if err := sleepUntil(ctx, time.Now().Add(pace)); err != nil {
			return err
		}
		if err := g.Wait(ctx, func([]*localdiscord.Message) bool { return w.move(g, letter) == nil }); err != nil {
			return fmt.Errorf("play %s %s: %w", letter, w.title, err)
		}
		if _, err := g.await(ctx, showing(letter)); err != nil {
			return fmt.Errorf("see %s, played %s: %w", letter, w.title, err)
		}
	}
	return nil
}
