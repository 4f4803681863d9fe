//go:build unix

package settings

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestASavedTokenIsPrivateToItsOwnerAndAChosenGroup(t *testing.T) {
	const service = 4321
	for name, test := range map[string]struct {
		group     int
		old, want fs.FileMode
	}{
		"a copy of the example": {os.Getegid(), 0o664, 0o600},
		"the package's":         {service, 0o640, 0o640},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			path, link := filepath.Join(dir, "parlor.env"), filepath.Join(dir, ".env")
			if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Chmod(path, test.old), os.Symlink(path, link)); err != nil {
				t.Fatal(err)
			}
			if os.Chown(path, -1, test.group) != nil {
				t.Skip("only root can give a file to another group")
			}
			if err := SaveToken(link, "new"); err != nil {
				t.Fatal(err)
			}
			info, err := os.Stat(path)
			if err != nil || info.Size() == 0 || info.Mode() != test.want || int(info.Sys().(*syscall.Stat_t).Gid) != test.group {
				t.Errorf("got %+v and %v, want the mode %v and the group %d", info, err, test.want, test.group)
			}
		})
	}
}
