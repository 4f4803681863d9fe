package jobs

import (
	"cmp"
	"context"
	"log/slog"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"parlor/bot/internal/discord"
	"parlor/games/screen"
	"parlor/storage"
	"parlor/storage/jobqueue"
)

// A fakeChannel takes posts, and tells whether it has been quiet.
type fakeChannel struct {
	post  func(ctx context.Context, send discord.Send, cause string) error
	quiet bool
}

func (f fakeChannel) Post(ctx context.Context, send discord.Send, cause string) (discord.ID, error) {
	return 0, f.post(ctx, send, cause)
}

func (f fakeChannel) QuietSince(context.Context, discord.ID, time.Time) (bool, error) {
	return f.quiet, nil
}

func TestARepeatedJobPostsOnce(t *testing.T) {
	const day, late = 24 * time.Hour, 20 * time.Minute
	for name, test := range map[string]struct {
		// The first try makes so many attempts. Then the bot dies or stops, or the try ends with err.
		attempts    int
		dies, stops bool
		err         error
		// The second comes after a pause, for a run that is due so much later.
		pause, later      time.Duration
		quiet, wantSecond bool
	}{
		"killed, and back at once":            {attempts: 1, dies: true, pause: time.Second, wantSecond: true},
		"killed after the post arrived":       {attempts: 1, dies: true, pause: late},
		"killed before the post arrived":      {attempts: 1, dies: true, pause: late, quiet: true, wantSecond: true},
		"killed during an outage":             {attempts: 2, dies: true, pause: late, wantSecond: true},
		"killed after a retry got through":    {attempts: 2, pause: late},
		"stopped while a post was on its way": {attempts: 1, stops: true, pause: late},
		"stopped during an outage":            {attempts: 1, stops: true, err: discord.ErrInterrupted, pause: late, wantSecond: true},
		"stopped while waiting for the limit": {stops: true, err: discord.ErrInterrupted, pause: late, wantSecond: true},
		"Discord was down":                    {attempts: 6, err: discord.ErrUnavailable, pause: late, wantSecond: true},
		"the next run":                        {attempts: 1, pause: day, later: day, wantSecond: true},
	} {
		t.Run(name, func(t *testing.T) {
			store, err := storage.Open(t.Context(), filepath.Join(t.TempDir(), "parlor.db"), storage.Options{})
			if err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() { _ = store.Close() })
			now := time.Date(2030, time.March, 6, 9, 0, 0, 0, time.UTC)
			job := jobqueue.Job{Guild: 1, Kind: jobqueue.Schedule, Subject: 2, Due: now}
			p := Poster{
				Store: store, Log: slog.New(slog.DiscardHandler), Now: func() time.Time { return now },
				Member: func(discord.ID) (member, known bool) { return true, true },
			}

			ctx, stop := context.WithCancel(t.Context())
			defer stop()
			var first, second string
			p.API = fakeChannel{post: func(ctx context.Context, send discord.Send, cause string) error {
				first = cause
				for range test.attempts {
					send.Render()
				}
				if test.dies {
					runtime.Goexit()
				}
				if test.stops {
					stop()
					<-send.Interrupt
				}
				return cmp.Or(ctx.Err(), test.err)
			}}
			ended := make(chan struct{})
			go func() {
				defer close(ended)
				_ = p.Post(ctx, job, 3, screen.Screen{})
			}()
			<-ended

			now, job.Due = now.Add(test.pause), job.Due.Add(test.later)
			p.API = fakeChannel{quiet: test.quiet, post: func(_ context.Context, _ discord.Send, cause string) error { second = cause; return nil }}
			if err := p.Post(t.Context(), job, 3, screen.Screen{}); err != nil {
				t.Fatal(err)
			}
			if (second != "") != test.wantSecond {
				t.Errorf("want a second call: %t", test.wantSecond)
			}
			if second != "" && (second == first) != (test.later == 0) {
				t.Errorf("the causes are %q and %q; want one for each run", first, second)
			}
		})
	}
}
