// Package kvtest holds what the tests of storage and of kv share.
package kvtest

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// Postgres returns the URL of a fresh schema, dropped when the test ends, on the
// server that PARLOR_TEST_POSTGRES names. It skips the test if that is unset.
func Postgres(t testing.TB) string {
	t.Helper()
	server := os.Getenv("PARLOR_TEST_POSTGRES")
	if server == "" {
		t.Skip(`PARLOR_TEST_POSTGRES is not set; for a server to test on, run: eval "$(.ci/postgres start)"`)
	}
	location, err := url.Parse(server)
	if err != nil {
		t.Fatal("PARLOR_TEST_POSTGRES is not a URL")
	}
	schema := "test_" + strings.ToLower(rand.Text())
	Exec(t, server, "CREATE SCHEMA "+schema)
	t.Cleanup(func() { Exec(t, server, "DROP SCHEMA "+schema+" CASCADE") })

	query := location.Query()
	query.Set("search_path", schema)
	location.RawQuery = query.Encode()
	return location.String()
}

// Exec runs a statement on a connection of its own, behind the store's back.
func Exec(t testing.TB, location, statement string) {
	t.Helper()
	// The test's own context has ended by the time that it cleans up.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.Context()), time.Minute)
	defer cancel()
	conn, err := pgx.Connect(ctx, location)
	if err != nil {
		t.Fatalf("connecting to PARLOR_TEST_POSTGRES: %v", err)
	}
	defer func() { _ = conn.Close(ctx) }()
	if _, err := conn.Exec(ctx, statement); err != nil {
		t.Fatalf("%s: %v", statement, err)
	}
}
