package discord

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/cenkalti/backoff/v5"
)

// Pauses returns pauses that double from first up to most. Each varies by a quarter, so
// that callers who failed together do not come back together.
func Pauses(first, most time.Duration) backoff.ExponentialBackOff {
	return backoff.ExponentialBackOff{InitialInterval: first, MaxInterval: most, Multiplier: 2, RandomizationFactor: 0.25}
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
	_, err := backoff.Retry(ctx, func() (none struct{}, err error) {
		if err = try(); !errors.Is(err, ErrUnavailable) {
			err = backoff.Permanent(err)
		}
		return none, err
	}, backoff.WithBackOff(new(Pauses(250*time.Millisecond, 30*time.Second))), backoff.WithMaxElapsedTime(0),
		backoff.WithNotify(func(err error, pause time.Duration) {
			log.Warn("waiting for Discord", "to", what, "retry_in", pause.Round(time.Millisecond), "error", err)
		}))
	return err
}
