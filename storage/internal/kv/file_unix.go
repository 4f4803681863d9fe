//go:build unix

package kv

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
)

// initialMapSize is address space, not memory. Outgrowing the map stalls every
// writer and new reader until the longest read, such as a backup, has ended.
// Under a limit on address space, it leaves most of that to the heap.
func initialMapSize() int {
	const shareOfLimit = 16
	usual := uint64(1 << 30)
	if strconv.IntSize == 32 {
		usual /= shareOfLimit // Erasing maps two files at once, and a Raspberry Pi has 3 GiB for everything.
	}
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_AS, &limit); err != nil {
		return int(usual)
	}
	return int(min(usual, limit.Cur/shareOfLimit))
}

func isDiskFull(err error) bool {
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) || errors.Is(err, syscall.EFBIG)
}

// replace renames temp over path, and only then lets go of the old file's lock.
func replace(temp, path string, unlock func() error) error {
	if err := os.Rename(temp, path); err != nil {
		return err
	}
	return errors.Join(syncDir(filepath.Dir(path)), unlock())
}

func syncDir(path string) error {
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	if err = dir.Sync(); errors.Is(err, syscall.EINVAL) || errors.Is(err, errors.ErrUnsupported) {
		err = nil // some shared and network folders cannot be synced
	}
	return errors.Join(err, dir.Close())
}
