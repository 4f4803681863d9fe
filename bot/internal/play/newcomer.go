package play

import (
	"context"
	"time"

	"parlor/bot/internal/request"
	"parlor/games/model"
	"parlor/storage"
)

// waitsUntil returns the engine's WaitsUntil for a request. Discord says when the mover
// joined, and any other newcomer's profile has it from their own last move.
func (s *Service) waitsUntil(ctx context.Context, r *request.Request, readErr *error) func(uint64) time.Time {
	if r.Settings.NewcomerDays == 0 {
		return nil
	}
	return func(player uint64) time.Time {
		joined := r.User.MemberSince()
		if player != r.User.ID {
			profile, err := s.Store.Players.Profile(ctx, r.Place.Guild, player)
			noteFailure(readErr, err)
			joined = profile.Joined
		}
		if !r.Settings.IsNewcomer(joined, r.Now) {
			return time.Time{}
		}
		return r.Settings.EarnsFrom(joined)
	}
}

// newcomer returns the mover if they are one, and otherwise zero.
func (t *try) newcomer() storage.Newcomer {
	if !t.Settings.IsNewcomer(t.User.MemberSince(), t.Now) {
		return storage.Newcomer{}
	}
	return storage.Newcomer{Player: model.Player{ID: t.User.ID, Name: t.User.Name}, Joined: t.User.MemberSince()}
}
