package storage

import (
	"context"
	"slices"
	"time"

	"pgregory.net/rapid"

	"parlor/games/model"
	"parlor/storage/audit"
	"parlor/storage/players"
	"parlor/storage/scores"
)

// A deed is the model of a game or an adjustment.
type deed struct {
	model.Result
	at                        time.Time
	score                     scores.Score
	periods                   []scores.Period
	voided, pruned, forgotten bool
}

// An undoable is the model of an action in the log. Its undo voids a deed, brings one
// back, or ends a season.
type undoable struct {
	id     uint64
	done   bool
	deed   *deed
	voids  bool
	season int
}

func (m *league) logging(target model.Player) context.Context {
	return audit.WithAction(m.ctx, &audit.Action{At: m.now, Target: target})
}

func (m *league) noteUndoable(t *rapid.T, l *ledger, u undoable) {
	u.id = got(m.store.Audit.List(m.ctx, l.guild))(t)[0].Undo.ID
	// Only the last few are tried, since older ones may have left the log.
	l.undos = append(l.undos[max(0, len(l.undos)-5):], u)
}

// setVoided returns the error that the store must give.
func (l *ledger) setVoided(d *deed, voided bool) error {
	times := 1
	if voided {
		times = -1
	}
	switch {
	case d.pruned || d.forgotten:
		return ErrNotFound
	case d.voided == voided:
		return audit.ErrDone
	case !l.affords(d.Player.ID, d.Game, times*d.score.Points):
		return scores.ErrTooFewPoints
	}
	d.voided = voided
	l.count(d, times)
	return nil
}

func (l *ledger) undoSeason(number int, now time.Time) error {
	if number != l.season || !l.rollover.IsZero() && !now.Before(l.rollover) {
		return audit.ErrMovedOn
	}
	from, to := season(l.guild, number).Period, season(l.guild, number-1).Period
	for board, all := range l.scores {
		if board.Period == from {
			for player, score := range all {
				l.addTo(scores.Leaderboard{Guild: l.guild, Period: to, Game: board.Game}, player, score, 1)
			}
			delete(l.scores, board)
		}
	}
	for _, d := range l.deeds {
		if i := slices.Index(d.periods, from); i >= 0 {
			d.periods[i] = to
		}
	}
	l.season--
	return nil
}

func (l *ledger) gamesOf(player ID) []*deed {
	return slices.DeleteFunc(slices.Clone(l.deeds), func(d *deed) bool { return d.Player.ID != player || d.score.Games == 0 || d.forgotten })
}

func (m *league) Void(t *rapid.T) {
	l, player := m.pick(t)
	games := slices.DeleteFunc(l.gamesOf(player.ID), func(d *deed) bool { return d.pruned })
	history := got(m.store.Scores.History(m.ctx, l.guild, player.ID))(t)
	equal(t, len(history), len(games))
	if len(games) == 0 {
		return
	}
	i := rapid.IntRange(0, len(games)-1).Draw(t, "game")
	d := games[len(games)-1-i]
	err := m.store.Scores.Void(m.logging(player), l.guild, player.ID, history[i].ID, m.now)
	wantErr(t, err, l.setVoided(d, true))
	if err == nil {
		m.noteUndoable(t, l, undoable{deed: d})
	}
}

func (m *league) Undo(t *rapid.T) {
	l, _ := m.pick(t)
	if len(l.undos) == 0 {
		return
	}
	u := &l.undos[len(l.undos)-1-rapid.IntRange(0, len(l.undos)-1).Draw(t, "action")]
	err := m.store.Undo(m.ctx, l.guild, u.id, m.now)
	switch {
	case u.done:
		wantErr(t, err, audit.ErrDone)
	case u.deed != nil:
		wantErr(t, err, l.setVoided(u.deed, u.voids))
	default:
		wantErr(t, err, l.undoSeason(u.season, m.now))
	}
	u.done = u.done || err == nil
}

// checkRecords wants each record to be as if the void games had never been played.
func (m *league) checkRecords(t *rapid.T, l *ledger) {
	for _, player := range m.players {
		var want players.Profile
		for _, d := range l.gamesOf(player) {
			if !d.voided {
				want.Count(d.Result)
			}
		}
		equal(t, got(m.store.Players.Profile(m.ctx, l.guild, player))(t).Records, want.Records)
	}
}
