package kv

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"
	"time"
)

// checkInPlace fails the database once its path leads to no file or to another,
// where the next start would not find what is saved. It does the same once the
// file has been written over, because a commit would then corrupt it. The caller
// holds f.writing.
func (f *file) checkInPlace() error {
	if err := f.failure.err(); err != nil {
		return err
	}
	named, err := os.Stat(f.path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !os.SameFile(f.handle.Load().identity, named) {
		return f.failure.set(fmt.Errorf("%s %w", f.path, ErrDisplaced))
	}
	commit, err := f.newestCommit()
	if err == nil && commit != f.lastCommit {
		return f.failure.set(damagedFile(f.path, errors.New("something else wrote to it while it was in use")))
	}
	return err
}

func (f *file) newestCommit() (int, error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	t, err := f.begin(false)
	if err != nil {
		return 0, err
	}
	defer t.end()
	return t.tx.ID(), nil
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
