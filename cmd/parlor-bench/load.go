package main

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"parlor/cmd/internal/localdiscord"
)

// probeMoves is enough to take in the moves that end a game, too.
const probeMoves = 30

// A load is what one bot did in one measured window.
type load struct {
	window
	// took has a sample for each move.
	took samples
	// restAlone and globalAlone are the calls of one move, without game starts.
	restAlone, globalAlone float64
}

func (l load) moves() float64 { return float64(len(l.took)) }

// measureLoad plays flat out against a bot that starts on an empty database.
func (b *bench) measureLoad(ctx context.Context, c contestant, channels int) (result load, err error) {
	err = b.withArena(ctx, c, localdiscord.Options{History: shortHistory}, func(ctx context.Context, a *arena) error {
		if err := result.probe(ctx, a.newPlayer()); err != nil {
			return err
		}
		return b.playFlatOut(ctx, a, channels, &result)
	})
	return result, err
}

// probe plays one channel by itself, where each call can be put down either to
// starting a game or to a move.
func (l *load) probe(ctx context.Context, p *player) error {
	var rest, global int
	for moves := 0; moves < probeMoves; {
		if err := p.ready(ctx); err != nil {
			return err
		}
		before := p.discord.Counters()
		took, err := p.move(ctx)
		if err != nil {
			return err
		}
		after := p.discord.Counters()
		if took < stall {
			moves, rest, global = moves+1, rest+after.REST-before.REST, global+after.Global-before.Global
		}
	}
	l.restAlone, l.globalAlone = float64(rest)/probeMoves, float64(global)/probeMoves
	return nil
}

// playFlatOut keeps the moves that end while its window is open.
func (b *bench) playFlatOut(ctx context.Context, a *arena, channels int, result *load) error {
	var (
		open, over atomic.Bool
		recording  sync.Mutex
		// games counts those that have ended, and moves those that were kept.
		games, moves atomic.Int64
	)
	group, ctx := errgroup.WithContext(ctx)
	for range channels {
		p := a.newPlayer()
		group.Go(func() error {
			for !over.Load() {
				if err := p.ready(ctx); err != nil {
					return err
				}
				took, err := p.move(ctx)
				if err != nil {
					return err
				}
				if open.Load() {
					recording.Lock()
					result.took = append(result.took, sample{took: took, shown: true})
					recording.Unlock()
					moves.Add(1)
				} else if !p.playing() {
					games.Add(1)
				}
			}
			return nil
		})
	}
	// atLeast lets a time pass, and then waits for a count if need be.
	atLeast := func(d time.Duration, count *atomic.Int64, goal int) error {
		if err := await(ctx, time.After(d)); err != nil {
			return err
		}
		return a.discord.Wait(ctx, func() bool { return count.Load() >= int64(goal) })
	}
	group.Go(func() (err error) {
		defer over.Store(true)
		// All channels begin in step, so an early window would hold no game's end or start.
		if err := atLeast(b.warmUp, &games, channels); err != nil {
			return err
		}
		result.window, err = a.measure(func(time.Time) error {
			open.Store(true)
			defer open.Store(false)
			return atLeast(b.duration, &moves, 1)
		})
		return err
	})
	return group.Wait()
}
