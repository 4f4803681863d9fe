package kv

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// maxRewrittenTable is the size up to which a table is rewritten. That holds up
// every move, so it must end well within their patience.
const maxRewrittenTable = 32 << 20

const tableSize = `SELECT pg_total_relation_size('parlor_records')`

// erase rewrites a small table without its deleted rows. In a large one it can
// only free their space to be written over. Both renew the planner's statistics,
// which quote some rows.
func (p *postgres) erase(ctx context.Context, _ Progress) error {
	// The connection is its own, because a setting is changed.
	conn, err := pgx.ConnectConfig(ctx, p.pool.Config().ConnConfig)
	if err != nil {
		return p.unavailable(ctx, err)
	}
	defer hangUp(conn)
	limited, cancel := context.WithTimeout(ctx, bulkPatience)
	defer cancel()

	var size int64
	err = conn.QueryRow(limited, tableSize).Scan(&size)
	statements := []string{`VACUUM (ANALYZE) parlor_records`}
	if size <= maxRewrittenTable {
		// Moves queue behind a wait for the lock, as when another process is backing up.
		statements = []string{`SET lock_timeout = '500ms'`, `VACUUM (FULL, ANALYZE) parlor_records`}
	}
	for i := 0; i < len(statements) && err == nil; i++ {
		_, err = conn.Exec(limited, statements[i])
	}
	if err != nil {
		return p.unavailable(ctx, err)
	}
	return nil
}
