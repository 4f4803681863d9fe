package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"parlor/cmd/internal/localdiscord"
)

const (
	laggingBoards    = 1000
	scheduledServers = 10_000
	crowdSize        = 40
)

var atLimits = []scenario{
	{"quiet", limitedLoad{title: "Quiet"}.run},
	{"lagging", limitedLoad{title: "Restart with 1,000 lagging boards", leave: (*stage).leaveLaggingBoards}.run},
	{"schedules", limitedLoad{
		title: "10,000 daily posts are due at once", leave: (*stage).leaveDuePosts,
		shards: scheduledServers/serversPerShard + 1, extraWait: scheduledServers * time.Second / localdiscord.GlobalLimit * 3 / 2,
	}.run},
	{"below", limitedLoad{title: "120 channels each reply every 4 s", replying: 120}.run},
	{"replies", limitedLoad{title: "300 channels each reply every 4 s", replying: 300}.run},
	{"controls", limitedLoad{title: "300 channels each use a control every 4 s", clicking: 300}.run},
	{"crowd", limitedLoad{title: "40 people on one board", crowd: true}.run},
	{"race", compareRaces},
	{"daily", measureDailyRush},
}

// A limitedLoad is play at Discord's limits. Every one also has the probes: a
// few channels for each kind of move, which show what the load does to others.
type limitedLoad struct {
	title string
	// replying and clicking are numbers of channels that play in those ways.
	replying, clicking int
	crowd              bool
	// leave, if set, stops the bot with work that it must do after the restart.
	leave func(*stage, context.Context) (backlog, error)
	// extraWait is added to -wait, for a backlog that takes minutes.
	extraWait time.Duration
	shards    int
}

func (l limitedLoad) run(ctx context.Context, b *bench) error {
	fmt.Fprintln(b.progress, l.title)
	patient := *b
	patient.wait += l.extraWait
	return patient.withStage(ctx, l.shards, l.measure)
}

func (l limitedLoad) measure(ctx context.Context, s *stage) (err error) {
	script := s.newScript()
	if err := l.write(ctx, s, script); err != nil {
		return err
	}
	var owed backlog
	if l.leave != nil {
		if owed, err = l.leave(s, ctx); err != nil {
			return err
		}
	}
	if err := s.restartAtLimits(ctx); err != nil {
		return err
	}

	var done progress
	w, err := s.measure(func(begin time.Time) (err error) {
		deadline := begin.Add(s.play + s.wait)
		if err := script.perform(ctx, begin, deadline); err != nil {
			return err
		}
		done, err = s.awaitBacklog(ctx, owed, deadline)
		return err
	})
	if err == nil {
		err = s.printSamples(l.title, script.samples, w)
	}
	if err == nil && l.leave != nil {
		fmt.Fprintf(s.out, "  backlog: %d of %d channels are up to date after %.1f s, by %d limited calls\n",
			done.upToDate, len(owed.channels), done.lastChange.Sub(s.launched).Seconds(), s.calls.inChannels(s.launched, owed.channels...))
		fmt.Fprintf(s.out, "  limited calls a second while it lasted: %.1f\n", s.calls.rate(s.launched, done.lastChange))
	}
	return err
}

// write starts the load's games, and fills the script with their moves.
func (l limitedLoad) write(ctx context.Context, s *stage, script *script) error {
	// Each of these channels gives a sample every 4 seconds.
	const controlProbes, probes = 20, 8
	parts := []struct {
		channels int
		move     func(g game, at time.Duration, letter string)
	}{
		{cmp.Or(l.clicking, controlProbes), func(g game, at time.Duration, letter string) {
			script.click(at, g, letter, byControl)
		}},
		{probes, func(g game, at time.Duration, letter string) {
			script.bury(at, g)
			script.click(at, g, letter, onBuriedBoard)
		}},
		{probes, func(g game, at time.Duration, letter string) {
			// The click comes while the reply may be waiting for the limit, or on its way.
			script.reply(at, g, spareLetter(letter), untimed)
			script.click(at+script.upTo(2*s.roundTrip), g, letter, afterReply)
		}},
		{cmp.Or(l.replying, probes), func(g game, at time.Duration, letter string) {
			script.reply(at, g, letter, byReply)
		}},
	}
	for _, part := range parts {
		games, err := s.startGames(ctx, part.channels, latinPack)
		if err != nil {
			return err
		}
		for _, g := range games {
			for i, at := range script.turns() {
				part.move(g, at, latinPack[i:i+1])
			}
		}
	}
	for range s.scaled(probes) {
		server := s.newServer()
		for _, at := range script.turns() {
			script.start(at, s.newGame(server))
		}
	}
	if l.crowd {
		return writeCrowds(ctx, s, script)
	}
	return nil
}

// writeCrowds has each person make one move, by reply and by control in turn. That
// uses up a game, so several crowds overlap to fill the time.
func writeCrowds(ctx context.Context, s *stage, script *script) error {
	const crowds = 4
	for n := range crowds {
		games, err := s.startGames(ctx, 1, kanaPack)
		if err != nil {
			return err
		}
		step, size := s.play/(crowds+1), max(2, s.scaled(crowdSize))
		for i, letter := range strings.Split(kanaPack, "")[:size] {
			g := game{games[0].Channel.As(s.discord.User(fmt.Sprint("guest ", i)))}
			if at := time.Duration(n)*step + script.upTo(2*step); i%2 == 0 {
				script.reply(at, g, letter, crowdReply)
			} else {
				script.click(at, g, letter, crowdControl)
			}
		}
	}
	return nil
}
