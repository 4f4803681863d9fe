package main

import (
	"context"
	"errors"
	"fmt"

	"parlor/games/engine"
	"parlor/games/model"

	"golang.org/x/sync/errgroup"

	"parlor/cmd/internal/localdiscord"
	"parlor/games"
	"parlor/storage"
)

const (
	// storedFactor is how many times larger the second database is.
	storedFactor = 10
	// fillers is how many sessions may share a commit while a database is filled.
	fillers = 2000
	// firstStoredID is a snowflake from before any that a run makes.
	firstStoredID = 1 << 59
)

// storedGames shows whether moves and start-up slow down as the database grows.
func (b *bench) storedGames(ctx context.Context) error {
	return b.withFilled(ctx, b.stored/storedFactor, func(small trial[load]) error {
		return b.withFilled(ctx, b.stored, func(large trial[load]) error {
			all, err := interleave(ctx, b, small, large)
			if err != nil {
				return err
			}
			printTable(b.out, fmt.Sprintf("Stored sessions, and as many players, under %d channels", b.channels), all,
				rateFigure, p99Figure, cpuFigure, peakFigure, ownFigure,
				figure[load]{"start-up, ms", 0, load.startUpMillis},
				// A scan of a bbolt file would leave its pages resident.
				figure[load]{"resident after start-up, MB", 0, func(l load) float64 { return l.atReady.peakMB }},
			)
			b.atMost("CPU per move, larger over smaller", all[1].median(load.cpuPerMove)/all[0].median(load.cpuPerMove), 1.5)
			b.atMost("time per move, larger over smaller", all[0].median(load.rate)/all[1].median(load.rate), 1.5)
			return nil
		})
	})
}

// withFilled fills a database once for all rounds, each of which adds its own play.
func (b *bench) withFilled(ctx context.Context, sessions int, use func(trial[load]) error) error {
	return b.withDatabase(ctx, func(database string) error {
		fmt.Fprintf(b.progress, "storing %d sessions and players\n", sessions)
		// A server's id depends only on its name, so these are the ones played in.
		discord, guilds, err := openDiscord(localdiscord.Options{}, b.channels)
		if err != nil {
			return err
		}
		discord.Close()
		if err := fill(ctx, database, guilds, sessions); err != nil {
			return err
		}
		return use(trial[load]{fmt.Sprint(sessions, " stored"), func(ctx context.Context) (load, error) {
			return b.measureLoad(ctx, b.parlor, b.channels, database)
		}})
	})
}

// fill spreads games in progress over the servers. Each has its own channel, and
// its own player, who has a win on the leaderboards.
func fill(ctx context.Context, database string, guilds []*localdiscord.Guild, sessions int) (err error) {
	env := gameEnv(model.Player{ID: 1, Name: "player"}, 1)
	match, err := halfPlayed(env)
	if err != nil {
		return err
	}
	state, err := match.Save()
	if err != nil {
		return err
	}
	store, err := storage.Open(ctx, database, storage.Options{})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()

	group, filling := errgroup.WithContext(ctx)
	group.SetLimit(fillers)
	for i := 0; i < sessions && filling.Err() == nil; i++ {
		// Taking one server after another keeps each commit to a few pages.
		guild, id := storage.ID(guilds[i*len(guilds)/sessions].ID), storage.ID(firstStoredID+i)
		player := model.Player{ID: id, Name: fmt.Sprint("player ", i)}
		session := &storage.Session{
			Key: storage.Key{Guild: guild, Session: id}, Channel: id,
			Deadline: match.Deadline(), Players: []model.Player{player}, State: state,
		}
		env.Channel = id
		for _, slot := range games.All.Slots(engine.Setup{Game: hangman}, env) {
			session.Slots = append(session.Slots, slot)
		}
		win := model.Result{Player: player, Game: hangman, Record: hangman, Won: true, Points: 1 + i%10}
		change := storage.Change{Guild: guild, At: env.Now, Session: session, Results: []model.Result{win}}
		group.Go(func() error {
			saved, err := store.Apply(filling, change)
			if err == nil {
				store.Painted(saved.Key, saved.Version)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	unpainted, err := store.Unpainted(ctx, func(storage.ID) bool { return true })
	if len(unpainted) > 0 {
		return fmt.Errorf("%d stored sessions are not marked as painted", len(unpainted))
	}
	return err
}
