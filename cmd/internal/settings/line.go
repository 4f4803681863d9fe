package settings

import (
	"errors"
	"regexp"
	"strings"
	"unicode"

	"github.com/joho/godotenv"
)

const quotes = "\"'`“”„‘’"

var (
	// assignmentLine is stricter than godotenv, which reads "set A=b" as setting "set A".
	assignmentLine = regexp.MustCompile(`^(?:export +)?([\w.-]+) *=(.*)$`)
	quoted         = regexp.MustCompile(`^[` + quotes + `](.*?)[` + quotes + `](\s+#.*)?$`)

	// godotenv would turn C:\new into two lines and drop the $WORD of pa$WORD, so
	// control characters, which no line may hold, stand in while it parses.
	protect = strings.NewReplacer(`\`, "\x01", `$`, "\x02")
	restore = strings.NewReplacer("\x01", `\`, "\x02", `$`)

	errNotText       = errors.New("is not text in UTF-8; open the file in an editor and save it as UTF-8")
	errNotAssignment = errors.New("is not of the form NAME=value; correct it, or start it with # to make it a comment")
	errSpelling      = errors.New("must have the setting's name in capitals and underscores, as in .env.example")
	errHash          = errors.New("has a value that starts with #; put the value in quotes, or a space before a comment")
	errOpenQuote     = errors.New("has a quote that does not close at the end of the value")
)

// parseLine returns the name that a line sets, or none for a blank line or a
// comment. It reads a value only for one of our settings, because other programs
// that share the file have their own rules.
func parseLine(line string) (name, value string, err error) {
	line = clean(line)
	if strings.ContainsFunc(line, func(r rune) bool { return r < ' ' }) {
		return "", "", errNotText
	}
	if line == "" || line[0] == '#' {
		return "", "", nil
	}
	parts := assignmentLine.FindStringSubmatch(line)
	if parts == nil {
		return "", "", errNotAssignment
	}
	switch name = parts[1]; {
	case isSetting(name):
		value, err = parseValue(name, parts[2])
	case isSetting(strings.ReplaceAll(strings.ToUpper(name), "-", "_")):
		err = errSpelling
	}
	return name, value, err
}

// parseValue gives godotenv one line and drops its error, which would quote the value.
func parseValue(name, written string) (string, error) {
	if strings.HasPrefix(written, "#") {
		return "", errHash
	}
	// godotenv takes a lone comment for the value, and cuts "x # one # two" at the last #.
	if strings.IndexAny(clean(written), `"'`) != 0 {
		written, _, _ = strings.Cut(written, " #")
	}
	parsed, err := godotenv.Unmarshal(name + "=" + protect.Replace(written) + "\n")
	if err != nil || len(parsed) != 1 {
		return "", errOpenQuote
	}
	// Decoding leaves this character in place of bytes that are not UTF-8.
	if strings.ContainsRune(parsed[name], unicode.ReplacementChar) {
		return "", errNotText
	}
	return unquote(restore.Replace(parsed[name]))
}

// unquote takes off the quotes that godotenv has not: curly ones, and those that
// Docker's --env-file and cmd.exe leave in the environment.
func unquote(value string) (string, error) {
	value = clean(value)
	if inner := quoted.FindStringSubmatch(value); inner != nil {
		return clean(inner[1]), nil
	}
	if strings.IndexAny(value, quotes) == 0 {
		return "", errOpenQuote
	}
	return value, nil
}

// clean undoes what a paste brings along unseen. It makes every space a plain one,
// and removes outer spaces and characters of no width.
func clean(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.Is(unicode.Cf, r):
			return -1
		}
		return r
	}, text))
}
