package kv

import (
	"context"
	"errors"
	"fmt"
	"os"

	bolt "go.etcd.io/bbolt"
)

// erase replaces the file with a copy that has no free pages, which is where
// deleted records linger. It never writes to the file itself, and the copy takes
// its place by one rename, so a crash at any moment leaves one whole database.
//
// Writes go on while the copy is built. They wait only while it catches up.
func (f *file) erase(ctx context.Context, progress Progress) error {
	f.erasing.Lock()
	defer f.erasing.Unlock()
	// The list starts before the snapshot does. Repeating a write does no harm.
	var missed []record
	f.noteWritesIn(&missed)
	defer f.noteWritesIn(nil)

	var temp string
	err := f.snapshot(ctx, func(src source, total int64) (err error) {
		temp, err = buildVerified(ctx, resolve(f.path), newTransfer(ctx, src, total, progress))
		return err
	})
	if err != nil {
		return err
	}
	defer discard(temp)

	f.writing.Lock()
	defer f.writing.Unlock()
	if err := catchUp(temp, missed); err != nil {
		return explain(f.path, err)
	}
	if err := f.checkInPlace(); err != nil {
		return err
	}
	return f.switchTo(temp)
}

func (f *file) noteWritesIn(list *[]record) {
	f.writing.Lock()
	defer f.writing.Unlock()
	f.missed = list
}

// catchUp durably repeats writes in the file at path.
func catchUp(path string, writes []record) error {
	if len(writes) == 0 {
		return nil
	}
	h, err := lock(path, bolt.Options{})
	if err != nil {
		return err
	}
	h.AllocSize = growthStep
	err = h.Update(func(tx *bolt.Tx) error { return applyRecords(tx, writes, bolt.DefaultFillPercent) })
	return errors.Join(err, h.Close())
}

// switchTo puts temp in the file's place and goes on with it, or with the old
// file if that stays. The caller holds f.writing.
func (f *file) switchTo(temp string) error {
	f.switching.Lock()
	defer f.switching.Unlock()
	if f.closed {
		return errClosed
	}
	swapErr := f.swap(temp)
	if _, err := os.Lstat(temp); swapErr != nil && err != nil {
		// The rename happened, but a loss of power might undo it, and later moves with it.
		return f.failure.set(fmt.Errorf("%s was rewritten, but not confirmed by the disk: %w", f.path, swapErr))
	}
	// Windows closes the old file even for a rename that fails, so either is opened anew.
	if err := errors.Join(f.handle.Load().Close(), f.open()); err != nil {
		return f.failure.set(err)
	}
	return swapErr
}
