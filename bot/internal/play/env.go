package play

import (
	"context"
	"errors"
	"time"

	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/games"
	"parlor/storage"
)

// clockSlack is how far a time may lie after the turn's own before it counts as
// read off a wrong clock. Believing it would put off every deadline until then.
const clockSlack = time.Minute

// env returns the world as the games see it.
func (t *turn) env(ctx context.Context) games.Env {
	up, _ := t.service.UpSince(t.Place.Guild)
	if outage := time.Unix(0, t.service.lastOutage.Load()); outage.After(up) && !outage.After(t.Now.Add(clockSlack)) {
		up = outage
	}
	if up.After(t.Now.Add(clockSlack)) {
		up = time.Time{}
	}
	env := Env(ctx, t.store, t.Request, &t.readErr)
	env.UpSince, env.Random = up, t.service.Random
	env.Pack = func(name string) []games.Word {
		words, err := t.service.packs.words(ctx, t.Place.Guild, name)
		if !errors.Is(err, storage.ErrNotFound) {
			t.readErr = errors.Join(t.readErr, err)
		}
		return words
	}
	return env
}

// Env returns as much of the world as a game needs to describe a player's record.
// A memo that cannot be read counts as missing, and adds its error to readErr.
func Env(ctx context.Context, store *storage.Store, r *request.Request, readErr *error) games.Env {
	return games.Env{
		Player: games.Player{ID: r.User.ID, Name: r.User.Name}, Moderator: r.IsModerator(), Language: r.Language,
		Channel: r.Place.Channel, Ranked: r.Place.Ranked, Now: r.Now,
		Idle: policy.IdleTime(r.Settings), DailyLimit: policy.DailyLimit(r.Settings),
		Blocked: r.Settings.Blocked, Look: r.OwnScene().Look,
		Recall: func(name games.Name) []byte {
			value, err := store.Memo(ctx, r.Place.Guild, storage.Name(name), r.Now)
			*readErr = errors.Join(*readErr, err)
			return value
		},
	}
}
