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
	// statement finds the name in NAME=value as sh, cmd.exe and PowerShell write it.
	statement = regexp.MustCompile(`^(?i:export\s+|set\s+|\$env:)?([\w.-]+)\s*[=:](.*)$`)
	// wrapped is a whole statement in quotes, which cmd.exe's set takes and its echo leaves.
	wrapped = regexp.MustCompile(`^(?i:set\s+)?["'](\w+=.*)["']$`)
	// quoted is a value in quotes of any shape, before an optional comment.
	quoted = regexp.MustCompile(`^[` + quotes + `](.*?)[` + quotes + `]\s*;?\s*(#.*)?$`)
	// onlyComment stands where a value was left out. godotenv takes it for the value.
	onlyComment = regexp.MustCompile(`^(\s+#|#\s|#$)`)

	// godotenv would turn C:\new into two lines and drop the $WORD of pa$WORD.
	// Control characters, which clean has removed, stand in while it parses.
	protect = strings.NewReplacer(`\`, "\x01", `$`, "\x02")
	restore = strings.NewReplacer("\x01", `\`, "\x02", `$`)

	errNotAssignment = errors.New("is not of the form NAME=value; correct it, or start it with # to make it a comment")
	errOpenQuote     = errors.New("has a quote that does not close at the end of the value")
)

// parseLine returns the name that a line sets, in capitals, or none for a blank
// line or a comment. It reads a value only for one of our settings: other
// programs that share the file have their own rules.
func parseLine(line string) (name, value string, err error) {
	line = clean(line)
	if line == "" || line[0] == '#' {
		return "", "", nil
	}
	parts := statement.FindStringSubmatch(wrapped.ReplaceAllString(line, "$1"))
	if parts == nil {
		return "", "", errNotAssignment
	}
	name = strings.ReplaceAll(strings.ToUpper(parts[1]), "-", "_")
	if !isSetting(name) || onlyComment.MatchString(parts[2]) {
		return name, "", nil
	}
	value, err = parseValue(name, strings.TrimSpace(parts[2]))
	return name, strings.TrimSpace(value), err
}

// parseValue has godotenv take the quotes and the comment off a value. It gets one
// line at a time and its error is dropped, because that quotes the rest of the
// file and gives no line number.
func parseValue(name, written string) (string, error) {
	parsed, err := godotenv.Unmarshal(name + "=" + protect.Replace(written) + "\n")
	value := restore.Replace(parsed[name])
	switch {
	case strings.IndexAny(written, quotes) != 0:
		// Of "x # one # two", godotenv takes off only "# two".
		value, _, _ = strings.Cut(value, " #")
	case err != nil || len(parsed) != 1 || strings.IndexAny(written, `"'`) != 0:
		// It knows only straight quotes, with none inside and no semicolon after.
		inner := quoted.FindStringSubmatch(written)
		if inner == nil {
			return "", errOpenQuote
		}
		value = inner[1]
	}
	return value, nil
}

// clean removes what a paste brings along unseen: outer and no-break spaces,
// byte-order marks, zero-width and control characters.
func clean(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.In(r, unicode.Cc, unicode.Cf):
			return -1
		}
		return r
	}, text))
}

// unquote returns value clean, and without any quotes around it.
func unquote(value string) string {
	value = clean(value)
	if inner := quoted.FindStringSubmatch(value); inner != nil {
		return strings.TrimSpace(inner[1])
	}
	return value
}
