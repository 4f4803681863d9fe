package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"golang.org/x/sync/errgroup"

	"parlor/bot"
	"parlor/cmd/internal/settings"
	"parlor/storage"
)

func (p *process) errNoToken() error {
	return fmt.Errorf(`there is no DISCORD_TOKEN. To get one:
  1. Open https://discord.com/developers/applications and click New Application.
  2. On its Bot page, click Reset Token and copy the token.
  3. Put the line DISCORD_TOKEN=your-token in %s.
To play right now, with no token, run: parlor play`, p.envFileName())
}

func (p *process) envFileName() string { return cmp.Or(p.envFile, "a file named .env in this folder") }

// databaseRetry is the pause between tries at a database server that is away.
const databaseRetry = 2 * time.Second

type runCommand struct{}

func (runCommand) Run(p *process) (err error) {
	s, err := p.settings()
	if err != nil {
		return err
	}
	if s.Token == "" {
		return p.errNoToken()
	}
	log := p.logger(s.LogLevel, s.LogJSON)
	metrics := newMetrics()

	store, err := awaitStore(p.ctx, s.DB, storage.Options{Log: log, OnCommit: metrics.commit})
	if store == nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()

	config := botConfig(s, log)
	config.Store, config.OnRequest, config.OnResponse = store, metrics.request, metrics.response
	b := bot.New(config)

	group, ctx := errgroup.WithContext(p.ctx)
	if s.HTTPAddr != "" {
		serve, err := listenForMonitors(ctx, s.HTTPAddr, monitor(b, store, metrics), log)
		if err != nil {
			return err
		}
		group.Go(serve)
	}
	group.Go(func() error { newBackups(s, store, log).keep(ctx); return nil })
	group.Go(func() error { return b.Run(ctx) })
	if err := group.Wait(); err != nil {
		return err
	}
	log.Info("stopped")
	return nil
}

func botConfig(s settings.Settings, log *slog.Logger) bot.Config {
	return bot.Config{
		Token: s.Token, APIURL: s.APIURL, GuildID: s.GuildID, GlobalRate: s.GlobalRate, UserRate: s.UserRate,
		Shards: s.Shards, ShardIDs: s.ShardIDs, Log: log,
	}
}

// awaitStore opens the database, waiting for a server that is not up yet. It
// returns neither a store nor an error if ctx ends first.
func awaitStore(ctx context.Context, location string, options storage.Options) (*storage.Store, error) {
	for {
		store, err := storage.Open(ctx, location, options)
		if !errors.Is(err, storage.ErrUnavailable) || !isPostgres(location) {
			return store, err
		}
		options.Log.Warn("waiting for the database", "error", err)
		select {
		case <-time.After(databaseRetry):
		case <-ctx.Done():
			return nil, nil
		}
	}
}
