package kv

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"parlor/storage/internal/kv/kvtest"
)

func tempFile(t testing.TB) string { return filepath.Join(t.TempDir(), "parlor.db") }

var engines = map[string]func(testing.TB) string{"file": tempFile, "postgres": kvtest.Postgres}

// onEngines runs a test on a fresh location of each engine.
func onEngines(t *testing.T, test func(t *testing.T, location string)) {
	for name, fresh := range engines {
		t.Run(name, func(t *testing.T) { test(t, fresh(t)) })
	}
}

func open(t testing.TB, location string, opts Options) *DB {
	t.Helper()
	db, err := Open(t.Context(), location, opts)
	must(t, err)
	t.Cleanup(func() {
		if err := db.Close(); err != nil && db.failure.err() == nil {
			t.Errorf("Close: %v", err)
		}
	})
	return db
}

type fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

func must(t fataler, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("unexpected error: %v", err)
	}
}

// wantError requires err to wrap target, unless that is nil, and to say phrases.
func wantError(t testing.TB, err, target error, phrases ...string) {
	t.Helper()
	if err == nil || target != nil && !errors.Is(err, target) {
		t.Fatalf("error = %v, want %v with %q", err, target, phrases)
	}
	for _, phrase := range phrases {
		if !strings.Contains(err.Error(), phrase) {
			t.Fatalf("error = %q, want it to say %q", err, phrase)
		}
	}
}

func put(key, value string) func(Writer) error {
	return func(w Writer) error {
		w.Put([]byte(key), []byte(value))
		return nil
	}
}

// appendTo reads and writes, so that a lost, doubled or reordered update shows.
func appendTo(key, suffix string) func(Writer) error {
	return func(w Writer) error {
		value, err := valueOf(w.Get([]byte(key)))
		w.Put([]byte(key), append(value, suffix...))
		return err
	}
}

func valueOf(pair Pair) ([]byte, error) {
	if pair.Damaged {
		return nil, ErrDamaged
	}
	return pair.Value, nil
}

func get(t testing.TB, db *DB, key string) (value []byte, err error) {
	err = db.View(t.Context(), func(r Reader) error {
		value, err = valueOf(r.Get([]byte(key)))
		return err
	})
	return value, err
}

// wantValue takes an empty want to mean an absent key.
func wantValue(t testing.TB, db *DB, key, want string) {
	t.Helper()
	if got, err := get(t, db, key); err != nil || string(got) != want {
		t.Fatalf("Get(%q) = %q, %v, want %q", key, got, err, want)
	}
}

func numbered(i int) []byte { return binary.BigEndian.AppendUint32([]byte{'a' + byte(i%3)}, uint32(i)) }

// fill writes n records of assorted sizes, over three keyspaces.
func fill(t testing.TB, db *DB, n int) {
	t.Helper()
	must(t, db.Update(t.Context(), 1, func(w Writer) error {
		for i := range n {
			w.Put(numbered(i), bytes.Repeat([]byte{byte(i)}, i%200))
		}
		return nil
	}))
}

func ignore(Pair) error { return nil }

// contents returns every record, by way of Check.
func contents(t testing.TB, db *DB) (pairs []Pair) {
	t.Helper()
	_, err := db.Check(t.Context(), func(p Pair) error {
		pairs = append(pairs, p)
		return nil
	}, nil)
	must(t, err)
	return pairs
}

func samePairs(a, b []Pair) bool {
	return slices.EqualFunc(a, b, func(a, b Pair) bool {
		return bytes.Equal(a.Key, b.Key) && bytes.Equal(a.Value, b.Value) && a.Damaged == b.Damaged
	})
}

func wantContents(t testing.TB, db *DB, want []Pair) {
	t.Helper()
	if got := contents(t, db); !samePairs(got, want) {
		t.Fatalf("%s holds %d records, which differ from the %d wanted", db, len(got), len(want))
	}
}

// filledFile returns a closed database of n records, and the records.
func filledFile(t testing.TB, n int) (string, []Pair) {
	t.Helper()
	path := tempFile(t)
	db := open(t, path, Options{})
	fill(t, db, n)
	pairs := contents(t, db)
	must(t, db.Close())
	return path, pairs
}

func readBytes(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

// wantFiles requires dir to hold n files, and so no temporary one.
func wantFiles(t testing.TB, dir string, n int) {
	t.Helper()
	if entries, err := os.ReadDir(dir); err != nil || len(entries) != n {
		t.Fatalf("the folder holds %v (%v), want %d files", entries, err, n)
	}
}

// damage stores a record whose checksum is wrong.
func damage(t testing.TB, db *DB, key string) {
	t.Helper()
	r := seal([]byte(key), []byte("value"))
	r.sealed[0] ^= 1
	must(t, db.engine.write(writeMode{since: time.Now()}, func(tx sink) error { return tx.apply([]record{r}) }))
}

func eventually(t testing.TB, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !happened(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// start runs fn in the background, and delivers its result.
func start(fn func() error) <-chan error {
	result := make(chan error, 1)
	go func() { result <- fn() }()
	return result
}

// hold keeps server 1's writer inside an update until release is called.
func hold(t testing.TB, db *DB) (release func()) {
	entered, leave := make(chan struct{}), make(chan struct{})
	result := start(func() error {
		return db.Update(t.Context(), 1, func(Writer) error {
			close(entered)
			<-leave
			return nil
		})
	})
	<-entered
	release = sync.OnceFunc(func() {
		close(leave)
		must(t, <-result)
	})
	t.Cleanup(release)
	return release
}

// enqueue starts an update behind a held writer, and waits until it is in line.
func enqueue(ctx context.Context, t testing.TB, db *DB, fn func(Writer) error) <-chan error {
	t.Helper()
	waiting := func() int {
		l := db.laneOf(1)
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.waiting == nil {
			return 0
		}
		return len(l.waiting.updates)
	}
	before := waiting()
	result := start(func() error { return db.Update(ctx, 1, fn) })
	eventually(t, "the update is in line", func() bool { return waiting() > before })
	return result
}

// A logBook collects what is logged.
type logBook struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *logBook) logger() *slog.Logger { return slog.New(slog.NewTextHandler(b, nil)) }

func (b *logBook) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *logBook) wantOnce(t testing.TB, phrase string) {
	t.Helper()
	b.mu.Lock()
	defer b.mu.Unlock()
	if got := strings.Count(b.text.String(), phrase); got != 1 {
		t.Fatalf("the log says %q %d times, want once:\n%s", phrase, got, &b.text)
	}
}
