package kv

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"parlor/storage/internal/kv/kvtest"
)

// wantNoSecret looks at every error in the chain, in every usual format.
func wantNoSecret(t *testing.T, err error) {
	t.Helper()
	if err == nil {
		t.Fatal("no error")
	}
	for ; err != nil; err = errors.Unwrap(err) {
		if text := fmt.Sprintf("%v %+v %#v", err, err, err); strings.Contains(text, "hunter") || strings.Contains(text, "4711") {
			t.Errorf("the password shows in %s", text)
		}
	}
}

func TestAMalformedURLNeverShowsThePassword(t *testing.T) {
	for _, location := range []string{
		"postgres://u:hunter%zz@127.0.0.1/db",
		"postgres://u:hunter@hunter@127.0.0.1/db",
		"postgres://u:4711/hunter@127.0.0.1/db",
		"postgres://u:4711?hunter@127.0.0.1/db",
		"postgres://u:4711#hunter@127.0.0.1/db",
		"postgres://u:hunter",
		"postgres://u:hunter@127.0.0.1:port/db",
		"postgres://u:hunter@[::1/db",
		"postgresql://u@127.0.0.1/db?password=hunter&sslmode=maybe",
	} {
		_, err := parseURL(location)
		wantError(t, err, errBadURL)
		wantNoSecret(t, err)
	}
}

func TestAnAddressIsNeverTakenForAPath(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, location := range []string{
		"postgress://u:hunter@127.0.0.1/db",
		"POSTGRES://u:hunter@127.0.0.1/db",
		" postgres://u:hunter@127.0.0.1/db",
		"postgres:/u:hunter@127.0.0.1/db",
		"user:hunter@127.0.0.1/db",
		"host=127.0.0.1 password=hunter",
	} {
		_, err := Open(t.Context(), location, Options{})
		wantNoSecret(t, err)
		wantError(t, err, nil, "postgres://")
		_, _, err = Compact(t.Context(), location, nil)
		wantNoSecret(t, err)
		_, err = Restore(t.Context(), "backup.db", location, nil)
		wantNoSecret(t, err)
	}
	wantFiles(t, ".", 0)
}

func TestARefusalSaysWhatToFixWithoutThePassword(t *testing.T) {
	location := kvtest.Postgres(t)
	config, err := pgx.ParseConfig(location)
	must(t, err)
	want := fmt.Sprintf("postgres://%s@%s:%d/%s", config.User, config.Host, config.Port, config.Database)
	if db := open(t, location, Options{}); db.String() != want || db.IsFile() {
		t.Errorf("String = %s, want %s", db, want)
	}
	for fix, spoil := range map[string]func(*url.URL){
		"correct the user and password": func(u *url.URL) { u.User = url.UserPassword(config.User, "hunter") },
		"create the database":           func(u *url.URL) { u.Path = "/missing" },
		"its schema":                    func(u *url.URL) { u.RawQuery = strings.Replace(u.RawQuery, "test_", "none_", 1) },
		"refused a setting":             func(u *url.URL) { u.RawQuery += "&hunter=2" },
	} {
		u, err := url.Parse(location)
		must(t, err)
		spoil(u)
		_, err = Open(t.Context(), u.String(), Options{})
		wantError(t, err, nil, fix)
		if errors.Is(err, ErrUnavailable) || strings.Contains(err.Error(), "hunter") {
			t.Errorf("%v must not invite a retry, nor show the password", err)
		}
	}
}
