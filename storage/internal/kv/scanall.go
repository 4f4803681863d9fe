package kv

import (
	"context"

	"github.com/jackc/pgx/v5"
)

func (r reader) ScanAll(ranges []Range, limit int) (_ [][]Pair, err error) {
	found := make([][]Pair, len(ranges))
	if remote, ok := r.source.(*postgresTx); ok && limit > 0 {
		return found, remote.scanAll(ranges, limit, found)
	}
	for i := 0; i < len(ranges) && err == nil; i++ {
		found[i], err = r.Scan(ranges[i], limit)
	}
	return found, err
}

// scanAll fills in what is found in each range, in one round trip.
func (t *postgresTx) scanAll(ranges []Range, limit int, found [][]Pair) error {
	var from, to [][]byte
	for _, keys := range ranges {
		if len(keys.From) == 0 {
			return errNoKeyspace
		}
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
