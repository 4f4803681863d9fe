package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"

	"parlor/cmd/internal/settings"
	"parlor/storage"
)

type backupCommand struct {
	File string `arg:"" help:"The file to write. It must not exist."`
}

func (c backupCommand) Run(p *process) error {
	s, err := p.settings()
	if err != nil {
		return err
	}
	err = storage.Backup(p.ctx, s.DB, c.File, p.progress("Backing up"))
	if errors.Is(err, storage.ErrInUse) && s.BackupEvery > 0 {
		return fmt.Errorf("%w\nA running bot makes its own backups, in %s", err, backupDir(s))
	}
	if err == nil {
		fmt.Fprintf(p.stdout, "Backed up to %s.\n", c.File)
	}
	return err
}

type restoreCommand struct {
	File string `arg:"" help:"The backup."`
}

func (c restoreCommand) Run(p *process) error {
	s, err := p.settings()
	if err != nil {
		return err
	}
	var keptAs string
	if storage.IsPostgres(s.DB) {
		err = storage.Copy(p.ctx, c.File, s.DB, p.progress("Restoring"))
	} else {
		// The bot has done this already, unless its folder was unusable. A database
		// that is being restored may well be lost or damaged, so a failure is no news.
		_ = storage.SaveForgotten(p.ctx, s.DB, backupDir(s))
		keptAs, err = storage.Restore(p.ctx, c.File, s.DB, p.progress("Restoring"))
	}
	if err != nil {
		return err
	}
	fmt.Fprintf(p.stdout, "Restored %s from %s.\n", storage.Describe(s.DB), c.File)
	if keptAs != "" {
		fmt.Fprintf(p.stdout, "The file that was there is now %s, until the backups have rotated.\n", keptAs)
	}
	return p.forgetAgain(s, c.File, s.DB)
}

// forgetAgain looks for notes of forgetting wherever the backups of from may be.
func (p *process) forgetAgain(s settings.Settings, from, to string) error {
	dirs := append(backupDirs(s), defaultBackupDir(to))
	if !storage.IsPostgres(from) {
		beside, _ := filepath.Glob(filepath.Join(filepath.Dir(from), "*.backups")) // A bad pattern finds none.
		dirs = append(append(dirs, filepath.Dir(from)), beside...)
	}
	players, err := storage.ForgetAgain(p.ctx, to, dirs...)
	if err != nil {
		return fmt.Errorf("the copy is in place, but may still hold players who asked to be forgotten: %w", err)
	}
	if players > 0 {
		fmt.Fprintf(p.stdout, "Forgot again those who asked since the backup was made: %d.\n", players)
	}
	return nil
}

type checkCommand struct {
	File string `arg:"" optional:"" help:"A backup or other database; PARLOR_DB by default."`
}

func (c checkCommand) Run(p *process) error {
	s, err := p.settings()
	if err != nil {
		return err
	}
	summary, err := p.check(cmp.Or(c.File, s.DB))
	if err == nil {
		fmt.Fprintln(p.stdout, "The database is "+summary+".")
	}
	return err
}

func (p *process) check(location string) (summary string, err error) {
	report, err := storage.Check(p.ctx, location, p.progress("Checking"))
	if err == nil && report.Damaged > 0 {
		err = fmt.Errorf("%d of the database's %d records are damaged: restore a backup with parlor restore", report.Damaged, report.Records)
	}
	return fmt.Sprintf("sound (format %d; records: %d, servers: %d, games in progress: %d)", report.Format, report.Records, report.Servers, report.Sessions), err
}

type compactCommand struct{}

func (compactCommand) Run(p *process) error {
	s, err := p.settings()
	if err != nil {
		return err
	}
	if storage.IsPostgres(s.DB) {
		return errors.New("the database is PostgreSQL: it reclaims space by itself, and VACUUM FULL erases deleted data")
	}
	before, after, err := storage.Compact(p.ctx, s.DB, p.progress("Compacting"))
	if err == nil {
		const mebibyte = 1 << 20
		fmt.Fprintf(p.stdout, "Compacted %s from %.2f MiB to %.2f MiB.\n", s.DB, float64(before)/mebibyte, float64(after)/mebibyte)
	}
	return err
}

type migrateCommand struct {
	From string `arg:"" help:"A database file, or a postgres:// URL."`
	To   string `arg:"" help:"Another, which must be new or empty."`
}

func (c migrateCommand) Run(p *process) error {
	s, err := p.settings()
	if err != nil {
		return err
	}
	if err := storage.Copy(p.ctx, c.From, c.To, p.progress("Copying")); err != nil {
		return err
	}
	fmt.Fprintln(p.stdout, "Copied and verified. Point PARLOR_DB at the copy; the original is unchanged.")
	return p.forgetAgain(s, c.From, c.To)
}
