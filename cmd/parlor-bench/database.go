package main

import (
	"context"
	"crypto/rand"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/jackc/pgx/v5"
)

// withDatabase hands use the location of an empty database, and then removes it.
func (b *bench) withDatabase(ctx context.Context, use func(location string) error) error {
	name := "bench_" + strings.ToLower(rand.Text())
	if b.postgres == "" {
		path := filepath.Join(b.scratch, name+".db")
		return errors.Join(use(path), os.RemoveAll(path))
	}

	location, err := url.Parse(b.postgres)
	if err != nil || !strings.HasPrefix(location.Scheme, "postgres") {
		return errors.New("-db must be a postgres:// URL") // The parser's error would quote the password.
	}
	query := location.Query()
	query.Set("search_path", name)
	location.RawQuery = query.Encode()
	if err := b.execute(ctx, "CREATE SCHEMA "+name); err != nil {
		return err
	}
	return errors.Join(use(location.String()), b.execute(context.WithoutCancel(ctx), "DROP SCHEMA "+name+" CASCADE"))
}

func (b *bench) execute(ctx context.Context, statement string) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	config, err := pgx.ParseConfig(b.postgres)
	if err != nil {
		return errors.New("-db has an option that PostgreSQL's driver cannot read") // Its error would quote the URL.
	}
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, statement)
	return errors.Join(err, conn.Close(ctx))
}
