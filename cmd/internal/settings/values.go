package settings

import (
	"errors"
	"fmt"
	"log/slog"
	"math"
	"net"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// The errors of strconv, net and time quote their input, so none is wrapped here.

// maxShards is far beyond any bot's need. It bounds the list that a range expands to.
const maxShards = 65536

var (
	botPrefix    = regexp.MustCompile(`(?i)^(bot(\s+|$))+`)
	visibleASCII = regexp.MustCompile(`^[!-~]*$`)
	hostName     = regexp.MustCompile(`^[\w.:%-]*$`)
	postgresURL  = regexp.MustCompile(`(?i)^postgres(ql)?://`)
	// apiVersion matches only versions that Discord has, since a proxy may have a /v1 of its own.
	apiVersion = regexp.MustCompile(`/v([6-9]|10)/*$`)
	// connectionString matches what is meant for a database server, however mistyped.
	connectionString = regexp.MustCompile(`(?i)://|^postgres(ql)?:|^\w{2,}:.*@|\b(host|dbname|password)\s*=`)
)

func parseToken(s *Settings, value string) error {
	s.Token = botPrefix.ReplaceAllString(value, "")
	if !visibleASCII.MatchString(s.Token) || strings.ContainsAny(s.Token, "\"'`<>") {
		return errors.New("must be the token alone, with no spaces, brackets or special characters; copy it again from the Bot page of Discord's Developer Portal")
	}
	return nil
}

func parseGuildID(s *Settings, value string) error {
	id, err := strconv.ParseUint(value, 10, 64)
	if err != nil {
		return errors.New("must be a server's ID, in digits only; with Developer Mode on, right-click the server and choose Copy Server ID")
	}
	s.GuildID = id
	return nil
}

func parseAPIURL(s *Settings, value string) error {
	u, err := url.Parse(value)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || strings.ContainsAny(value, "@?# ") {
		return errors.New("must be an http:// or https:// address with no password or query, such as http://127.0.0.1:8080/api")
	}
	u.Path = apiVersion.ReplaceAllString(u.Path, "")
	s.APIURL = strings.TrimRight(u.String(), "/")
	return nil
}

func parseGlobalRate(s *Settings, value string) error {
	rate, ok := finite(value)
	if !ok || rate <= 0 {
		return errors.New("must be a number above 0, such as 50")
	}
	s.GlobalRate = rate
	return nil
}

func parseUserRate(s *Settings, value string) error {
	rate, ok := finite(value)
	if !ok || rate < 0 {
		return errors.New("must be a number such as 3 or 0.5, or 0 for no limit")
	}
	s.UserRate = rate
	return nil
}

func finite(value string) (float64, bool) {
	number, err := strconv.ParseFloat(value, 64)
	return number, err == nil && !math.IsNaN(number) && !math.IsInf(number, 0)
}

// parseDB refuses a mistyped URL, which would otherwise become the name of a
// file, password and all.
func parseDB(s *Settings, value string) error {
	scheme := postgresURL.FindString(value)
	if scheme == "" {
		if connectionString.MatchString(value) {
			return errors.New("must be a file's path or a URL that starts with postgres://")
		}
		s.DB = value
		return nil
	}
	// An @ past the host means that a / or # cut the password short.
	if u, err := url.Parse(value); err != nil || strings.Contains(u.Path+u.Fragment, "@") {
		return errors.New("must be a URL like postgres://user:password@host:5432/database, with any / ? # % or space in the password percent-encoded")
	}
	s.DB = strings.ToLower(scheme) + value[len(scheme):]
	return nil
}

func parseHTTPAddr(s *Settings, value string) error {
	host, port, splitErr := net.SplitHostPort(value)
	if _, err := strconv.ParseUint(port, 10, 16); splitErr != nil || err != nil || !hostName.MatchString(host) {
		return errors.New("must be off, or a host and port such as 127.0.0.1:9090 (:9090 serves every network)")
	}
	s.HTTPAddr = value
	return nil
}

// parsePort takes its port from PARLOR_HTTP_ADDR if need be, because a host opens it to the internet.
func parsePort(s *Settings, value string) error {
	port, err := strconv.ParseUint(value, 10, 16)
	if err != nil {
		return errors.New("must be off, or a port's number such as 8080")
	}
	s.HealthAddr = fmt.Sprint(":", port)
	if port != 0 && strings.HasSuffix(s.HTTPAddr, s.HealthAddr) {
		s.HTTPAddr = ""
		s.Warnings = append(s.Warnings, "no metrics are served, because PARLOR_HTTP_ADDR has the same port as PORT")
	}
	return nil
}

func parseShards(s *Settings, value string) error {
	shards, err := strconv.Atoi(value)
	if err != nil || shards < 0 || shards > maxShards {
		return fmt.Errorf("must be a whole number from 1 to %d, or auto", maxShards)
	}
	s.Shards = shards
	return nil
}

func parseShardIDs(s *Settings, value string) error {
	if s.Shards == 0 {
		return errors.New("needs PARLOR_SHARDS to be set to the total number of shards")
	}
	chosen := make([]bool, s.Shards)
	for part := range strings.SplitSeq(value, ",") {
		first, last, ok := parseRange(part)
		if !ok || last >= s.Shards {
			return fmt.Errorf("must be all, or numbers and ranges from 0 to %d, written like 0,1,4-7", s.Shards-1)
		}
		for id := first; id <= last; id++ {
			chosen[id] = true
		}
	}
	for id, runs := range chosen {
		if runs {
			s.ShardIDs = append(s.ShardIDs, id)
		}
	}
	return nil
}

// parseRange reads "4-7", or "4" as a range of one.
func parseRange(text string) (first, last int, ok bool) {
	from, to, isRange := strings.Cut(text, "-")
	if !isRange {
		to = from
	}
	first, firstErr := strconv.Atoi(strings.TrimSpace(from))
	last, lastErr := strconv.Atoi(strings.TrimSpace(to))
	return first, last, firstErr == nil && lastErr == nil && first <= last
}

var logLevels = map[string]slog.Level{
	"debug": slog.LevelDebug, "info": slog.LevelInfo, "warn": slog.LevelWarn, "warning": slog.LevelWarn, "error": slog.LevelError,
}

func parseLogLevel(s *Settings, value string) error {
	level, ok := logLevels[strings.ToLower(value)]
	if !ok {
		return errors.New("must be debug, info, warn or error")
	}
	s.LogLevel = level
	return nil
}

func parseLogFormat(s *Settings, value string) error {
	s.LogJSON = strings.EqualFold(value, "json")
	if !s.LogJSON && !strings.EqualFold(value, "text") {
		return errors.New("must be text or json")
	}
	return nil
}

func parseBackupDir(s *Settings, value string) error {
	if connectionString.MatchString(value) {
		return errors.New("must be a folder's path, not a URL")
	}
	s.BackupDir = value
	return nil
}

func parseBackupEvery(s *Settings, value string) error {
	every, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(value, " ", "")))
	if err != nil || every != 0 && every < time.Second {
		return errors.New("must be off, or a time of at least 1s in h, m or s, such as 30m or 24h")
	}
	s.BackupEvery = every
	return nil
}

func parseBackupKeep(s *Settings, value string) error {
	keep, err := strconv.Atoi(value)
	if err != nil || keep < 1 {
		return errors.New("must be a whole number, 1 or more")
	}
	s.BackupKeep = keep
	return nil
}
