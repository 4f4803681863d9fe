package kv

import (
	"context"
	"errors"
	"io/fs"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/sync/errgroup"
)

// countCommits returns options that count the commits and the updates in them.
func countCommits() (opts Options, commits, updates *atomic.Int64) {
	commits, updates = new(atomic.Int64), new(atomic.Int64)
	opts.OnCommit = func(writes int, _ time.Duration) {
		commits.Add(1)
		updates.Add(int64(writes))
	}
	return opts, commits, updates
}

func TestOpenWritesNoRecordsAndCloseLosesNone(t *testing.T) {
	onEngines(t, func(t *testing.T, location string) {
		_, err := Open(t.Context(), location, Options{MustExist: true})
		wantError(t, err, fs.ErrNotExist)

		db := open(t, location, Options{})
		wantContents(t, db, nil)
		must(t, db.Ping(t.Context()))
		must(t, db.Update(t.Context(), 1, appendTo("k", "a")))
		db.UpdateLater(1, appendTo("k", "b"))
		must(t, db.Close())

		db.UpdateLater(1, appendTo("k", "c"))
		wantError(t, db.Update(t.Context(), 1, appendTo("k", "d")), errClosed)
		wantError(t, db.Ping(t.Context()), errClosed)
		wantValue(t, open(t, location, Options{MustExist: true}), "k", "ab")
	})
}

func TestAFailingUpdateHarmsNoOtherInItsGroup(t *testing.T) {
	onEngines(t, func(t *testing.T, location string) {
		opts, commits, updates := countCommits()
		db, ctx := open(t, location, opts), t.Context()
		refusal := errors.New("refused")
		release := hold(t, db)
		refused := enqueue(ctx, t, db, func(w Writer) error { return errors.Join(appendTo("k", "x")(w), refusal) })
		first := enqueue(ctx, t, db, appendTo("k", "a"))
		panicked := enqueue(ctx, t, db, func(w Writer) error {
			w.Delete([]byte("k"))
			panic("oops")
		})
		last := enqueue(ctx, t, db, appendTo("k", "b"))
		release()

		wantError(t, <-refused, refusal)
		if commits.Load() != 1 || updates.Load() != 2 {
			t.Errorf("the refusal came after %d commits of %d updates, want 1 of 2", commits.Load(), updates.Load())
		}
		wantError(t, <-panicked, nil, "panicked", "oops")
		must(t, errors.Join(<-first, <-last, db.Ping(ctx)))
		wantValue(t, db, "k", "ab")
	})
}

func TestLimits(t *testing.T) {
	onEngines(t, func(t *testing.T, location string) {
		db := open(t, location, Options{})
		longest := strings.Repeat("\xff", maxKeySize)
		must(t, db.Update(t.Context(), 1, put(longest, "v")))
		wantContents(t, db, []Pair{{Key: []byte(longest), Value: []byte("v")}})
		for name, bad := range map[string]func(Writer) error{
			"empty key":    put("", "v"),
			"long key":     put(longest+"k", "v"),
			"long value":   put("k", strings.Repeat("v", maxValueSize+1)),
			"empty delete": func(w Writer) error { w.Delete(nil); return nil },
			"empty get":    func(w Writer) error { w.Get(nil); return nil },
			"empty scan":   func(w Writer) error { w.Scan(Range{}, 1); return nil },
			"empty count":  func(w Writer) error { w.Count(Range{}); return nil },
		} {
			t.Run(name, func(t *testing.T) {
				err := db.Update(t.Context(), 1, func(w Writer) error { return errors.Join(bad(w), put("other", "v")(w)) })
				wantError(t, err, nil, " byte")
				wantValue(t, db, "other", "")
			})
		}
	})
}

// What a function concludes from a failed read, such as that a record is missing, is wrong.
func TestAFailedReadDecidesTheOutcome(t *testing.T) {
	onEngines(t, func(t *testing.T, location string) {
		db := open(t, location, Options{})
		must(t, db.Update(t.Context(), 1, put("k", "v")))
		misled := func(r Reader) error {
			k, keys := []byte("k"), Prefix([]byte("k"))
			r.Get(nil)
			if r.Get(k).Present() || r.GetAll(k)[0].Present() || r.Count(keys)+len(r.Scan(keys, 1))+len(r.ScanAll([]Range{keys}, 1)[0]) > 0 {
				t.Error("a read went on after a failure")
			}
			return errors.New("not found")
		}
		wantError(t, db.View(t.Context(), misled), nil, "a key must have")
		wantError(t, db.Update(t.Context(), 1, func(w Writer) error { return misled(w) }), nil, "a key must have")
		wantValue(t, db, "k", "v")
	})
}

func TestCancellingWithdrawsOnlyAnUpdateThatWaits(t *testing.T) {
	onEngines(t, func(t *testing.T, location string) {
		db := open(t, location, Options{})
		ctx, cancel := context.WithCancel(t.Context())
		release := hold(t, db)
		result := enqueue(ctx, t, db, appendTo("k", "waiting"))
		cancel()
		wantError(t, <-result, context.Canceled)
		release()

		ctx, cancel = context.WithCancel(t.Context())
		must(t, db.Update(ctx, 1, func(w Writer) error {
			cancel()
			return appendTo("k", "taken")(w)
		}))
		wantValue(t, db, "k", "taken")
		wantError(t, db.Ping(ctx), context.Canceled)
	})
}

func TestConcurrentUpdatesAreSerialForEachServer(t *testing.T) {
	onEngines(t, func(t *testing.T, location string) {
		db, ctx := open(t, location, Options{}), t.Context()
		const servers, each = 8, 30
		var all errgroup.Group
		for i := range uint64(servers * each) {
			server := i % servers
			move := appendTo(string(numbered(int(server))), "x")
			if i%25 == 0 {
				all.Go(func() error { return db.UpdateAlone(ctx, server<<22, move) })
			} else {
				all.Go(func() error { return db.Update(ctx, server<<22, move) })
			}
		}
		must(t, all.Wait())
		for server := range servers {
			wantValue(t, db, string(numbered(server)), strings.Repeat("x", each))
		}
	})
}

func TestUpdateLaterKeepsItsPlace(t *testing.T) {
	onEngines(t, func(t *testing.T, location string) {
		db, ctx := open(t, location, Options{}), t.Context()
		db.UpdateLater(1, appendTo("k", "a"))
		must(t, db.Update(ctx, 1, appendTo("k", "b")))
		db.UpdateLater(1, appendTo("k", "c"))
		must(t, db.UpdateAlone(ctx, 1, appendTo("k", "d")))
		db.UpdateLater(1, appendTo("k", "+"))
		must(t, db.UpdateAll(ctx, appendTo("k", "D")))
		db.UpdateLater(1, appendTo("k", "e"))
		must(t, db.Flush(ctx))
		wantValue(t, db, "k", "abcd+De")
	})
}

func TestUpdateLaterWaitsForARide(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		opts, commits, _ := countCommits()
		db := open(t, tempFile(t), opts)
		wantCommits := func(want int64) {
			t.Helper()
			if synctest.Wait(); commits.Load() != want {
				t.Fatalf("%d commits, want %d", commits.Load(), want)
			}
		}
		must(t, db.Flush(t.Context()))
		db.UpdateLater(1, appendTo("k", "a"))
		wantCommits(0)
		must(t, db.Update(t.Context(), 2, appendTo("k", "b")))
		wantCommits(1)

		time.Sleep(laterDelay / 2)
		db.UpdateLater(1, appendTo("k", "c"))
		time.Sleep(laterDelay - time.Nanosecond)
		wantCommits(1)
		time.Sleep(time.Nanosecond)
		wantCommits(2)
		wantValue(t, db, "k", "abc")
	})
}

func TestFlushWaitsForACommitUnderWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db := open(t, tempFile(t), Options{})
		db.UpdateLater(1, func(w Writer) error {
			time.Sleep(time.Second)
			return put("k", "v")(w)
		})
		time.Sleep(2 * laterDelay)
		must(t, db.Flush(t.Context()))
		wantValue(t, db, "k", "v")
	})
}

func TestUpdateLaterIsBounded(t *testing.T) {
	var log logBook
	db := open(t, tempFile(t), Options{Log: log.logger()})
	release, ran := hold(t, db), 0
	for range maxLater + 7 {
		db.UpdateLater(1, func(Writer) error { ran++; return nil })
	}
	release()
	must(t, db.Flush(t.Context()))
	if ran != maxLater {
		t.Errorf("%d updates ran, want %d", ran, maxLater)
	}
	log.wantOnce(t, `dropped" count=7`)
}

func TestAViewSeesOneState(t *testing.T) {
	onEngines(t, func(t *testing.T, location string) {
		db, ctx := open(t, location, Options{}), t.Context()
		if db.IsFile() && initialMapSize() == 0 {
			t.Skip("here a write that grows the file waits for readers")
		}
		must(t, db.View(ctx, func(r Reader) error {
			before := r.Count(Prefix([]byte("a")))
			// This multiplies the file's size, and must not wait for the reader.
			must(t, <-start(func() error { return db.Update(ctx, 1, put("a", strings.Repeat("v", 4<<20))) }))
			after := r.Count(Prefix([]byte("a")))
			if before != 0 || after != 0 {
				t.Errorf("counted %d and then %d keys, want none", before, after)
			}
			return nil
		}))
	})
}

func TestADamagedRecordHarmsNoOther(t *testing.T) {
	onEngines(t, func(t *testing.T, location string) {
		db, ctx := open(t, location, Options{}), t.Context()
		must(t, db.Update(ctx, 1, put("k2", "v")))
		damage(t, db, "k1")
		_, err := get(t, db, "k1")
		wantError(t, err, ErrDamaged)
		wantError(t, db.Update(ctx, 1, appendTo("k1", "x")), ErrDamaged)
		sound := Pair{Key: []byte("k2"), Value: []byte("v")}
		must(t, db.View(ctx, func(r Reader) error {
			pairs := r.Scan(Prefix([]byte("k")), 9)
			if !samePairs(pairs, []Pair{{Key: []byte("k1"), Damaged: true}, sound}) {
				t.Errorf("Scan = %v", pairs)
			}
			return nil
		}))
		report, err := db.Check(ctx, ignore, nil)
		if err != nil || report.Records != 2 || report.Damaged != 1 {
			t.Errorf("Check = %+v, %v", report, err)
		}
		wantContents(t, db, []Pair{{Key: []byte("k1"), Damaged: true}, sound})
		must(t, db.Update(ctx, 1, func(w Writer) error { w.Delete([]byte("k1")); return nil }))
		wantContents(t, db, []Pair{sound})
	})
}

func TestTheChecksumCoversKeyAndValue(t *testing.T) {
	r := seal([]byte("key"), []byte("value"))
	for _, part := range [][]byte{r.key, r.sealed} {
		for bit := range 8 * len(part) {
			part[bit/8] ^= 1 << (bit % 8)
			if !r.pair().Damaged {
				t.Errorf("%q passes", r)
			}
			part[bit/8] ^= 1 << (bit % 8)
		}
	}
	if r.pair().Damaged || !(record{r.key, r.sealed[:2]}).pair().Damaged {
		t.Error("a sound record must pass, and a short one must not")
	}
}

// BenchmarkMove is three reads and three writes, from 256 channels at once.
func BenchmarkMove(b *testing.B) {
	for name, fresh := range engines {
		b.Run(name, func(b *testing.B) {
			db, value := open(b, fresh(b), Options{}), make([]byte, 300)
			var left atomic.Int64
			left.Store(int64(b.N))
			var all errgroup.Group
			b.ReportAllocs()
			b.ResetTimer()
			for channel := range 256 {
				keys := [][]byte{numbered(3 * channel), numbered(3*channel + 1), numbered(3*channel + 2)}
				move := func(w Writer) error { //nolint:unparam // Update asks for this signature.
					for _, key := range keys {
						w.Get(key)
						w.Put(key, value)
					}
					return nil
				}
				all.Go(func() (err error) {
					for err == nil && left.Add(-1) >= 0 {
						err = db.Update(b.Context(), uint64(channel), move)
					}
					return err
				})
			}
			must(b, all.Wait())
		})
	}
}

func BenchmarkView(b *testing.B) {
	for name, fresh := range engines {
		b.Run(name, func(b *testing.B) {
			db, key := open(b, fresh(b), Options{}), string(numbered(5000))
			fill(b, db, 10000)
			b.ReportAllocs()
			for b.Loop() {
				if value, err := get(b, db, key); value == nil {
					b.Fatal(err)
				}
			}
		})
	}
}
