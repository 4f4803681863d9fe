package main

import (
	"log/slog"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"parlor/cmd/internal/testdb"
	"parlor/storage"
)

func TestBackupsRotateOneAtATimeWhateverTheClock(t *testing.T) {
	t.Parallel()
	const year = 365 * 24
	for name, c := range map[string]struct {
		kept         int
		taken, after []int // in hours
	}{
		"right":           {3, []int{0, 6, 12, 18}, []int{6, 12, 18}},
		"ahead":           {3, []int{0, 6, 12, year}, []int{6, 12, year}},
		"ahead and back":  {3, []int{0, 6, 12, year, 18}, []int{6, 12, 18}},
		"ahead, one kept": {1, []int{0, year, 6}, []int{6}},
		"behind":          {3, []int{0, 6, 12, -year}, []int{-year, 6, 12}},
		"behind and back": {3, []int{0, 6, 12, -year, 18}, []int{6, 12, 18}},
	} {
		t.Run(name, func(t *testing.T) {
			store, err := storage.Open(t.Context(), testdb.File(t), storage.Options{})
			if err != nil {
				t.Fatal(err)
			}
			defer func() { _ = store.Close() }()
			b := &backups{store: store, log: slog.New(slog.DiscardHandler), dir: t.TempDir(), every: 6 * time.Hour, kept: c.kept}

			start := time.Date(2026, time.March, 11, 0, 0, 0, 0, time.UTC)
			for _, hour := range c.taken {
				now := start.Add(time.Duration(hour) * time.Hour)
				if !b.due(now) {
					t.Errorf("at hour %d no backup is due", hour)
				}
				if err := b.take(t.Context(), now); err != nil {
					t.Fatal(err)
				}
				if b.due(now.Add(b.every - time.Minute)) {
					t.Errorf("after the backup of hour %d, the next is due early", hour)
				}
			}
			var after []int
			for _, at := range listBackups(b.dir) {
				after = append(after, int(at.Sub(start).Hours()))
			}
			if diff := cmp.Diff(c.after, after); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestRestartsPushOutNoOlderBackups(t *testing.T) {
	t.Parallel()
	u, _ := newUpkeep(t)
	b, start := u.backups, time.Date(2026, time.March, 11, 0, 0, 0, 0, time.UTC)
	b.kept = 4
	want := func(minutes ...int) {
		t.Helper()
		var got []int
		for _, at := range listBackups(b.dir) {
			got = append(got, int(at.Sub(start).Minutes()))
		}
		if diff := cmp.Diff(minutes, got); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
	// The bot stops twice within a second, once an hour, for a day.
	for hour := range 24 {
		now := start.Add(time.Duration(hour) * time.Hour)
		if b.due(now) != (hour%6 == 0) {
			t.Errorf("at hour %d, due is %t", hour, b.due(now))
		}
		must(t, b.take(t.Context(), now))
		must(t, b.take(t.Context(), now))
	}
	want(6*60, 12*60, 18*60, 23*60)
	must(t, b.take(t.Context(), start.Add(24*time.Hour)))
	want(6*60, 12*60, 18*60, 24*60)
}

// A service is restarted on the file that took the database's place, and must be stopped
// again before the rescue can be restored.
func TestARescueIsRotatedLikeARegularBackup(t *testing.T) {
	t.Parallel()
	u, _ := newUpkeep(t)
	b, start := u.backups, time.Date(2026, time.March, 11, 0, 0, 0, 0, time.UTC)
	b.kept = 3
	must(t, b.take(t.Context(), start))
	rescued := start.Add(5 * time.Hour)
	t.Log(new(process).rescue(t.Context(), b, rescued, storage.ErrDisplaced))
	for _, later := range []time.Duration{time.Minute, time.Hour, 6 * time.Hour, 12 * time.Hour} {
		must(t, b.take(t.Context(), rescued.Add(later)))
		if !exists(backupPath(b.dir, rescued)) {
			t.Fatalf("a backup %v later took the rescue's place", later)
		}
	}
	must(t, b.take(t.Context(), rescued.Add(18*time.Hour)))
	if left, _ := filepath.Glob(backupPath(b.dir, rescued) + "*"); len(left) > 0 {
		t.Errorf("three newer backups left %v", left)
	}
}
