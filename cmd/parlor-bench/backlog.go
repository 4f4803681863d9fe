package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"parlor/cmd/internal/localdiscord"
)

// firstMove cannot end a game.
const firstMove = "E"

// A backlog is games that nobody plays, and that the bot has to see to.
type backlog struct {
	games []*game
	since time.Time
	// upToDate judges a channel by its live boards. It is nil if the bot may leave
	// the channels as they are.
	upToDate func(boards []*localdiscord.Message) bool
}

// restartLagging kills the bot when it has saved a move in each game, and shown none.
func (s *stage) restartLagging(ctx context.Context) (*backlog, error) {
	games, err := s.startGames(ctx, laggingBoards, dictionary)
	if err != nil {
		return nil, err
	}
	hold := s.discord.Inject(localdiscord.Fault{Hold: true, Drop: true, Times: localdiscord.Forever})
	for _, g := range games {
		if err := g.reply(firstMove); err != nil {
			return nil, err
		}
	}
	// A call for a move shows that it is saved.
	if err := s.discord.Wait(ctx, func() bool { return hold.Hits() >= len(games) }); err != nil {
		return nil, err
	}
	s.stop(os.Kill)
	hold.Remove()
	s.limitDiscord()
	err = s.launchThrottled(ctx)
	return &backlog{games, s.launched, func(boards []*localdiscord.Message) bool {
		return len(boards) == 1 && showing(firstMove)(boards[0])
	}}, err
}

// restartOverdue keeps the bot down until every game's deadline has passed.
func (s *stage) restartOverdue(ctx context.Context) (*backlog, error) {
	games, err := s.newGames(ctx, s.scaled(idleGames), dictionary)
	if err != nil {
		return nil, err
	}
	if err := s.shortenIdleTime(ctx, games); err != nil {
		return nil, err
	}
	began := time.Now()
	if err := cmp.Or(s.start(ctx, games, dictionary), noneExpired(began)); err != nil {
		return nil, err
	}
	s.stop(os.Interrupt)
	if err := s.awaitIdleTime(ctx, time.Now(), false); err != nil {
		return nil, err
	}
	s.limitDiscord()
	err = s.launchThrottled(ctx)
	return &backlog{games: games, since: s.launched}, err
}

// expireAtOnce returns as the first game expires. The rest follow within seconds.
func (s *stage) expireAtOnce(ctx context.Context) (*backlog, error) {
	expire, pack := s.expireAfterMove, dictionary
	if s.name == peerName {
		expire, pack = s.expireByOrder, latinPack
	}
	games, err := s.startGames(ctx, idleGames, pack)
	if err == nil {
		err = expire(ctx, games)
	}
	return &backlog{games, time.Now(), func(boards []*localdiscord.Message) bool { return len(boards) == 0 }}, err
}

// expireAfterMove makes a move in each game after the restart, so that none is
// given more time on account of it.
func (s *stage) expireAfterMove(ctx context.Context, games []*game) error {
	s.stop(os.Interrupt)
	if err := s.launchThrottled(ctx); err != nil {
		return err
	}
	if err := s.shortenIdleTime(ctx, games); err != nil {
		return err
	}
	began := time.Now()
	err := forEach(ctx, games, func(ctx context.Context, g *game) error {
		err := g.click(firstMove)
		if err == nil {
			_, err = g.await(ctx, showing(firstMove))
		}
		return err
	})
	if err = cmp.Or(err, noneExpired(began)); err != nil {
		return err
	}
	// At the default idle time, the token of a game's last move dies before it expires.
	s.discord.ForgetTokens()
	s.limitDiscord()
	return s.awaitIdleTime(ctx, began, true)
}

// expireByOrder is for the peer, which cannot start so many games within a minute.
func (s *stage) expireByOrder(ctx context.Context, games []*game) error {
	if err := s.restartAtLimits(ctx); err != nil {
		return err
	}
	var orders bytes.Buffer
	for _, g := range games {
		fmt.Fprintln(&orders, g.Channel.ID)
	}
	_, err := orders.WriteTo(s.orders)
	return err
}

func noneExpired(firstMoved time.Time) error {
	if time.Since(firstMoved) >= shortestIdle {
		return errors.New("games expired while others were being prepared: the machine is too busy")
	}
	return nil
}

// lull is how long a bot must make no call for it to count as having finished.
func (s *stage) lull() time.Duration { return s.pace / 2 }

// progress is how far a bot has come with a backlog.
type progress struct {
	*backlog
	// changed counts the channels in which something has, and behind those that
	// are not up to date.
	changed, behind int
	lastChange      time.Time
	calls           int
	cleared         bool
}

// awaitBacklog returns when the backlog has cleared, or else at the deadline.
func (s *stage) awaitBacklog(ctx context.Context, b *backlog, deadline time.Time) (progress, error) {
	for {
		p := progress{backlog: b, lastChange: b.since, calls: s.calls.inChannels(b.since, b.games...)}
		for _, g := range b.games {
			p.add(g)
		}
		quiet, late := time.Since(p.lastChange) >= s.lull(), time.Now().After(deadline)
		if p.cleared = p.behind == 0 && (quiet || b.upToDate != nil); p.cleared || late {
			return p, nil
		}
		if err := sleepUntil(ctx, time.Now().Add(s.lull()/2)); err != nil {
			return p, err
		}
	}
}

func (p *progress) add(g *game) {
	var last time.Time
	for _, m := range g.Messages() {
		if m.Shown.After(last) {
			last = m.Shown
		}
	}
	if last.After(p.since) {
		p.changed++
	}
	if last.After(p.lastChange) {
		p.lastChange = last
	}
	if p.upToDate != nil && !p.upToDate(g.boards()) {
		p.behind++
	}
}

func (p progress) String() string {
	took, size := p.lastChange.Sub(p.since).Seconds(), len(p.games)
	switch {
	case !p.cleared:
		return fmt.Sprintf("not cleared in %.1f s, with %d of %d boards changed and %d still wrong; try a longer -wait", took, p.changed, size, p.behind)
	case p.changed == 0:
		return fmt.Sprintf("none of the %d boards was changed", size)
	}
	return fmt.Sprintf("cleared in %.1f s, with %d of %d boards changed", took, p.changed, size)
}
