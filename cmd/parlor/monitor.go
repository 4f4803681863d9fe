package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"

	"parlor/bot"
	"parlor/storage"
)

const monitorTimeout = 5 * time.Second

// monitor serves the routes for health checks and metrics.
func monitor(b *bot.Bot, store *storage.Store, m *metrics) http.Handler {
	m.registry.MustRegister(statusCollector(b))
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
	// An outage at Discord is no reason to restart, so only readiness depends on it.
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, r *http.Request) {
		if err := readiness(r.Context(), b, store); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	})
	return mux
}

func readiness(ctx context.Context, b *bot.Bot, store *storage.Store) error {
	shards := b.Status().Shards
	if len(shards) == 0 {
		return errors.New("starting")
	}
	for shard, up := range shards {
		if !up {
			return fmt.Errorf("shard %d is not connected", shard)
		}
	}
	if store.Ping(ctx) != nil {
		return errors.New("the database does not answer")
	}
	return nil
}

// listenForMonitors takes the address at once, so that a bad one stops the
// start. serve runs until ctx ends.
func listenForMonitors(ctx context.Context, address string, handler http.Handler, log *slog.Logger) (serve func() error, err error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("PARLOR_HTTP_ADDR cannot be used: %w", err)
	}
	log.Info("serving health and metrics", "address", listener.Addr().String())
	server := &http.Server{Handler: handler, ReadTimeout: monitorTimeout, WriteTimeout: monitorTimeout, IdleTimeout: time.Minute}
	context.AfterFunc(ctx, func() { _ = server.Close() }) // A scrape that is cut short is simply repeated.
	return func() error {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	}, nil
}

// healthCommand serves containers, which have no other HTTP client.
type healthCommand struct{}

func (healthCommand) Run(p *process) error {
	s, err := p.settings()
	if err != nil {
		return err
	}
	host, port, err := net.SplitHostPort(s.HTTPAddr)
	if err != nil {
		return errors.New("set PARLOR_HTTP_ADDR, for the bot and for this command")
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "localhost"
	}
	client := http.Client{Timeout: monitorTimeout, Transport: &http.Transport{}}
	response, err := client.Get("http://" + net.JoinHostPort(host, port) + "/readyz")
	if err != nil {
		return fmt.Errorf("the bot does not answer: %w", err)
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		reason, _ := io.ReadAll(io.LimitReader(response.Body, 200))
		return fmt.Errorf("the bot is not ready: %s", bytes.TrimSpace(reason))
	}
	fmt.Fprintln(p.stdout, "ok")
	return nil
}
