package discord

import (
	"strconv"
	"time"

	"github.com/bwmarrin/discordgo"
)

// An ID is a Discord snowflake. Zero means none: a DM's Guild, for one.
type ID = uint64

// ParseID reads an id as discordgo gives it. It returns zero for anything else.
func ParseID(text string) ID {
	id, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0
	}
	return id
}

func parseIDs(texts []string) (ids []ID) {
	for _, text := range texts {
		ids = append(ids, ParseID(text))
	}
	return ids
}

func formatID(id ID) string { return strconv.FormatUint(id, 10) }

// madeAt returns the time that is part of an id.
func madeAt(id ID) time.Time {
	at, _ := discordgo.SnowflakeTimestamp(formatID(id)) // An id that it cannot read counts as very old.
	return at
}
