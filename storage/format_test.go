package storage

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"parlor/storage/internal/kv"
	"parlor/storage/internal/kv/kvtest"
	"parlor/storage/internal/records"
	"parlor/storage/servers"
)

func (s *rig) upgrade(steps ...migration) (header, error) {
	return prepare(s.t.Context(), s.db.DB, slices.Concat(migrations, steps), slog.New(slog.DiscardHandler))
}

func TestANewerFormatIsRefused(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx := t.Context()
		populate(s, home)
		s.stampFormat(len(migrations) + 2)
		const newer = "written by a newer Parlor"
		wantErrText(t, s.ClaimShards(ctx, 1, []int{0}), newer) // as after standing by
		s.close()

		refuseAll := func() {
			target := newPath(t)
			wantErrText(t, errOf(Open(ctx, s.location, Options{})), newer)
			wantErrText(t, errOf(Check(ctx, s.location, nil, nil)), newer)
			wantErrText(t, Backup(ctx, s.location, target, nil), newer)
			wantErrText(t, Copy(ctx, s.location, target, nil), newer)
			wantErrText(t, errOf(Restore(ctx, s.location, target, nil)), newer)
			_, _, err := Compact(ctx, s.location, nil)
			wantErrText(t, err, newer)
			wantErr(t, errOf(os.Stat(target)), os.ErrNotExist)
		}
		if s.db.IsFile() {
			unchanged(t, s.location, refuseAll)
		} else {
			refuseAll()
		}
	})
}

// PostgreSQL's backup goes to the working directory, so this is not parallel.
func TestMigrations(t *testing.T) {
	for _, engine := range engines {
		t.Run(engine.name, func(t *testing.T) {
			s := openRig(t, engine.create(t))
			folder := t.TempDir()
			if s.db.IsFile() {
				folder = filepath.Dir(s.location)
			}
			t.Chdir(folder)
			backups := func() []string { return got(filepath.Glob(fmt.Sprintf("*.format%d-*.bak", len(migrations)+1)))(t) }
			populate(s, home)
			before := s.dump()

			var ran []string
			step := func(look string, err error) migration {
				return func(w kv.Writer) {
					ran = append(ran, fmt.Sprint(look, " after backups: ", len(backups())))
					records.Save(w, settingsKeys.Key(home), servers.Settings{Look: look})
					w.Fail(err)
				}
			}
			failure := errors.New("cannot convert")
			wantErr(t, errOf(s.upgrade(step("second", nil), step("third", failure))), failure)
			equal(t, s.dump(), before)
			must(t, os.Remove(backups()[0]))

			ran = nil
			for range 2 {
				equal(t, got(s.upgrade(step("second", nil), step("third", nil)))(t), header{Format: len(migrations) + 3, Salt: s.db.Salt})
			}
			equal(t, ran, []string{"second after backups: 1", "third after backups: 1"})
			equal(t, got(s.Servers.Settings(t.Context(), home))(t).Look, "third")
			equal(t, len(backups()), 1)
			equal(t, openRig(t, backups()[0]).dump(), before)
		})
	}
}

func TestAnUpgradeWaitsUntilOlderProcessesHaveStopped(t *testing.T) {
	older := openRig(t, kvtest.Postgres(t))
	t.Chdir(t.TempDir())
	older.stampFormat(1)
	must(t, older.ClaimShards(t.Context(), 2, []int{0}))
	err := errOf(Open(t.Context(), older.location, Options{}))
	wantErr(t, err, ErrUnavailable)
	wantErrText(t, err, "stop every Parlor")
	equal(t, got(filepath.Glob("*"))(t), nil)

	older.close()
	must(t, openRig(t, older.location).ClaimShards(t.Context(), 2, []int{0}))
	equal(t, got(Check(t.Context(), older.location, nil, nil))(t).Format, len(migrations)+1)
}
