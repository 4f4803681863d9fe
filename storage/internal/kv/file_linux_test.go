package kv

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	bolt "go.etcd.io/bbolt"
	"golang.org/x/sys/unix"
)

const nobody = 65534

// setLimit affects the whole process, so its tests must not be parallel.
func setLimit(t *testing.T, resource int, size uint64) (lift func()) {
	var old unix.Rlimit
	must(t, unix.Getrlimit(resource, &old))
	must(t, unix.Setrlimit(resource, &unix.Rlimit{Cur: size, Max: old.Max}))
	lift = func() { must(t, unix.Setrlimit(resource, &old)) }
	t.Cleanup(lift)
	return lift
}

// divert sends db's writes to another open file, until the result is called.
func divert(t *testing.T, db *DB, name string, flag int) (undo func()) {
	other, err := os.OpenFile(name, flag, 0)
	must(t, err)
	fd := int(db.engine.(*file).handle.Load().file.Fd())
	saved, err := unix.Dup(fd)
	must(t, errors.Join(err, unix.Dup2(int(other.Fd()), fd), other.Close()))
	return func() { must(t, errors.Join(unix.Dup2(saved, fd), unix.Close(saved))) }
}

// fillUp writes until there is no room, and returns how many updates were saved.
func fillUp(t *testing.T, db *DB) int {
	t.Helper()
	value := strings.Repeat("v", 100<<10)
	for saved := range 1000 {
		if err := db.Update(t.Context(), 1, put(string(numbered(saved)), value)); err != nil {
			wantError(t, err, ErrUnavailable, db.String(), "free some space")
			wantValue(t, db, string(numbered(saved)), "")
			if got := len(contents(t, db)); got != saved || len(db.Failed()) > 0 {
				t.Fatalf("%d of %d records are left, and the failure is %v", got, saved, db.failure.err())
			}
			return saved
		}
	}
	t.Fatal("the file never filled up")
	return 0
}

func TestAFullFileOpensAgainAndGrowsGivenRoom(t *testing.T) {
	const limit = 3 << 20
	path := tempFile(t)
	db := open(t, path, Options{})
	lift := setLimit(t, unix.RLIMIT_FSIZE, limit)
	saved := fillUp(t, db)
	if size := len(readBytes(t, path)); saved == 0 || size > limit {
		t.Errorf("%d updates made a file of %d bytes", saved, size)
	}
	must(t, db.Close())
	db = open(t, path, Options{})
	lift()
	setLimit(t, unix.RLIMIT_FSIZE, 4*limit)
	if more := fillUp(t, db); more <= saved {
		t.Errorf("a higher limit took %d updates, after %d", more, saved)
	}
}

func TestWritesResumeOnceTheFileMayGrow(t *testing.T) {
	var log logBook
	db := open(t, tempFile(t), Options{Log: log.logger()})
	lift := setLimit(t, unix.RLIMIT_FSIZE, 3<<20)
	saved := fillUp(t, db)
	big := put("z", strings.Repeat("v", 2<<20))
	wantError(t, db.Update(t.Context(), 1, big), ErrUnavailable)
	lift()
	must(t, db.Update(t.Context(), 1, big))
	if got := len(contents(t, db)); got != saved+1 {
		t.Errorf("%d records, want %d", got, saved+1)
	}
	log.wantOnce(t, "writes are failing")
	log.wantOnce(t, "writes work again")
}

func TestAFullDiskFailsTheWholeGroupAndNoMore(t *testing.T) {
	db, ctx := open(t, tempFile(t), Options{}), t.Context()
	for range 5 { // leaves free pages, so that the file need not grow
		must(t, db.Update(ctx, 1, appendTo("k", "a")))
	}
	undo, release := divert(t, db, "/dev/full", os.O_RDWR), hold(t, db)
	move := enqueue(ctx, t, db, appendTo("k", "x"))
	duplicate := enqueue(ctx, t, db, func(Writer) error { return errors.New("saved already") })
	release()
	wantError(t, <-move, syscall.ENOSPC)
	wantError(t, <-duplicate, ErrUnavailable)
	undo()
	must(t, db.Update(ctx, 1, appendTo("k", "b")))
	wantContents(t, db, []Pair{{Key: []byte("k"), Value: []byte("aaaaab")}})
}

func TestNoRoomForABackupLeavesNothing(t *testing.T) {
	db, backup := open(t, tempFile(t), Options{}), tempFile(t)
	must(t, db.Update(t.Context(), 1, put("k", strings.Repeat("v", 4<<20))))
	setLimit(t, unix.RLIMIT_FSIZE, 3<<20)
	wantError(t, db.Backup(t.Context(), backup, nil), ErrUnavailable, backup, "free some space")
	wantFiles(t, filepath.Dir(backup), 0)
}

func TestAQuotaIsAFullDiskUnlessTheCommitShows(t *testing.T) {
	db := open(t, tempFile(t), Options{})
	f := db.engine.(*file)
	tx, err := f.begin(false)
	must(t, err)
	latest, quota := tx.tx.ID(), &fs.PathError{Op: "write", Err: syscall.EDQUOT}
	tx.end()
	wantError(t, f.commitFailed(latest+1, quota), ErrUnavailable)
	must(t, db.Ping(t.Context()))
	wantError(t, f.commitFailed(latest, quota), syscall.EDQUOT)
	wantFailed(t, db, "may or may not have been saved")
}

func TestAnyOtherWriteErrorStopsTheProcess(t *testing.T) {
	path, _ := filledFile(t, 10)
	db := open(t, path, Options{})
	defer divert(t, db, path, os.O_RDONLY)()
	if err := db.Update(t.Context(), 1, put("k", "v")); err == nil || errors.Is(err, ErrUnavailable) {
		t.Errorf("Update = %v, want an error that promises nothing", err)
	}
	wantFailed(t, db, path, "may or may not have been saved")
}

func TestAPageFaultStopsTheProcessWithoutACrash(t *testing.T) {
	t.Parallel()
	for name, use := range map[string]func(*DB) error{
		"view":   func(db *DB) error { _, err := get(t, db, "a"); return err },
		"update": func(db *DB) error { return db.Update(t.Context(), 1, put("a", "v")) },
	} {
		for _, size := range []int{0, 2 * pageSize} {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				path, _ := filledFile(t, 100)
				db := open(t, path, Options{})
				must(t, os.Truncate(path, int64(size)))
				wantError(t, use(db), nil, path, "damaged")
				wantFailed(t, db, path)
			})
		}
	}
}

func TestNoPermission(t *testing.T) {
	path, _ := filledFile(t, 1)
	dir := filepath.Dir(path)
	must(t, errors.Join(os.Chmod(filepath.Dir(dir), 0o755), os.Chmod(dir, 0o555), os.Chmod(path, 0o444)))
	defer func() { must(t, os.Chmod(dir, 0o755)) }()
	if os.Geteuid() == 0 {
		if err := syscall.Seteuid(nobody); err != nil {
			t.Skipf("cannot stop being root: %v", err)
		}
		defer func() { must(t, syscall.Seteuid(0)) }()
	}
	for _, path := range []string{path, filepath.Join(dir, "new.db")} {
		_, err := Open(t.Context(), path, Options{})
		wantError(t, err, fs.ErrPermission, path, "let this user read and write")
	}
	backup, err := Open(t.Context(), path, Options{ReadOnly: true})
	must(t, err)
	report, err := backup.Check(t.Context(), func(Pair) error { return nil }, nil)
	must(t, errors.Join(err, backup.Close()))
	if report.Records != 1 {
		t.Errorf("a protected file has %d records, want 1", report.Records)
	}
}

func TestModesOwnersAndLinksAreKept(t *testing.T) {
	path, _ := filledFile(t, 10)
	link, backup, ctx := tempFile(t), tempFile(t), t.Context()
	want := func(path string, mode fs.FileMode, owner int) {
		t.Helper()
		info, err := os.Lstat(path)
		must(t, err)
		if uid := int(info.Sys().(*syscall.Stat_t).Uid); info.Mode() != mode || uid != owner {
			t.Errorf("%s has mode %v and owner %d, want %v and %d", path, info.Mode(), uid, mode, owner)
		}
	}
	owner := os.Geteuid()
	want(path, 0o600, owner)
	db := open(t, path, Options{})
	must(t, errors.Join(db.Backup(ctx, backup, nil), db.Close()))
	want(backup, 0o600, owner)

	if os.Chown(path, nobody, nobody) == nil {
		owner = nobody
	}
	must(t, errors.Join(os.Chmod(path, 0o640), os.Symlink(path, link)))
	_, _, err := Compact(ctx, link, nil)
	must(t, err)
	want(path, 0o640, owner)
	keptAs, err := Restore(ctx, backup, link, nil)
	must(t, err)
	want(path, 0o640, owner)
	want(keptAs, 0o640, owner)
	want(link, fs.ModeSymlink|0o777, os.Geteuid())

	must(t, errors.Join(os.Remove(path), os.Chown(filepath.Dir(path), owner, -1)))
	_, err = Restore(ctx, backup, path, nil)
	must(t, err)
	want(path, 0o600, owner)
}

// openCount returns how many times this process has path open.
func openCount(t *testing.T, path string) (n int) {
	fds, err := filepath.Glob("/proc/self/fd/*")
	must(t, err)
	for _, fd := range fds {
		if target, _ := os.Readlink(fd); target == path {
			n++
		}
	}
	return n
}

func TestWhoeverWaitsOutACompactionGetsTheNewFile(t *testing.T) {
	path, _ := filledFile(t, 10)
	path, err := filepath.EvalSymlinks(path)
	must(t, err)
	var h *handle
	var waiter <-chan error
	_, _, err = Compact(t.Context(), path, func(done, total int64) {
		if done < total {
			return
		}
		waiter = start(func() (err error) {
			for h, err = lock(path, bolt.Options{}); errors.Is(err, ErrInUse); {
				h, err = lock(path, bolt.Options{})
			}
			return err
		})
		eventually(t, "the old file is waited for", func() bool { return openCount(t, path) == 2 })
	})
	must(t, errors.Join(err, <-waiter))
	if openCount(t, path) != 1 {
		t.Error("the waiter holds the file that was replaced")
	}
	must(t, h.Close())
}

func TestALimitOnAddressSpaceIsKeptToOrNamed(t *testing.T) {
	path, pairs := filledFile(t, 10)
	var mappedPages uint64
	_, err := fmt.Sscan(string(readBytes(t, "/proc/self/statm")), &mappedPages)
	must(t, err)
	mapped := mappedPages * uint64(os.Getpagesize())
	if mapped > 7<<30 {
		t.Skip("the process has mapped too much for a limit to matter, as under the race detector")
	}
	setLimit(t, unix.RLIMIT_AS, mapped+900<<20) // less than the usual map

	db := open(t, path, Options{})
	wantContents(t, db, pairs)
	must(t, db.Close())

	must(t, os.Truncate(path, 2<<30))
	_, err = Open(t.Context(), path, Options{})
	cause := map[int]string{32: "32-bit", 64: "ulimit -v"}[strconv.IntSize]
	wantError(t, err, nil, path, "address space", cause)
}
