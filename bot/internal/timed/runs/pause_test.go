package runs

import (
	"log/slog"
	"path/filepath"
	"testing"
	"time"

	"parlor/bot/internal/discord"
	"parlor/storage"
	"parlor/storage/schedules"
	"parlor/storage/sessions"
)

func TestWhichUnshowableBoardsPauseTheirSchedule(t *testing.T) {
	const guild, channel, formerChannel = 1, 2, 3
	for name, c := range map[string]struct {
		channel, board storage.ID
		cause          error
		want           PauseReason
	}{
		"the bot may not post":         {channel, 0, discord.ErrForbidden, Forbidden},
		"the first board is blocked":   {channel, 0, discord.ErrBlocked, rejected},
		"a later board is blocked":     {channel, 9, discord.ErrBlocked, ""},
		"Discord is down":              {channel, 0, discord.ErrUnavailable, ""},
		"the schedule has moved since": {formerChannel, 0, discord.ErrForbidden, ""},
	} {
		t.Run(name, func(t *testing.T) {
			store, err := storage.Open(t.Context(), filepath.Join(t.TempDir(), "parlor.db"), storage.Options{})
			if err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() { _ = store.Close() })
			saved, err := store.Schedules.Change(t.Context(), guild, time.Now(), func([]schedules.Schedule) ([]schedules.Schedule, error) {
				return []schedules.Schedule{{What: "gamenight", Channel: channel}}, nil
			})
			if err != nil {
				t.Fatal(err)
			}
			session := &sessions.Session{Channel: c.channel, Schedule: saved[0].ID}
			session.Guild, session.Screen.Board = guild, c.board

			runner := Runner{Store: store, Log: slog.New(slog.DiscardHandler), Now: time.Now}
			runner.OnUnshowable(t.Context(), session, c.cause)
			if saved, err = store.Schedules.List(t.Context(), guild); err != nil || PauseReason(saved[0].Paused) != c.want {
				t.Errorf("got %+v and %v, want it paused for %q", saved, err, c.want)
			}
		})
	}
}
