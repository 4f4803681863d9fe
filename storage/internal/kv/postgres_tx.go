package kv

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	beginRead = `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY`
	// Locks keep writers apart, so each must see what was committed while it
	// waited. The timeout takes them away from a process that has frozen.
	beginWrite = `BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '15s'`

	// retryPause spaces out attempts that are expected to work soon.
	retryPause = 50 * time.Millisecond
)

// A postgresTx is a transaction on a connection from the pool.
type postgresTx struct {
	engine   *postgres
	ctx      context.Context
	conn     *pgxpool.Conn // nil once ended
	patience time.Duration // for each round trip
	id       uint64        // set in a writing transaction
	locking  bool          // whether the backend may hold locks
	err      error         // the first failure, which dooms the transaction
}

// begin starts a transaction for a caller who has waited since the given time.
// A pooled connection may have died unnoticed, so it gets half of the time, and
// a second one the rest.
func (p *postgres) begin(ctx context.Context, statement string, since time.Time) (*postgresTx, error) {
	allowed := max(patience-time.Since(since), patience/4)
	limited, cancel := context.WithTimeout(ctx, allowed)
	defer cancel()
	for retried := false; ; retried = true {
		conn, err := p.pool.Acquire(limited)
		if err != nil {
			return nil, p.unavailable(ctx, err)
		}
		t := &postgresTx{engine: p, ctx: ctx, conn: conn, patience: allowed / 2}
		if t.exec(statement) == nil {
			t.patience = patience
			return t, nil
		}
		t.end()
		if retried {
			return nil, t.err
		}
	}
}

// end rolls back unless the transaction has committed, and frees its connection.
func (t *postgresTx) end() {
	if t.conn == nil {
		return
	}
	pooled, conn := t.conn, t.conn.Conn()
	t.conn = nil
	const idle = 'I'
	if !conn.IsClosed() && conn.PgConn().TxStatus() != idle {
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		_, _ = conn.Exec(ctx, `ROLLBACK`) // a failure shows in the connection's state
	}
	if !conn.IsClosed() && conn.PgConn().TxStatus() == idle {
		pooled.Release()
		return
	}
	if t.locking {
		t.engine.orphans.add(conn)
	}
	hangUp(pooled.Hijack()) // the pool would keep its place while pgx tries to cancel
	if t.ctx.Err() == nil {
		t.engine.pool.Reset() // what broke one connection has likely broken all
	}
}

// do makes one round trip.
func (t *postgresTx) do(trip func(context.Context, *pgx.Conn) error) error {
	if t.err != nil {
		return t.err
	}
	ctx, cancel := context.WithTimeout(t.ctx, t.patience)
	defer cancel()
	if err := trip(ctx, t.conn.Conn()); err != nil {
		t.err = t.engine.unavailable(t.ctx, err)
	}
	return t.err
}

func (t *postgresTx) exec(statement string, args ...any) error {
	return t.do(func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, statement, args...)
		return err
	})
}

// queryValue returns the one value that a query finds.
func queryValue[T any](t *postgresTx, query string, args ...any) (value T, err error) {
	err = t.do(func(ctx context.Context, conn *pgx.Conn) error {
		return conn.QueryRow(ctx, query, args...).Scan(&value)
	})
	return value, err
}

func (t *postgresTx) send(batch *pgx.Batch) error {
	return t.do(func(ctx context.Context, conn *pgx.Conn) error { return conn.SendBatch(ctx, batch).Close() })
}

func (t *postgresTx) get(key []byte) ([]byte, error) {
	return queryValue[[]byte](t, `SELECT (SELECT value FROM parlor_records WHERE key = $1)`, key)
}

func (t *postgresTx) getAll(records []record) error {
	if len(records) == 0 {
		return t.err
	}
	keys, _ := columns(records)
	return t.do(func(ctx context.Context, conn *pgx.Conn) error {
		rows, err := conn.Query(ctx, `
			SELECT (SELECT value FROM parlor_records WHERE key = wanted.key)
			FROM unnest($1::bytea[]) WITH ORDINALITY AS wanted (key, place) ORDER BY place`, keys)
		if err != nil {
			return err
		}
		values, err := pgx.CollectRows(rows, pgx.RowTo[[]byte])
		for i, sealed := range values {
			records[i].sealed = sealed
		}
		return err
	})
}

func (t *postgresTx) scan(r Range, limit int) (records []record, err error) {
	err = t.do(func(ctx context.Context, conn *pgx.Conn) error {
		rows, err := conn.Query(ctx,
			`SELECT key, value FROM parlor_records WHERE key >= $1 AND key < $2 ORDER BY key LIMIT $3`, r.From, r.To, limit)
		if err != nil {
			return err
		}
		records, err = pgx.CollectRows(rows, func(row pgx.CollectableRow) (rec record, err error) {
			err = row.Scan(&rec.key, &rec.sealed)
			return rec, err
		})
		return err
	})
	return records, err
}

// scanAll fills in what is found in each range, in one round trip.
func (t *postgresTx) scanAll(ranges []Range, limit int, found [][]Pair) error {
	var from, to [][]byte
	for _, keys := range ranges {
		from, to = append(from, keys.From), append(to, keys.bounded().To)
	}
	return t.do(func(ctx context.Context, conn *pgx.Conn) error {
		rows, err := conn.Query(ctx, `
			SELECT place - 1, key, value FROM unnest($1::bytea[], $2::bytea[]) WITH ORDINALITY AS wanted (low, high, place),
			LATERAL (SELECT key, value FROM parlor_records WHERE key >= low AND key < high ORDER BY key LIMIT $3) AS found
			ORDER BY place, key`, from, to, limit)
		if err != nil {
			return err
		}
		var place int
		var rec record
		_, err = pgx.ForEachRow(rows, []any{&place, &rec.key, &rec.sealed}, func() error {
			found[place] = append(found[place], rec.pair())
			return nil
		})
		return err
	})
}

func (t *postgresTx) count(r Range) (int, error) {
	return queryValue[int](t, `SELECT count(*) FROM parlor_records WHERE key >= $1 AND key < $2`, r.From, r.To)
}

// beginWrite starts a transaction that holds the write lock, at a moment when
// this process holds the shards that it has claimed.
func (p *postgres) beginWrite(ctx context.Context, mode writeMode) (*postgresTx, error) {
	for {
		t, err := p.begin(ctx, beginWrite, mode.since)
		if err != nil {
			return nil, err
		}
		held := p.held.Load()
		intact, err := t.lock(mode, held)
		if err == nil && intact && mode.scope == wholeDatabase { // The time limits that suit a move are lifted.
			t.patience = bulkPatience
			err = t.exec(`SET LOCAL idle_in_transaction_session_timeout = 0`)
		}
		if err == nil && intact {
			return t, nil
		}
		t.end()
		if err == nil {
			err = p.reclaim(ctx, held)
		}
		if err != nil {
			return nil, err
		}
	}
}

// lock takes the locks of a write, and then reports whether held, if any, still stands.
func (t *postgresTx) lock(mode writeMode, held *claim) (intact bool, err error) {
	if err := t.do(t.engine.orphans.end); err != nil {
		return false, err
	}
	var batch pgx.Batch
	if mode.scope == wholeDatabase {
		batch.Queue(`SELECT pg_advisory_xact_lock(`+lockSpace+`, $1)`, writeLock)
	} else {
		batch.Queue(`SELECT pg_advisory_xact_lock_shared(`+lockSpace+`, $1)`, writeLock)
	}
	// Everybody takes these in ascending order, so nobody deadlocks.
	if mode.scope == ownersAlone {
		batch.Queue(`SELECT pg_advisory_xact_lock(`+lockSpace+`, $1 + n) FROM unnest($2::int[]) AS n`, stripeLocks, mode.stripes)
	} else {
		batch.Queue(`SELECT pg_advisory_xact_lock_shared(`+lockSpace+`, $1 + n) FROM unnest($2::int[]) AS n`, stripeLocks, mode.stripes)
	}
	batch.Queue(`SELECT pg_current_xact_id()`).QueryRow(func(row pgx.Row) error { return row.Scan(&t.id) })
	intact = true
	if held != nil {
		batch.Queue(claimStands, held.token).QueryRow(func(row pgx.Row) error { return row.Scan(&intact) })
	}
	t.locking = true
	err = t.send(&batch)
	return intact, err
}

// commit sends the writes and the COMMIT in one round trip.
func (t *postgresTx) commit(writes []record) error {
	var puts []record
	var deletes [][]byte
	for _, write := range writes {
		if write.sealed == nil {
			deletes = append(deletes, write.key)
		} else {
			puts = append(puts, write)
		}
	}
	var batch pgx.Batch
	if len(deletes) > 0 {
		batch.Queue(`DELETE FROM parlor_records WHERE key = ANY($1)`, deletes)
	}
	if len(puts) > 0 {
		keys, values := columns(puts)
		batch.Queue(`
			INSERT INTO parlor_records SELECT * FROM unnest($1::bytea[], $2::bytea[])
			ON CONFLICT (key) DO UPDATE SET value = excluded.value`, keys, values)
	}
	batch.Queue(`COMMIT`)
	err := t.send(&batch)
	if err == nil || !t.conn.Conn().IsClosed() {
		return err // the server has answered
	}
	t.end()
	if t.engine.committed(t.id, writes) {
		return nil
	}
	return err
}

// committed tries briefly to learn the fate of a transaction whose COMMIT went
// unanswered, and reports whether it is known to have been saved.
func (p *postgres) committed(id uint64, writes []record) bool {
	ctx, cancel := context.WithTimeout(context.Background(), patience/2)
	defer cancel()
	for {
		saved, err := p.outcome(ctx, id, writes)
		if err == nil {
			return saved
		}
		select {
		case <-time.After(retryPause):
		case <-ctx.Done():
			p.log.Warn("PostgreSQL went away during a commit, which may or may not have been saved", "transaction", id)
			return false
		}
	}
}

func (p *postgres) outcome(ctx context.Context, id uint64, writes []record) (saved bool, err error) {
	t, err := p.begin(ctx, beginWrite, time.Now())
	if err != nil {
		return false, err
	}
	defer t.end()
	if err := t.do(p.orphans.end); err != nil {
		return false, err
	}
	// A server that crashed may have given the id to another transaction since,
	// so the writes themselves must be there too.
	keys, values := columns(writes)
	return queryValue[bool](t, `
		SELECT pg_xact_status($1) = 'committed' AND NOT EXISTS (
			SELECT FROM unnest($2::bytea[], $3::bytea[]) AS sent (key, value)
			WHERE sent.value IS DISTINCT FROM (SELECT value FROM parlor_records WHERE key = sent.key))`,
		id, keys, values)
}

func columns(records []record) (keys, values [][]byte) {
	keys, values = make([][]byte, len(records)), make([][]byte, len(records))
	for i, r := range records {
		keys[i], values[i] = r.key, r.sealed
	}
	return keys, values
}
