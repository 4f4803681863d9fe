package settings

import (
	"errors"
	"io/fs"
	"os"
)

// On Windows a file's mode says nothing of who may read it. SaveToken sets its rights.

func anybodyMayRead(fs.FileInfo) bool { return false }

func inheritAccess(*os.File, fs.FileInfo) error { return nil }

// MakePrivate is never called here, since no file counts as exposed.
func MakePrivate(string) error { return errors.ErrUnsupported }
