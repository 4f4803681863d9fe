package storage

import (
	"fmt"
	"strings"
	"testing"

	"parlor/games/model"

	"golang.org/x/sync/errgroup"
)

func (s *rig) prefer(player model.Player, preferences Preferences) {
	s.t.Helper()
	equal(s.t, got(s.ChangePreferences(s.t.Context(), player.ID, func(p *Preferences) { *p = preferences }))(s.t), preferences)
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
		ctx, plain := t.Context(), Preferences{Look: "text", Colour: new(false)}
		s.prefer(ada, plain)
		equal(t, got(s.Preferences(ctx, ada.ID))(t), plain)
		equal(t, got(s.Preferences(ctx, bob.ID))(t), Preferences{})
		wantJSON(t, got(s.Export(ctx, ada.ID))(t),
			`{"player": "731902846517283941", "preferences": {"look": "text", "colour": false}, "servers": []}`)
		must(t, s.Forget(ctx, ada.ID))
		s.wantEmpty(preferenceKeys)

		s.prefer(ada, plain)
		s.damage(preferenceKeys.key(ada.ID))
		equal(t, got(s.Preferences(ctx, ada.ID))(t), Preferences{})
		equal(t, strings.Contains(s.log.String(), fmt.Sprint(ada.ID)), false)
		s.prefer(ada, Preferences{})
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
					_, err = process.ChangePreferences(t.Context(), ada.ID, func(p *Preferences) { p.Look += "x" })
				}
				return err
			})
		}
		must(t, all.Wait())
		equal(t, len(got(s.Preferences(t.Context(), ada.ID))(t).Look), 2*each)
	})
}
