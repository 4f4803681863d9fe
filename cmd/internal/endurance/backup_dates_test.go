//go:build unix

package endurance

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"parlor/cmd/internal/localdiscord"
)

func TestBackupsRotateByDiscordsTime(t *testing.T) {
	t.Parallel()
	behindHost := time.Since(time.Date(2024, time.March, 10, 12, 0, 0, 0, time.UTC))
	w := newWorld(t, localdiscord.Options{Now: func() time.Time { return time.Now().Add(-behindHost) }})
	w.upgradeInPlace()
	setAside := w.database + ".before-restore-" + time.Now().UTC().Add(-time.Minute).Format("20060102-150405")
	w.check(os.WriteFile(setAside, nil, 0o600))

	p := w.serve("PARLOR_BACKUP_EVERY=1s", "PARLOR_BACKUP_KEEP=1")
	p.await("the copy from before the restore is deleted", func() bool {
		_, err := os.Stat(setAside)
		return err != nil
	})
	p.stop(syscall.SIGTERM)
	kept, err := filepath.Glob(w.database + ".backups/auto-*.db")
	if err != nil || len(kept) != 1 || !strings.Contains(kept[0], "auto-20240310-") {
		t.Errorf("the backups are %v, want one with Discord's date: %v", kept, err)
	}
}
