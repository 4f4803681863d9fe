package localdiscord

// UserID returns the id that the person of that name has in every run.
func UserID(name string) ID { return stableID("user", 0, name) }

// GuildID returns the id that the server of that name has in every run.
func GuildID(name string) ID { return stableID("guild", 0, name) }
