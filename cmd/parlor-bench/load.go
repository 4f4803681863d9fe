package main

import (
	"context"
	"slices"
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
	// latencies has one entry for each move, and is sorted.
	latencies     []time.Duration
	games, scored int
	// restAlone and globalAlone are the calls of one move, without game starts.
	restAlone, globalAlone float64
}

func (l load) moves() float64          { return float64(len(l.latencies)) }
func (l load) rate() float64           { return l.moves() / l.seconds() }
func (l load) cpuPerMove() float64     { return l.botMillis() / l.moves() }
func (l load) commitsPerMove() float64 { return l.commits() / l.moves() }
func (l load) peakMB() float64         { return l.to.bot.peakMB }
func (l load) p50() float64            { return l.percentile(50) }
func (l load) p99() float64            { return l.percentile(99) }

func (l load) percentile(p int) float64 { return millis(l.latencies[(len(l.latencies)*p+99)/100-1]) }

// loadTrial measures a bot that starts on an empty database.
func (b *bench) loadTrial(name string, c contestant, channels int) trial[load] {
	return trial[load]{name, func(ctx context.Context) (result load, err error) {
		err = b.withArena(ctx, c, localdiscord.Options{History: shortHistory}, func(ctx context.Context, a *arena) error {
			if err := result.probe(ctx, a.newPlayer(a.newServer())); err != nil {
				return err
			}
			return b.playFlatOut(ctx, a, channels, &result)
		})
		return result, err
	}}
}

// probe plays one channel by itself, where each call can be put down either to
// starting a game or to a move.
func (l *load) probe(ctx context.Context, p *player) error {
	var rest, global int
	before := p.discord.Counters()
	for moves := 0; moves < probeMoves; {
		if !p.playing() {
			if err := p.start(ctx); err != nil {
				return err
			}
			before = p.discord.Counters()
		}
		took, err := p.move(ctx)
		if err != nil {
			return err
		}
		after := p.discord.Counters()
		if took < stall {
			moves, rest, global = moves+1, rest+after.REST-before.REST, global+after.Global-before.Global
		}
		before = after
	}
	l.restAlone, l.globalAlone = float64(rest)/probeMoves, float64(global)/probeMoves
	return nil
}

// A recorder keeps the moves that end while its window is open.
type recorder struct {
	open, over atomic.Bool
	// moved is closed at the first of them.
	moved chan struct{}
	// warm is closed when coldGames, the games yet to end in the warm-up, is zero.
	warm      chan struct{}
	coldGames atomic.Int64

	mu sync.Mutex
	*load
}

func (b *bench) playFlatOut(ctx context.Context, a *arena, channels int, result *load) error {
	r := &recorder{load: result, moved: make(chan struct{}), warm: make(chan struct{})}
	// All channels begin in step, so an early window would hold no game's end or start.
	r.coldGames.Store(int64(channels))
	group, ctx := errgroup.WithContext(ctx)
	for range channels {
		p := a.newPlayer(a.newServer())
		group.Go(func() error { return r.play(ctx, p) })
	}
	group.Go(func() (err error) {
		defer r.over.Store(true)
		if err := await(ctx, time.After(b.warmUp)); err != nil {
			return err
		}
		if err := await(ctx, r.warm); err != nil {
			return err
		}
		r.window, err = a.measure(ctx, b.duration, func(time.Time) error {
			r.open.Store(true)
			defer r.open.Store(false)
			if err := await(ctx, time.After(b.duration)); err != nil {
				return err
			}
			return await(ctx, r.moved)
		})
		return err
	})
	err := group.Wait()
	slices.Sort(result.latencies)
	return err
}

func (r *recorder) play(ctx context.Context, p *player) error {
	for !r.over.Load() {
		if !p.playing() {
			if err := p.start(ctx); err != nil {
				return err
			}
		}
		took, err := p.move(ctx)
		if err != nil {
			return err
		}
		if r.open.Load() {
			r.record(took, p)
		} else if !p.playing() && r.coldGames.Add(-1) == 0 {
			close(r.warm)
		}
	}
	return nil
}

func (r *recorder) record(took time.Duration, p *player) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.latencies = append(r.latencies, took); len(r.latencies) == 1 {
		close(r.moved)
	}
	if !p.playing() {
		r.games++
		if paidPoints(p.board) {
			r.scored++
		}
	}
}
