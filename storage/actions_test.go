package storage

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"parlor/games/model"

	"parlor/storage/internal/kv"
)

// LogAction logs an action that changes nothing else.
func (s *rig) LogAction(ctx context.Context, guild ID, action Action) error {
	return s.administer(WithAction(ctx, &action), guild, func(kv.Writer) error { return nil })
}

func TestAChangeAndItsEntryInTheLogAreOneWrite(t *testing.T) {
	var writes atomic.Int64
	s := got(Open(t.Context(), newPath(t), Options{OnCommit: func(n int, _ time.Duration) { writes.Add(int64(n)) }}))(t)
	defer func() { must(t, s.Close()) }()
	var action Action
	ctx := WithAction(t.Context(), &action)
	changes := []func() error{
		func() error { return errOf(s.Adjust(ctx, home, 0, ada, Adjustment{At: noon, Points: 7})) },
		func() error {
			return errOf(s.ChangeSettings(ctx, home, noon, setTo(Settings{Zone: auckland, ChampionRole: 5, ChampionWeekly: true})))
		},
		func() error { return s.SetExcluded(ctx, home, ada, true, noon) },
		func() error { return s.SetBanned(ctx, home, ada, true) },
		func() error { return errOf(s.PlanSeasons(ctx, home, SeasonPlan{Ends: 1, Monthly: new(true)}, noon)) },
		func() error { return errOf(s.ChangeSchedules(ctx, home, noon, adding(weeklyNight))) },
		func() error { return errOf(s.ChangeSchedules(ctx, home, noon, adding())) },
		func() error { return s.PutPack(ctx, home, "birds", birds) },
		func() error { return errOf(s.UndoPack(ctx, home, "birds", birdsDigest)) },
		func() error { return s.PutPack(ctx, home, "birds", birds) },
		func() error { return s.RemovePack(ctx, home, "birds") },
	}
	for i, change := range changes {
		action.Command = fmt.Sprint("change ", i)
		writes.Store(0)
		must(t, change())
		log := got(s.Actions(ctx, home))(t)
		if writes.Load() != 1 || len(log) != i+1 || log[0].Command != action.Command {
			t.Fatalf("%s took %d writes, and left the log %+v", action.Command, writes.Load(), log)
		}
	}

	wantErr(t, errOf(s.Adjust(ctx, home, 0, ada, Adjustment{At: noon, Points: -8})), ErrTooFewPoints)
	equal(t, len(got(s.Actions(ctx, home))(t)), len(changes))
}

func TestTheCrownIsQueuedWithWhatMovesIt(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx := t.Context()
		wantCrowns := func(want int) {
			t.Helper()
			due := got(s.DueJobs(ctx, noon, ofKind(JobCrown, everywhere), 10))(t)
			equal(t, len(due), want)
			for _, job := range due {
				must(t, s.FinishJob(ctx, job))
			}
		}
		must(t, s.SetExcluded(ctx, home, ada, true, noon))
		wantCrowns(0)
		got(s.ChangeSettings(ctx, home, noon, setTo(Settings{ChampionRole: 5, ChampionWeekly: true})))(t)
		wantCrowns(1)
		equal(t, got(s.Schedules(ctx, home))(t)[0].What, ChampionSchedule)
		got(s.ChangeSettings(ctx, home, noon, setTo(Settings{ChampionRole: 5, ChampionWeekly: true, Look: "text"})))(t)
		wantCrowns(0)
		must(t, s.SetExcluded(ctx, home, ada, false, noon))
		wantCrowns(1)
		got(s.ChangeSettings(ctx, home, noon, setTo(Settings{})))(t)
		wantCrowns(1)
		equal(t, got(s.Schedules(ctx, home))(t), nil)
	})
}

func TestTheLogKeepsTheLatestActions(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		for i := range keptActions + 1 {
			must(t, s.LogAction(t.Context(), home, Action{At: noon, Command: fmt.Sprint(i)}))
		}
		log := got(s.Actions(t.Context(), home))(t)
		equal(t, len(log), keptActions)
		equal(t, []string{log[0].Command, log[keptActions-1].Command}, []string{"50", "1"})
	})
}

func TestTheLogAndChampionsAreExportedAndForgotten(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx := t.Context()
		ban := Action{At: noon, By: ada, Command: "player", Options: [][2]string{{"action", "ban"}}, Target: bob}
		must(t, s.LogAction(ctx, home, ban))
		must(t, s.SetChampions(ctx, away, Champions{Role: 5, Holders: []ID{bob.ID, cyd.ID}}))
		s.wantExported(bob, `"command":"player","options":[["action","ban"]],"target":{"id":"842013957628394052"`)
		s.wantExported(bob, `"champion_role":"5"`)
		equal(t, traces(got(s.Export(ctx, bob.ID))(t), ada), 0)

		must(t, s.Forget(ctx, bob.ID))
		s.wantNoTrace(bob)
		ban.Target = model.Player{}
		equal(t, got(s.Actions(ctx, home))(t), []Action{ban})
		equal(t, got(s.Champions(ctx, away))(t), Champions{Role: 5, Holders: []ID{cyd.ID}})
		must(t, s.Forget(ctx, ada.ID))
		s.wantNoTrace(ada)
	})
}
