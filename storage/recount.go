package storage

import (
	"context"
	"errors"
	"slices"
	"time"

	"parlor/games/model"

	"parlor/storage/internal/kv"
)

// A Counter returns a player's points, from the memos that recall reads.
type Counter func(player ID, excused []time.Time, recall func(model.Name) []byte) int

// Recount sets every player's points on one of today's rankings, if yesterday was
// excused. A player is ranked a day ahead when they play, and nobody knew then that
// an outage would keep their streak alive for longer. It does the work once a day.
func (s *Store) Recount(ctx context.Context, guild ID, ranking string, today Date, now time.Time, count Counter) error {
	excused, err := s.Excused(ctx, guild)
	if err != nil || !slices.ContainsFunc(excused, today.Day.Add(-day).Equal) {
		return err
	}
	done := model.Memo{Name: model.Name{Label: "recount of " + ranking + " on " + DayPeriod(today.Day).String()}, Value: []byte("true"), Expires: today.End}
	if found, err := s.Memo(ctx, guild, done.Name, now); found != nil || err != nil {
		return err
	}
	err = s.reviseWith(ctx, s.db.Update, guild, profileKeys.key(guild).all(), present, func(w kv.Writer, pair kv.Pair) (readErr error) {
		tally := model.Tally{Player: model.Player{ID: key(pair.Key).field(1)}, Day: today.Day, Ranking: ranking}
		tally.Points = count(tally.Player.ID, excused, func(name model.Name) []byte {
			value, err := s.memo(w, guild, name, now)
			readErr = errors.Join(readErr, err)
			return value
		})
		if readErr != nil || tally.Points == 0 {
			return readErr
		}
		return s.recordTallies(w, Change{Guild: guild, Tallies: []model.Tally{tally}})
	})
	if err != nil {
		return err
	}
	if _, err := s.Apply(ctx, Change{Guild: guild, At: now, Memos: []model.Memo{done}}); !errors.Is(err, ErrConflict) {
		return err
	}
	return nil // Another request has just done the same.
}
