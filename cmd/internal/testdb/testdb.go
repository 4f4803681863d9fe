// Package testdb gives the command's tests an empty database of either kind.
package testdb

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
)

// File returns the path of a database file that does not exist yet.
func File(t testing.TB) string { return filepath.Join(t.TempDir(), "parlor.db") }

// Postgres returns the URL of a schema of the test's own, on the server that
// PARLOR_TEST_POSTGRES names. Without one, it skips the test.
func Postgres(t testing.TB) string {
	t.Helper()
	server := os.Getenv("PARLOR_TEST_POSTGRES")
	location, err := url.Parse(server)
	if err != nil || server == "" {
		t.Skip(`PARLOR_TEST_POSTGRES names no server; to start one, run: eval "$(.ci/postgres start)"`)
	}
	run := func(statement string) {
		ctx := context.WithoutCancel(t.Context())
		conn, err := pgx.Connect(ctx, server)
		if err == nil {
			_, err = conn.Exec(ctx, statement)
			_ = conn.Close(ctx)
		}
		if err != nil {
			t.Fatalf("%s: %v", statement, err)
		}
	}
	schema := "test_" + strings.ToLower(rand.Text())
	run("CREATE SCHEMA " + schema)
	t.Cleanup(func() { run("DROP SCHEMA " + schema + " CASCADE") })

	query := location.Query()
	query.Set("search_path", schema)
	location.RawQuery = query.Encode()
	return location.String()
}
