package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"runtime/pprof"
	"strconv"
	"sync/atomic"
	"time"

	"parlor/bot"
	"parlor/storage"
)

const (
	delayVariable   = "BENCH_COMMIT_DELAY"
	profileVariable = "BENCH_CPU_PROFILE"
)

// An order is a line on the instrumented bot's input. Once it is carried out,
// the bot prints how many commits it has made.
type order string

const (
	// readMeters asks for nothing but the count.
	readMeters order = "read"
	// beginWindow and endWindow start and stop the profile, if one is wanted.
	beginWindow order = "begin"
	endWindow   order = "end"
	// settle waits until every event received has been played, shown and saved.
	settle order = "settle"
	// goAhead sets the bot's clock ahead by shortestIdle.
	goAhead order = "ahead"
)

// instruments are what the real binary has no settings for.
type instruments struct {
	bot     *bot.Bot
	store   *storage.Store
	commits atomic.Int64
	ahead   atomic.Bool
	profile *os.File
}

// runInstrumented is Parlor with commits that can be counted and slowed, a
// clock that can be moved, and a profiler. It lacks only the binary's metrics and backups.
func runInstrumented(ctx context.Context) (err error) {
	delay, err := time.ParseDuration(cmp.Or(os.Getenv(delayVariable), "0"))
	if err != nil {
		return err
	}
	rate, err := strconv.ParseFloat(os.Getenv(rateVariable), 64)
	if err != nil {
		return err
	}
	var in instruments
	log := slog.New(slog.NewTextHandler(os.Stderr, nil))
	in.store, err = storage.Open(ctx, os.Getenv("PARLOR_DB"), storage.Options{Log: log, OnCommit: func(int, time.Duration) {
		in.commits.Add(1)
		time.Sleep(delay)
	}})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, in.store.Close()) }()
	in.bot = bot.New(bot.Config{
		Token: os.Getenv("DISCORD_TOKEN"), APIURL: os.Getenv("DISCORD_API_URL"), GlobalRate: rate, Store: in.store, Log: log, Now: in.now,
	})

	ctx, stop := context.WithCancel(ctx)
	go func() {
		defer stop()
		for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
			if err := in.obey(ctx, order(lines.Text())); err != nil {
				log.Error("an order failed", "order", lines.Text(), "error", err)
				return
			}
			fmt.Println(in.commits.Load())
		}
	}()
	return in.bot.Run(ctx)
}

func (in *instruments) now() time.Time {
	if in.ahead.Load() {
		return time.Now().Add(shortestIdle)
	}
	return time.Now()
}

func (in *instruments) obey(ctx context.Context, o order) (err error) {
	switch path := os.Getenv(profileVariable); {
	case o == settle:
		if err := in.bot.Settle(ctx); err != nil {
			return err
		}
		// This waits for the writes that would otherwise ride on a later commit.
		_, err = in.store.Unpainted(ctx, func(storage.ID) bool { return true })
		return err
	case o == goAhead:
		in.ahead.Store(true)
	case o == beginWindow && path != "":
		if in.profile, err = os.Create(path); err != nil {
			return err
		}
		return pprof.StartCPUProfile(in.profile)
	case o == endWindow && path != "":
		pprof.StopCPUProfile()
		return in.profile.Close()
	}
	return nil
}
