package runs

import (
	"context"
	"errors"
	"testing"
	"time"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/play"
	"parlor/bot/internal/queue"
	"parlor/storage/jobqueue"
)

func TestARunThatStaysQueuedIsNotTriedEverySecond(t *testing.T) {
	for name, c := range map[string]struct {
		run             func() error
		tries, failures int
	}{
		"busy":    {func() error { return play.ErrChannelBusy }, 240, 0},
		"failing": {func() error { return discord.ErrUnavailable }, 12, 12},
		"panic":   {func() error { panic(errors.ErrUnsupported) }, 12, 12},
	} {
		start := time.Date(2030, time.March, 6, 12, 0, 0, 0, time.UTC)
		now, tries, failures := start, 0, 0
		w := worker(func() time.Time { return now }, func(context.Context, jobqueue.Job) error { tries++; return c.run() })
		for ; now.Before(start.Add(time.Hour)); now = now.Add(w.Every) {
			if queue.Recover(func() error { return w.Do(t.Context(), jobqueue.Job{Guild: 1, Subject: 1, Due: start}) }) != nil {
				failures++
			}
		}
		if tries != c.tries || failures != c.failures {
			t.Errorf("%s: %d tries and %d failures in an hour, want %d and %d", name, tries, failures, c.tries, c.failures)
		}
	}
}
