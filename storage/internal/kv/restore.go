package kv

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"
)

// Restore puts a copy of backup at path, provided that the backup is wholly
// sound and that no bot holds path. The file that was there, whatever its
// state, is kept under the name returned, which is empty if there was none.
func Restore(ctx context.Context, backup, path string, progress Progress) (keptAs string, err error) {
	if err := errors.Join(checkPath(backup), checkPath(path)); err != nil {
		return "", err
	}
	path = resolve(path)
	unlock := func() error { return nil }
	old, err := lock(path, bolt.Options{ReadOnly: true})
	missing := errors.Is(err, fs.ErrNotExist)
	if err == nil {
		unlock = old.Close
		defer func() { err = errors.Join(err, unlock()) }()
	} else if !missing && !errors.Is(err, errUnusable) {
		return "", err
	}

	temp, err := buildFromBackup(ctx, backup, path, progress)
	if err != nil {
		return "", err
	}
	defer discard(temp)
	if missing {
		err = publish(temp, path)
	} else {
		keptAs, err = supplant(temp, path, unlock)
	}
	if err != nil {
		return keptAs, explain(path, err)
	}
	return keptAs, nil
}

func buildFromBackup(ctx context.Context, backup, path string, progress Progress) (temp string, err error) {
	err = readFile(ctx, backup, func(src source, total int64) (err error) {
		c := newTransfer(ctx, src, total, progress)
		fill := c.fill
		c.fill = func(put func([]record) error) error {
			return fill(func(chunk []record) error {
				if slices.ContainsFunc(chunk, func(r record) bool { return r.pair().Damaged }) {
					return fmt.Errorf("%s cannot be restored (%w): choose another backup", backup, ErrDamaged)
				}
				return put(chunk)
			})
		}
		temp, err = buildVerified(ctx, path, c)
		return err
	})
	return temp, err
}

// supplant puts temp at path, and returns the old file's new name.
func supplant(temp, path string, unlock func() error) (string, error) {
	if err := inherit(temp, path); err != nil {
		return "", err
	}
	name := path + ".before-restore-" + time.Now().UTC().Format("20060102-150405")
	keptAs := name
	for n := 2; ; n++ {
		err := publish(path, keptAs)
		if err == nil {
			return keptAs, replace(temp, path, unlock)
		} else if !errors.Is(err, fs.ErrExist) {
			return "", err
		}
		keptAs = fmt.Sprintf("%s-%d", name, n)
	}
}
