package kv

import (
	"errors"
	"net/url"
	"os"
	"testing"

	"parlor/storage/internal/kv/kvtest"
)

// behindPgBouncer returns the URL of one database, by way of a pool in a mode.
func behindPgBouncer(t *testing.T, mode string) string {
	location, err := url.Parse(os.Getenv("PARLOR_TEST_PGBOUNCER"))
	must(t, err)
	if location.Host == "" {
		t.Skip(`PARLOR_TEST_PGBOUNCER is not set; for a pooler to test on, run: eval "$(.ci/postgres start)"`)
	}
	location.Path = mode
	return location.String()
}

func TestOnlyAPoolerInSessionModeIsAccepted(t *testing.T) {
	session, ctx := behindPgBouncer(t, "session"), t.Context()
	t.Cleanup(func() { kvtest.Exec(t, session, `DROP TABLE IF EXISTS parlor_records`) })
	for range 3 { // The first finds the pools empty.
		for _, mode := range []string{"transaction", "statement"} {
			_, err := Open(ctx, behindPgBouncer(t, mode), Options{})
			wantError(t, err, errSharedBackends, "PgBouncer", "transaction mode", "session")
			if errors.Is(err, ErrUnavailable) {
				t.Errorf("%v must not invite a retry", err)
			}
		}
		db := open(t, session, Options{})
		const locks = `SELECT count(*) FROM pg_locks, pg_database WHERE locktype = 'advisory' AND database = oid AND datname = current_database()`
		if held := ask[int](t, db, locks); held != 0 {
			t.Errorf("%d locks were left behind", held)
		}
		must(t, db.ClaimShards(ctx, 1, []int{0}))
		must(t, db.Update(ctx, 1, appendTo("k", "a")))
		must(t, db.Close())
	}
	wantValue(t, open(t, session, Options{}), "k", "aaa")

	_, err := Open(ctx, session+"&search_path=other", Options{})
	wantError(t, err, nil, "pooler that refuses a setting")
}
