package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"parlor/cmd/internal/settings"
	"parlor/storage"
)

// refuseEmptyStart is for a database that is missing or empty. It returns nil on a
// first run. Otherwise the data is lost or elsewhere, and an empty bot would
// rotate the backups away, or the new database is unlikely to last.
func (p *process) refuseEmptyStart(s settings.Settings) error {
	name := storage.Describe(s.DB)
	for _, folder := range p.otherFolders() {
		if found := dataIn(folder, s); found != "" {
			return fmt.Errorf("%s holds no data, but there is %s: run Parlor in %s, or give PARLOR_DB a full path", name, found, folder)
		}
	}
	for _, dir := range backupDirs(s) {
		if len(listBackups(dir)) > 0 {
			return fmt.Errorf("%s is missing or empty, but there are backups. To bring back the newest, run: %s (or to start afresh, move %s away)",
				name, p.restoreLine(newestIn(dir)), dir)
		}
	}
	if copies := setAsideCopies(s.DB); len(copies) > 0 {
		newest := copies[len(copies)-1].path
		return fmt.Errorf("%s is missing or empty, but there is a copy. To bring it back, run: %s (or to start afresh, move it away)",
			name, p.restoreLine(newest))
	}
	// Container platforms set PORT, and nothing tells whether their disk outlasts a deploy.
	if s.HealthAddr != "" && s.DB == settings.DefaultDB {
		return errors.New("PORT is set, as on hosts that wipe the disk at each deploy, and every score would go with it: " +
			"set DATABASE_URL to a PostgreSQL database, or PARLOR_DB to the full path of a file on a disk that lasts")
	}
	return nil
}

// restoreLine is the command that restores a backup under the same settings.
func (p *process) restoreLine(backup string) string {
	return p.commandLine() + " restore " + quoted(backup)
}

// dataIn returns the database or backups that the settings would find if folder
// were the working one, or nothing.
func dataIn(folder string, s settings.Settings) string {
	file := s.DB
	if storage.IsPostgres(file) {
		file = settings.DefaultDB // DATABASE_URL gives way to this file.
	} else if filepath.IsAbs(file) {
		return ""
	}
	if _, err := os.Stat(filepath.Join(folder, file)); err == nil {
		return filepath.Join(folder, file)
	}
	for _, dir := range backupDirs(s) {
		if there := filepath.Join(folder, dir); !filepath.IsAbs(dir) && len(listBackups(there)) > 0 {
			return there
		}
	}
	return ""
}

// otherFolders returns where else a bot may have run with the same --env-file: in
// that file's folder, and in the one that noteFolder wrote down.
func (p *process) otherFolders() (folders []string) {
	if p.envFile == "" {
		return nil
	}
	noted, _ := os.ReadFile(p.folderNote()) // There is none before a first run.
	for _, folder := range []string{filepath.Dir(p.envFile), strings.TrimSpace(string(noted))} {
		if folder != "" && !isWorkingFolder(folder) {
			folders = append(folders, folder)
		}
	}
	return folders
}

func (p *process) folderNote() string { return p.envFile + ".folder" }

// noteFolder writes the working folder down beside --env-file, if nothing in that
// file says where the database is.
func (p *process) noteFolder(s settings.Settings) {
	if p.envFile == "" || filepath.IsAbs(s.DB) || storage.IsPostgres(s.DB) || isWorkingFolder(filepath.Dir(p.envFile)) {
		return
	}
	if here, err := os.Getwd(); err == nil {
		_ = os.WriteFile(p.folderNote(), []byte(here+"\n"), 0o600) // Settings may be in a read-only folder.
	}
}

func isWorkingFolder(folder string) bool {
	here, _ := os.Stat(".")
	there, err := os.Stat(folder)
	return err == nil && os.SameFile(here, there)
}
