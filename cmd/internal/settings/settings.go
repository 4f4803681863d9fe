// Package settings reads the settings of the process from the environment and
// from a .env file.
//
// Any value may be a secret, if only by a slip of the clipboard, so errors and
// warnings name settings and lines but never repeat a value.
package settings

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"regexp"
	"strings"
	"time"
)

// Settings is the configuration of one process, with defaults filled in.
type Settings struct {
	Token       string  // without "Bot "; empty if none was given
	GuildID     uint64  // 0 registers the commands everywhere
	APIURL      string  // without a version or a final slash; empty means Discord's
	GlobalRate  float64 // requests a second
	DB          string  // a file's path, or a URL starting with postgres:// or postgresql://
	UserRate    float64 // actions a second; 0 means no limit
	HTTPAddr    string  // empty means off
	HealthAddr  string  // from PORT; empty means off
	Shards      int     // 0 means Discord's advice
	ShardIDs    []int   // ascending and distinct; nil means all
	LogLevel    slog.Level
	LogJSON     bool
	BackupDir   string        // empty means a folder named after DB
	BackupEvery time.Duration // 0 means off
	BackupKeep  int

	// Warnings are likely mistakes that do not stop the process.
	Warnings []string
}

// Load takes each setting from lookup, which is usually os.LookupEnv, or else
// from envFile, or else from its default. An empty value counts as unset.
// Neither a missing file nor a missing token is an error.
func Load(envFile string, lookup func(string) (string, bool)) (Settings, error) {
	file, err := readEnvFile(envFile)
	if err != nil {
		return Settings{}, err
	}
	return resolve(file, envFile, lookup)
}

func resolve(file envFile, path string, lookup func(string) (string, bool)) (Settings, error) {
	s := Settings{Warnings: file.warnings}
	var dbIsSet bool
	for _, def := range definitions {
		value, origin := "", def.Name
		if assigned, ok := file.values[def.Name]; ok {
			value, origin = assigned.value, fmt.Sprintf("%s (%s, line %d)", def.Name, path, assigned.line)
		}
		raw, _ := lookup(def.Name)
		if fromEnvironment, err := unquote(raw); err != nil {
			return Settings{}, fmt.Errorf("%s %w", def.Name, err)
		} else if fromEnvironment != "" {
			value, origin = fromEnvironment, def.Name
		}
		dbIsSet = dbIsSet || def.Name == dbName && value != ""
		if value = cmp.Or(value, def.Default); value == "" {
			continue
		}
		if def.Name == databaseURLName {
			if reason := whyPassedOver(value, dbIsSet); reason != "" {
				if !postgresURL.MatchString(s.DB) { // A file may be on a disk that does not last.
					s.Warnings = append(s.Warnings, origin+" is not used, because "+reason)
				}
				continue
			}
		}
		if def.Name != tokenName && holdsToken(value, s.Token) {
			return Settings{}, fmt.Errorf("%s seems to hold a bot token, which belongs only in %s", origin, tokenName)
		}
		if err := def.parse(&s, value); err != nil {
			return Settings{}, fmt.Errorf("%s %w", origin, err)
		}
	}
	return s, nil
}

// whyPassedOver returns nothing if DATABASE_URL is to be used. It may be another
// program's, so it never takes a bot away from the data that it has.
func whyPassedOver(url string, dbIsSet bool) string {
	switch _, err := os.Lstat(DefaultDB); {
	case dbIsSet:
		return dbName + " is set"
	case !errors.Is(err, fs.ErrNotExist):
		return "there is a file " + DefaultDB + "; to move its data, run parlor migrate and then set " + dbName
	case !postgresURL.MatchString(url):
		return "it does not start with postgres://"
	}
	return ""
}

var tokenShape = regexp.MustCompile(`(^|[\s=])[\w-]{20,}\.[\w-]{6,7}\.[\w-]{25,}$`)

// holdsToken keeps a token out of settings that get logged, such as paths.
func holdsToken(value, token string) bool {
	const tooLongForChance = 20
	return tokenShape.MatchString(value) || len(token) >= tooLongForChance && strings.Contains(value, token)
}
