package main

import (
	"context"
	"errors"
	"os"
	"time"

	"golang.org/x/sync/errgroup"

	"parlor/cmd/internal/localdiscord"
	"parlor/storage"
	"parlor/storage/schedules"
)

// A backlog is channels where nobody plays, and in which the bot owes a message or
// an edit when it starts.
type backlog struct {
	channels []game
	upToDate func(game) bool
}

// leaveLaggingBoards kills the bot when it has saved a move in each game, and shown none.
func (s *stage) leaveLaggingBoards(ctx context.Context) (backlog, error) {
	const firstMove = "E" // It cannot end a game.
	games, err := s.startGames(ctx, laggingBoards, dictionary)
	if err != nil {
		return backlog{}, err
	}
	hold := s.discord.Inject(localdiscord.Fault{Hold: true, Drop: true, Times: localdiscord.Forever})
	defer hold.Remove()
	for _, g := range games {
		if err := g.play(firstMove, true); err != nil {
			return backlog{}, err
		}
	}
	// A call for a move shows that it is saved.
	err = s.discord.Wait(ctx, func() bool { return hold.Hits() >= len(games) })
	s.stop(os.Kill)
	return backlog{games, func(g game) bool {
		boards := g.boards()
		return len(boards) == 1 && showing(firstMove)(boards[0])
	}}, err
}

// leaveDuePosts stops the bot, and gives many servers a daily post that is due.
func (s *stage) leaveDuePosts(ctx context.Context) (backlog, error) {
	s.stop(os.Interrupt)
	channels := make([]game, s.scaled(scheduledServers))
	for i := range channels {
		channels[i] = game{s.newServer().Channel("daily").As(s.discord.User("reader"))}
	}
	postedOnce := func(g game) bool { return len(g.Messages()) == 1 }
	return backlog{channels, postedOnce}, scheduleDailies(ctx, s.database, channels)
}

// scheduleDailies stores schedules for the minute that has just begun, which spares
// waiting for one by the real clock.
func scheduleDailies(ctx context.Context, database string, channels []game) (err error) {
	store, err := storage.Open(ctx, database, storage.Options{})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	due := time.Now().UTC().Truncate(time.Minute)
	var group errgroup.Group
	group.SetLimit(2000) // Writes that wait together share a commit.
	for _, g := range channels {
		group.Go(func() error {
			daily := schedules.Schedule{What: "daily", Minute: 60*due.Hour() + due.Minute(), Channel: storage.ID(g.Channel.ID)}
			_, err := store.Schedules.Change(ctx, storage.ID(g.Channel.Guild.ID), due.Add(-time.Minute), func([]schedules.Schedule) ([]schedules.Schedule, error) {
				return []schedules.Schedule{daily}, nil
			})
			return err
		})
	}
	return group.Wait()
}

// progress is how far a bot has come with a backlog.
type progress struct {
	upToDate   int
	lastChange time.Time
}

// awaitBacklog returns when the backlog has cleared, or else at the deadline.
func (s *stage) awaitBacklog(ctx context.Context, b backlog, deadline time.Time) (progress, error) {
	for {
		p := progress{lastChange: s.launched}
		for _, g := range b.channels {
			for _, m := range g.Messages() {
				if m.Shown.After(p.lastChange) {
					p.lastChange = m.Shown
				}
			}
			if b.upToDate(g) {
				p.upToDate++
			}
		}
		if p.upToDate == len(b.channels) || time.Now().After(deadline) {
			return p, nil
		}
		if err := await(ctx, time.After(s.pace/4)); err != nil {
			return p, err
		}
	}
}
