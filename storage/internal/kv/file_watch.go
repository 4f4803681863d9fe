package kv

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"parlor/storage/internal/kv/pages"
)

// checkInPlace fails the database once its path leads to no file or to another,
// where the next start would not find what is saved. It does the same once the
// file has been written over, because a commit would then corrupt it. The caller
// holds f.writing.
func (f *file) checkInPlace() error {
	if err := f.failure.err(); err != nil {
		return err
	}
	h := f.handle.Load()
	held, err := h.file.Stat()
	if err != nil {
		return nil // The file is closed or unreadable, which its next use reports.
	}
	named, err := os.Stat(f.path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !os.SameFile(held, named) {
		return f.failure.set(fmt.Errorf("%s %w", f.path, ErrDisplaced))
	}
	layout, err := pages.Read(h.file)
	if err == nil && layout.Commit() != f.lastCommit {
		err = errors.New("something else wrote to it while it was in use")
	}
	if err != nil {
		return f.failure.set(damagedFile(f.path, err))
	}
	return nil
}

// watch checks the file while nothing is being written, until stop is closed.
func (f *file) watch(stop <-chan struct{}) {
	for {
		select {
		case <-stop:
			return
		case <-time.After(watchInterval):
		}
		if f.writing.TryLock() { // A write under way has made the check itself.
			_ = f.checkInPlace() // Failed delivers the error.
			f.writing.Unlock()
		}
	}
}
