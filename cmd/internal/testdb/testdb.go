// Package testdb gives the command's tests and the benchmark an empty database of either kind.
package testdb

import (
	"context"
	"crypto/rand"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// File returns the path of a database file that does not exist yet.
func File(t testing.TB) string { return filepath.Join(t.TempDir(), "parlor.db") }

// Postgres returns the URL of a schema of the test's own, on the server that
// PARLOR_TEST_POSTGRES names. Without one, it skips the test.
func Postgres(t testing.TB) string {
	t.Helper()
	server := os.Getenv("PARLOR_TEST_POSTGRES")
	if server == "" {
		t.Skip(`PARLOR_TEST_POSTGRES names no server; to start one, run: eval "$(.ci/postgres start)"`)
	}
	location, drop, err := Schema(t.Context(), server)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := drop(); err != nil {
			t.Error(err)
		}
	})
	return location
}

// Schema makes an empty schema on a PostgreSQL server, and returns its URL.
func Schema(ctx context.Context, server string) (location string, drop func() error, err error) {
	address, urlErr := url.Parse(server)
	config, err := pgx.ParseConfig(server)
	if urlErr != nil || err != nil || !strings.HasPrefix(address.Scheme, "postgres") {
		return "", nil, errors.New("that is not a valid postgres:// URL") // The parsers' errors would quote the password.
	}
	run := func(statement string) error {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 4*time.Minute)
		defer cancel()
		conn, err := pgx.ConnectConfig(ctx, config)
		if err != nil {
			return err
		}
		_, err = conn.Exec(ctx, statement)
		return errors.Join(err, conn.Close(ctx))
	}
	schema, query := "test_"+strings.ToLower(rand.Text()), address.Query()
	query.Set("search_path", schema)
	address.RawQuery = query.Encode()
	return address.String(), func() error { return run("DROP SCHEMA " + schema + " CASCADE") }, run("CREATE SCHEMA " + schema)
}
