package kv

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"parlor/storage/internal/kv/pages"
)

// file is the engine on a bbolt file, with a bucket for each keyspace.
type file struct {
	path    string
	opts    Options
	failure *failure
	handle  atomic.Pointer[handle] // replaced only by switchTo
	erasing sync.Mutex

	writing    sync.Mutex
	lastCommit int
	missed     *[]record // collects what is written while erase builds its copy

	switching sync.RWMutex // keeps new readers away while the handle is replaced
	closed    bool
}

func (f *file) String() string { return f.path }

func (f *file) close() error {
	f.switching.Lock()
	defer f.switching.Unlock()
	f.closed = true
	return f.handle.Load().Close()
}

// The file's lock already keeps other processes out.
func (f *file) claim(context.Context, int, []int) error { return nil }
func (f *file) reserve(context.Context) (func(), error) { return func() {}, nil }

// guard, when deferred, turns a panic inside bbolt into the DB's failure. That
// is how bbolt reports a corrupt page, and how the runtime reports a page that
// cannot be read in a goroutine that has set debug.SetPanicOnFault.
func (f *file) guard(err *error) {
	if cause := recover(); cause != nil {
		*err = f.failure.set(damagedFile(f.path, fmt.Errorf("%v", cause)))
	}
}

func (f *file) begin(writable bool) (_ *fileTx, err error) {
	defer f.guard(&err)
	tx, err := f.handle.Load().Begin(writable)
	if errors.Is(err, bolterrors.ErrDatabaseNotOpen) {
		return nil, errClosed
	} else if err != nil {
		return nil, f.failure.set(fmt.Errorf("%s can no longer be read (%w): check the disk and start again", f.path, err))
	}
	return &fileTx{file: f, tx: tx}, nil
}

func (f *file) view(_ context.Context, fn func(source) error) error {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	f.switching.RLock()
	t, err := f.begin(false)
	f.switching.RUnlock()
	if err != nil {
		return err
	}
	defer t.end()
	return fn(t)
}

func (f *file) write(_ writeMode, fn func(sink) error) error {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	f.writing.Lock()
	defer f.writing.Unlock()
	if err := f.checkInPlace(); err != nil {
		return err
	}
	t, err := f.begin(true)
	if err != nil {
		return err
	}
	defer t.end()
	if err := fn(t); err != nil {
		return err
	}
	if err := f.failure.err(); err != nil || !t.changed {
		return err
	}
	if err := f.commit(t.tx); err != nil {
		return err
	}
	if f.missed != nil {
		*f.missed = append(*f.missed, t.written...)
	}
	return nil
}

func (f *file) commit(tx *bolt.Tx) (err error) {
	defer f.guard(&err)
	id := tx.ID()
	if err := tx.Commit(); err != nil {
		return f.commitFailed(id, err)
	}
	f.lastCommit = id
	return nil
}

// commitFailed tells a full disk, which play can wait out, from an error after
// which the file and the memory may disagree.
func (f *file) commitFailed(id int, cause error) error {
	if isOutOfMemory(cause) { // Nothing was written, but bbolt has lost its map.
		return f.failure.set(explain(f.path, cause))
	}
	// bbolt flattens the errors of growing the file, which precedes all writing.
	full := isDiskFull(cause) ||
		strings.HasPrefix(cause.Error(), "file resize error") || strings.HasPrefix(cause.Error(), "file sync error")
	if full {
		t, err := f.begin(false)
		if err != nil {
			return err
		}
		defer t.end()
		if t.tx.ID() < id { // otherwise only the last sync failed
			return fmt.Errorf("%w: %s has no room to grow (%w): free some space or raise the limit", ErrUnavailable, f.path, cause)
		}
	}
	return f.failure.set(fmt.Errorf("a write to %s may or may not have been saved (%w): check the disk and start again", f.path, cause))
}

func (f *file) snapshot(ctx context.Context, fn func(source, int64) error) error {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	// With the writer held off, the header read is that of the transaction.
	f.writing.Lock()
	layout, headerErr := pages.Read(f.handle.Load().file)
	t, err := f.begin(false)
	f.writing.Unlock()
	if err != nil {
		return err
	}
	defer t.end()
	if headerErr != nil {
		return damagedFile(f.path, headerErr)
	}
	var total int64
	err = layout.Walk(ctx, func(bucket, key []byte) error {
		if len(bucket) != 1 || !bytes.HasPrefix(key, bucket) {
			return errors.New("a record is in the wrong keyspace")
		}
		total++
		return nil
	})
	if ctx.Err() != nil {
		return ctx.Err()
	} else if err != nil {
		return damagedFile(f.path, err)
	}
	return fn(t, total)
}

// load builds a new file and swaps it in, so that even a crash leaves no half.
func (f *file) load(ctx context.Context, c transfer) error {
	f.writing.Lock()
	defer f.writing.Unlock()
	temp, err := buildVerified(ctx, resolve(f.path), c)
	if err != nil {
		return err
	}
	defer discard(temp)
	return f.switchTo(temp)
}
