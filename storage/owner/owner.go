// Package owner keeps a service's files its own when root works on them. A file that
// root left in the bot's folder would be one that the bot cannot open.
package owner

import (
	"os"
	"path/filepath"
)

// FromFolder gives something that root has just made to the owner of its folder, who is
// likely to be the bot's user. It does nothing for another user, or where the disk or a
// container lets nobody give files away.
func FromFolder(path string) {
	if os.Geteuid() != 0 {
		return
	}
	// The folder is held open, so that its owner cannot swap it for a link to another.
	folder, err := os.OpenRoot(filepath.Dir(path))
	if err != nil {
		return
	}
	defer folder.Close() //nolint:errcheck // It was only read.
	if info, err := folder.Stat("."); err == nil {
		user, group := Of(info)
		_ = folder.Lchown(filepath.Base(path), user, group)
	}
}

// MkdirAll makes a private folder and those above it, each as FromFolder would have it.
func MkdirAll(dir string) error {
	dir = filepath.Clean(dir)
	if _, err := os.Lstat(dir); os.IsNotExist(err) && filepath.Dir(dir) != dir {
		if err := MkdirAll(filepath.Dir(dir)); err != nil {
			return err
		}
		defer FromFolder(dir)
	}
	return os.MkdirAll(dir, 0o700)
}
