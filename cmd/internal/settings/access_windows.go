package settings

import (
	"errors"
	"io/fs"
	"os"
)

// On Windows a file's mode says nothing of who may read it. A new file follows its folder.

func anybodyMayRead(fs.FileInfo) bool { return false }

func inheritAccess(*os.File, fs.FileInfo) error { return nil }

// MakePrivate is never needed here.
func MakePrivate(string) error { return errors.ErrUnsupported }
