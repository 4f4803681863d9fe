package settings

import (
	"slices"
	"strings"
)

// A Setting describes one variable.
type Setting struct {
	Name    string
	Default string // as it would be written in .env; may be empty
	Meaning string
	parse   parser
}

// A parser stores a value that is not empty. Its error completes a sentence that starts
// with the setting's name.
type parser func(s *Settings, value string) error

// unless is parse for a setting that has a word, such as off, for its zero value.
func unless(word string, parse parser) parser {
	return func(s *Settings, value string) error {
		if strings.EqualFold(value, word) {
			return nil
		}
		return parse(s, value)
	}
}

// Reference returns every setting, in the order of .env.example.
func Reference() []Setting { return slices.Clone(definitions) }

const (
	tokenName       = "DISCORD_TOKEN"
	dbName          = "PARLOR_DB"
	databaseURLName = "DATABASE_URL"
)

// DefaultDB is the database file when no setting names one.
const DefaultDB = "parlor.db"

// definitions are parsed in order, so each may depend on those above it.
var definitions = []Setting{
	{tokenName, "", `The bot's token, with or without "Bot ".`, parseToken},
	{"DISCORD_GUILD_ID", "", "Register the commands in this one server only.", parseGuildID},
	{"DISCORD_API_URL", "", "Base of the REST API, for a proxy or a test server. Empty means Discord's.", parseAPIURL},
	{"DISCORD_GLOBAL_RATE", "50", "Requests a second that Discord allows this bot.", parseGlobalRate},
	{dbName, DefaultDB, "The database: a file's path, or a postgres:// URL.", parseDB},
	{databaseURLName, "", "A postgres:// URL, as many hosts set it. It is used when there is neither PARLOR_DB nor a file parlor.db.", parseDB},
	{"PARLOR_USER_RATE", "3", "Actions a second for one player, after a burst of 10. 0 turns the limit off.", unless("off", parseUserRate)},
	{"PARLOR_HTTP_ADDR", "off", "Where to serve health and metrics, such as 127.0.0.1:9090.", unless("off", parseHTTPAddr)},
	{"PORT", "off", "A port on which to serve health alone, to every network, as many hosts set it.", unless("off", parsePort)},
	{"PARLOR_SHARDS", "auto", "The number of shards. auto follows Discord's advice.", unless("auto", parseShards)},
	{"PARLOR_SHARD_IDS", "all", "The shards that this process runs, such as 0,1,4-7. Needs PARLOR_SHARDS.", unless("all", parseShardIDs)},
	{"PARLOR_LOG_LEVEL", "info", "How much to log: debug, info, warn or error.", parseLogLevel},
	{"PARLOR_LOG_FORMAT", "text", "The form of the log: text or json.", parseLogFormat},
	{"PARLOR_BACKUP_DIR", "", `The folder for backups. Empty means the database file's path plus ".backups", or parlor-postgres.backups.`, parseBackupDir},
	{"PARLOR_BACKUP_EVERY", "6h", "The time between backups, at least 1s. 0 or off turns them off.", unless("off", parseBackupEvery)},
	{"PARLOR_BACKUP_KEEP", "8", "How many backups to keep.", parseBackupKeep},
}

func isSetting(name string) bool {
	return slices.ContainsFunc(definitions, func(def Setting) bool { return def.Name == name })
}
