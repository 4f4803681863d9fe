package kv

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
)

// A backend is the server's process for one connection. Its id alone may be reused.
type backend struct {
	pid     int32
	started time.Time
}

const backendKey = "backend"

// prepareBackend sets up a new connection and notes its backend.
func prepareBackend(ctx context.Context, conn *pgx.Conn) error {
	ctx, cancel := context.WithTimeout(ctx, conn.Config().ConnectTimeout)
	defer cancel()
	// Keepalives free the locks of a vanished host within half a minute. Every
	// query is by key, whatever stale statistics suggest to the planner.
	_, err := conn.Exec(ctx, `
		SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3;
		SET tcp_user_timeout = 25000; SET idle_session_timeout = 0;
		SET enable_seqscan = off; SET enable_bitmapscan = off; SET jit = off;
		SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`)
	if err != nil {
		return err
	}
	var b backend
	err = conn.QueryRow(ctx, `SELECT pid, backend_start FROM pg_stat_activity WHERE pid = pg_backend_pid()`).Scan(&b.pid, &b.started)
	conn.PgConn().CustomData()[backendKey] = b
	return err
}

// orphans are this process's own backends whose connections broke while they
// might hold locks. The server may not have noticed: such a backend could block
// other writers, or commit late, after the next group has read the old state.
// So they are ended before anything else is written.
type orphans struct {
	mu       sync.Mutex
	backends []backend
}

func (o *orphans) add(conn *pgx.Conn) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.backends = append(o.backends, conn.PgConn().CustomData()[backendKey].(backend))
}

// end returns nil once every orphan is gone from the server.
func (o *orphans) end(ctx context.Context, conn *pgx.Conn) error {
	o.mu.Lock()
	backends := slices.Clone(o.backends)
	o.mu.Unlock()
	for _, orphan := range backends {
		for {
			found, err := conn.Exec(ctx, `
				SELECT pg_terminate_backend(pid), pg_sleep(0.005), pg_stat_clear_snapshot()
				FROM pg_stat_activity WHERE pid = $1 AND backend_start = $2`, orphan.pid, orphan.started)
			if err != nil {
				return err
			}
			if found.RowsAffected() == 0 {
				break
			}
		}
		o.mu.Lock()
		o.backends = slices.DeleteFunc(o.backends, func(other backend) bool { return other == orphan })
		o.mu.Unlock()
	}
	return nil
}

// hangUp closes a connection that no pool owns.
func hangUp(conn *pgx.Conn) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	_ = conn.Close(ctx) // the socket is closed either way
}
