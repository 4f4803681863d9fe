package play

import (
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/paint"
	"parlor/bot/internal/place"
	"parlor/bot/internal/request"
	"parlor/games"
	"parlor/games/engine"
	"parlor/storage"
	"parlor/storage/sessions"
)

func TestAGuessReadsOnlyTheBoardsThatItNeeds(t *testing.T) {
	const guild, channel, older, latest = 1, 2, 10, 11
	ctx := t.Context()
	store, err := storage.Open(ctx, filepath.Join(t.TempDir(), "parlor.db"), storage.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = store.Close() })
	r := request.New(place.Of(guild, channel))
	r.User.ID, r.Now, r.HasTurn = 3, time.Now(), true
	guess := &try{Request: r, store: store, service: New(Config{
		Store: store, Painter: &paint.Painter{}, Log: slog.New(slog.DiscardHandler), Random: rand.New(rand.NewPCG(1, 2)),
		UpSince: func(discord.ID) time.Time { return time.Time{} },
	})}
	start := func(id discord.ID) *sessions.Session {
		session := &sessions.Session{Address: sessions.Address{Guild: guild, Session: id}, Channel: channel}
		outcome, err := games.All.Start(engine.Setup{Game: "bagels"}, guess.envOf(ctx, session))
		if err == nil {
			session, err = guess.commit(ctx, session, outcome)
		}
		if err != nil {
			t.Fatal(err)
		}
		return session
	}
	// A damaged game is discarded as soon as it is read, which shows whether it was.
	damaged := start(older)
	damaged.State = []byte("damaged")
	if _, err := store.Apply(ctx, storage.Change{Guild: guild, At: r.Now, Session: damaged}); err != nil {
		t.Fatal(err)
	}
	wasRead := func() bool { _, err := store.Sessions.Get(ctx, damaged.Address); return err != nil }
	start(latest)

	for g := range guess.playable(ctx) {
		if g.Session.Session != latest || wasRead() {
			t.Errorf("game %d came first, and the older one was read: %t", g.Session.Session, wasRead())
		}
		break
	}
	if all := slices.Collect(guess.playable(ctx)); len(all) != 1 || !wasRead() || guess.readErr != nil {
		t.Errorf("%d games are playable, the older one was read: %t, and the error is %v", len(all), wasRead(), guess.readErr)
	}
}
