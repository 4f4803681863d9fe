package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"parlor/bot"
	"parlor/cmd/internal/settings"
	"parlor/storage"
)

// databaseRetry is the pause between tries at a database server that is away.
const databaseRetry = 2 * time.Second

type runCommand struct{}

// A service is the process of a bot. It answers for its health before it has a database.
type service struct {
	settings settings.Settings
	log      *slog.Logger
	metrics  *metrics
	started  time.Time
	// awaitsUpgrade is set while an older release keeps this one from upgrading the database.
	awaitsUpgrade atomic.Bool
	// open is nil until the database is open.
	open atomic.Pointer[openBot]
	// stop does what SIGTERM does.
	stop func()
	// stopAnswering hangs up on those who ask, so that none holds up a stop.
	stopAnswering func()
}

type openBot struct {
	bot    *bot.Bot
	store  *storage.Store
	upkeep *upkeep
}

func (runCommand) Run(p *process) error {
	s, err := p.settingsToRun()
	if err != nil {
		return err
	}
	return p.serve(s)
}

// serve runs the bot until the process is told to stop.
func (p *process) serve(s settings.Settings) error {
	log := p.logger(s.LogLevel, s.LogJSON)
	log.Info("starting Parlor", "version", versionText())
	// systemd takes death by SIGHUP for a clean stop, and does not restart. A terminal that
	// closes sends it too, and may break the pipe that the log goes to.
	signal.Ignore(syscall.SIGHUP, syscall.SIGPIPE)
	sv := &service{settings: s, log: log, metrics: newMetrics(backupDir(s)), started: time.Now()}
	p.ctx, sv.stop = context.WithCancel(p.ctx)
	defer sv.stop()

	socket, removeSocket, socketErr := openSocket(s.DB)
	defer removeSocket()
	answering := &http.Server{Handler: sv.answers()}
	sv.stopAnswering = func() { _ = answering.Close() }
	defer sv.stopAnswering()
	if socketErr == nil {
		go serveHTTP(answering, socket, log)
	}
	if err := sv.serveMonitors(); err != nil {
		return err
	}
	store, err := p.awaitStore(sv)
	if store == nil {
		return err
	}
	if socketErr != nil {
		log.Warn("parlor status, stop, backup and check cannot reach this bot, because it could make no socket", "error", socketErr)
	}
	p.noteFolder(s)
	if err := p.runBot(sv, store); err != nil {
		return err
	}
	log.Info("stopped")
	return nil
}

// runBot closes the store before it returns.
func (p *process) runBot(sv *service, store *storage.Store) error {
	config := botConfig(sv.settings, sv.log)
	config.Store, config.OnRequest, config.OnResponse = store, sv.metrics.request, sv.metrics.response
	b, backups := bot.New(config), newBackups(sv.settings, store, sv.log)
	upkeep := &upkeep{store: store, backups: backups, metrics: sv.metrics, log: sv.log}
	sv.metrics.registry.MustRegister(statusCollector(b))
	sv.open.Store(&openBot{b, store, upkeep})

	group, ctx := errgroup.WithContext(p.ctx)
	context.AfterFunc(ctx, sv.stopAnswering)
	group.Go(func() error { upkeep.run(ctx, b.Now); return nil })
	group.Go(func() error { return b.Run(ctx) })
	err := group.Wait()
	now, _ := b.Now() // A bot that has connected knows the time, and for a rescue any date will do.
	ctx = context.WithoutCancel(ctx)
	if errors.Is(err, storage.ErrDisplaced) {
		err = p.rescue(ctx, backups, now, err)
	}
	if err = errors.Join(err, store.Close()); err == nil && len(b.Status().Shards) > 0 {
		backups.hostAhead = time.Since(now)
		backups.takeAtStop(ctx, now)
	}
	return err
}

func botConfig(s settings.Settings, log *slog.Logger) bot.Config {
	return bot.Config{
		Token: s.Token, APIURL: s.APIURL, GuildID: s.GuildID, GlobalRate: s.GlobalRate, UserRate: s.UserRate,
		Shards: s.Shards, ShardIDs: s.ShardIDs, Log: log,
	}
}

// rescue saves a database whose file has lost its name, and would go with the process.
func (p *process) rescue(ctx context.Context, b *backups, now time.Time, cause error) error {
	path, err := b.write(ctx, now, b.store.Backup)
	if err != nil {
		return fmt.Errorf("%w, and could not be saved (%w). To bring back a backup, run: %s", cause, err, p.restoreLine("FILE"))
	}
	if err := os.WriteFile(path+rescueMark, nil, 0o600); err != nil {
		b.log.Warn("the next backup may replace this one, so copy it", "file", path, "error", err)
	}
	return fmt.Errorf("%w. Everything was saved in a backup. To bring it back, run: %s", cause, p.restoreLine(path))
}

// awaitStore opens the database, waiting for a server that is not up yet, or that an older
// release still runs on. It returns neither a store nor an error if told to stop first.
func (p *process) awaitStore(sv *service) (*storage.Store, error) {
	s := sv.settings
	for {
		store, err := p.openStore(s, storage.Options{Log: sv.log, OnCommit: sv.metrics.commit, BackupDir: backupDir(s)})
		if !errors.Is(err, storage.ErrUnavailable) || !storage.IsPostgres(s.DB) {
			return store, err
		}
		sv.awaitsUpgrade.Store(errors.Is(err, storage.ErrInUse))
		sv.log.Warn("waiting for the database", "error", err)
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
