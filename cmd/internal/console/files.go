package console

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"parlor/cmd/internal/localdiscord"
)

// SetDir sets the directory from which files are attached and to which they
// are saved. The default is the working directory.
func (c *Console) SetDir(dir string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.dir = dir
}

func (c *Console) load(name string) (*localdiscord.File, error) {
	path := name
	if !filepath.IsAbs(path) {
		path = filepath.Join(c.dir, path)
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, fileError("read", name, err)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a file", name)
	case info.Size() > localdiscord.MaxFileSize:
		return nil, fmt.Errorf("%s is over Discord's limit of 10 MiB", name)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fileError("read", name, err)
	}
	return &localdiscord.File{Name: filepath.Base(path), Data: data}, nil
}

func (c *Console) save(string) (outcome, error) {
	for _, m := range slices.Backward(c.seat.Messages()) {
		var names []string
		for _, attachment := range m.Attachments {
			name, err := writeNew(c.dir, attachment.File)
			if err != nil {
				return outcome{}, err
			}
			names = append(names, name)
		}
		if len(names) > 0 {
			return outcome{note: "Saved " + strings.Join(names, " and ") + "."}, nil
		}
	}
	return outcome{}, errors.New("no message here has a file")
}

// writeNew writes a file under its own name, or else as name-2, name-3 and so on.
func writeNew(dir string, file localdiscord.File) (string, error) {
	name := filepath.Base(file.Name)
	ext := filepath.Ext(name)
	stem := strings.TrimSuffix(name, ext)
	for n := 2; ; n++ {
		path := filepath.Join(dir, name)
		f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if errors.Is(err, fs.ErrExist) {
			name = fmt.Sprintf("%s-%d%s", stem, n, ext)
			continue
		}
		if err != nil {
			return "", fileError("save", name, err)
		}
		_, err = f.Write(file.Data)
		if err = errors.Join(err, f.Close()); err != nil {
			_ = os.Remove(path) // half a file would pass for a whole one
			return "", fileError("save", name, err)
		}
		return name, nil
	}
}

// fileError names the file as the player knows it, and only once.
func fileError(action, name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot %s %s: %w", action, shorten(name), err)
}
