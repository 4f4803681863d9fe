package discord

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"time"
)

// A Backoff is a pause that doubles with each failure, up to a ceiling.
type Backoff struct{ First, Most time.Duration }

// After returns the pause after that many failures in a row, give or take a
// quarter, so that callers who failed together do not return together.
func (b Backoff) After(failures int) time.Duration {
	pause := b.First
	for n := 1; n < failures && pause < b.Most; n++ {
		pause *= 2
	}
	pause = min(pause, b.Most)
	return pause*3/4 + rand.N(pause/2+1)
}

// Sleep waits for d, or returns the error of a context that ends first.
func Sleep(ctx context.Context, d time.Duration) error { return sleep(ctx, nil, d) }

func sleep(ctx context.Context, interrupt <-chan struct{}, d time.Duration) error {
	if d > 0 {
		select {
		case <-time.After(d):
		case <-interrupt:
			return ErrInterrupted
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// Retry repeats try for as long as it fails with [ErrUnavailable] and ctx
// lasts. It is for starting up while Discord is down.
func Retry(ctx context.Context, log *slog.Logger, what string, try func() error) error {
	pauses := Backoff{First: 250 * time.Millisecond, Most: 30 * time.Second}
	for failures := 1; ; failures++ {
		err := try()
		if !errors.Is(err, ErrUnavailable) {
			return err
		}
		pause := pauses.After(failures)
		log.Warn("waiting for Discord", "to", what, "retry_in", pause.Round(time.Millisecond), "error", err)
		if err := Sleep(ctx, pause); err != nil {
			return err
		}
	}
}
