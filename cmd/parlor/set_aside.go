package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"parlor/storage"
)

// setAsideSuffix follows the database's name in the copies that an upgrade and a
// restore leave beside it. Every release has named them so.
var setAsideSuffix = regexp.MustCompile(`^\.(?:format\d+-(\d{8}-\d{6})\.\d{3}\.bak|before-restore-(\d{8}-\d{6})(?:-\d+)?)$`)

type setAsideCopy struct {
	path string
	made time.Time
}

// setAsideCopies returns the copies that upgrades and restores have left, oldest first.
func setAsideCopies(database string) (copies []setAsideCopy) {
	stems := []string{storage.FileStem(database)}
	// A restore sets the old file aside where a symbolic link leads.
	if target, err := filepath.EvalSymlinks(stems[0]); err == nil && target != stems[0] {
		stems = append(stems, target)
	}
	for _, stem := range stems {
		files, _ := os.ReadDir(filepath.Dir(stem)) // A folder that is missing has none.
		for _, file := range files {
			suffix, ours := strings.CutPrefix(file.Name(), filepath.Base(stem))
			if found := setAsideSuffix.FindStringSubmatch(suffix); ours && found != nil {
				if made, err := time.Parse("20060102-150405", found[1]+found[2]); err == nil {
					copies = append(copies, setAsideCopy{stem + suffix, made})
				}
			}
		}
	}
	slices.SortFunc(copies, func(a, b setAsideCopy) int { return a.made.Compare(b.made) })
	return copies
}
