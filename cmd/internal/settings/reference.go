package settings

import "slices"

// A Setting describes one variable for people.
type Setting struct {
	Name    string
	Default string // as it would be written in .env; may be empty
	Meaning string
}

// Reference returns every setting, in the order of .env.example.
func Reference() []Setting {
	reference := make([]Setting, len(definitions))
	for i, def := range definitions {
		reference[i] = def.Setting
	}
	return reference
}

type definition struct {
	Setting
	// parse stores a value that is not empty. Its error completes a sentence
	// that starts with the setting's name.
	parse func(s *Settings, value string) error
}

const (
	tokenName       = "DISCORD_TOKEN"
	dbName          = "PARLOR_DB"
	databaseURLName = "DATABASE_URL"
)

// DefaultDB is the database file when no setting names one.
const DefaultDB = "parlor.db"

// definitions are parsed in order, so each may depend on those above it.
var definitions = []definition{
	{Setting{tokenName, "", `The bot's token, with or without "Bot ".`}, parseToken},
	{Setting{"DISCORD_GUILD_ID", "", "Register the commands in this one server only."}, parseGuildID},
	{Setting{"DISCORD_API_URL", "", "Base of the REST API, for a proxy or a test server. Empty means Discord's."}, parseAPIURL},
	{Setting{"DISCORD_GLOBAL_RATE", "50", "Requests a second that Discord allows this bot."}, parseGlobalRate},
	{Setting{dbName, DefaultDB, "A bbolt file, or a postgres:// URL."}, parseDB},
	{Setting{databaseURLName, "", "A postgres:// URL, as many hosts set it. It is used when there is neither PARLOR_DB nor a file parlor.db."}, parseDB},
	{Setting{"PARLOR_USER_RATE", "3", "Actions a second for one player, after a burst of 10. 0 turns the limit off."}, parseUserRate},
	{Setting{"PARLOR_HTTP_ADDR", "off", "Where to serve health and metrics, such as 127.0.0.1:9090."}, parseHTTPAddr},
	{Setting{"PORT", "off", "A port on which to serve health alone, to every network, as many hosts set it."}, parsePort},
	{Setting{"PARLOR_SHARDS", "auto", "The number of shards. auto follows Discord's advice."}, parseShards},
	{Setting{"PARLOR_SHARD_IDS", "all", "The shards that this process runs, such as 0,1,4-7. Needs PARLOR_SHARDS."}, parseShardIDs},
	{Setting{"PARLOR_LOG_LEVEL", "info", "How much to log: debug, info, warn or error."}, parseLogLevel},
	{Setting{"PARLOR_LOG_FORMAT", "text", "The form of the log: text or json."}, parseLogFormat},
	{Setting{"PARLOR_BACKUP_DIR", "", `The folder for backups. Empty means the database file's path plus ".backups", or parlor-postgres.backups.`}, parseBackupDir},
	{Setting{"PARLOR_BACKUP_EVERY", "6h", "The time between backups, at least 1s. 0 or off turns them off."}, parseBackupEvery},
	{Setting{"PARLOR_BACKUP_KEEP", "8", "How many backups to keep."}, parseBackupKeep},
}

func isSetting(name string) bool {
	return slices.ContainsFunc(definitions, func(def definition) bool { return def.Name == name })
}
