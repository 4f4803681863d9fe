package kv

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"parlor/storage/internal/kv/kvtest"
)

func TestMain(m *testing.M) {
	if location := os.Getenv(victimVariable); location != "" {
		fmt.Fprintln(os.Stderr, writeUntilKilled(location))
		os.Exit(1)
	}
	kvtest.SeedProperties(100)
	os.Exit(m.Run())
}

// Few distinct bytes make keys collide, and the extremes test ranges' ends.
var (
	anyKey = rapid.SliceOfN(rapid.SampledFrom([]byte{0, 1, 0xff}), 1, 3)
	// Long values spread a keyspace over several pages.
	anyValue = rapid.OneOf(rapid.SliceOfN(rapid.Byte(), 0, 3), rapid.Just(make([]byte, 2500)))
	anyLimit = rapid.SampledFrom([]int{0, 1, 2, 5, math.MaxInt})
)

// A model is what the database should hold.
type model map[string][]byte

func (m model) pairs(include func(key []byte) bool) (pairs []Pair) {
	for _, key := range slices.Sorted(maps.Keys(m)) {
		if include([]byte(key)) {
			pairs = append(pairs, Pair{Key: []byte(key), Value: m[key]})
		}
	}
	return pairs
}

// A step reads and may write, and reports a difference from the model.
type step func(Writer) error

// drawRead returns a read whose answer is fixed by the model as it is now.
func drawRead(t *rapid.T, m model) func(Reader) error {
	key, to, limit := anyKey.Draw(t, "key"), anyKey.Draw(t, "to"), anyLimit.Draw(t, "limit")
	value, present := m[string(key)]
	other := Pair{Key: to, Value: m[string(to)]}
	keys, want := Prefix(key), m.pairs(func(k []byte) bool { return bytes.HasPrefix(k, key) })
	if rapid.Bool().Draw(t, "between") {
		keys, want = Range{key, to}, m.pairs(func(k []byte) bool {
			return k[0] == key[0] && bytes.Compare(k, key) >= 0 && bytes.Compare(k, to) < 0
		})
	}
	return func(r Reader) error {
		got := r.Get(key).Value
		if (got != nil) != present || !bytes.Equal(got, value) {
			return fmt.Errorf("Get(%x) = %x, want %x", key, got, value)
		}
		both := r.GetAll(to, key, to)
		if !samePairs(both, []Pair{other, {Key: key, Value: value}, other}) || both[1].Present() != present {
			return fmt.Errorf("GetAll(%x, %x) = %v", to, key, both)
		}
		pairs := r.Scan(keys, limit)
		if !samePairs(pairs, want[:min(limit, len(want))]) {
			return fmt.Errorf("Scan(%x, %d) = %v, want the first of %v", keys, limit, pairs, want)
		}
		if n := r.Count(keys); n != len(want) {
			return fmt.Errorf("Count(%x) = %d, want %d", keys, n, len(want))
		}
		// The bytes are the caller's to spoil.
		clear(got)
		clear(both[1].Value)
		for _, p := range pairs {
			clear(p.Key)
			clear(p.Value)
		}
		return nil
	}
}

// drawStep returns a step, having applied it to the model.
func drawStep(t *rapid.T, m model) step {
	switch rapid.SampledFrom([]string{"put", "put", "delete", "read"}).Draw(t, "step") {
	case "put":
		key, value := anyKey.Draw(t, "key"), anyValue.Draw(t, "value")
		m[string(key)] = value
		return func(w Writer) error {
			key, value := bytes.Clone(key), bytes.Clone(value)
			w.Put(key, value)
			clear(key)
			clear(value)
			return nil
		}
	case "delete":
		key := anyKey.Draw(t, "key")
		delete(m, string(key))
		return func(w Writer) error {
			key := bytes.Clone(key)
			w.Delete(key)
			clear(key)
			return nil
		}
	default:
		read := drawRead(t, m)
		return func(w Writer) error { return read(w) }
	}
}

func TestAgreesWithAMap(t *testing.T) {
	onEngines(t, func(t *testing.T, location string) {
		db, ctx := open(t, location, Options{}), t.Context()
		rapid.Check(t, func(t *rapid.T) {
			must(t, db.Update(ctx, 1, func(w Writer) error {
				for _, keyspace := range []byte{0, 1, 0xff} {
					for _, p := range w.Scan(Prefix([]byte{keyspace}), math.MaxInt) {
						w.Delete(p.Key)
					}
				}
				return nil
			}))
			saved := model{}
			for range rapid.IntRange(1, 4).Draw(t, "groups") {
				// Updates that do not wait share a commit, and see one another.
				var differences error
				for range rapid.IntRange(1, 5).Draw(t, "updates") {
					next, refuse := maps.Clone(saved), rapid.IntRange(0, 3).Draw(t, "refuse") == 3
					steps := make([]step, rapid.IntRange(1, 10).Draw(t, "steps"))
					for i := range steps {
						steps[i] = drawStep(t, next)
					}
					if !refuse {
						saved = next
					}
					db.UpdateLater(1, func(w Writer) error {
						for _, step := range steps {
							differences = errors.Join(differences, step(w))
						}
						if refuse {
							return errors.New("refused")
						}
						return nil
					})
				}
				must(t, db.Flush(ctx))
				must(t, differences)
				must(t, db.View(ctx, drawRead(t, saved)))
			}
			if db.IsFile() { // the structure check must accept whatever bbolt writes
				report, err := db.Check(ctx, ignore, nil)
				if err != nil || report.Records != int64(len(saved)) {
					t.Fatalf("Check = %+v, %v, want %d records", report, err, len(saved))
				}
			}
		})
	})
}
