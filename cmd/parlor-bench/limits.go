package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"
	"time"
)

const (
	laggingBoards = 1000
	idleGames     = 5000
	// At a move every 4 seconds, these are 75 and 30 moves a second.
	channelsOverLimit  = 300
	channelsBelowLimit = 120
	crowdSize          = 40
)

var atLimits = []scenario{
	loadScenario("quiet", limitedLoad{title: "Quiet", peerPlays: true}),
	loadScenario("lagging", limitedLoad{title: "Restart with 1,000 lagging boards", begin: (*stage).restartLagging}),
	loadScenario("overdue", limitedLoad{title: "Restart with 5,000 games whose deadline has passed", begin: (*stage).restartOverdue}),
	loadScenario("expiry", limitedLoad{title: "5,000 games expire at once", begin: (*stage).expireAtOnce, peerPlays: true}),
	loadScenario("replies", limitedLoad{title: "300 channels each reply every 4 s", replying: channelsOverLimit}),
	loadScenario("replies-chat", limitedLoad{title: "300 channels each reply every 4 s, amid chat", replying: channelsOverLimit, amidChat: true}),
	loadScenario("below", limitedLoad{title: "120 channels each reply every 4 s", replying: channelsBelowLimit}),
	loadScenario("below-lagging", limitedLoad{
		title: "120 channels each reply every 4 s, after a restart with 1,000 lagging boards", replying: channelsBelowLimit, begin: (*stage).restartLagging,
	}),
	loadScenario("controls", limitedLoad{title: "300 channels each use a control every 4 s", clicking: channelsOverLimit, peerPlays: true}),
	loadScenario("crowd", limitedLoad{title: "40 people on one board", crowd: true}),
	{"race", (*bench).race},
	{"daily", (*bench).daily},
	{"schedules", (*bench).schedules},
	{"calls", (*bench).callsPerGame},
}

func loadScenario(name string, l limitedLoad) scenario {
	return scenario{name, func(b *bench, ctx context.Context) error { return b.compareUnder(ctx, l) }}
}

// A limitedLoad is play at Discord's limits. Every one also has the probes: a
// few channels for each kind of move, which show what the load does to others.
type limitedLoad struct {
	title string
	// replying and clicking are numbers of channels that play in those ways.
	replying, clicking int
	amidChat, crowd    bool
	// begin brings the limits into force, and returns when play should start.
	// The default leaves no backlog.
	begin func(*stage, context.Context) (*backlog, error)
	// peerPlays is false where it takes replies, saved games or a shared board.
	peerPlays bool
}

func (b *bench) compareUnder(ctx context.Context, l limitedLoad) error {
	names := []string{parlorName}
	if l.peerPlays {
		names = append(names, peerName)
	}
	entrants, err := b.entrants(ctx, names...)
	if err != nil {
		return err
	}
	for _, c := range entrants {
		fmt.Fprintf(b.progress, "%s: %s\n", c.name, l.title)
		if err := b.withStage(ctx, c, l.measure); err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
	}
	return nil
}

func (l limitedLoad) measure(ctx context.Context, s *stage) (err error) {
	script := s.newScript()
	if err := l.write(ctx, s, script); err != nil {
		return err
	}
	var work *backlog
	if l.begin == nil {
		err = s.restartAtLimits(ctx)
	} else {
		work, err = l.begin(s, ctx)
	}
	if err != nil {
		return err
	}

	r := limitedResult{limitedLoad: l, stage: s, script: script}
	if r.from, err = s.read(beginWindow); err != nil {
		return err
	}
	if err := script.perform(ctx, r.from.at, r.from.at.Add(s.play+s.wait)); err != nil {
		return err
	}
	if work != nil {
		if r.backlog, err = s.awaitBacklog(ctx, work, r.from.at.Add(s.play+s.wait)); err != nil {
			return err
		}
	}
	if r.to, err = s.read(endWindow); err != nil {
		return err
	}
	s.stop(os.Kill) // A backlog would only make it wait out its grace.
	r.print()
	return nil
}

// write starts the load's games, and fills the script with their moves.
func (l limitedLoad) write(ctx context.Context, s *stage, script *script) error {
	// Each of these channels gives a sample every 4 seconds.
	const controlProbes, probes = 20, 8
	parts := []struct {
		channels     int
		needsReplies bool
		move         func(g *game, at time.Duration, letter string)
	}{
		{cmp.Or(l.clicking, controlProbes), false, func(g *game, at time.Duration, letter string) {
			script.click(at, g, letter, byControl)
		}},
		{probes, false, func(g *game, at time.Duration, letter string) {
			script.bury(at, g)
			script.click(at, g, letter, onBuriedBoard)
		}},
		{probes, true, func(g *game, at time.Duration, letter string) {
			// The click comes while the reply may be waiting for the limit, or on its way.
			script.reply(at, g, spareLetter(letter), untimed)
			script.click(at+script.upTo(2*s.roundTrip), g, letter, afterReply)
		}},
		{cmp.Or(l.replying, probes), true, func(g *game, at time.Duration, letter string) {
			if l.amidChat {
				script.bury(at, g)
			}
			script.reply(at, g, letter, byReply)
		}},
	}
	for _, part := range parts {
		if part.needsReplies && s.name == peerName {
			continue
		}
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
			g := &game{games[0].Channel.As(s.discord.User(fmt.Sprint("guest ", i)))}
			if at := time.Duration(n)*step + script.upTo(2*step); i%2 == 0 {
				script.reply(at, g, letter, crowdReply)
			} else {
				script.click(at, g, letter, crowdControl)
			}
		}
	}
	return nil
}
