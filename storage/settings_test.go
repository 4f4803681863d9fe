package storage

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"
)

func setTo(settings Settings) func(*Settings) error {
	return func(s *Settings) error {
		*s = settings
		return nil
	}
}

func (s *rig) SetZone(ctx context.Context, guild ID, zone string, now time.Time) (Settings, error) {
	return s.ChangeSettings(ctx, guild, now, func(settings *Settings) error { settings.Zone = zone; return nil })
}

func TestARefusedSettingIsNotSaved(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		got(s.ChangeSettings(t.Context(), home, noon, setTo(Settings{DailyLimit: 5})))(t)
		refusal := errors.New("out of range")
		wantErr(t, errOf(s.ChangeSettings(t.Context(), home, noon, func(settings *Settings) error {
			settings.DailyLimit++
			return refusal
		})), refusal)
		equal(t, got(s.Settings(t.Context(), home))(t), Settings{DailyLimit: 5})
		equal(t, got(s.Settings(t.Context(), away))(t), Settings{})
	})
}

func TestPacksAreLimitedInEachServer(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx := t.Context()
		for i := range MaxPacks {
			must(t, s.PutPack(ctx, home, fmt.Sprint(i), birds[:1]))
		}
		wantErr(t, s.PutPack(ctx, home, "extra", birds), ErrTooManyPacks)
		must(t, s.PutPack(ctx, away, "extra", birds))
		wantErr(t, errOf(s.Pack(ctx, home, "extra")), ErrNotFound)
		wantErr(t, s.RemovePack(ctx, home, "extra"), ErrNotFound)

		must(t, s.PutPack(ctx, home, "0", birds))
		equal(t, got(s.Pack(ctx, home, "0"))(t), birds)
		must(t, s.RemovePack(ctx, home, "1"))
		equal(t, got(s.Packs(ctx, home))(t)[:2], []PackInfo{{Name: "0", Entries: 2, Digest: birdsDigest}, {Name: "10", Entries: 1, Digest: digestOf(birds[:1])}})
		must(t, s.PutPack(ctx, home, "extra", birds))
	})
}

func TestOnlyTheLatestAdjustmentsKeepTheirReasons(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		for i := range keptAdjustments + 1 {
			got(s.Adjust(t.Context(), home, 0, ada, Adjustment{At: noon, Points: 1, Reason: fmt.Sprint(i)}))(t)
		}
		kept := got(s.Profile(t.Context(), home, ada.ID))(t).Adjustments
		equal(t, len(kept), keptAdjustments)
		equal(t, kept[0].Reason, "1")
		equal(t, s.page(allTime)[0].Points, keptAdjustments+1)
	})
}
