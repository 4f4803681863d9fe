package kv

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
)

// An advisory lock is named by two numbers. The first is the table's oid, so
// that schemas are independent, and the second is one of these.
const (
	lockSpace = `'parlor_records'::regclass::oid::int`

	writeLock   = 0             // shared, except by UpdateAll and while claiming
	stripeLocks = 1             // plus a stripe: shared, except by UpdateAlone
	shardLocks  = 1 * maxShards // plus a shard's id: exclusive
	countLocks  = 2 * maxShards // plus the number of shards: shared

	maxShards = 1 << 24
	// reserved is the number of shards that Reserve claims. No bot runs with it.
	reserved = 0
)

// claimStands asks, from another backend, whether a claim's token is locked.
const claimStands = `SELECT NOT pg_try_advisory_xact_lock_shared($1::bigint)`

// watchInterval is how often an idle process looks after its claim.
const watchInterval = time.Second

// A claim is a backend that holds the locks of some shards, and does nothing
// else. The server frees them when the backend ends.
type claim struct {
	conn  *pgx.Conn
	count int
	ids   []int
	token int64 // a lock that no other claim has
}

// release returns once the shards are free, if the server can be reached.
func (c *claim) release() {
	ctx, cancel := context.WithTimeout(context.Background(), patience/2)
	defer cancel()
	_, _ = c.conn.Exec(ctx, `SELECT pg_advisory_unlock_all()`) // hanging up frees them too, a moment later
	hangUp(c.conn)
}

func (p *postgres) claim(ctx context.Context, count int, ids []int) error {
	if count < 1 || count >= maxShards {
		return fmt.Errorf("the number of shards must be from 1 to %d, not %d", maxShards-1, count)
	}
	for _, id := range ids {
		if id < 0 || id >= count {
			return fmt.Errorf("there is no shard %d among %d: they are numbered from 0", id, count)
		}
	}
	select {
	case p.claiming <- struct{}{}:
		defer func() { <-p.claiming }()
	case <-ctx.Done():
		return ctx.Err()
	}
	// The old claim stays on record until the new one stands, so that writes
	// never go ahead with neither.
	if old := p.held.Load(); old != nil {
		old.release()
	}
	c, err := p.take(ctx, count, slices.Clone(ids))
	if err == nil {
		p.held.Store(c)
	}
	return err
}

func (p *postgres) reserve(ctx context.Context) (func(), error) {
	c, err := p.take(ctx, reserved, []int{0})
	if err != nil {
		return nil, err
	}
	return c.release, nil
}

// reclaim replaces a claim that the server has forgotten, as after a restart.
func (p *postgres) reclaim(ctx context.Context, lost *claim) error {
	select {
	case p.claiming <- struct{}{}:
		defer func() { <-p.claiming }()
	case <-time.After(patience):
		return p.unavailable(ctx, errors.New("the shards are still being claimed again"))
	}
	if err := p.failure.err(); err != nil || p.held.Load() != lost {
		return err
	}
	hangUp(lost.conn)
	c, err := p.take(ctx, lost.count, lost.ids)
	if errors.Is(err, ErrInUse) {
		return p.failure.set(fmt.Errorf("this process lost its shards while it was cut off from the database: %w", err))
	} else if err != nil {
		return err
	}
	p.held.Store(c)
	p.log.Info("the database is back, and the shards are claimed again")
	return nil
}

// take makes a claim. It insists for a moment, because the server needs one to
// notice that a holder was killed.
func (p *postgres) take(ctx context.Context, count int, ids []int) (*claim, error) {
	for start := time.Now(); ; {
		c := &claim{count: count, ids: ids, token: rand.Int64()}
		err := p.tryTake(ctx, c)
		if err == nil {
			return c, nil
		}
		if !errors.Is(err, ErrInUse) || time.Since(start) > lockTimeout {
			return nil, err
		}
		time.Sleep(2 * retryPause)
	}
}

func (p *postgres) tryTake(ctx context.Context, c *claim) error {
	t, err := p.begin(ctx, beginWrite, time.Now())
	if err != nil {
		return err
	}
	defer t.end()
	// Looking first spares the holder's moves from a process that waits for its shards.
	if err := p.lookForHolder(t, c); err != nil {
		return err
	}
	// Excluding every writer orders the claims, and waits out any group that the shards'
	// last holder had begun.
	if _, err := t.lock(writeMode{scope: wholeDatabase}, nil); err != nil {
		return err
	}
	if err := p.lookForHolder(t, c); err != nil {
		return err
	}

	var batch pgx.Batch
	batch.Queue(`SELECT pg_advisory_lock_shared(`+lockSpace+`, $1)`, countLocks+c.count)
	batch.Queue(`SELECT pg_advisory_lock(`+lockSpace+`, $1 + id) FROM unnest($2::int[]) AS id`, shardLocks, c.ids)
	batch.Queue(`SELECT pg_advisory_lock($1::bigint)`, c.token)
	batch.Queue(`COMMIT`)
	if err := t.send(&batch); err != nil {
		hangUp(t.conn.Conn()) // a rollback would not free these locks
		return err
	}
	c.conn, t.conn = t.conn.Hijack(), nil
	return nil
}

// lookForHolder explains why c cannot stand beside the locks that others hold.
func (p *postgres) lookForHolder(t *postgresTx, c *claim) error {
	// Counts come before shards.
	others, err := queryValue[[]int](t, `
		SELECT array_agg(objid::int ORDER BY objid DESC) FROM pg_locks
		WHERE locktype = 'advisory' AND classid = 'parlor_records'::regclass AND objsubid = 2
		AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`)
	if err != nil {
		return err
	}
	for _, lock := range others {
		switch count, shard := lock-countLocks, lock-shardLocks; {
		case count == reserved:
			return fmt.Errorf("%s is %w, which is copying or upgrading it: wait for that to end", p, ErrInUse)
		case count > 0 && c.count == reserved:
			return fmt.Errorf("%s is %w: stop every Parlor that is using it", p, ErrInUse)
		case count > 0 && count != c.count:
			return fmt.Errorf("%s is %w with a shard count of %d, not %d: stop every Parlor before changing the count",
				p, ErrInUse, count, c.count)
		case slices.Contains(c.ids, shard):
			return fmt.Errorf("shard %d of %s is %w: stop that Parlor, or give this one other shards", shard, p, ErrInUse)
		}
	}
	return nil
}

// startWatch keeps the claim standing while nothing is being written, so that
// an idle process neither leaves its shards free nor misses their loss.
func (p *postgres) startWatch(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		for {
			select {
			case <-ctx.Done():
				return
			case <-p.failure.happened:
				return
			case <-time.After(watchInterval):
			}
			if held := p.held.Load(); held != nil && p.forgotten(ctx, held) {
				_ = p.reclaim(ctx, held) // it reports a loss, and anything else is tried again
			}
		}
	}()
	return func() {
		cancel()
		<-stopped
	}
}

// forgotten reports whether the server answers, and no longer knows c.
func (p *postgres) forgotten(ctx context.Context, c *claim) bool {
	t, err := p.begin(ctx, beginRead, time.Now())
	if err != nil {
		return false
	}
	defer t.end()
	stands, err := queryValue[bool](t, claimStands, c.token)
	return err == nil && !stands
}
