package storage

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"os"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/scores"
	"parlor/storage/sessions"
)

// playInPrivate gives Ada a game and a streak in direct messages.
func playInPrivate(s *rig) *sessions.Session {
	return s.apply(Change{At: noon, Session: newSession(0, 1), Memos: []model.Memo{{Name: streakMemo, Value: []byte("1")}}})
}

func wantJSON(t *testing.T, actual []byte, want string) {
	t.Helper()
	equal(t, got(records.Decode[any](actual))(t), got(records.Decode[any]([]byte(want)))(t))
}

// The whole export is spelt out, so it can hold no secret and no other player.
func TestExport(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		wantJSON(t, got(s.Export(t.Context(), ada.ID))(t), `{"player": "731902846517283941", "servers": []}`)
		populate(s, home)
		s.finish(away, noon, won(bob, 1))
		must(t, s.Discard(t.Context(), playInPrivate(s).Address))

		const total = `{
			"overall": {"points": 7, "wins": 1, "games": 2},
			"hangman": {"points": 7, "wins": 1, "games": 1},
			"rps": {"points": 0, "wins": 0, "games": 1}}`
		wantJSON(t, got(s.Export(t.Context(), ada.ID))(t), `{"player": "731902846517283941", "servers": [
			{"server": "0", "name": "", "notes": [{"label": "streak", "value": 1}]},
			{"server": "100", "name": "Ada Lovelace", "last_day": "2026-03-11T00:00:00Z",
			"records": {
				"hangman": {"played": 1, "won": 1, "streak": 1, "best_streak": 1},
				"rps": {"played": 1, "won": 0, "tied": 1, "streak": 0, "best_streak": 0, "tags": {"rock": 1}}},
			"adjustments": [{"at": "2026-03-11T12:00:00Z", "points": 2, "game": "hangman", "reason": "Quiz night"}],
			"scores": {
				"all time": `+total+`,
				"week of 2026-03-09": `+total+`,
				"season 1": {"overall": {"points": 5, "wins": 1, "games": 1}, "hangman": {"points": 5, "wins": 1, "games": 1}},
				"season 2": {
					"overall": {"points": 2, "wins": 0, "games": 1},
					"hangman": {"points": 2, "wins": 0, "games": 0},
					"rps": {"points": 0, "wins": 0, "games": 1}}},
			"history_state": {"last_id": 1773230400002, "unearned_today": 1},
			"history": [
				{"at": "2026-03-11T12:00:00Z", "game": "hangman", "record": "hangman", "won": true, "periods": ["all time", "season 1", "week of 2026-03-09"],
				"added": {"overall": {"points": 5, "wins": 1, "games": 1}, "hangman": {"points": 5, "wins": 1, "games": 1}}},
				{"at": "2026-03-11T12:00:00Z", "kind": "adjusted", "game": "hangman", "periods": ["all time", "season 2", "week of 2026-03-09"],
				"added": {"overall": {"points": 2, "wins": 0, "games": 0}, "hangman": {"points": 2, "wins": 0, "games": 0}}},
				{"at": "2026-03-11T12:00:00Z", "game": "rps", "record": "rps", "tied": true, "tag": "rock", "periods": ["all time", "season 2", "week of 2026-03-09"],
				"added": {"overall": {"points": 0, "wins": 0, "games": 1}, "rps": {"points": 0, "wins": 0, "games": 1}}}],
			"notes": [
				{"label": "duel paid", "value": true, "expires": "2026-03-12T00:00:00Z"},
				{"label": "games today", "value": 2, "expires": "2026-03-12T00:00:00Z"},
				{"label": "streak", "value": {"days": 3}}],
			"games_in_progress": [{"channel": "11", "name": "Ada Lovelace"}]}]}`)
	})
}

// traces counts the forms in which data names a player.
func traces(data []byte, player model.Player) (n int) {
	for _, trace := range [][]byte{[]byte(player.Name), fmt.Append(nil, player.ID), binary.BigEndian.AppendUint64(nil, player.ID)} {
		if bytes.Contains(data, trace) {
			n++
		}
	}
	return n
}

func TestForgetLeavesNoTrace(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx := t.Context()
		populate(s, home)
		populate(s, away)
		populateFormat2(s, home)
		populateOutsideServers(s)
		playInPrivate(s)
		must(t, s.Scores.SetExcluded(ctx, away, ada, true, noon))
		s.end(s.put(newSession(home, 2)))
		const memosOnly ID = 300
		s.apply(Change{Guild: memosOnly, At: noon, Memos: []model.Memo{{Name: streakMemo, Value: []byte("1")}}})

		must(t, s.Forget(ctx, ada.ID))
		for _, guild := range []ID{0, home, away, memosOnly} {
			equal(t, s.recall(guild, streakMemo, noon), "")
		}
		equal(t, s.page(allTime), []scores.Standing{{Rank: 1, Player: bob, Score: scores.Score{Points: 3, Wins: 1, Games: 1}}})

		// A copy has every record that PostgreSQL holds, byte for byte.
		s.close()
		path := s.location
		if !s.db.IsFile() {
			path = newPath(t)
			must(t, Copy(ctx, s.location, path, nil))
		}
		_, _, err := Compact(ctx, path, nil)
		must(t, err)
		file := got(os.ReadFile(path))(t)
		equal(t, traces(file, ada), 0)
		equal(t, traces(file, bob), 3)
	})
}

func TestForgetResetsNoLimitAndLiftsNoExclusion(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		populate(s, home)
		must(t, s.Scores.SetExcluded(t.Context(), home, ada, true, noon))
		must(t, s.Forget(t.Context(), ada.ID))
		equal(t, s.recall(home, limitMemo, noon), "2")
		equal(t, s.recall(home, pairMemo, noon), "true")

		s.finish(home, noon, won(ada, 50))
		equal(t, got(s.Scores.Standing(t.Context(), allTime, ada.ID))(t), scores.Standing{Rank: 0, Player: ada, Score: scores.Score{Points: 50, Wins: 1, Games: 1}})
		must(t, s.Scores.SetExcluded(t.Context(), home, ada, false, noon))
		equal(t, s.page(allTime)[0], scores.Standing{Rank: 1, Player: ada, Score: scores.Score{Points: 50, Wins: 1, Games: 1}})
	})
}

func TestAGameGoesOnWithoutAForgottenPlayer(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		before := s.put(sampleSession(home))
		must(t, s.Forget(t.Context(), ada.ID))
		wantErr(t, errOf(s.Apply(t.Context(), Change{Guild: home, At: noon, Session: before})), ErrConflict)

		after := got(s.Sessions.Holder(t.Context(), home, hangmanSlot))(t)
		equal(t, after.Players, []model.Player{{}, bob})
		equal(t, after.State, before.State)
		equal(t, s.due(after.Deadline), refs(after))
		s.Sessions.Painted(after.Address, s.end(after).Version)
		s.wantNoSessions()
	})
}

func TestPseudonymsDifferByServerAndDatabase(t *testing.T) {
	one, other := openRig(t, newPath(t)), openRig(t, newPath(t))
	distinct := map[uint64]bool{one.db.Pseudonym(home, ada.ID): true, one.db.Pseudonym(away, ada.ID): true, other.db.Pseudonym(home, ada.ID): true}
	equal(t, len(distinct), 3)
}

func TestAForgetThatIsCutShortCanBeRepeated(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		s.close()
		var afterCommit func()
		s.Store = got(Open(t.Context(), s.location, Options{OnCommit: func(int, time.Duration) {
			if afterCommit != nil {
				afterCommit()
			}
		}}))(t)
		populate(s, home)
		populate(s, away)

		calls := 0
		for err := context.Canceled; err != nil; calls++ {
			wantErr(t, err, context.Canceled)
			ctx, cancel := context.WithCancel(t.Context())
			commits := 0
			afterCommit = func() { // Each call gets one commit further.
				if commits++; commits > calls {
					cancel()
				}
			}
			err = s.Forget(ctx, ada.ID)
			cancel()
			for _, guild := range []ID{home, away} {
				known := got(s.Players.Profile(t.Context(), guild, ada.ID))(t).Name != ""
				equal(t, len(s.scan(indexOf(scores.Leaderboard{Guild: guild}).All())) == 2, known)
				equal(t, got(s.Scores.Standing(t.Context(), scores.Leaderboard{Guild: guild}, bob.ID))(t).Rank == 2, known)
			}
		}
		equal(t, calls > 2, true)
		for _, pair := range s.dump() {
			equal(t, traces(append(pair.Key, pair.Value...), ada), 0)
		}
	})
}

func TestForgetAndAnotherProcessesMovesLeaveBoardsWhole(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		other, games := s.sibling(), 0
		must(t, s.ClaimShards(t.Context(), 1, []int{0}))
		var forgetting errgroup.Group
		var done atomic.Bool
		forgetting.Go(func() (err error) {
			defer done.Store(true)
			for i := 0; i < 10 && err == nil; i++ {
				err = other.Forget(t.Context(), ada.ID)
			}
			return err
		})
		for ; !done.Load() || games == 0; games++ {
			s.finish(home, noon, won(ada, 1), won(bob, 1))
		}
		must(t, forgetting.Wait())

		s.finish(home, noon, won(ada, 1), won(bob, 2))
		played := got(s.Players.Profile(t.Context(), home, ada.ID))(t).Records["hangman"].Played
		equal(t, len(s.scan(indexOf(allTime).All())), 2)
		equal(t, s.page(allTime), []scores.Standing{{Rank: 1, Player: bob, Score: scores.Score{Points: games + 2, Wins: games + 1, Games: games + 1}}, {Rank: 2, Player: ada, Score: scores.Score{Points: played, Wins: played, Games: played}}})
	})
}

func TestForgetWaitsForAnotherProcessesMove(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		other := s.sibling()
		must(t, s.ClaimShards(t.Context(), 1, []int{0}))
		s.finish(home, noon, won(ada, 1))
		forgotten := make(chan error, 1)
		must(t, s.db.Update(t.Context(), home, func(w kv.Writer) error {
			s.recordResults(w, Change{Guild: home, At: noon, Results: []model.Result{won(ada, 1)}})
			go func() { forgotten <- other.Forget(t.Context(), ada.ID) }()
			time.Sleep(300 * time.Millisecond) // A Forget that did not wait would be done by now.
			return nil
		}))
		must(t, <-forgotten)
		s.wantEmpty(profileKeys, scoreKeys, rankKeys, playerServerKeys)
	})
}
