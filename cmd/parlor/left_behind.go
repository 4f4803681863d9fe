package main

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"parlor/cmd/internal/settings"
	"parlor/storage"
)

// After a migrate, no bot looks after the original and its backups, and they would keep
// forgotten players for ever. So the copy knows where they are, and its bot deletes them
// when it would delete a copy that was set aside at that moment.

// originOf describes a database that has just been copied, and tells whether it was a
// bot's. Any other, such as a backup, is the host's to keep.
func originOf(database string, s settings.Settings) (origin storage.Origin, isBots bool) {
	dir := defaultBackupDir(database)
	if database == s.DB {
		dir = backupDir(s)
	}
	origin.Copied = time.Now()
	origin.Backups, _ = filepath.Abs(dir) // It fails only without a working folder.
	if info, err := os.Stat(database); err == nil {
		origin.File, origin.Changed = storage.Describe(database), info.ModTime()
	}
	return origin, database == s.DB || origin.File != "" && len(listBackups(dir)) > 0
}

func whatBecomesOf(origin storage.Origin) string {
	const when = "Once the bot on the copy has a full set of backups, which takes about two days, it deletes"
	if origin.File == "" {
		return fmt.Sprintf("%s the old backups in %s. Drop the original yourself, because it keeps players who ask to be forgotten.", when, origin.Backups)
	}
	return when + " the original and its backups, because they keep players who ask to be forgotten. To keep a file, rename it."
}

// leftBehind returns the files that a migrate has left. There are none if the original
// has been used since, for then it is some bot's database.
func leftBehind(origin storage.Origin) (copies []setAsideCopy) {
	var paths []string
	if origin.File != "" {
		if info, err := os.Stat(origin.File); err == nil && !info.ModTime().Equal(origin.Changed) {
			return nil
		}
		for _, aside := range setAsideCopies(origin.File) {
			paths = append(paths, aside.path)
		}
	}
	for _, taken := range listBackups(origin.Backups) {
		paths = append(paths, backupPath(origin.Backups, taken))
	}
	for _, path := range append(paths, origin.File) {
		if info, err := os.Stat(path); err == nil && !info.ModTime().After(origin.Copied) {
			copies = append(copies, setAsideCopy{path, origin.Copied})
		}
	}
	return copies
}
