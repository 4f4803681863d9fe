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
	// statement splits NAME=value as sh, cmd.exe and PowerShell write it.
	statement = regexp.MustCompile(`^(?i:export\s+|set\s+|\$env:)?([\w.-]+)\s*[=:](.*)$`)
	// wrapped is a whole statement in quotes, which cmd.exe's set takes and its echo leaves.
	wrapped = regexp.MustCompile(`^(?i:set\s+)?["'](\w+=.*)["']$`)
	// quoted is a value in quotes of any shape, before an optional comment.
	quoted  = regexp.MustCompile(`^[` + quotes + `](.*?)[` + quotes + `]\s*;?\s*(#.*)?$`)
	comment = regexp.MustCompile(`\s#.*|^#(\s.*)?$`)

	// godotenv would turn C:\new into two lines and drop the $WORD of pa$WORD.
	// Control characters, which clean has removed, stand in while it parses.
	protect = strings.NewReplacer(`\`, "\x01", `$`, "\x02", `"`, "\x03")
	restore = strings.NewReplacer("\x01", `\`, "\x02", `$`, "\x03", `"`)

	errNotAssignment = errors.New("is not of the form NAME=value; correct it, or start it with # to make it a comment")
	errOpenQuote     = errors.New("has a quote that does not close at the end of the value")
)

// parseLine returns the name that a line sets, in capitals, or none for a blank
// line or a comment. It reads a value only for one of our settings: other
// programs that share the file have their own rules.
//
// godotenv gets one repaired line at a time, because its errors quote the rest
// of the file and do not give a line number.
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
	if !isSetting(name) {
		return name, "", nil
	}
	value = strings.TrimSpace(comment.ReplaceAllString(parts[2], ""))
	if inner := quoted.FindStringSubmatch(strings.TrimSpace(parts[2])); inner != nil {
		value = inner[1]
	} else if strings.IndexAny(value, quotes) == 0 {
		return "", "", errOpenQuote
	}
	parsed, err := godotenv.Unmarshal(name + `="` + protect.Replace(value) + `"`)
	if err != nil {
		return "", "", errNotAssignment
	}
	return name, strings.TrimSpace(restore.Replace(parsed[name])), nil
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
