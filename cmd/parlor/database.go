package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"parlor/cmd/internal/settings"
	"parlor/games"
	"parlor/storage"
	"parlor/storage/sessions"
)

type backupCommand struct {
	File string `arg:"" help:"The file to write. It must not exist."`
}

func (c backupCommand) Run(p *process, s settings.Settings) error {
	if err := p.checkFolder(); err != nil {
		return err
	}
	progress := p.progress("Backing up")
	err := storage.Backup(p.ctx, s.DB, c.File, progress)
	if errors.Is(err, storage.ErrInUse) {
		err = ask(p.ctx, s.DB, "/backup", func(answer io.Reader) error { return storage.ReceiveBackup(answer, c.File, progress) })
	}
	if err == nil {
		fmt.Fprintf(p.stdout, "Backed up to %s.\n", c.File)
	}
	return err
}

type restoreCommand struct {
	File string `arg:"" help:"The backup, or a folder of backups for its newest."`
}

func (c restoreCommand) Run(p *process, s settings.Settings) error {
	c.File = newestIn(c.File)
	var keptAs string
	var err error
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
		fmt.Fprintf(p.stdout, "The file that was there is kept as %s, until all the backups are newer.\n", keptAs)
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
	File string `arg:"" optional:"" help:"A backup, or a folder of backups for its newest. Without it, the bot's database."`
}

func (c checkCommand) Run(p *process, s settings.Settings) error {
	if err := p.checkFolder(); err != nil && c.File == "" {
		return err
	}
	summary, err := p.check(cmp.Or(newestIn(c.File), s.DB))
	if err == nil {
		fmt.Fprintln(p.stdout, "The database is "+summary+".")
	}
	return err
}

// check leaves a file that is in use to its bot.
func (p *process) check(location string) (summary string, err error) {
	summary, err = summarize(storage.Check(p.ctx, location, inProgress, p.progress("Checking")))
	if errors.Is(err, storage.ErrInUse) {
		err = ask(p.ctx, location, "/check", func(answer io.Reader) error {
			text, err := io.ReadAll(answer)
			summary = string(text)
			return err
		})
	}
	return summary, err
}

func summarize(report storage.Report, err error) (string, error) {
	if err == nil && report.Damaged > 0 {
		err = fmt.Errorf("%d of the database's %d records are damaged: restore a backup with parlor restore", report.Damaged, report.Records)
	}
	return fmt.Sprintf("sound (format %d; records: %d, servers: %d, games in progress: %d)", report.Format, report.Records, report.Servers, report.Games), err
}

func inProgress(session *sessions.Session) bool {
	match, err := games.All.Load(session.State, session.Players)
	return err == nil && !match.Traits().Finished
}

func mebibytes(bytes int64) string { return fmt.Sprintf("%.2f MiB", float64(bytes)/(1<<20)) }

type compactCommand struct{}

func (compactCommand) Run(p *process, s settings.Settings) error {
	if err := p.checkFolder(); err != nil {
		return err
	}
	if storage.IsPostgres(s.DB) {
		return errors.New("the database is PostgreSQL: it reclaims space by itself, and VACUUM FULL erases deleted data")
	}
	before, after, err := storage.Compact(p.ctx, s.DB, p.progress("Compacting"))
	if err == nil {
		fmt.Fprintf(p.stdout, "Compacted %s from %s to %s.\n", s.DB, mebibytes(before), mebibytes(after))
	}
	return err
}

type migrateCommand struct {
	From string `arg:"" help:"A database file, or a postgres:// URL."`
	To   string `arg:"" help:"Another, which must be new or empty."`
}

func (c migrateCommand) Run(p *process, s settings.Settings) error {
	if err := storage.Copy(p.ctx, c.From, c.To, p.progress("Copying")); err != nil {
		return err
	}
	fmt.Fprintln(p.stdout, "Copied and verified. To use the copy, put it in the setting PARLOR_DB, and start the bot.\n"+
		"The original is unchanged. Once you no longer need it, delete it and its backups, since nobody can be forgotten from them.")
	return p.forgetAgain(s, c.From, c.To)
}
