package main

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"parlor/cmd/internal/localdiscord"
)

const (
	// burial is a number of messages that pushes a board out of sight.
	burial    = 8
	smallTalk = "has anybody seen the new film yet?"
)

// A kind of action has its own line in the results.
type kind string

const (
	untimed       kind = ""
	byControl     kind = "move by control"
	onBuriedBoard kind = "control on a buried board"
	afterReply    kind = "control just after a reply"
	crowdControl  kind = "control in the crowd"
	newBoard      kind = "new board"
	byReply       kind = "move by reply"
	crowdReply    kind = "reply in the crowd"
	inRace        kind = "move in a race"
	dailyBoard    kind = "daily board"
)

// A script is all that the players will do. They keep to its times whatever the bot
// does, so a slow bot is not spared any load.
type script struct {
	play, pace time.Duration
	random     *rand.Rand
	actions    []action

	mu      sync.Mutex
	samples map[kind]samples
}

type action struct {
	at   time.Duration
	kind kind
	game game
	do   func() error
	// shownBy matches a message that shows the result.
	shownBy func(*localdiscord.Message) bool
}

// newScript is seeded alike each time, so that every run meets the same play.
func (s *stage) newScript() *script {
	return &script{play: s.play, pace: s.pace, random: rand.New(rand.NewPCG(1, 1)), samples: map[kind]samples{}}
}

func (s *script) upTo(d time.Duration) time.Duration {
	return time.Duration(s.random.Int64N(int64(d)))
}

// turns returns the times of one channel's moves, about a pace apart.
func (s *script) turns() []time.Duration {
	times, first := make([]time.Duration, s.play/s.pace), s.upTo(s.pace)
	for i := range times {
		times[i] = (first + time.Duration(i)*s.pace + s.upTo(s.pace/10)) % s.play
	}
	slices.Sort(times)
	return times
}

func (s *script) click(at time.Duration, g game, letter string, k kind) {
	s.actions = append(s.actions, action{at, k, g, func() error { return g.play(letter, false) }, showing(letter)})
}

func (s *script) reply(at time.Duration, g game, letter string, k kind) {
	s.actions = append(s.actions, action{at, k, g, func() error { return g.play(letter, true) }, showing(letter)})
}

func (s *script) start(at time.Duration, g game) {
	s.actions = append(s.actions, action{at, newBoard, g, func() error { _, err := g.Run(hangman); return err }, isLive})
}

// bury spreads chat over the half of a pace before a moment.
func (s *script) bury(before time.Duration, g game) {
	for range burial {
		s.actions = append(s.actions, action{at: before - 1 - s.upTo(s.pace/2), do: func() error { _, err := g.Say(smallTalk); return err }})
	}
}

// perform returns when every result is visible, or else at the deadline. A player
// who finds no board to act on tries again at each change, and that time counts.
func (s *script) perform(ctx context.Context, begin, deadline time.Time) error {
	watching, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	var watchers sync.WaitGroup
	slices.SortStableFunc(s.actions, func(a, b action) int { return cmp.Compare(a.at, b.at) })
	for _, a := range s.actions {
		if sleepUntil(ctx, begin.Add(a.at)) != nil {
			break
		}
		sent := time.Now()
		done := a.do() == nil
		if a.kind == untimed {
			continue
		}
		watchers.Go(func() {
			result := sample{channel: a.game.Channel.ID, took: deadline.Sub(sent)}
			if done || a.game.Wait(watching, func([]*localdiscord.Message) bool { return a.do() == nil }) == nil {
				if m, err := a.game.await(watching, a.shownBy); err == nil {
					result.took, result.shown = m.Shown.Sub(sent), true
				}
			}
			s.mu.Lock()
			defer s.mu.Unlock()
			s.samples[a.kind] = append(s.samples[a.kind], result)
		})
	}
	watchers.Wait()
	return context.Cause(ctx)
}
