package jobs

import (
	"context"
	"log/slog"
	"path/filepath"
	"testing"
	"time"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/paint"
	"parlor/storage"
)

// postFunc is an API that can only post.
type postFunc struct {
	paint.API
	post func(discord.Send, string) error
}

func (f postFunc) Post(_ context.Context, send discord.Send, nonce string) (discord.ID, error) {
	return 0, f.post(send, nonce)
}

func TestARepeatedJobPostsOnce(t *testing.T) {
	const day = 24 * time.Hour
	for name, test := range map[string]struct {
		// The first try ends with err, before or after the post leaves.
		leaves, stops bool
		err           error
		// The second comes after a pause, for a run that is due so much later.
		pause, later time.Duration
		wantSecond   bool
	}{
		"killed after posting, and back at once": {leaves: true, pause: time.Second, wantSecond: true},
		"killed after posting, and back late":    {leaves: true, pause: 20 * time.Minute},
		"stopped while posting":                  {leaves: true, stops: true, err: context.Canceled, pause: 20 * time.Minute},
		"stopped while waiting for the limit":    {stops: true, err: context.Canceled, pause: 20 * time.Minute, wantSecond: true},
		"Discord was down":                       {leaves: true, err: discord.ErrUnavailable, pause: 20 * time.Minute, wantSecond: true},
		"the next run":                           {leaves: true, pause: day, later: day, wantSecond: true},
	} {
		t.Run(name, func(t *testing.T) {
			store, err := storage.Open(t.Context(), filepath.Join(t.TempDir(), "parlor.db"), storage.Options{})
			if err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() { _ = store.Close() })
			now := time.Date(2030, time.March, 6, 9, 0, 0, 0, time.UTC)
			job := storage.Job{Guild: 1, Kind: storage.JobSchedule, Subject: 2, Due: now}
			p := Poster{
				Store: store, Log: slog.New(slog.DiscardHandler), Now: func() time.Time { return now },
				Member: func(discord.ID) (member, known bool) { return true, true },
			}

			ctx, stop := context.WithCancel(t.Context())
			defer stop()
			var first, second string
			p.API = postFunc{post: func(send discord.Send, nonce string) error {
				if first = nonce; test.leaves {
					send.Render()
				}
				if test.stops {
					stop()
				}
				return test.err
			}}
			_ = p.Post(ctx, job, 3, discord.Message{})

			now, job.Due = now.Add(test.pause), job.Due.Add(test.later)
			p.API = postFunc{post: func(_ discord.Send, nonce string) error { second = nonce; return nil }}
			if err := p.Post(t.Context(), job, 3, discord.Message{}); err != nil {
				t.Fatal(err)
			}
			if (second != "") != test.wantSecond {
				t.Errorf("want a second call: %t", test.wantSecond)
			}
			if second != "" && (second == first) != (test.later == 0) {
				t.Errorf("the nonces are %s and %s; want one for each run", first, second)
			}
		})
	}
}
