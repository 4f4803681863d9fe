package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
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

	store, err := p.awaitStore(s, storage.Options{Log: log, OnCommit: metrics.commit, BackupDir: backupDir(s)})
	if store == nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	p.noteFolder(s)
	backups := newBackups(s, store, log)
	metrics.watchBackups(backups.dir)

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
	upkeep := &upkeep{store: store, backups: backups, metrics: metrics, log: log}
	group.Go(func() error { upkeep.run(ctx, b.Now); return nil })
	group.Go(func() error { return b.Run(ctx) })
	if err := group.Wait(); errors.Is(err, storage.ErrDisplaced) {
		now, _ := b.Now() // Any date is better than no backup.
		return p.rescue(backups, now, err)
	} else if err != nil {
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

// rescue saves a database whose file has lost its name, and would go with the process.
func (p *process) rescue(b *backups, now time.Time, cause error) error {
	ctx := context.WithoutCancel(p.ctx)
	path, err := b.write(ctx, now)
	if errors.Is(err, fs.ErrExist) { // A backup was taken within this second.
		path, err = b.write(ctx, now.Add(time.Second))
	}
	if err != nil {
		return fmt.Errorf("%w, and could not be saved (%w). To bring back a backup, run: %s", cause, err, p.restoreLine("FILE"))
	}
	return fmt.Errorf("%w. Everything was saved in a backup. To bring it back, run: %s", cause, p.restoreLine(path))
}

// awaitStore opens the database, waiting for a server that is not up yet. It
// returns neither a store nor an error if the process is told to stop first.
func (p *process) awaitStore(s settings.Settings, options storage.Options) (*storage.Store, error) {
	for {
		store, err := p.openStore(s, options)
		if !errors.Is(err, storage.ErrUnavailable) || !storage.IsPostgres(s.DB) {
			return store, err
		}
		options.Log.Warn("waiting for the database", "error", err)
		select {
		case <-time.After(databaseRetry):
		case <-p.ctx.Done():
			return nil, nil
		}
	}
}

func (p *process) openStore(s settings.Settings, options storage.Options) (*storage.Store, error) {
	empty, err := storage.IsEmpty(p.ctx, s.DB)
	if empty {
		err = p.refuseEmptyStart(s)
	}
	if err != nil {
		return nil, err
	}
	store, err := storage.Open(p.ctx, s.DB, options)
	if err != nil {
		return nil, err
	}
	if err := store.MarkUse(p.ctx, storage.UsedOnDiscord); err != nil {
		// A full disk must not stop a start. The next one marks the database.
		options.Log.Warn("the database could not be marked as a bot's", "error", err)
	}
	if empty {
		options.Log.Info("made a new, empty database", "at", storage.Describe(s.DB))
	}
	return store, nil
}
