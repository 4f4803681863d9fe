package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/http/pprof"
	"os"
	"strconv"
	"sync/atomic"
	"time"

	"parlor/bot"
	"parlor/storage"
)

const (
	// instrumentedVariable, if set, turns this program into the instrumented bot.
	instrumentedVariable = "BENCH_INSTRUMENTED"
	delayVariable        = "BENCH_COMMIT_DELAY"
	profileRoute         = "/profile"
)

// runInstrumented is Parlor with what the real binary has no settings for: commits
// that can be slowed, and a profiler. It makes no backups, and serves only one metric.
func runInstrumented(ctx context.Context) (err error) {
	delay, err := time.ParseDuration(cmp.Or(os.Getenv(delayVariable), "0"))
	if err != nil {
		return err
	}
	rate, err := strconv.ParseFloat(os.Getenv(rateVariable), 64)
	if err != nil {
		return err
	}
	var commits atomic.Int64
	log := slog.New(slog.NewTextHandler(os.Stderr, nil))
	store, err := storage.Open(ctx, os.Getenv("PARLOR_DB"), storage.Options{Log: log, OnCommit: func(int, time.Duration) {
		commits.Add(1)
		time.Sleep(delay)
	}})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()

	listener, err := net.Listen("tcp", os.Getenv("PARLOR_HTTP_ADDR"))
	if err != nil {
		return err
	}
	log.Info("serving metrics", "address", listener.Addr().String())
	mux := http.NewServeMux()
	mux.HandleFunc(profileRoute, pprof.Profile)
	mux.HandleFunc("/metrics", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, commitsMetric, commits.Load()) })
	go func() { _ = http.Serve(listener, mux) }() // It ends with the process.

	return bot.New(bot.Config{
		Token: os.Getenv("DISCORD_TOKEN"), APIURL: os.Getenv("DISCORD_API_URL"), GlobalRate: rate, Store: store, Log: log,
	}).Run(ctx)
}
