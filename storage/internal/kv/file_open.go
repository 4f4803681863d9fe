package kv

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"parlor/storage/internal/kv/pages"
)

const (
	lockTimeout = time.Second
	// growthStep replaces bbolt's 16 MiB, for which a nearly full disk has no room.
	growthStep = 1 << 20
)

// signature names the empty bucket that marks a file as Parlor's.
var signature = []byte("parlor")

// serverAddress matches a mistyped URL or connection string. Taken for a path,
// it would be quoted in errors, password and all.
var serverAddress = regexp.MustCompile(`(?is)://|postgres(ql)?:|password\s*=|..:.*@`)

func checkPath(path string) error {
	if path == "" {
		return errors.New("no database file is named: give a path such as parlor.db")
	}
	if serverAddress.MatchString(path) {
		return errors.New("what was given as a file's path looks like a server's address: " +
			"where PostgreSQL can be used, its URL must start with postgres://")
	}
	return nil
}

// A handle is an open, locked bbolt file.
type handle struct {
	*bolt.DB
	file     *os.File
	identity fs.FileInfo
}

func openFile(path string, opts Options, failure *failure) (*file, error) {
	if err := checkPath(path); err != nil {
		return nil, err
	}
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) && !opts.MustExist {
		if err := create(path); err != nil {
			return nil, err
		}
	}
	f := &file{path: path, opts: opts, failure: failure}
	if err := f.open(); err != nil {
		return nil, err
	}
	return f, nil
}

// create never leaves a partial file at path, nor replaces one that another
// process has just made.
func create(path string) error {
	temp, err := build(path, func(func([]record) error) error { return nil })
	if err != nil {
		return err
	}
	defer discard(temp)
	if err := publish(temp, path); err != nil && !errors.Is(err, fs.ErrExist) {
		return explain(path, err)
	}
	return nil
}

// open looks at the file read-only first, because bbolt trusts, and may write to,
// whatever it opens for writing.
func (f *file) open() error {
	h, layout, err := openReadOnly(f.path)
	if err != nil {
		return err
	}
	if layout.HeaderLost {
		f.opts.Log.Warn("one of the database's two headers is damaged, so its last commit may be lost", "file", f.path)
	}
	if !f.opts.ReadOnly {
		if err := h.Close(); err != nil {
			return explain(f.path, err)
		}
		if h, err = lock(f.path, bolt.Options{InitialMmapSize: initialMapSize()}); err != nil {
			return err
		}
		h.AllocSize = growthStep
	}
	f.handle.Store(h)
	f.lastCommit, err = f.newestCommit()
	return err
}

// openReadOnly opens one of Parlor's files, without reading all of it.
func openReadOnly(path string) (*handle, *pages.File, error) {
	h, err := lock(path, bolt.Options{ReadOnly: true})
	if err != nil {
		return nil, nil, err
	}
	layout, err := inspect(path, h)
	if err != nil {
		_ = h.Close() // nothing was written
		return nil, nil, err
	}
	return h, layout, nil
}

func inspect(path string, h *handle) (*pages.File, error) {
	layout, err := pages.Read(h.file)
	if err != nil {
		return nil, damagedFile(path, err)
	}
	signed, err := layout.HasBucket(signature)
	if err != nil {
		return nil, damagedFile(path, err)
	}
	if !signed {
		return nil, fmt.Errorf("%s is the database of another program: choose another file", path)
	}
	if err := layout.CheckFreeList(); err != nil {
		return nil, damagedFile(path, err)
	}
	return layout, nil
}

var (
	// errUnusable marks a file that no bot can open, and so none can hold.
	errUnusable = errors.New("restore a backup, or move the file away to start afresh")
	errEmpty    = errors.New("empty file")
)

// lock opens an existing file with bbolt.
func lock(path string, opts bolt.Options) (*handle, error) {
	for {
		if info, err := os.Stat(path); err != nil {
			return nil, explain(path, err)
		} else if info.IsDir() {
			return nil, fmt.Errorf("%s is a folder: name a file in it, such as %s", path, filepath.Join(path, "parlor.db"))
		} else if !info.Mode().IsRegular() {
			return nil, fmt.Errorf("%s is not an ordinary file: choose another", path)
		} else if size := info.Size(); int64(int(size)) != size {
			return nil, fmt.Errorf("%s does not fit the address space of a 32-bit program: use a 64-bit system, or from one move it to PostgreSQL", path)
		}
		h, err := openBolt(path, opts)
		if err != nil {
			return nil, err
		}
		// While this process waited for the lock, its holder may have put a new
		// file in place. Writes to the old one would be lost.
		h.identity, err = h.file.Stat()
		named, _ := os.Stat(path) // the next round reports a missing file
		if err == nil && os.SameFile(h.identity, named) {
			return h, nil
		}
		if err := errors.Join(err, h.Close()); err != nil {
			return nil, explain(path, err)
		}
	}
}

func openBolt(path string, opts bolt.Options) (_ *handle, err error) {
	h := new(handle)
	opts.Timeout, opts.NoStatistics = lockTimeout, true
	opts.OpenFile = func(name string, flag int, mode fs.FileMode) (_ *os.File, err error) {
		if info, err := os.Stat(name); err == nil && info.Size() == 0 {
			return nil, errEmpty // bbolt would make a new database of it
		}
		h.file, err = os.OpenFile(name, flag&^os.O_CREATE, mode)
		return h.file, err
	}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			_ = h.file.Close() // nothing was written
			err = damagedFile(path, fmt.Errorf("%v", cause))
		}
	}()
	h.DB, err = bolt.Open(path, 0o600, &opts)
	var systemErr syscall.Errno
	switch {
	case err == nil:
		return h, nil
	case errors.Is(err, bolterrors.ErrTimeout):
		return nil, fmt.Errorf("%s is %w: stop the Parlor that is using it, or choose another file", path, ErrInUse)
	case errors.Is(err, errEmpty):
		return nil, fmt.Errorf("%s is empty, so its contents were lost: %w", path, errUnusable)
	case errors.As(err, &systemErr):
		return nil, explain(path, err)
	default:
		return nil, fmt.Errorf("%s is not a Parlor database, or is damaged (%w): %w", path, err, errUnusable)
	}
}

func damagedFile(path string, cause error) error {
	return fmt.Errorf("%s is damaged (%w): %w", path, cause, errUnusable)
}

// isOutOfMemory goes by the text, because bbolt flattens the errors of mapping.
func isOutOfMemory(err error) bool { return strings.Contains(err.Error(), syscall.ENOMEM.Error()) }

// explain words an error of the operating system about path, with its fix.
func explain(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // its own path may be a temporary one
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if _, dirErr := os.Stat(filepath.Dir(path)); dirErr != nil {
			return fmt.Errorf("the folder of %s does not exist (%w): create it, or correct the path", path, err)
		}
		return fmt.Errorf("%s does not exist (%w): correct the path", path, err)
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("cannot use %s (%w): let this user read and write the file and its folder", path, err)
	case isOutOfMemory(err):
		return fmt.Errorf("cannot map %s into memory (%w): raise this process's limit on address space "+
			"(ulimit -v, or systemd's LimitAS), or use PostgreSQL", path, err)
	case isDiskFull(err):
		return fmt.Errorf("%w: there is no room for %s (%w): free some space", ErrUnavailable, path, err)
	default:
		return fmt.Errorf("cannot use %s (%w): check the path and its disk", path, err)
	}
}
