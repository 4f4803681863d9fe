package storage

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"parlor/games/model"
	"parlor/storage/audit"
	"parlor/storage/champions"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/jobqueue"
	"parlor/storage/players"
	"parlor/storage/scores"
	"parlor/storage/servers"
)

// LogAction logs an action that changes nothing else.
func (s *rig) LogAction(ctx context.Context, guild ID, action audit.Action) error {
	return s.Audit.Administer(audit.WithAction(ctx, &action), guild, func(kv.Writer) error { return nil })
}

func TestAChangeAndItsEntryInTheLogAreOneWrite(t *testing.T) {
	var writes atomic.Int64
	s := got(Open(t.Context(), newPath(t), Options{OnCommit: func(n int, _ time.Duration) { writes.Add(int64(n)) }}))(t)
	defer func() { must(t, s.Close()) }()
	var action audit.Action
	ctx := audit.WithAction(t.Context(), &action)
	undoLast := func() error {
		last := action.Undo.ID
		action.Undo = audit.Undo{}
		return s.Undo(ctx, home, last, noon)
	}
	got(s.Apply(ctx, Change{Guild: home, At: noon, Results: []model.Result{won(bob, 1)}}))(t)
	action.Target = bob
	changes := []func() error{
		func() error { return s.Scores.Void(ctx, home, bob.ID, records.Millis(noon), noon) },
		undoLast,
		func() error { return errOf(s.ChangeSettings(ctx, home, noon, setTo(servers.Settings{Zone: auckland}))) },
		undoLast,
		func() error { return errOf(s.Scores.PlanSeasons(ctx, home, scores.SeasonPlan{Ends: 1}, noon)) },
		undoLast,
		func() error { return s.Scores.RenameSeason(ctx, home, season(home, 1).Period, "Winter") },
		func() error {
			return errOf(s.Scores.Adjust(ctx, home, 0, ada, players.Adjustment{At: noon, Points: 7}))
		},
		func() error {
			return errOf(s.ChangeSettings(ctx, home, noon, setTo(servers.Settings{Zone: auckland, ChampionRole: 5, ChampionWeekly: true})))
		},
		func() error { return s.Scores.SetExcluded(ctx, home, ada, true, noon) },
		func() error { return s.SetBanned(ctx, home, ada, true) },
		func() error {
			return errOf(s.Scores.PlanSeasons(ctx, home, scores.SeasonPlan{Ends: 1, Monthly: new(true)}, noon))
		},
		func() error { return errOf(s.Schedules.Change(ctx, home, noon, adding(weeklyNight))) },
		func() error { return errOf(s.Schedules.Change(ctx, home, noon, adding())) },
		func() error { return s.Packs.Put(ctx, home, "birds", "", birds) },
		func() error { return errOf(s.Packs.Undo(ctx, home, "birds", birdsDigest)) },
		func() error { return s.Packs.Put(ctx, home, "birds", "", birds) },
		func() error { return s.Packs.Remove(ctx, home, "birds") },
	}
	for i, change := range changes {
		action.Command = fmt.Sprint("change ", i)
		writes.Store(0)
		must(t, change())
		log := got(s.Audit.List(ctx, home))(t)
		if writes.Load() != 1 || len(log) != i+1 || log[0].Command != action.Command {
			t.Fatalf("%s took %d writes, and left the log %+v", action.Command, writes.Load(), log)
		}
	}

	wantErr(t, errOf(s.Scores.Adjust(ctx, home, 0, ada, players.Adjustment{At: noon, Points: -8})), scores.ErrTooFewPoints)
	equal(t, len(got(s.Audit.List(ctx, home))(t)), len(changes))
}

func TestTheCrownIsQueuedWithWhatMovesIt(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx := t.Context()
		wantCrowns := func(want int) {
			t.Helper()
			due := got(s.Jobs.Due(ctx, noon, ofKind(jobqueue.Crown, everywhere), 10))(t)
			equal(t, len(due), want)
			for _, job := range due {
				s.finishJob(job)
			}
		}
		must(t, s.Scores.SetExcluded(ctx, home, ada, true, noon))
		wantCrowns(0)
		got(s.ChangeSettings(ctx, home, noon, setTo(servers.Settings{ChampionRole: 5, ChampionWeekly: true})))(t)
		wantCrowns(1)
		equal(t, got(s.Schedules.List(ctx, home))(t)[0].What, champions.Schedule)
		got(s.ChangeSettings(ctx, home, noon, setTo(servers.Settings{ChampionRole: 5, ChampionWeekly: true, Look: "text"})))(t)
		wantCrowns(0)
		must(t, s.Scores.SetExcluded(ctx, home, ada, false, noon))
		wantCrowns(1)
		got(s.ChangeSettings(ctx, home, noon, setTo(servers.Settings{})))(t)
		wantCrowns(1)
		equal(t, got(s.Schedules.List(ctx, home))(t), nil)
	})
}

func TestTheLogKeepsTheLatestActions(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		for i := range keptActions + 1 {
			must(t, s.LogAction(t.Context(), home, audit.Action{At: noon, Command: fmt.Sprint(i)}))
		}
		log := got(s.Audit.List(t.Context(), home))(t)
		equal(t, len(log), keptActions)
		equal(t, []string{log[0].Command, log[keptActions-1].Command}, []string{"50", "1"})
	})
}

func TestTheLogAndChampionsAreExportedAndForgotten(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx := t.Context()
		ban := audit.Action{At: noon, By: ada, Command: "player", Options: [][2]string{{"action", "ban"}}, Target: bob}
		must(t, s.LogAction(ctx, home, ban))
		must(t, s.Champions.Set(ctx, away, champions.Title{Role: 5, Holders: []ID{bob.ID, cyd.ID}}))
		s.wantExported(bob, `"command":"player","options":[["action","ban"]],"target":{"id":"842013957628394052"`)
		s.wantExported(bob, `"champion_role":"5"`)
		equal(t, traces(got(s.Export(ctx, bob.ID))(t), ada), 0)

		must(t, s.Forget(ctx, bob.ID))
		s.wantNoTrace(bob)
		ban.Target = model.Player{}
		equal(t, got(s.Audit.List(ctx, home))(t), []audit.Action{ban})
		equal(t, got(s.Champions.Get(ctx, away))(t), champions.Title{Role: 5, Holders: []ID{cyd.ID}})
		must(t, s.Forget(ctx, ada.ID))
		s.wantNoTrace(ada)
	})
}
