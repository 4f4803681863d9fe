package kv

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	// postgresWriters is how many groups one process commits at once.
	postgresWriters = 4
	// defaultConnections serves the writers and a few readers.
	defaultConnections = 12
	// patience is how long play waits for the server to answer.
	patience = 2 * time.Second
	// bulkPatience is the same for a step of long work.
	bulkPatience = 5 * time.Minute
)

// postgres is the engine on one PostgreSQL table.
type postgres struct {
	name    string
	pool    *pgxpool.Pool
	log     *slog.Logger
	failure *failure
	orphans orphans

	held      atomic.Pointer[claim] // nil until shards are claimed
	claiming  chan struct{}         // a mutex that a context can give up on
	stopWatch func()
}

func (p *postgres) String() string { return p.name }

// errBadURL quotes nothing: any part of a malformed URL may be the password.
var errBadURL = errors.New("the PostgreSQL URL is not valid: write it as postgres://user:password@host:5432/database, " +
	"percent-encode any of @ : / ? # & % in the password, and check the settings after the ?")

func parseURL(url string) (*pgxpool.Config, error) {
	// With a stray delimiter in it, part of a password parses as the host or the
	// database, which errors do name.
	_, rest, _ := strings.Cut(url, "://")
	if at := strings.LastIndexByte(rest, '@'); at >= 0 && strings.ContainsAny(rest[:at], "@/?#") {
		return nil, errBadURL
	}
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, errBadURL
	}
	if !strings.Contains(url, "pool_max_conns=") {
		config.MaxConns = defaultConnections
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = patience
	}
	if config.ConnConfig.RuntimeParams["application_name"] == "" {
		config.ConnConfig.RuntimeParams["application_name"] = "parlor"
	}
	config.AfterConnect = prepareBackend
	config.ShouldPing = func(context.Context, pgxpool.ShouldPingParams) bool { return false } // begin does better
	return config, nil
}

func serverName(c *pgx.ConnConfig) string {
	return fmt.Sprintf("postgres://%s@%s:%d/%s", c.User, c.Host, c.Port, c.Database)
}

func openPostgres(ctx context.Context, url string, opts Options, failure *failure) (*postgres, error) {
	config, err := parseURL(url)
	if err != nil {
		return nil, err
	}
	c := config.ConnConfig
	p := &postgres{
		name:     serverName(c),
		log:      opts.Log,
		failure:  failure,
		claiming: make(chan struct{}, 1),
	}
	background := context.WithoutCancel(ctx)
	if p.pool, err = pgxpool.NewWithConfig(background, config); err != nil {
		return nil, errBadURL
	}
	limited, cancel := context.WithTimeout(ctx, c.ConnectTimeout+patience)
	defer cancel()
	// The pool has yet to connect, so a pooler's backends are left as they were.
	if err = refuseSharedBackends(limited, &c.Config); err == nil {
		err = p.ensureTable(limited, opts.MustExist)
	}
	if err != nil {
		p.pool.Close()
		return nil, p.cannotOpen(ctx, err)
	}
	p.stopWatch = p.startWatch(background)
	return p, nil
}

func (p *postgres) ensureTable(ctx context.Context, mustExist bool) error {
	// Looking first lets a user who may not create tables use one made for it.
	var exists bool
	err := p.pool.QueryRow(ctx, `SELECT to_regclass('parlor_records') IS NOT NULL`).Scan(&exists)
	if err != nil || exists {
		return err
	}
	if mustExist {
		return fs.ErrNotExist
	}
	// IF NOT EXISTS alone fails when two processes create the table at once.
	_, err = p.pool.Exec(ctx, `
		SELECT pg_advisory_xact_lock(hashtextextended('parlor_records in ' || current_schema(), 0));
		CREATE TABLE IF NOT EXISTS parlor_records (key bytea PRIMARY KEY, value bytea NOT NULL)`)
	return err
}

// cannotOpen tells what the operator must fix from what waiting may cure.
func (p *postgres) cannotOpen(ctx context.Context, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s holds no Parlor data (%w): correct the URL", p, missingTableError{})
	}
	if errors.Is(err, errSharedBackends) {
		return fmt.Errorf("%s %w", p, err)
	}
	refusal, ok := errors.AsType[*pgconn.PgError](err)
	if !ok {
		return p.unavailable(ctx, err)
	}
	switch refusal.Code {
	case "28000", "28P01": // invalid_authorization_specification, invalid_password
		return fmt.Errorf("%s refused the login (%s): correct the user and password in the URL", p, refusal.Message)
	case "3D000", "3F000": // invalid_catalog_name, invalid_schema_name
		return fmt.Errorf("%s cannot be used (%s): create the database and its schema, or correct the URL", p, refusal.Message)
	case "42501": // insufficient_privilege
		return fmt.Errorf("%s cannot be used (%s): let the user connect and create a table", p, refusal.Message)
	case "42704", "42602", "22023": // a setting, which may be the rest of a password after an &
		return fmt.Errorf("%s refused a setting: check those after the ? in the URL, and that PostgreSQL is version 14 or later", p)
	case "08P01": // protocol_violation, which is PgBouncer's code for everything
		if strings.Contains(refusal.Message, "unsupported startup parameter") {
			return fmt.Errorf("%s is behind a pooler that refuses a setting: remove it from after the ? in the URL", p)
		}
		return p.unavailable(ctx, err)
	default:
		return p.unavailable(ctx, err)
	}
}

// missingTableError is fs.ErrNotExist in words that suit a server.
type missingTableError struct{}

func (missingTableError) Error() string { return "there is no table parlor_records" }
func (missingTableError) Unwrap() error { return fs.ErrNotExist }

// unavailable wraps an error of the server, unless it was the caller who gave
// up. The cause is kept as text: pgx's errors hold the password in their
// fields, and its timeouts would pass for those of the caller's context.
func (p *postgres) unavailable(ctx context.Context, cause error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return fmt.Errorf("%w: %s: %s", ErrUnavailable, p, strings.Join(strings.Fields(cause.Error()), " "))
}

func (p *postgres) close() error {
	p.stopWatch()
	p.pool.Close()
	if c := p.held.Load(); c != nil {
		c.release()
	}
	return nil
}

func (p *postgres) view(ctx context.Context, fn func(source) error) error {
	t, err := p.begin(ctx, beginRead, time.Now())
	if err != nil {
		return err
	}
	defer t.end()
	return fn(t)
}

func (p *postgres) snapshot(ctx context.Context, fn func(source, int64) error) error {
	t, err := p.begin(ctx, beginRead, time.Now())
	if err != nil {
		return err
	}
	defer t.end()
	t.patience = bulkPatience
	total, err := queryValue[int64](t, `SELECT count(*) FROM parlor_records`)
	if err != nil {
		return err
	}
	return fn(t, total)
}

func (p *postgres) write(mode writeMode, fn func(sink) error) error {
	t, err := p.beginWrite(context.Background(), mode)
	if err != nil {
		return err
	}
	defer t.end()
	pending := &overlay{base: t}
	if err := fn(pending); err != nil {
		return err
	}
	if t.err != nil || len(pending.writes) == 0 {
		return t.err
	}
	return t.commit(pending.writes)
}

// load is one transaction, so that even a crash leaves no half.
func (p *postgres) load(ctx context.Context, c transfer) error {
	t, err := p.beginWrite(ctx, writeMode{scope: wholeDatabase, since: time.Now()})
	if err != nil {
		return err
	}
	defer t.end()
	err = c.fill(func(chunk []record) error {
		keys, values := columns(chunk)
		return t.exec(`INSERT INTO parlor_records SELECT * FROM unnest($1::bytea[], $2::bytea[])`, keys, values)
	})
	if err != nil {
		return err
	}
	if err := t.exec(`ANALYZE parlor_records`); err != nil {
		return err
	}
	if err := c.verify(t); err != nil {
		return err
	}
	t.ctx = context.WithoutCancel(ctx) // a commit given up on may still happen
	return t.commit(nil)
}
