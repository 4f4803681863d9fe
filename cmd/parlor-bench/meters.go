package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"os"
	"regexp"
	"strconv"
	"time"

	"parlor/cmd/internal/localdiscord"
)

const commitsMetric = "parlor_commit_seconds_count"

var (
	commitsLine   = regexp.MustCompile(`(?m)^` + commitsMetric + ` (\S+)$`)
	loggedAddress = regexp.MustCompile(`metrics" address=(\S+)`)
)

// A reading is the state of every meter at one moment.
type reading struct {
	at          time.Time
	bot, driver usage
	calls       localdiscord.Counters
	commits     float64
}

func (a *arena) read(ctx context.Context) (r reading, err error) {
	if a.name == parlorName {
		if r.commits, err = a.countCommits(ctx); err != nil {
			return r, err
		}
	}
	r.at, r.calls = time.Now(), a.discord.Counters()
	if r.bot, err = readUsage(a.pid); err != nil {
		return r, err
	}
	r.driver, err = readUsage(os.Getpid())
	return r, err
}

func (a *arena) countCommits(ctx context.Context) (float64, error) {
	metrics, err := a.get(ctx, "/metrics")
	if err != nil {
		return 0, err
	}
	line := commitsLine.FindSubmatch(metrics)
	if line == nil {
		return 0, errors.New("the bot does not serve " + commitsMetric)
	}
	return strconv.ParseFloat(string(line[1]), 64)
}

// profileFor saves a CPU profile of the time ahead, if -cpuprofile asks for one.
func (a *arena) profileFor(ctx context.Context, d time.Duration) error {
	if a.profile == "" {
		return nil
	}
	profile, err := a.get(ctx, fmt.Sprint(profileRoute, "?seconds=", math.Ceil(d.Seconds())))
	if err != nil {
		return err
	}
	return os.WriteFile(a.profile, profile, 0o600)
}

// get asks Parlor's own HTTP server, whose port is known only from its log.
func (a *arena) get(ctx context.Context, route string) ([]byte, error) {
	address := loggedAddress.FindSubmatch(a.readLog())
	if address == nil {
		return nil, errors.New("the bot has not logged where it serves metrics")
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+string(address[1])+route, nil)
	if err != nil {
		return nil, err
	}
	// Compressing would add to the bot's peak memory.
	response, err := (&http.Transport{DisableCompression: true, DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the bot answered %s with %s", route, response.Status)
	}
	return io.ReadAll(response.Body)
}

// A window is the time between two readings.
type window struct{ from, to reading }

func (w window) seconds() float64   { return w.to.at.Sub(w.from.at).Seconds() }
func (w window) botMillis() float64 { return millis(w.to.bot.cpu - w.from.bot.cpu) }
func (w window) botCores() float64  { return w.botMillis() / 1000 / w.seconds() }
func (w window) driverCores() float64 {
	return (w.to.driver.cpu - w.from.driver.cpu).Seconds() / w.seconds()
}
func (w window) restCalls() float64   { return float64(w.to.calls.REST - w.from.calls.REST) }
func (w window) globalCalls() float64 { return float64(w.to.calls.Global - w.from.calls.Global) }
func (w window) commits() float64     { return w.to.commits - w.from.commits }

func millis(d time.Duration) float64 { return d.Seconds() * 1000 }

// measure reads the meters before and after play, which lasts about as long as expected.
func (a *arena) measure(ctx context.Context, expected time.Duration, play func(begin time.Time) error) (w window, err error) {
	if w.from, err = a.read(ctx); err != nil {
		return w, err
	}
	profiled := make(chan error, 1)
	go func() { profiled <- a.profileFor(ctx, expected) }()
	if err := play(w.from.at); err != nil {
		return w, err
	}
	w.to, err = a.read(ctx)
	return w, errors.Join(err, <-profiled)
}
