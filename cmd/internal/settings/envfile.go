package settings

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

const maxFileBytes = 1 << 20

// An envFile holds the settings that a file gives a value, by name.
type envFile struct {
	values   map[string]assignment
	warnings []string
}

type assignment struct {
	value string
	line  int
}

var (
	lineEnd = regexp.MustCompile(`\r*\n|\r`)
	// meantForUs matches names that are a slip rather than another program's.
	// It is short enough that no token fits in it.
	meantForUs = regexp.MustCompile(`^((PARLOU?R|DISCORD)\w{0,24}|(BOT_)?TOKEN)$`)
	variable   = regexp.MustCompile(`\$\{\w+\}`)
)

func readEnvFile(path string) (envFile, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return missingFile(path), nil
	}
	if err != nil {
		return envFile{}, fmt.Errorf("cannot read the settings: %w", err)
	}
	defer file.Close() //nolint:errcheck // It was only read.

	// Docker makes a folder when asked to mount a file that is not there.
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return envFile{warnings: []string{path + " is a folder, so no settings were read from it"}}, nil
	}
	data, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if err != nil {
		return envFile{}, fmt.Errorf("cannot read the settings: %w", err)
	}
	if len(data) > maxFileBytes {
		return envFile{}, fmt.Errorf("%s is over 1 MB, too large for a file of settings", path)
	}
	return parseEnvFile(path, data)
}

// missingFile looks for the extension that Notepad and TextEdit add unasked.
func missingFile(path string) envFile {
	if _, err := os.Stat(path + ".txt"); err != nil {
		return envFile{}
	}
	return envFile{warnings: []string{fmt.Sprintf("%[1]s.txt is not read; rename it to %[1]s", path)}}
}

func parseEnvFile(path string, data []byte) (envFile, error) {
	text, err := decode(data)
	if err != nil {
		return envFile{}, fmt.Errorf("%s is not text; save it as UTF-8", path)
	}
	file := envFile{values: map[string]assignment{}}
	for i, line := range lineEnd.Split(text, -1) {
		place := fmt.Sprintf("%s, line %d,", path, i+1)
		name, value, err := parseLine(line)
		switch {
		case err != nil:
			return envFile{}, fmt.Errorf("%s %w", place, err)
		case isSetting(name) && value != "":
			if earlier, ok := file.values[name]; ok && earlier.value != value {
				file.warnf("%s sets %s again, so line %d is ignored", place, name, earlier.line)
			}
			if variable.MatchString(value) {
				file.warnf("%s has a ${...} in %s, which is taken as written and not expanded", place, name)
			}
			file.values[name] = assignment{value, i + 1}
		case !isSetting(name) && meantForUs.MatchString(name):
			file.warnf("%s sets %s, which is not a setting; .env.example lists them", place, name)
		}
	}
	return file, nil
}

func (f *envFile) warnf(format string, args ...any) {
	f.warnings = append(f.warnings, fmt.Sprintf(format, args...))
}

// decode returns the text of a file, whichever way it was saved. A file starts
// with an ASCII character, so a zero byte there gives away UTF-16.
func decode(data []byte) (string, error) {
	from := unicode.UTF8
	switch start := string(data[:min(len(data), 2)]); {
	case start == "\xfe\xff" || strings.HasPrefix(start, "\x00"):
		from = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case start == "\xff\xfe" || strings.HasSuffix(start, "\x00"):
		from = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	default:
		// Windows PowerShell's >> appends UTF-16 even to a UTF-8 file.
		data = bytes.ReplaceAll(bytes.TrimPrefix(data, []byte("\ufeff")), []byte{0}, nil)
		if !utf8.Valid(data) {
			from = charmap.Windows1252
		}
	}
	return from.NewDecoder().String(string(data))
}
