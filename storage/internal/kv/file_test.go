package kv

import (
	"bytes"
	"errors"
	"flag"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"
	"golang.org/x/sync/errgroup"
)

var flips = flag.Int("flips", 200, "how many single bits to flip in a database file")

var pageSize = os.Getpagesize()

// pagesOf returns the offsets of the pages in use of each kind, as bbolt has them.
func pagesOf(t *testing.T, path string) map[string][]int {
	t.Helper()
	db, err := bolt.Open(path, 0, &bolt.Options{ReadOnly: true, PreLoadFreelist: true})
	must(t, err)
	offsets := map[string][]int{}
	must(t, db.View(func(tx *bolt.Tx) error {
		for id := 0; ; id++ {
			page, err := tx.Page(id)
			if page == nil {
				return errors.Join(err, <-tx.Check())
			}
			if id == int(tx.Cursor().Bucket().Root()) {
				page.Type = "root"
			}
			offsets[page.Type] = append(offsets[page.Type], id*pageSize)
		}
	}))
	must(t, db.Close())
	return offsets
}

// invert returns data with the pages at the offsets spoilt.
func invert(data []byte, offsets ...int) []byte {
	data = bytes.Clone(data)
	for _, offset := range offsets {
		for i := range pageSize {
			data[offset+i] ^= 0xff
		}
	}
	return data
}

func writeTemp(t *testing.T, data []byte) string {
	t.Helper()
	path := tempFile(t)
	must(t, os.WriteFile(path, data, 0o600))
	return path
}

func foreignFile(t *testing.T) []byte {
	path := tempFile(t)
	// Opening this one for writing would add a free list to it.
	db, err := bolt.Open(path, 0o600, &bolt.Options{NoFreelistSync: true})
	must(t, err)
	must(t, db.Update(func(tx *bolt.Tx) error { _, err := tx.CreateBucket([]byte("a")); return err }))
	must(t, db.Close())
	return readBytes(t, path)
}

func TestABadFileIsRefusedUntouchedAndCanBeRestoredOver(t *testing.T) {
	sound, pairs := filledFile(t, 1000)
	data, pages := readBytes(t, sound), pagesOf(t, sound)
	for name, c := range map[string]struct {
		data []byte
		says []string
	}{
		"empty":         {nil, []string{"is empty", "restore a backup"}},
		"stub":          {data[:100], []string{"damaged", "restore a backup"}},
		"one page":      {data[:pageSize], []string{"damaged", "restore a backup"}},
		"headers only":  {data[:2*pageSize], []string{"cut short", "restore a backup"}},
		"truncated":     {data[:pages["freelist"][0]], []string{"cut short", "restore a backup"}},
		"garbage":       {bytes.Repeat([]byte("garbage "), 9999), []string{"not a Parlor database", "restore a backup"}},
		"bad headers":   {invert(data, pages["meta"]...), []string{"damaged", "restore a backup"}},
		"bad root":      {invert(data, pages["root"]...), []string{"damaged", "restore a backup"}},
		"bad free list": {invert(data, pages["freelist"]...), []string{"damaged", "restore a backup"}},
		"foreign":       {foreignFile(t), []string{"another program", "choose another file"}},
	} {
		t.Run(name, func(t *testing.T) {
			path, ctx := writeTemp(t, c.data), t.Context()
			says := append([]string{path}, c.says...)
			_, err := Open(ctx, path, Options{})
			wantError(t, err, nil, says...)
			_, _, err = Compact(ctx, path, nil)
			wantError(t, err, nil, says...)
			_, err = Restore(ctx, path, tempFile(t), nil)
			wantError(t, err, nil, says...)
			wantFiles(t, filepath.Dir(path), 1)

			keptAs, err := Restore(ctx, sound, path, nil)
			must(t, err)
			if !bytes.Equal(readBytes(t, keptAs), c.data) {
				t.Error("the bad file was changed")
			}
			wantContents(t, open(t, path, Options{}), pairs)
		})
	}
}

func TestABadPathIsRefused(t *testing.T) {
	dir := t.TempDir()
	_, err := Open(t.Context(), dir, Options{})
	wantError(t, err, nil, dir, "is a folder", "name a file")
	path := filepath.Join(dir, "missing", "parlor.db")
	_, err = Open(t.Context(), path, Options{})
	wantError(t, err, fs.ErrNotExist, path, "folder", "create it")
	_, err = Open(t.Context(), "", Options{})
	wantError(t, err, nil, "give a path")
	wantFiles(t, dir, 0)
}

func TestAHeldFileIsRefused(t *testing.T) {
	t.Parallel()
	backup, _ := filledFile(t, 1)
	path, ctx := tempFile(t), t.Context()
	db := open(t, path, Options{})
	for _, result := range []<-chan error{
		start(func() error { _, err := Open(ctx, path, Options{}); return err }),
		start(func() error { _, _, err := Compact(ctx, path, nil); return err }),
		start(func() error { _, err := Restore(ctx, backup, path, nil); return err }),
	} {
		wantError(t, <-result, ErrInUse, path, "stop the Parlor")
	}
	wantContents(t, db, nil)
	wantFiles(t, filepath.Dir(path), 1)
}

func TestProcessesThatCreateAtOnceShareOneDatabase(t *testing.T) {
	onEngines(t, func(t *testing.T, location string) {
		var all errgroup.Group
		for range 4 {
			all.Go(func() error {
				db, err := Open(t.Context(), location, Options{})
				for errors.Is(err, ErrInUse) {
					db, err = Open(t.Context(), location, Options{})
				}
				if err != nil {
					return err
				}
				return errors.Join(db.UpdateAlone(t.Context(), 1, appendTo("k", "x")), db.Close())
			})
		}
		must(t, all.Wait())
		wantValue(t, open(t, location, Options{}), "k", "xxxx")
	})
}

func TestOnlyOldTemporaryFilesAreSwept(t *testing.T) {
	path := tempFile(t)
	dir, longAgo := filepath.Dir(path), time.Now().Add(-2*tempLifetime)
	for name, modified := range map[string]time.Time{".parlor-1.tmp": longAgo, ".parlor-2.tmp": time.Now(), "other.tmp": longAgo} {
		must(t, os.WriteFile(filepath.Join(dir, name), nil, 0o600))
		must(t, os.Chtimes(filepath.Join(dir, name), modified, modified))
	}
	open(t, path, Options{})
	_, err := os.Stat(filepath.Join(dir, ".parlor-1.tmp"))
	wantError(t, err, fs.ErrNotExist)
	wantFiles(t, dir, 3)
}

func TestALostHeaderIsLogged(t *testing.T) {
	sound, _ := filledFile(t, 10)
	for _, offset := range pagesOf(t, sound)["meta"] {
		var log logBook
		db := open(t, writeTemp(t, invert(readBytes(t, sound), offset)), Options{Log: log.logger()})
		log.wantOnce(t, "last commit may be lost")
		if n := len(contents(t, db)); n != 0 && n != 10 {
			t.Errorf("%d records, want those of the last commit or the one before", n)
		}
	}
}

// wantFailed requires db to ask for a stop, and to refuse all further work.
func wantFailed(t *testing.T, db *DB, phrases ...string) {
	t.Helper()
	eventually(t, "the database has failed", func() bool { return len(db.Failed()) > 0 })
	cause := <-db.Failed()
	wantError(t, cause, nil, phrases...)
	wantError(t, db.Update(t.Context(), 1, put("k", "v")), cause)
	wantError(t, db.Ping(t.Context()), cause)
}

func TestACorruptPageStopsTheProcessWithoutACrash(t *testing.T) {
	sound, _ := filledFile(t, 1000)
	pages := pagesOf(t, sound)
	for name, touch := range map[string]func(Writer){
		"get":   func(w Writer) { w.Get(numbered(0)) },
		"scan":  func(w Writer) { w.Scan(Prefix([]byte("a")), 1) },
		"count": func(w Writer) { w.Count(Prefix([]byte("a"))) },
		"put":   func(w Writer) { w.Put(numbered(0), nil) },
	} {
		for _, kind := range []string{"leaf", "branch"} {
			t.Run(name+" "+kind, func(t *testing.T) {
				data := invert(readBytes(t, sound), pages[kind]...)
				path := writeTemp(t, data)
				db := open(t, path, Options{})
				_, err := db.Check(t.Context(), ignore, nil)
				wantError(t, err, nil, path, "damaged")
				wantError(t, db.Backup(t.Context(), tempFile(t), nil), nil, path, "damaged")

				// Even an update that ignores the error saves nothing.
				err = db.Update(t.Context(), 1, func(w Writer) error { touch(w); return put("z", "v")(w) })
				wantError(t, err, nil, path, "damaged")
				wantFailed(t, db, path, "restore a backup")
				must(t, db.Close())
				if !bytes.Equal(readBytes(t, path), data) {
					t.Error("the file was changed")
				}
			})
		}
	}
}

// A flipped bit must be reported, unless it is in bytes that mean nothing.
func TestCheckAndRestoreSurviveFlippedBits(t *testing.T) {
	source := open(t, tempFile(t), Options{})
	fill(t, source, 300)
	must(t, source.Update(t.Context(), 1, put("small keyspace", "v")))
	must(t, source.Update(t.Context(), 1, put("a long value", strings.Repeat("v", pageSize/2))))
	sound, pairs := tempFile(t), contents(t, source)
	must(t, source.Backup(t.Context(), sound, nil))
	data, pages := readBytes(t, sound), pagesOf(t, sound)

	random, kinds := rand.New(rand.NewPCG(1, 2)), []string{"meta", "root", "freelist", "branch", "leaf", "leaf"}
	path, restored, reported := tempFile(t), tempFile(t), 0
	for range *flips {
		offsets := pages[kinds[random.IntN(len(kinds))]]
		within := []int{16, 96, 96, pageSize}[random.IntN(4)] // mostly the structure
		at, bit := offsets[random.IntN(len(offsets))]+random.IntN(within), byte(1)<<random.IntN(8)
		data[at] ^= bit
		must(t, os.WriteFile(path, data, 0o600))
		data[at] ^= bit

		var found []Pair
		var report Report
		db, err := Open(t.Context(), path, Options{})
		if err == nil {
			report, err = db.Check(t.Context(), func(p Pair) error { found = append(found, p); return nil }, nil)
			must(t, db.Close())
		}
		if err == nil && report.Damaged == 0 {
			if !samePairs(found, pairs) {
				t.Errorf("bit %#x of byte %d changed the records unnoticed", bit, at)
			}
			continue
		}
		reported++
		_, err = Restore(t.Context(), path, restored, nil)
		wantError(t, err, nil, path)
		wantFiles(t, filepath.Dir(restored), 0)
	}
	t.Logf("%d of %d flips were reported, and the rest changed no record", reported, *flips)
}
