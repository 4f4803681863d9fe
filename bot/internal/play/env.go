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

// env returns the world as the games see it.
func (t *turn) env(ctx context.Context) games.Env {
	up, _ := t.service.UpSince(t.Place.Guild)
	if outage := time.Unix(0, t.service.lastOutage.Load()); outage.After(up) {
		up = outage
	}
	env := Env(ctx, t.store, t.Request, &t.readErr)
	env.UpSince, env.Random = up, t.service.Random
	env.Pack = func(name string) []games.Word {
		words, err := Pack(ctx, t.store, t.Place.Guild, name)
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
		Blocked: r.Settings.Blocked, Look: games.Look(r.Settings.Look),
		Recall: func(name games.Name) []byte {
			value, err := store.Memo(ctx, r.Place.Guild, storage.Name(name), r.Now)
			*readErr = errors.Join(*readErr, err)
			return value
		},
	}
}

// Pack returns the words of a server's pack, or storage.ErrNotFound.
func Pack(ctx context.Context, store *storage.Store, guild storage.ID, name string) ([]games.Word, error) {
	entries, err := store.Pack(ctx, guild, name)
	words := make([]games.Word, len(entries))
	for i, entry := range entries {
		words[i] = games.Word{Text: entry.Word, Hint: entry.Hint}
	}
	return words, err
}
