package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"

	"parlor/cmd/internal/settings"
)

const monitorTimeout = 5 * time.Second

// standingBy is the state of a bot that will take over from another process.
const standingBy = "standing by until another process stops"

// serveMonitors takes the addresses at once, so that a bad one stops the start. They are
// served until the process ends.
func (sv *service) serveMonitors() error {
	withMetrics := sv.healthRoutes()
	withMetrics.Handle("GET /metrics", promhttp.HandlerFor(sv.metrics.registry, promhttp.HandlerOpts{}))
	for _, m := range []struct {
		setting, address, serves string
		routes                   http.Handler
	}{
		{"PARLOR_HTTP_ADDR", sv.settings.HTTPAddr, "health and metrics", withMetrics},
		{"PORT", sv.settings.HealthAddr, "health", sv.healthRoutes()},
	} {
		if m.address == "" {
			continue
		}
		listener, err := net.Listen("tcp", m.address)
		if err != nil {
			return fmt.Errorf("%s cannot be used (%w): stop what is using the port, or set it to another, or to off", m.setting, err)
		}
		sv.log.Info("serving "+m.serves, "address", listener.Addr().String())
		server := &http.Server{Handler: m.routes, ReadTimeout: monitorTimeout, WriteTimeout: monitorTimeout, IdleTimeout: time.Minute}
		go serveHTTP(server, listener, sv.log)
	}
	return nil
}

func serveHTTP(server *http.Server, listener net.Listener, log *slog.Logger) {
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		log.Error("stopped answering requests", "error", err)
	}
}

func (sv *service) healthRoutes() *http.ServeMux {
	mux := http.NewServeMux()
	// An outage at Discord is no reason to restart, so only readiness depends on it.
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, r *http.Request) {
		state, ready := sv.state(r.Context())
		if !ready {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
		fmt.Fprintln(w, state)
	})
	return mux
}

// state may be shown to anybody. A bot that stands by is ready, because a platform stops
// the old process only once the new one is.
func (sv *service) state(ctx context.Context) (text string, ready bool) {
	open := sv.open.Load()
	if open == nil && sv.awaitsUpgrade.Load() {
		return standingBy, true
	} else if open == nil {
		return errNotOpen.Error(), false
	}
	status := open.bot.Status()
	if status.StandingBy {
		return standingBy, true
	} else if len(status.Shards) == 0 {
		return "starting", false
	}
	for shard, up := range status.Shards {
		if !up {
			return fmt.Sprintf("shard %d is not connected", shard), false
		}
	}
	if open.store.Ping(ctx) != nil {
		return "the database does not answer", false
	}
	return "ok", true
}

// healthCommand serves containers, which have no other HTTP client.
type healthCommand struct{}

func (healthCommand) Run(p *process, s settings.Settings) error {
	host, port, err := net.SplitHostPort(cmp.Or(s.HTTPAddr, s.HealthAddr))
	if err != nil {
		return errors.New("set PARLOR_HTTP_ADDR or PORT, for the bot and for this command")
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
	state, _ := io.ReadAll(io.LimitReader(response.Body, 200)) // The status is what counts.
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the bot is not ready: %s", bytes.TrimSpace(state))
	}
	_, err = p.stdout.Write(state)
	return err
}
