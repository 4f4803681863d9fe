package storage

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"parlor/games/model"
	"parlor/storage/players"
)

func (s *rig) prefer(player model.Player, preferences players.Preferences) {
	s.t.Helper()
	equal(s.t, got(s.Players.ChangePreferences(s.t.Context(), player.ID, func(p *players.Preferences) { *p = preferences }))(s.t), preferences)
}

// sibling returns another process's store on the same database. A file has only
// one process, so there it returns the same store.
func (s *rig) sibling() *rig {
	if s.db.IsFile() {
		return s
	}
	return openRig(s.t, s.location)
}

func TestPreferencesAreKeptExportedAndForgotten(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx, plain := t.Context(), players.Preferences{Look: "text", Colour: new(false)}
		s.prefer(ada, plain)
		equal(t, got(s.Players.Preferences(ctx, ada.ID))(t), plain)
		equal(t, got(s.Players.Preferences(ctx, bob.ID))(t), players.Preferences{})
		wantJSON(t, got(s.Export(ctx, ada.ID))(t),
			`{"player": "731902846517283941", "preferences": {"look": "text", "colour": false}, "servers": []}`)
		must(t, s.Forget(ctx, ada.ID))
		s.wantEmpty(preferenceKeys)

		s.prefer(ada, plain)
		s.damage(preferenceKeys.Key(ada.ID))
		equal(t, got(s.Players.Preferences(ctx, ada.ID))(t), players.Preferences{})
		equal(t, strings.Contains(s.log.String(), fmt.Sprint(ada.ID)), false)
		s.prefer(ada, players.Preferences{})
		s.wantEmpty(preferenceKeys)
	})
}

func TestNoProcessLosesAChangeOfPreferences(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		const each = 20
		var all errgroup.Group
		for _, process := range []*rig{s, s.sibling()} {
			all.Go(func() (err error) {
				for i := 0; i < each && err == nil; i++ {
					_, err = process.Players.ChangePreferences(t.Context(), ada.ID, func(p *players.Preferences) { p.Look += "x" })
				}
				return err
			})
		}
		must(t, all.Wait())
		equal(t, len(got(s.Players.Preferences(t.Context(), ada.ID))(t).Look), 2*each)
	})
}
