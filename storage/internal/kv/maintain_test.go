package kv

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// many records span several chunks of every keyspace.
const many = 3*chunkSize + 100

// steadyProgress requires progress to rise, and to be complete when t ends.
func steadyProgress(t *testing.T) Progress {
	var last, end int64 = 0, -1
	t.Cleanup(func() {
		if last != end {
			t.Errorf("progress ended at %d of %d", last, end)
		}
	})
	return func(done, total int64) {
		if done <= last || done > total {
			t.Errorf("progress went from %d to %d of %d", last, done, total)
		}
		last, end = done, total
	}
}

func TestABackupIsOneStateWhileWritesGoOn(t *testing.T) {
	onEngines(t, func(t *testing.T, location string) {
		db, backup, ctx := open(t, location, Options{}), tempFile(t), t.Context()
		if db.IsFile() && initialMapSize() == 0 {
			t.Skip("here a write that grows the file waits for readers")
		}
		fill(t, db, many)
		want, steady := contents(t, db), steadyProgress(t)
		must(t, db.Backup(ctx, backup, func(done, total int64) {
			steady(done, total)
			must(t, db.Update(ctx, 1, appendTo(string(want[len(want)-1].Key), "later")))
		}))
		wantFiles(t, filepath.Dir(backup), 1)

		path := tempFile(t)
		if keptAs, err := Restore(ctx, backup, path, steadyProgress(t)); err != nil || keptAs != "" {
			t.Fatalf("Restore = %q, %v", keptAs, err)
		}
		restored := open(t, path, Options{MustExist: true})
		wantContents(t, restored, want)
		must(t, restored.Update(ctx, 1, put("k", "v")))
	})
}

func TestCheckPassesUnderLoad(t *testing.T) {
	db := open(t, tempFile(t), Options{})
	ctx, stop := context.WithCancel(t.Context())
	load := start(func() (err error) {
		for i := 0; err == nil; i++ {
			err = db.Update(ctx, 1, appendTo(string(numbered(i%500)), "a move in a game"))
		}
		return err
	})
	for checks := 0; len(contents(t, db)) < 200 || checks < 100; {
		checks++
	}
	stop()
	wantError(t, <-load, context.Canceled)
}

func TestAFailedBackupLeavesNothingAndOverwritesNothing(t *testing.T) {
	db, backup := open(t, tempFile(t), Options{}), tempFile(t)
	fill(t, db, 10)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	wantError(t, db.Backup(ctx, backup, func(int64, int64) { cancel() }), context.Canceled)
	wantFiles(t, filepath.Dir(backup), 0)

	// The name is taken while the first backup runs, and before the second.
	rival := func(int64, int64) { must(t, os.WriteFile(backup, []byte("precious"), 0o600)) }
	wantError(t, db.Backup(t.Context(), backup, rival), fs.ErrExist, backup)
	wantError(t, db.Backup(t.Context(), backup, nil), fs.ErrExist, backup)
	wantFiles(t, filepath.Dir(backup), 1)
	if got := readBytes(t, backup); string(got) != "precious" {
		t.Errorf("the file now holds %d other bytes", len(got))
	}
}

func TestABackupLeavesOutDamagedRecords(t *testing.T) {
	var log logBook
	db, backup := open(t, tempFile(t), Options{Log: log.logger()}), tempFile(t)
	fill(t, db, 10)
	want := contents(t, db)
	damage(t, db, "a bad one")
	must(t, db.Backup(t.Context(), backup, nil))
	log.wantOnce(t, `left out of the backup" count=1`)
	wantContents(t, open(t, backup, Options{}), want)
}

func TestRestoreKeepsEveryFileThatItReplaces(t *testing.T) {
	backup, _ := filledFile(t, 10)
	path, old := filledFile(t, 20)
	first, err := Restore(t.Context(), backup, path, nil)
	must(t, err)
	_, err = Restore(t.Context(), backup, path, nil)
	must(t, err)
	wantFiles(t, filepath.Dir(path), 3)
	wantContents(t, open(t, first, Options{}), old)
}

func TestRestoreRefusesADamagedBackup(t *testing.T) {
	backup := tempFile(t)
	db := open(t, backup, Options{})
	damage(t, db, "k")
	must(t, db.Close())
	path, want := filledFile(t, 20)
	_, err := Restore(t.Context(), backup, path, nil)
	wantError(t, err, ErrDamaged, backup)
	wantFiles(t, filepath.Dir(path), 1)
	wantContents(t, open(t, path, Options{}), want)
}

func TestCompactDropsWhatWasDeleted(t *testing.T) {
	path, _ := filledFile(t, many)
	db, secret := open(t, path, Options{}), "a forgotten name"
	must(t, db.Update(t.Context(), 1, put("secret", strings.Repeat(secret, 9999))))
	must(t, db.Update(t.Context(), 1, func(w Writer) error { w.Delete([]byte("secret")); return nil }))
	damage(t, db, "damaged")
	want := contents(t, db)
	must(t, db.Close())
	old := readBytes(t, path)

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, _, err := Compact(ctx, path, func(int64, int64) { cancel() })
	wantError(t, err, context.Canceled)
	if !bytes.Equal(readBytes(t, path), old) || !bytes.Contains(old, []byte(secret)) {
		t.Fatal("the file must be unchanged, with the deleted value still in it")
	}

	before, after, err := Compact(t.Context(), path, steadyProgress(t))
	must(t, err)
	now := readBytes(t, path)
	if before != int64(len(old)) || after != int64(len(now)) || after >= before || bytes.Contains(now, []byte(secret)) {
		t.Errorf("Compact = %d, %d; the file went from %d to %d bytes, and must lose the value", before, after, len(old), len(now))
	}
	wantFiles(t, filepath.Dir(path), 1)
	wantContents(t, open(t, path, Options{}), want)
}

func TestCopy(t *testing.T) {
	onEngines(t, func(t *testing.T, source string) {
		from := open(t, source, Options{})
		fill(t, from, many)
		damage(t, from, "damaged")
		want := contents(t, from)
		onEngines(t, func(t *testing.T, target string) {
			to := open(t, target, Options{})
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			err := Copy(ctx, from, to, func(done, total int64) {
				if done > total/2 { // everything is written, and being verified
					cancel()
				}
			})
			wantError(t, err, context.Canceled)
			wantContents(t, to, nil)

			must(t, Copy(t.Context(), from, to, steadyProgress(t)))
			wantContents(t, to, want)
			wantError(t, Copy(t.Context(), from, to, nil), nil, to.String(), "not empty")
			wantError(t, Copy(t.Context(), to, to, nil), nil, "itself")
			must(t, errors.Join(to.Update(t.Context(), 1, put("k", "v")), to.Close()))
			wantValue(t, open(t, target, Options{}), "k", "v")
		})
	})
}

func TestACopyThatDiffersIsDiscarded(t *testing.T) {
	onEngines(t, func(t *testing.T, location string) {
		from, to, ctx := open(t, tempFile(t), Options{}), open(t, location, Options{}), t.Context()
		fill(t, from, 10)
		err := from.snapshot(ctx, func(src source, total int64) error {
			c := newTransfer(ctx, src, total, nil)
			fill := c.fill
			c.fill = func(put func([]record) error) error {
				return fill(func(chunk []record) error {
					chunk[0].sealed[0]++
					return put(chunk)
				})
			}
			return to.engine.load(ctx, c)
		})
		wantError(t, err, nil, "differs")
		wantContents(t, to, nil)
	})
}

func TestABackupThatIsSentArrivesWholeOrNotAtAll(t *testing.T) {
	db, err := Open(t.Context(), tempFile(t), Options{})
	must(t, err)
	must(t, db.UpdateAll(t.Context(), func(w Writer) error {
		for i := range 2*chunkSize + 1 {
			w.Put(fmt.Appendf(nil, "k%05d", i), []byte("value"))
		}
		return nil
	}))
	var sent, refused bytes.Buffer
	must(t, db.SendBackup(t.Context(), &sent))
	must(t, db.Close())
	wantError(t, db.SendBackup(t.Context(), &refused), errClosed)

	path := tempFile(t)
	wantError(t, ReceiveBackup(&refused, path, nil), nil, "closed")
	lines := bytes.SplitAfter(sent.Bytes(), []byte("\n"))
	wantError(t, ReceiveBackup(bytes.NewReader(bytes.Join(lines[:3], nil)), path, nil), nil, "cut short")
	must(t, ReceiveBackup(&sent, path, nil))
	db, err = Open(t.Context(), path, Options{MustExist: true})
	must(t, err)
	report, err := db.Check(t.Context(), func(Pair) error { return nil }, nil)
	must(t, errors.Join(err, db.Close()))
	if report != (Report{Records: 2*chunkSize + 1}) {
		t.Errorf("the backup has %+v", report)
	}
}
