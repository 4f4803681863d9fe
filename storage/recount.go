package storage

import (
	"context"
	"errors"
	"slices"
	"time"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/players"
	"parlor/storage/scores"
	"parlor/storage/servers"
)

// A Counter returns a player's points, from the memos that recall reads.
type Counter func(player ID, excused []time.Time, recall func(model.Name) model.Memo) int

// Recount sets every player's points on one of today's rankings, if yesterday was
// excused. A player is ranked a day ahead when they play, and nobody knew then that
// an outage would keep their streak alive for longer. It does the work once a day.
func (s *Store) Recount(ctx context.Context, guild ID, ranking string, today servers.Date, now time.Time, count Counter) error {
	excused, err := s.Servers.Excused(ctx, guild)
	if err != nil || !slices.ContainsFunc(excused, today.Day.Add(-records.Day).Equal) {
		return err
	}
	done := model.Memo{Name: model.Name{Label: "recount of " + ranking + " on " + scores.DayPeriod(today.Day).String()}, Value: []byte("true"), Expires: today.End}
	if found, err := s.Memos.Get(ctx, guild, done.Name, now); found.Value != nil || err != nil {
		return err
	}
	err = s.db.Revise(ctx, s.db.Update, guild, players.EveryProfile(guild, func(w kv.Writer, player ID) (readErr error) {
		result := model.Result{Player: model.Player{ID: player}, Day: today.Day, Game: ranking}
		result.Points = count(player, excused, func(name model.Name) model.Memo {
			memo, err := s.Memos.Load(w, guild, name, now)
			readErr = errors.Join(readErr, err)
			return memo
		})
		if readErr != nil || result.Points == 0 {
			return readErr
		}
		return s.Scores.Rank(w, guild, now, result)
	}))
	if err != nil {
		return err
	}
	if _, err := s.Apply(ctx, Change{Guild: guild, At: now, Memos: []model.Memo{done}}); !errors.Is(err, ErrConflict) {
		return err
	}
	return nil // Another request has just done the same.
}
