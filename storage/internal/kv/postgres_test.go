package kv

import (
	"context"
	"errors"
	"testing"
	"time"

	"parlor/storage/internal/kv/kvtest"
)

// behindProxy returns a bot's database, and the location that avoids the proxy.
func behindProxy(t *testing.T, opts Options) (db *DB, network *proxy, direct string) {
	t.Helper()
	direct = kvtest.Postgres(t)
	network = newProxy(t, direct)
	db = open(t, network.url, opts)
	must(t, db.ClaimShards(t.Context(), 2, []int{0}))
	return db, network, direct
}

// ask returns the answer to a question of one value.
func ask[T any](t *testing.T, db *DB, query string) (answer T) {
	t.Helper()
	must(t, db.engine.(*postgres).pool.QueryRow(t.Context(), query).Scan(&answer))
	return answer
}

func waitUntilBlocked(t *testing.T, db *DB) {
	t.Helper()
	eventually(t, "someone waits for the write lock", func() bool {
		return ask[bool](t, db, `SELECT count(*) > 0 FROM pg_locks WHERE classid = 'parlor_records'::regclass AND NOT granted`)
	})
}

func TestShardClaims(t *testing.T) {
	t.Parallel()
	location, ctx := kvtest.Postgres(t), t.Context()
	claim := func(location string, count int, ids ...int) <-chan error {
		db := open(t, location, Options{})
		return start(func() error { return db.ClaimShards(ctx, count, ids) })
	}
	first := open(t, location, Options{})
	must(t, first.ClaimShards(ctx, 4, []int{0, 1}))
	sameShard, otherCount := claim(location, 4, 2, 1), claim(location, 8, 7)
	wantError(t, <-sameShard, ErrInUse, "shard 1 of", "stop that Parlor")
	wantError(t, <-otherCount, ErrInUse, "count of 4, not 8")
	wantError(t, <-claim(location, 4, 4), nil, "no shard 4")
	wantError(t, <-claim(location, 0), nil, "number of shards")
	must(t, <-claim(kvtest.Postgres(t), 2, 0, 1)) // another schema
	must(t, <-claim(location, 4, 2))              // a refused claim holds nothing

	must(t, first.ClaimShards(ctx, 4, []int{1, 3}))
	must(t, <-claim(location, 4, 0))
	must(t, first.Close())
	must(t, <-claim(location, 4, 1, 3))
}

func TestCopyAndBotsExcludeEachOther(t *testing.T) {
	t.Parallel()
	location, ctx := kvtest.Postgres(t), t.Context()
	bot, server, local := open(t, location, Options{}), open(t, location, Options{}), open(t, tempFile(t), Options{})
	fill(t, local, 1)
	must(t, bot.ClaimShards(ctx, 2, []int{1}))
	out := start(func() error { return Copy(ctx, server, local, nil) })
	wantError(t, Copy(ctx, local, server, nil), ErrInUse, "stop every Parlor")
	wantError(t, <-out, ErrInUse, "stop every Parlor")
	must(t, bot.Close())

	must(t, Copy(ctx, local, server, nil))
	must(t, Copy(ctx, server, open(t, tempFile(t), Options{}), func(done, total int64) {
		if done == total {
			wantError(t, open(t, location, Options{}).ClaimShards(ctx, 2, []int{1}), ErrInUse, "copying")
		}
	}))
}

func TestUpdateAloneAndClaimsWaitForOtherProcesses(t *testing.T) {
	location, ctx := kvtest.Postgres(t), t.Context()
	one, other := open(t, location, Options{}), open(t, location, Options{})
	for _, exclusive := range []func() error{
		func() error { return other.UpdateAlone(ctx, 1, put("k", "v")) },
		func() error { return other.UpdateAll(ctx, put("k", "v")) },
		func() error { return other.ClaimShards(ctx, 1, []int{0}) },
	} {
		release := hold(t, one)
		must(t, other.Update(ctx, 2, put("j", "v")))      // ordinary groups do not wait
		must(t, other.UpdateAlone(ctx, 2, put("j", "v"))) // nor does another owner
		result := start(exclusive)
		waitUntilBlocked(t, one)
		release()
		must(t, <-result)
	}
}

func TestCallsFailWhileTheServerIsAwayAndThenRecover(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		state proxyState
		fate  func(*link)
	}{"stopped": {down, (*link).hangUp}, "vanished": {silent, (*link).vanish}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			db, network, _ := behindProxy(t, Options{})
			ctx := t.Context()
			must(t, db.Update(ctx, 1, appendTo("k", "a")))
			network.set(c.state, c.fate)
			for _, result := range []<-chan error{
				start(func() error { return db.Ping(ctx) }),
				start(func() error { return db.Update(ctx, 1, appendTo("k", "x")) }),
				start(func() error { return db.UpdateAlone(ctx, 1, appendTo("k", "y")) }),
				start(func() error { _, err := Open(ctx, network.url, Options{}); return err }),
			} {
				err := <-result
				wantError(t, err, ErrUnavailable)
				if errors.Is(err, context.DeadlineExceeded) {
					t.Errorf("%v passes for the caller's own timeout", err)
				}
			}
			network.set(up, (*link).leave)
			must(t, db.Update(ctx, 1, appendTo("k", "b")))
			wantValue(t, db, "k", "ab")
		})
	}
}

func TestTheFirstCallAfterARestartWorksAndHoldsTheShards(t *testing.T) {
	t.Parallel()
	db, network, direct := behindProxy(t, Options{})
	var held []*postgresTx // fills the pool with connections that will be stale
	for range 5 {
		tx, err := db.engine.(*postgres).begin(t.Context(), beginRead, time.Now())
		must(t, err)
		held = append(held, tx)
	}
	for _, tx := range held {
		tx.end()
	}
	network.set(up, (*link).hangUp)
	must(t, db.Update(t.Context(), 1, put("k", "v")))
	wantError(t, open(t, direct, Options{}).ClaimShards(t.Context(), 2, []int{0}), ErrInUse)
}

func TestAnIdleProcessClaimsItsShardsAgain(t *testing.T) {
	t.Parallel()
	db, network, _ := behindProxy(t, Options{})
	p := db.engine.(*postgres)
	lost := p.held.Load()
	network.set(up, (*link).hangUp)
	eventually(t, "the shards are claimed again", func() bool { return p.held.Load() != lost })
	if p.forgotten(t.Context(), p.held.Load()) {
		t.Error("the new claim does not stand")
	}
}

func TestLosingShardsStopsTheProcess(t *testing.T) {
	t.Parallel()
	for name, writes := range map[string]bool{"writing": true, "idle": false} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			db, network, direct := behindProxy(t, Options{})
			network.set(down, (*link).hangUp)
			rival := open(t, direct, Options{})
			must(t, rival.ClaimShards(t.Context(), 2, []int{0}))
			network.set(up, (*link).leave)
			if writes {
				wantError(t, db.Update(t.Context(), 1, put("k", "v")), nil)
			}
			wantFailed(t, db, "lost its shards", "shard 0")
			wantContents(t, rival, nil)
		})
	}
}

func TestALostCommit(t *testing.T) {
	t.Parallel()
	t.Run("that arrived", func(t *testing.T) {
		db, network, direct := behindProxy(t, Options{})
		network.atCommit(func(l *link) bool { l.vanish(); return true })
		result := start(func() error {
			return db.Update(t.Context(), 1, func(w Writer) error {
				w.Delete([]byte("gone"))
				return appendTo(tripwire, "a")(w)
			})
		})
		witness := open(t, direct, Options{})
		eventually(t, "the commit shows", func() bool { return len(contents(t, witness)) == 1 })
		network.set(up, (*link).hangUp)
		must(t, <-result)
		wantValue(t, db, tripwire, "a")
	})
	t.Run("that did not", func(t *testing.T) {
		db, network, _ := behindProxy(t, Options{})
		network.atCommit(func(l *link) bool { l.strand(); return false })
		wantError(t, db.Update(t.Context(), 1, appendTo(tripwire, "x")), ErrUnavailable)
		// The stranded backend would keep its lock, and so block this.
		must(t, db.UpdateAll(t.Context(), appendTo(tripwire, "a")))
		wantValue(t, db, tripwire, "a")
	})
	t.Run("whose fate stays unknown", func(t *testing.T) {
		var log logBook
		db, network, _ := behindProxy(t, Options{Log: log.logger()})
		network.atCommit(func(l *link) bool {
			network.state = down
			l.strand()
			return true
		})
		wantError(t, db.Update(t.Context(), 1, put(tripwire, "a")), ErrUnavailable)
		log.wantOnce(t, "may or may not have been saved")
	})
}

func TestAFailedReadFailsTheGroupEvenIfIgnored(t *testing.T) {
	db, network, _ := behindProxy(t, Options{})
	err := db.Update(t.Context(), 1, func(w Writer) error {
		network.set(up, (*link).hangUp)
		w.Get([]byte("k"))
		return put("k", "v")(w)
	})
	wantError(t, err, ErrUnavailable)
	wantValue(t, db, "k", "")
}

func TestARefusedWriteLeavesTheConnectionUsable(t *testing.T) {
	location := kvtest.Postgres(t)
	db := open(t, location, Options{})
	kvtest.Exec(t, location, `ALTER TABLE parlor_records ADD CHECK (key <> 'bad')`)
	wantError(t, db.Update(t.Context(), 1, put("bad", "v")), ErrUnavailable)
	must(t, db.UpdateAll(t.Context(), put("good", "v")))
}

func TestCommitsAreDurableWhateverTheDefault(t *testing.T) {
	db := open(t, kvtest.Postgres(t)+"&synchronous_commit=off", Options{})
	if got := ask[string](t, db, `SHOW synchronous_commit`); got != "on" {
		t.Errorf("synchronous_commit = %s", got)
	}
}
