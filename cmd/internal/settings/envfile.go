package settings

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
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
	// meantForUs matches names that are likely misspelt settings. A warning repeats
	// such a name, so the pattern is too short for a token.
	meantForUs = regexp.MustCompile(`(?i)^((PARLOU?R|DISCORD)\w{0,24}|(BOT_)?TOKEN)$`)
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
	text, _, err := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(data))
	if err != nil {
		return envFile{}, fmt.Errorf("%s %w", path, errNotText)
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
