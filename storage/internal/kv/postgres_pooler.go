package kv

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5/pgconn"
)

var errSharedBackends = errors.New("is behind a connection pooler in transaction mode, such as PgBouncer, " +
	"which cannot hold Parlor's locks: use the server's direct address, or the pooler's session mode (pool_mode = session)")

// poolerProbes is how often each of two connections is asked for its backend.
const poolerProbes = 8

// refuseSharedBackends returns errSharedBackends unless each connection keeps a
// backend to itself. It takes no lock, and changes no setting.
func refuseSharedBackends(ctx context.Context, config *pgconn.Config) error {
	var conns [2]*pgconn.PgConn
	var backends [2]string
	for i := range conns {
		conn, err := pgconn.ConnectConfig(ctx, config.Copy())
		if err != nil {
			return err
		}
		defer func() { _ = conn.Close(ctx) }() // The socket is closed either way.
		if backends[i], err = backendOf(ctx, conn); err != nil {
			return err
		}
		if backends[i] == fmt.Sprint(conn.PID()) {
			return nil // A pooler greets its clients with ids of its own.
		}
		conns[i] = conn
	}
	// A pooler hands out the backend that was last used, which both connections
	// then share, or else the next in turn, which changes.
	for probe := range 2 * poolerProbes {
		i := probe / poolerProbes
		backend, err := backendOf(ctx, conns[i])
		if err != nil {
			return err
		}
		if backend != backends[i] || backend == backends[1-i] {
			return errSharedBackends
		}
	}
	return nil
}

// backendOf prepares no statement, as that is what fails behind such a pooler.
func backendOf(ctx context.Context, conn *pgconn.PgConn) (pid string, err error) {
	results, err := conn.Exec(ctx, `SELECT pg_backend_pid()`).ReadAll()
	if err != nil {
		return "", err
	}
	return string(results[0].Rows[0][0]), nil
}
