package storage

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"parlor/storage/packs"
	"parlor/storage/players"
	"parlor/storage/servers"
)

func setTo(settings servers.Settings) func(*servers.Settings) error {
	return func(s *servers.Settings) error {
		*s = settings
		return nil
	}
}

func (s *rig) SetZone(ctx context.Context, guild ID, zone string, now time.Time) (servers.Settings, error) {
	return s.ChangeSettings(ctx, guild, now, func(settings *servers.Settings) error { settings.Zone = zone; return nil })
}

func TestARefusedSettingIsNotSaved(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		got(s.ChangeSettings(t.Context(), home, noon, setTo(servers.Settings{DailyLimit: 5})))(t)
		refusal := errors.New("out of range")
		wantErr(t, errOf(s.ChangeSettings(t.Context(), home, noon, func(settings *servers.Settings) error {
			settings.DailyLimit++
			return refusal
		})), refusal)
		equal(t, got(s.Servers.Settings(t.Context(), home))(t), servers.Settings{DailyLimit: 5})
		equal(t, got(s.Servers.Settings(t.Context(), away))(t), servers.Settings{})
	})
}

func TestPacksAreLimitedInEachServer(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx := t.Context()
		for i := range packs.Max {
			must(t, s.Packs.Put(ctx, home, fmt.Sprint(i), "", birds[:1]))
		}
		wantErr(t, s.Packs.Put(ctx, home, "extra", "", birds), packs.ErrTooMany)
		must(t, s.Packs.Put(ctx, away, "extra", "", birds))
		wantErr(t, errOf(s.Packs.Words(ctx, home, "extra")), ErrNotFound)
		wantErr(t, s.Packs.Remove(ctx, home, "extra"), ErrNotFound)

		must(t, s.Packs.Put(ctx, home, "0", "", birds))
		equal(t, got(s.Packs.Words(ctx, home, "0"))(t), birds)
		must(t, s.Packs.Remove(ctx, home, "1"))
		equal(t, got(s.Packs.List(ctx, home))(t)[:2], []packs.Info{{Name: "0", Entries: 2, Digest: birdsDigest}, {Name: "10", Entries: 1, Digest: digestOf(birds[:1])}})
		must(t, s.Packs.Put(ctx, home, "extra", "", birds))
	})
}

func TestOnlyTheLatestAdjustmentsKeepTheirReasons(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		for i := range keptAdjustments + 1 {
			got(s.Scores.Adjust(t.Context(), home, 0, ada, players.Adjustment{At: noon, Points: 1, Reason: fmt.Sprint(i)}))(t)
		}
		kept := got(s.Players.Profile(t.Context(), home, ada.ID))(t).Adjustments
		equal(t, len(kept), keptAdjustments)
		equal(t, kept[0].Reason, "1")
		equal(t, s.page(allTime)[0].Points, keptAdjustments+1)
	})
}
