package reminder

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"testing"
	"time"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/request"
	"parlor/games/engine"
	"parlor/games/model"
	"parlor/storage"
	"parlor/storage/jobqueue"
	"parlor/storage/reminders"
)

const guild, player = 100, 7

var evening = time.Date(2026, time.March, 11, 19, 0, 0, 0, time.UTC)

// A rig stands in for Discord and for the memos of a player who solved the day before evening.
type rig struct {
	engine.Reader
	*Service
	t   *testing.T
	now time.Time
	// failure is what the next post returns.
	failure      error
	opens, posts int
}

func newRig(t *testing.T) *rig {
	store, err := storage.Open(t.Context(), filepath.Join(t.TempDir(), "parlor.db"), storage.Options{})
	r := &rig{Reader: engine.NothingStored, t: t, now: evening}
	r.must(err)
	t.Cleanup(func() { r.must(store.Close()) })
	r.Service = &Service{
		Store: store, API: r, Log: slog.New(slog.DiscardHandler), Now: func() time.Time { return r.now },
		Member: func(discord.ID) (bool, bool) { return true, true },
		Env: func(_ context.Context, asked *request.Request, _ *error) engine.Env {
			return engine.Env{Moment: engine.Moment{Today: asked.Settings.Today(asked.Now).Day}, Stored: r}
		},
	}
	r.must(store.Reminders.Start(t.Context(), guild, reminders.Wish{Player: player, Asked: evening.Add(-time.Hour), Channel: 11}))
	return r
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) Memo(name model.Name) model.Memo {
	if name.Label != "daily hangman streak" {
		return model.Memo{}
	}
	return model.Memo{Value: []byte(`{"latest":{"last":"2026-03-10T00:00:00Z","days":14},"best":14,"freezes":2}`)}
}

func (r *rig) OpenDM(context.Context, discord.ID) (discord.ID, error) {
	r.opens++
	return 55, nil
}

func (r *rig) Post(_ context.Context, send discord.Send, _ string) (_ discord.ID, err error) {
	if send.Priority != discord.Background || send.Channel != 55 {
		r.t.Errorf("the post is %+v", send)
	}
	if err, r.failure = r.failure, nil; !errors.Is(err, discord.ErrNoEffect) {
		r.posts++
	}
	return 1, err
}

// run does the evening's job at a time, and wants so many posts in all.
func (r *rig) run(afterEvening time.Duration, wantPosts int) error {
	r.t.Helper()
	r.now = evening.Add(afterEvening)
	err := r.Worker().Do(r.t.Context(), jobqueue.Job{Guild: guild, Kind: jobqueue.Reminders, Due: evening})
	if r.posts != wantPosts {
		r.t.Fatalf("%d posts, want %d", r.posts, wantPosts)
	}
	return err
}

func TestAReminderThatSurelyFailedIsTriedAgain(t *testing.T) {
	r := newRig(t)
	r.failure = errors.Join(discord.ErrUnavailable, discord.ErrNoEffect)
	if r.run(0, 0) == nil {
		t.Error("the job does not come again")
	}
	r.must(r.run(time.Minute, 1))
}

func TestAReminderThatMayHaveArrivedIsNotRepeated(t *testing.T) {
	r := newRig(t)
	r.failure = discord.ErrUnavailable
	if r.run(0, 1) == nil {
		t.Error("the job does not come again for the other players")
	}
	r.must(r.run(4*time.Hour, 1))
}

func TestALateJobWaitsForTheEveningAndOpensOneChannel(t *testing.T) {
	r := newRig(t)
	r.must(r.run(0, 1))
	r.must(r.run(22*time.Hour, 1))
	if r.must(r.run(24*time.Hour, 2)); r.opens != 1 {
		t.Errorf("the channel was opened %d times", r.opens)
	}
}

func TestABannedPlayerIsNotReminded(t *testing.T) {
	r := newRig(t)
	r.must(r.Store.SetBanned(t.Context(), guild, model.Player{ID: player}, true))
	r.must(r.run(0, 0))
}

func TestAWishEndsLongAfterTheLastSolve(t *testing.T) {
	r := newRig(t)
	r.must(r.run(reminders.Kept, 0))
	r.must(r.Store.Reminders.Each(t.Context(), guild, func(reminders.Wish) error { return errors.New("the wish is kept") }))
}
