//go:build unix

package owner

import (
	"io/fs"
	"syscall"
)

// Of returns the ids of a file's owner and group.
func Of(file fs.FileInfo) (user, group int) {
	stat := file.Sys().(*syscall.Stat_t)
	return int(stat.Uid), int(stat.Gid)
}

// Restrict has nothing to do: the mode that a file was made with keeps other users out.
func Restrict(string) error { return nil }
