package discord

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"time"
)

// A backoff is a pause that doubles with each failure, up to a ceiling.
type backoff struct{ first, most time.Duration }

// after returns the pause after that many failures in a row, give or take a
// quarter, so that callers who failed together do not return together.
func (b backoff) after(failures int) time.Duration {
	pause := b.first
	for n := 1; n < failures && pause < b.most; n++ {
		pause *= 2
	}
	pause = min(pause, b.most)
	return pause*3/4 + rand.N(pause/2+1)
}

// sleep waits for d, or returns the error of a context that ends first.
func sleep(ctx context.Context, d time.Duration) error {
	if d > 0 {
		select {
		case <-time.After(d):
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// Retry repeats try for as long as it fails with [ErrUnavailable] and ctx
// lasts. It is for starting up while Discord is down.
func Retry(ctx context.Context, log *slog.Logger, what string, try func() error) error {
	pauses := backoff{first: 250 * time.Millisecond, most: 30 * time.Second}
	for failures := 1; ; failures++ {
		err := try()
		if !errors.Is(err, ErrUnavailable) {
			return err
		}
		pause := pauses.after(failures)
		log.Warn("waiting for Discord", "to", what, "retry_in", pause.Round(time.Millisecond), "error", err)
		if err := sleep(ctx, pause); err != nil {
			return err
		}
	}
}
