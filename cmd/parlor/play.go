package main

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"parlor/bot"
	"parlor/cmd/internal/console"
	"parlor/cmd/internal/localdiscord"
	"parlor/storage"
)

// playCommand reads no settings, so it cannot reach the live bot's database or
// token by accident.
type playCommand struct {
	DB string `help:"Keep games and points in this file. A real bot's is refused." placeholder:"FILE"`
}

func (c playCommand) Run(p *process) (err error) {
	if c.DB == "" {
		dir, err := os.MkdirTemp("", "parlor-play-")
		if err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(dir) }()
		c.DB = filepath.Join(dir, "parlor.db")
	}

	if err := refuseRealData(p.ctx, c.DB); err != nil {
		return err
	}

	var skipped atomic.Int64
	now := func() time.Time { return time.Now().Add(time.Duration(skipped.Load())) }
	// A slow machine must not lose an answer to Discord's three seconds.
	discord, err := localdiscord.Start(localdiscord.Options{Now: now, CallbackDeadline: time.Minute})
	if err != nil {
		return err
	}
	defer discord.Close()

	var local *localBot
	terminal := console.New(discord, console.Options{
		Now:    now,
		Skip:   func(d time.Duration) { skipped.Add(int64(d)) },
		Settle: func(ctx context.Context) error { return local.Settle(ctx) },
	})
	local, err = startLocalBot(p.ctx, discord, c.DB, bot.Config{Now: now, Log: p.logger(slog.LevelError, false)})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, local.stop()) }()
	if err := local.store.MarkUse(p.ctx, storage.UsedInTerminal); err != nil {
		return err
	}
	return terminal.Run(local.running, p.stdin, p.stdout)
}

// A localBot is the real bot, on a real database, connected to a local Discord.
type localBot struct {
	*bot.Bot
	store *storage.Store
	// running ends when the bot does.
	running context.Context
	// stop ends the bot, and returns why it had failed if it had.
	stop func() error
}

// startLocalBot returns once the bot is connected and has its commands.
func startLocalBot(ctx context.Context, discord *localdiscord.Server, database string, config bot.Config) (*localBot, error) {
	store, err := storage.Open(ctx, database, storage.Options{Log: config.Log})
	if err != nil {
		return nil, err
	}
	const unthrottled = 1e6
	config.Store, config.Token, config.APIURL, config.GlobalRate = store, discord.Token(), discord.APIURL(), unthrottled
	config.DeferAfter = time.Minute // The local Discord waits, so a slow machine need not change what is shown.

	ctx, cancel := context.WithCancel(ctx)
	ended := make(chan error, 1)
	local := &localBot{Bot: bot.New(config), store: store, running: ctx, stop: func() error {
		cancel()
		return errors.Join(<-ended, store.Close())
	}}
	go func() {
		ended <- local.Run(ctx)
		cancel()
	}()
	if err := errors.Join(discord.WaitReady(ctx), discord.WaitCommands(ctx)); err != nil {
		return nil, errors.Join(local.stop(), err)
	}
	return local, nil
}
