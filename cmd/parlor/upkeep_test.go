package main

import (
	"bytes"
	"encoding/binary"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"parlor/games/model"

	"parlor/cmd/internal/settings"
	"parlor/cmd/internal/testdb"
	"parlor/storage"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newUpkeep looks after a new file, with the default settings.
func newUpkeep(t *testing.T) (*upkeep, settings.Settings) {
	s := settings.Settings{DB: testdb.File(t), BackupEvery: 6 * time.Hour, BackupKeep: 8}
	log := slog.New(slog.DiscardHandler)
	store, err := storage.Open(t.Context(), s.DB, storage.Options{BackupDir: backupDir(s)})
	must(t, err)
	t.Cleanup(func() { must(t, store.Close()) })
	return &upkeep{store: store, backups: newBackups(s, store, log), metrics: newMetrics(backupDir(s)), log: log}, s
}

// filesNaming searches the raw bytes of every file under dir.
func filesNaming(t *testing.T, dir string, player model.Player) (found []string) {
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, path))
		if bytes.Contains(data, []byte(player.Name)) || bytes.Contains(data, strconv.AppendUint(nil, player.ID, 10)) ||
			bytes.Contains(data, binary.BigEndian.AppendUint64(nil, player.ID)) {
			found = append(found, path)
		}
		return err
	}))
	return found
}

func TestAForgottenPlayerLeavesEveryFileWithNoCommand(t *testing.T) {
	t.Parallel()
	u, s := newUpkeep(t)
	ctx, dir := t.Context(), filepath.Dir(s.DB)
	ada, bob := model.Player{ID: 731902846517283941, Name: "Ada Lovelace"}, model.Player{ID: 842013957628394052, Name: "Bob Frankston"}
	now := time.Date(2030, time.March, 6, 12, 0, 0, 0, time.UTC)
	pass := func(hours int) {
		for range hours {
			now = now.Add(time.Hour)
			u.doWhatIsDue(ctx, now)
		}
	}
	_, err := u.store.Apply(ctx, storage.Change{Guild: 100, At: now, Results: []model.Result{
		// A name of many pages is sure to outlast the next few commits.
		{Player: model.Player{ID: ada.ID, Name: strings.Repeat(ada.Name, 20000)}, Game: "hangman", Points: 9},
		{Player: bob, Game: "hangman", Points: 1},
	}})
	must(t, err)
	const hostsOwn = ".before-restore-mine"
	for _, suffix := range []string{".format1-20300306-110000.123.bak", ".before-restore-20300306-113000", ".before-restore-20300306-113000-2", hostsOwn} {
		must(t, u.store.Backup(ctx, s.DB+suffix, nil))
	}
	pass(1)
	must(t, u.store.Forget(ctx, ada.ID))
	if found := filesNaming(t, dir, ada); len(found) != 6 {
		t.Fatalf("at first, the player is only in %v", found)
	}

	pass(24)
	if found := filesNaming(t, dir, ada); len(found) != 5 || found[0] == "parlor.db" {
		t.Errorf("after a day, the player is in %v, want only the five copies", found)
	}
	pass(24)
	if found := filesNaming(t, dir, ada); len(found) != 1 || found[0] != "parlor.db"+hostsOwn {
		t.Errorf("after two days, the player is in %v, want only the host's own copy", found)
	}
	if found := filesNaming(t, dir, bob); len(found) != 10 {
		t.Errorf("the other player is in %v, want the database, 8 backups and the host's copy", found)
	}
}

func TestAFailingBackupShowsInTheMetricsAndInDoctor(t *testing.T) {
	t.Parallel()
	u, s := newUpkeep(t)
	now := time.Now()
	want := func(problem string) {
		t.Helper()
		u.doWhatIsDue(t.Context(), now)
		families, err := u.metrics.registry.Gather()
		must(t, err)
		failing := false
		for _, family := range families {
			failing = failing || family.GetName() == "parlor_backup_failing" && family.Metric[0].Gauge.GetValue() == 1
		}
		finding := diagnoseBackups(s)
		if failing != (problem != "") || failing != (finding.Fix != "") || !strings.Contains(finding.Text, problem) {
			t.Errorf("want %q, but the metric says %t and doctor says %+v", problem, failing, finding)
		}
	}
	must(t, os.WriteFile(backupDir(s), nil, 0o600))
	want("cannot be written in")
	must(t, os.Remove(backupDir(s)))
	want("")

	now = now.Add(s.BackupEvery)
	must(t, u.store.Close()) // The folder is fine, and the backup fails for another reason.
	want("latest try failed: the database is closed")
}
