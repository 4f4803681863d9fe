package settings

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"parlor/storage/owner"
)

var (
	// tokenLabel is what may be copied along with a token.
	tokenLabel = regexp.MustCompile(`(?i)^([` + quotes + `< ]|export |` + tokenName + ` *=|bot )*`)
	threeParts = regexp.MustCompile(`^[\w-]+\.[\w-]+\.[\w-]+$`)
	wholeLine  = regexp.MustCompile(`[^\r\n]+`)

	// lookAlikes are what else the developer portal has a Copy button for.
	lookAlikes = map[string]*regexp.Regexp{
		"an ID, such as the Application ID": regexp.MustCompile(`^\d{17,20}$`),
		"the Public Key":                    regexp.MustCompile(`^[[:xdigit:]]{64}$`),
		"the Client Secret":                 regexp.MustCompile(`^[\w-]{32}$`),
		"a link":                            regexp.MustCompile(`^https?://`),
	}
)

// PastedToken finds the token in what somebody pasted, or says what that is instead.
// It returns an empty token if nothing was pasted.
func PastedToken(pasted string) (string, error) {
	token := strings.TrimRight(tokenLabel.ReplaceAllString(clean(pasted), ""), quotes+"> ")
	token = strings.ReplaceAll(token, " ", "")
	if half := token[:len(token)/2]; token == half+half && threeParts.MatchString(half) {
		token = half // A paste that shows nothing is easily made twice.
	}
	if token == "" || threeParts.MatchString(token) {
		return token, nil
	}
	for name, shape := range lookAlikes {
		if shape.MatchString(token) {
			return "", errors.New("that looks like " + name + ", and not the token, which is on the Bot page, under Reset Token")
		}
	}
	return "", errors.New("that is not a whole token, which is about 70 characters in three parts, with dots between them")
}

// LoadWithToken is Load with a token that takes the place of any other.
func LoadWithToken(envFile string, lookup func(string) (string, bool), token string) (Settings, error) {
	return Load(envFile, func(name string) (string, bool) {
		if name == tokenName {
			return token, true
		}
		return lookup(name)
	})
}

// SaveToken puts the token in a file of settings, and keeps every other line. The file
// is replaced in one step, by one that has the same owner and is private.
func SaveToken(path, token string) (err error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	// UTF-16 becomes UTF-8. Any other bytes stay as they are.
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(old))
	if err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(path), ".parlor-settings-")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(temp.Name()) }() // After the rename, it is gone already.
	if err = owner.Restrict(temp.Name()); errors.Is(err, errors.ErrUnsupported) {
		err = nil // Some disks have no access rights at all.
	}
	if info, statErr := os.Stat(path); statErr == nil && err == nil {
		err = inheritAccess(temp, info)
	} else {
		owner.FromFolder(temp.Name())
	}
	if err == nil {
		_, err = temp.WriteString(withToken(text, token))
	}
	if err := errors.Join(err, temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
}

func withToken(text, token string) string {
	found := false
	text = wholeLine.ReplaceAllStringFunc(text, func(line string) string {
		if name, _, _ := parseLine(line); name != tokenName {
			return line
		}
		found = true
		name, _, _ := strings.Cut(line, "=")
		return name + "=" + token
	})
	if found {
		return text
	}
	end := cmp.Or(lineEnd.FindString(text), "\n")
	if text != "" && !strings.HasSuffix(text, end) {
		text += end
	}
	return text + tokenName + "=" + token + end
}

// IsExposed reports whether a file of settings holds a token or a database's URL, and
// any local user may read it.
func IsExposed(path string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || !anybodyMayRead(info) {
		return false
	}
	file, _ := readEnvFile(path) // One that cannot be read is reported by Load.
	return file.values[tokenName].value+file.values[databaseURLName].value != "" || postgresURL.MatchString(file.values[dbName].value)
}
