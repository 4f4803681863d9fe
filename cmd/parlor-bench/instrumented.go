package main

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"os"
	"runtime/pprof"
	"strconv"
	"time"

	"parlor/bot"
	"parlor/storage"
)

const (
	// instrumentedVariable, if set, turns this program into the instrumented bot.
	instrumentedVariable = "BENCH_INSTRUMENTED"
	delayVariable        = "BENCH_COMMIT_DELAY"
	profileVariable      = "BENCH_CPU_PROFILE"
)

// runInstrumented is Parlor with what the real binary has no settings for: commits
// that can be slowed, and a profiler. It makes no backups, and serves no metrics.
func runInstrumented(ctx context.Context) (err error) {
	delay, err := time.ParseDuration(cmp.Or(os.Getenv(delayVariable), "0"))
	if err != nil {
		return err
	}
	rate, err := strconv.ParseFloat(os.Getenv(rateVariable), 64)
	if err != nil {
		return err
	}
	if path := os.Getenv(profileVariable); path != "" {
		file, err := os.Create(path)
		if err = cmp.Or(err, pprof.StartCPUProfile(file)); err != nil {
			return err
		}
		// The profile ends at the signal, or with the bot if that is sooner.
		context.AfterFunc(ctx, pprof.StopCPUProfile)
		defer pprof.StopCPUProfile()
	}
	log := slog.New(slog.NewTextHandler(os.Stderr, nil))
	store, err := storage.Open(ctx, os.Getenv("PARLOR_DB"), storage.Options{Log: log, OnCommit: func(int, time.Duration) { time.Sleep(delay) }})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	return bot.New(bot.Config{
		Token: os.Getenv("DISCORD_TOKEN"), APIURL: os.Getenv("DISCORD_API_URL"), GlobalRate: rate, Store: store, Log: log,
	}).Run(ctx)
}
