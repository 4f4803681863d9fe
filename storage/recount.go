package storage

import (
	"context"
	"errors"
	"fmt"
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

// Recount sets every player's points on one of today's rankings, if one of the last few
// days was excused or had a correction. A player is ranked some days ahead when they
// play, and nobody knew of those then. It does the work once a day, and after each correction.
func (s *Store) Recount(ctx context.Context, guild ID, ranking string, today servers.Date, now time.Time, count Counter) error {
	excused, excusedErr := s.Servers.Excused(ctx, guild)
	correction, correctionErr := s.Memos.Get(ctx, guild, scores.LastCorrection, now)
	isRecent := func(day time.Time) bool {
		return day.Before(today.Day) && today.Day.Sub(day) <= (1+model.MostFreezes)*records.Day
	}
	err := errors.Join(excusedErr, correctionErr)
	if err != nil || correction.Value == nil && !slices.ContainsFunc(excused, isRecent) {
		return err
	}
	label := fmt.Sprintf("recount of %s on %s %s", ranking, scores.DayPeriod(today.Day), correction.Value)
	done := model.Memo{Name: model.Name{Label: label}, Value: []byte("true"), Expires: today.End}
	if found, err := s.Memos.Get(ctx, guild, done.Name, now); found.Value != nil || err != nil {
		return err
	}
	err = s.db.Revise(ctx, s.db.Update, guild, players.EveryProfile(guild, func(w kv.Writer, player ID) {
		points := count(player, excused, func(name model.Name) model.Memo { return s.Memos.Load(w, guild, name, now) })
		s.Scores.Rank(w, guild, now, model.Result{Player: model.Player{ID: player}, Day: today.Day, Game: ranking, Points: points})
	}))
	if err != nil {
		return err
	}
	if _, err := s.Apply(ctx, Change{Guild: guild, At: now, Memos: []model.Memo{done}}); !errors.Is(err, ErrConflict) {
		return err
	}
	return nil // Another request has just done the same.
}
