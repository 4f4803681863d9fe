package storage

import (
	"fmt"
	"testing"
)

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
		ban.Target = Player{}
		equal(t, got(s.Actions(ctx, home))(t), []Action{ban})
		equal(t, got(s.Champions(ctx, away))(t), Champions{Role: 5, Holders: []ID{cyd.ID}})
		must(t, s.Forget(ctx, ada.ID))
		s.wantNoTrace(ada)
	})
}
