package storage

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/memos"
	"parlor/storage/owner"
)

// A backup holds whoever was forgotten after it was made. So each forgetting is
// counted twice: in the database, and in a file beside the backups, which outlives
// the database. Where the file is ahead, the database has come from a backup, and
// the player is forgotten again. One who came back before the backup is left alone.

const forgottenKeys records.Space = 'F' // pseudonym → how often they were forgotten

var forgottenPolicy = records.Policy{
	Space: forgottenKeys, Scope: records.Global, Lasts: "for ever",
	Privacy: "stays under a pseudonym, so that no restore brings the player back",
}

// forgettings counts how often each player was forgotten, by their pseudonym
// outside servers. A count of zero stands for a damaged record.
type forgettings map[uint64]uint64

const forgettingLine = "%016x %d\n"

// forgottenPath is named after the salt, so that each database has its own file.
func (s *Store) forgottenPath(dir string) string {
	sum := sha256.Sum256(s.db.Salt)
	return filepath.Join(dir, fmt.Sprintf("forgotten-%x.txt", sum[:4]))
}

// countForgetting comes last in Forget, so that a backup that has the count has
// none of the player's data.
func (s *Store) countForgetting(ctx context.Context, player ID) error {
	pseudonym := s.db.Pseudonym(0, player)
	var count uint64
	err := s.db.UpdateAlone(ctx, player, func(w kv.Writer) error {
		count = 1 + records.OrZero[uint64](s.db, w.Get(forgottenKeys.Key(pseudonym)))
		records.Save(w, forgottenKeys.Key(pseudonym), count)
		return nil
	})
	if err != nil {
		return err
	}
	if err := s.appendForgotten(forgettings{pseudonym: count}); err != nil {
		// The player is forgotten all the same, and SaveForgotten tries again.
		s.db.Log.Error("a forgetting could not be noted beside the backups", "error", err)
	}
	return nil
}

// SaveForgotten brings the file beside the backups up to date, as is needed after
// a failure, in a new folder, or when another process has forgotten somebody.
func (s *Store) SaveForgotten(ctx context.Context) error {
	listed, listErr := s.listedForgettings(s.backupDir)
	stored, err := s.storedForgettings(ctx)
	if err := errors.Join(listErr, err); err != nil {
		return err
	}
	maps.DeleteFunc(stored, func(pseudonym, count uint64) bool { return count <= listed[pseudonym] })
	return s.appendForgotten(stored)
}

func (s *Store) appendForgotten(counts forgettings) error {
	if s.backupDir == "" || len(counts) == 0 {
		return nil
	}
	var lines []byte
	for pseudonym, count := range counts {
		lines = fmt.Appendf(lines, forgettingLine, pseudonym, count)
	}
	if err := owner.MkdirAll(s.backupDir); err != nil {
		return err
	}
	// Root may be doing this in the bot's folder, so no link may lead out of it.
	folder, err := os.OpenRoot(s.backupDir)
	if err != nil {
		return err
	}
	defer folder.Close() //nolint:errcheck // It was only read.
	path := s.forgottenPath(s.backupDir)
	file, err := folder.OpenFile(filepath.Base(path), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	owner.FromFolder(path)
	_, err = file.Write(lines)
	return errors.Join(err, file.Sync(), file.Close())
}

// listedForgettings reads the files in some folders. It passes over a line that a
// crash cut short, which SaveForgotten then writes again.
func (s *Store) listedForgettings(dirs ...string) (forgettings, error) {
	counts := forgettings{}
	for _, dir := range dirs {
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			continue
		}
		text, err := os.ReadFile(s.forgottenPath(dir))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		for line := range strings.Lines(string(text)) {
			var pseudonym, count uint64
			if _, err := fmt.Sscanf(line, "%x %d\n", &pseudonym, &count); err == nil {
				counts[pseudonym] = max(counts[pseudonym], count)
			}
		}
	}
	return counts, nil
}

func (s *Store) storedForgettings(ctx context.Context) (forgettings, error) {
	counts := forgettings{}
	err := s.db.Scanner(ctx).Each(forgottenKeys.Key().All(), func(pair kv.Pair) error {
		counts[records.Key(pair.Key).Field(0)], _ = records.Decode[uint64](pair.Value)
		return nil
	})
	return counts, err
}

// missedForgettings returns those in the folders' files that the database lacks.
func (s *Store) missedForgettings(ctx context.Context, dirs ...string) (forgettings, error) {
	// The files are read first, because another process writes them last.
	listed, listErr := s.listedForgettings(dirs...)
	stored, err := s.storedForgettings(ctx)
	maps.DeleteFunc(listed, func(pseudonym, count uint64) bool {
		done, found := stored[pseudonym]
		return done >= count || found && done == 0
	})
	return listed, errors.Join(listErr, err)
}

// forgetAgain is safe to cut short, because the counts are saved last.
func (s *Store) forgetAgain(ctx context.Context, missed forgettings) error {
	again := map[ID]bool{}
	err := s.eachPlayer(ctx, func(_ ID, player model.Player) {
		if missed[s.db.Pseudonym(0, player.ID)] > 0 {
			again[player.ID] = true
		}
	})
	if err != nil {
		return err
	}
	for player := range again {
		if err := s.removePlayer(ctx, player); err != nil {
			return err
		}
	}
	return s.db.UpdateAll(ctx, func(w kv.Writer) error {
		for pseudonym, count := range missed {
			// A streak outside servers may be all that was kept, and it holds no id.
			memos.ForgetLasting(w, 0, pseudonym)
			records.Save(w, forgottenKeys.Key(pseudonym), count)
		}
		return nil
	})
}

// catchUpOnForgetting covers a backup that was put in place by hand, and a restore
// that was cut short.
func (s *Store) catchUpOnForgetting(ctx context.Context) error {
	missed, err := s.missedForgettings(ctx, s.backupDir)
	if err != nil || len(missed) == 0 {
		return err
	}
	s.db.Log.Info("forgetting again those who asked since this database was backed up", "players", len(missed))
	return s.forgetAgain(ctx, missed)
}

// ForgetAgain finishes a restore. It erases from the database at location whoever
// the files in backupDirs list as forgotten since, and returns how many they are.
// If there are none, it changes nothing. Otherwise it may upgrade the format.
func ForgetAgain(ctx context.Context, location string, backupDirs ...string) (int, error) {
	var missed forgettings
	err := inspect(ctx, location, Options{}, func(s *Store, _ header) (err error) {
		missed, err = s.missedForgettings(ctx, backupDirs...)
		return err
	})
	if err != nil || len(missed) == 0 {
		return 0, err
	}
	s, err := Open(ctx, location, Options{})
	if err != nil {
		return 0, err
	}
	if err = s.forgetAgain(ctx, missed); err == nil {
		err = s.Erase(ctx)
	}
	return len(missed), errors.Join(err, s.Close())
}

// SaveForgotten is Store.SaveForgotten for a database that no bot holds.
func SaveForgotten(ctx context.Context, location, backupDir string) error {
	return inspect(ctx, location, Options{BackupDir: backupDir}, func(s *Store, _ header) error { return s.SaveForgotten(ctx) })
}
