//go:build unix

package settings

import (
	"errors"
	"io/fs"
	"os"

	"parlor/storage/owner"
)

func anybodyMayRead(info fs.FileInfo) bool { return info.Mode()&0o004 != 0 }

// privateMode lets a file's group go on reading it only if that is not this user's own.
// Somebody has then chosen the group, as the package does for its service.
func privateMode(info fs.FileInfo) fs.FileMode {
	if _, group := owner.Of(info); group == os.Getegid() {
		return 0o600
	}
	return 0o600 | info.Mode()&0o040
}

// inheritAccess gives a new file the owner and group of the one that it will replace.
func inheritAccess(file *os.File, old fs.FileInfo) error {
	if user, group := owner.Of(old); file.Chown(user, group) != nil {
		return errors.New("it belongs to another user or group, so run this with sudo")
	}
	return file.Chmod(privateMode(old))
}

// MakePrivate keeps other users from reading a file of this user's own.
func MakePrivate(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if user, _ := owner.Of(info); user != os.Geteuid() {
		return fs.ErrPermission
	}
	return os.Chmod(path, privateMode(info))
}
