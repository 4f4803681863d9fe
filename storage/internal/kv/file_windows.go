package kv

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

// initialMapSize is left to bbolt, because Windows grows a file to its map.
func initialMapSize() int { return 0 }

func isDiskFull(err error) bool {
	return errors.Is(err, windows.ERROR_DISK_FULL) || errors.Is(err, windows.ERROR_HANDLE_DISK_FULL) ||
		errors.Is(err, windows.ERROR_DISK_QUOTA_EXCEEDED)
}

// replace renames temp over path. Windows refuses that while the file is open,
// so it is closed first; if another process slips in, the rename fails.
func replace(temp, path string, unlock func() error) error {
	if err := unlock(); err != nil {
		return err
	}
	return os.Rename(temp, path)
}

// syncDir has nothing to do: Windows cannot sync a folder.
func syncDir(string) error { return nil }
