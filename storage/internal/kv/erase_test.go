package kv

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/sync/errgroup"

	"parlor/storage/internal/kv/kvtest"
)

func TestEraseLosesNoWriteAndFailsNoRead(t *testing.T) {
	onEngines(t, func(t *testing.T, location string) {
		db := open(t, location, Options{})
		fill(t, db, 2000)
		var playing errgroup.Group
		var done atomic.Bool
		writes := 0
		playing.Go(func() (err error) {
			for ; err == nil && !done.Load(); writes++ {
				err = db.Update(t.Context(), 1, appendTo("tally", "x"))
			}
			return err
		})
		playing.Go(func() (err error) {
			for err == nil && !done.Load() {
				_, err = get(t, db, "tally")
			}
			return err
		})
		var err error
		for i := 0; i < 5 && err == nil; i++ {
			if err = db.Erase(t.Context()); !db.IsFile() && errors.Is(err, ErrUnavailable) {
				err = nil // A busy server may not grant the lock in time.
			}
		}
		done.Store(true)
		must(t, errors.Join(err, playing.Wait(), db.Close()))

		db = open(t, location, Options{})
		wantValue(t, db, "tally", strings.Repeat("x", writes))
		if records := len(contents(t, db)); records != 2001 {
			t.Errorf("there are %d records, want 2001", records)
		}
	})
}

func TestEraseRemovesDeletedBytesAndKeepsTheLock(t *testing.T) {
	path := tempFile(t)
	db := open(t, path, Options{})
	must(t, db.Update(t.Context(), 1, put("name", strings.Repeat("Ada Lovelace", 2000))))
	must(t, db.Update(t.Context(), 1, put("name", "nobody")))
	damage(t, db, "spoilt")
	want := contents(t, db)
	lingers := func() bool { return bytes.Contains(readBytes(t, path), []byte("Lovelace")) }
	if !lingers() {
		t.Fatal("there is nothing to erase")
	}
	must(t, db.Erase(t.Context()))
	if lingers() {
		t.Error("the deleted bytes are still in the file")
	}
	wantContents(t, db, want)
	wantFiles(t, filepath.Dir(path), 1)
	_, err := Open(t.Context(), path, Options{})
	wantError(t, err, ErrInUse)
}

func TestEraseRewritesASmallTable(t *testing.T) {
	db := open(t, kvtest.Postgres(t), Options{})
	fill(t, db, 100)
	tableFile := func() (path string) {
		must(t, db.engine.(*postgres).pool.QueryRow(t.Context(), `SELECT pg_relation_filepath('parlor_records')`).Scan(&path))
		return path
	}
	before, want := tableFile(), contents(t, db)
	must(t, db.Erase(t.Context()))
	if tableFile() == before {
		t.Error("the table is still in the file that holds its deleted rows")
	}
	wantContents(t, db, want)
}

func TestAFileThatIsTakenAwayStopsTheDatabase(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not let an open file be taken away")
	}
	other, _ := filledFile(t, 10)
	another := readBytes(t, other)
	for name, c := range map[string]struct {
		mishap    func(path string) error
		displaced bool
	}{
		"deleted":      {os.Remove, true},
		"replaced":     {func(path string) error { return errors.Join(os.Remove(path), os.WriteFile(path, another, 0o600)) }, true},
		"written over": {func(path string) error { return os.WriteFile(path, another, 0o600) }, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := tempFile(t)
			db := open(t, path, Options{})
			for range 5 {
				must(t, db.Update(t.Context(), 1, appendTo("a", "x")))
			}
			must(t, c.mishap(path))
			if name == "deleted" { // An idle database notices too.
				wantError(t, <-db.Failed(), ErrDisplaced)
			}
			wantError(t, db.Update(t.Context(), 1, put("a", "lost")), nil, path)
			wantError(t, db.Erase(t.Context()), nil, path)
			if left, err := os.ReadFile(path); err == nil && !bytes.Equal(left, another) {
				t.Error("the file that was put there was changed")
			}
			if c.displaced {
				rescued := tempFile(t)
				must(t, db.Backup(t.Context(), rescued, nil))
				wantValue(t, open(t, rescued, Options{}), "a", "xxxxx")
			}
		})
	}
}
