package kv

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	bolt "go.etcd.io/bbolt"

	"parlor/storage/owner"
)

const (
	tempPattern = ".parlor-*.tmp"
	// tempLifetime is the age at which a temporary file counts as a crash's litter.
	tempLifetime = 24 * time.Hour
	// builtFill packs a built file's pages, leaving a little room for changes.
	builtFill = 0.9
)

// build writes a complete, synced database under a temporary name beside path,
// readable by its owner alone.
func build(path string, fill feed) (_ string, err error) {
	dir := filepath.Dir(path)
	sweep(dir)
	f, err := os.CreateTemp(dir, tempPattern)
	if err != nil {
		return "", explain(path, err)
	}
	defer func() {
		if err != nil {
			discard(f.Name())
		}
	}()
	owner.FromFolder(f.Name())
	db, err := bolt.Open(f.Name(), 0o600, &bolt.Options{
		NoSync:     true,
		NoGrowSync: true,
		OpenFile:   func(string, int, fs.FileMode) (*os.File, error) { return f, nil },
	})
	if err != nil {
		return "", explain(path, err)
	}
	defer func() {
		if closeErr := db.Close(); closeErr != nil && err == nil {
			err = explain(path, closeErr)
		}
	}()

	put := func(records []record) error {
		err := db.Update(func(tx *bolt.Tx) error {
			if err := applyRecords(tx, records, builtFill); err != nil {
				return err
			}
			_, err := tx.CreateBucketIfNotExists(signature)
			return err
		})
		if err != nil {
			return explain(path, err)
		}
		return nil
	}
	if err := fill(put); err != nil {
		return "", err
	}
	// The last commit signs even an empty file, and syncs all before it. Should
	// its header be damaged one day, the one before holds every record too.
	db.NoSync = false
	if err := put(nil); err != nil {
		return "", err
	}
	return f.Name(), nil
}

// buildVerified is build for a file that takes the place of another.
func buildVerified(ctx context.Context, path string, c transfer) (string, error) {
	temp, err := build(path, c.fill)
	if err != nil {
		return "", err
	}
	err = readFile(ctx, temp, func(src source, _ int64) error { return c.verify(src) })
	if err != nil {
		discard(temp)
		return "", err
	}
	return temp, nil
}

// readFile runs fn on a snapshot of a file that need not be writable.
func readFile(ctx context.Context, path string, fn func(src source, total int64) error) error {
	h, _, err := openReadOnly(path)
	if err != nil {
		return err
	}
	f := &file{path: path, failure: newFailure()}
	f.handle.Store(h)
	return errors.Join(f.snapshot(ctx, fn), f.close())
}

// resolve follows a symbolic link, so that it is the link's target that gets
// replaced.
func resolve(path string) string {
	if info, err := os.Lstat(path); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			return target
		}
	}
	return path
}

// swap atomically replaces f's file with temp, keeping its mode and owner, and
// closes the old file.
func (f *file) swap(temp string) error {
	path := resolve(f.path)
	err := inherit(temp, path)
	if err == nil {
		err = replace(temp, path, f.handle.Load().Close)
	}
	if err != nil {
		return explain(f.path, err)
	}
	return nil
}

// inherit gives temp the mode and owner of path.
func inherit(temp, path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if err := os.Chmod(temp, info.Mode().Perm()); err != nil {
		return err
	}
	return copyOwner(temp, info)
}

// copyOwner gives path the owner and group of like.
func copyOwner(path string, like fs.FileInfo) error {
	user, group := owner.Of(like)
	err := os.Lchown(path, user, group)
	if user == os.Geteuid() {
		return nil // An owner need not belong to the file's group, and Windows has neither.
	}
	return err
}

// publish durably gives a file a name that must be free, or else fails with
// fs.ErrExist. The old name remains wherever there are hard links.
func publish(from, to string) error {
	err := os.Link(from, to)
	if err != nil {
		if _, statErr := os.Lstat(to); statErr == nil {
			return fs.ErrExist
		}
		err = os.Rename(from, to)
	}
	if err != nil {
		return err
	}
	return syncDir(filepath.Dir(to))
}

// discard removes a temporary file if it is still there.
func discard(temp string) {
	_ = os.Remove(temp) // what stays is swept later
}

// sweep removes the temporary files that killed processes left in dir.
func sweep(dir string) {
	names, _ := fs.Glob(os.DirFS(dir), tempPattern) // the pattern is well formed
	for _, name := range names {
		temp := filepath.Join(dir, name)
		if info, err := os.Stat(temp); err == nil && time.Since(info.ModTime()) > tempLifetime {
			discard(temp)
		}
	}
}
