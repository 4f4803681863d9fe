package storage

import (
	"testing"

	"parlor/games/model"
	"parlor/storage/internal/records"
)

func (s *rig) ownRecords(player model.Player) map[string]model.Record {
	s.t.Helper()
	return got(s.Players.Profile(s.t.Context(), 0, player.ID))(s.t).Records
}

func TestPersonalResultsAreRecordedExportedAndForgotten(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		s.finish(0, noon, won(ada, 5))
		s.wantEmpty(profileKeys)
		s.apply(Change{At: noon, Personal: true, Results: []model.Result{won(ada, 5)}})
		equal(t, s.ownRecords(ada), map[string]model.Record{"hangman": {Played: 1, Won: 1, Streak: 1, BestStreak: 1}})
		s.wantEmpty(scoreKeys, rankKeys, activityKeys, playerServerKeys)
		s.wantExported(ada, `"records":{"hangman":{"played":1`)
		must(t, s.Forget(t.Context(), ada.ID))
		s.wantNoTrace(ada)
	})
}

func TestPersonalDataGoesAfterAYearUnused(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		s.apply(Change{At: noon, Personal: true, Results: []model.Result{won(bob, 1), won(cyd, 1)}, Memos: []model.Memo{{Name: streakMemo, Value: []byte("1")}}})
		s.tidy(noon, inNoServer)
		s.apply(Change{At: april, Personal: true, Results: []model.Result{won(cyd, 1)}})
		s.tidy(noon.Add(records.KeptUnused-records.Day), inNoServer)
		equal(t, s.recall(0, streakMemo, noon), "1")
		equal(t, len(s.ownRecords(bob)), 1)

		s.tidy(noon.Add(records.KeptUnused), inNoServer)
		s.wantEmpty(memoKeys)
		s.wantNoTrace(ada)
		s.wantNoTrace(bob)
		equal(t, s.ownRecords(cyd)["hangman"].Played, 2)
	})
}
