package discord

import "github.com/bwmarrin/discordgo"

// Lacking returns those of the wanted permissions that are not held. An administrator lacks none.
func Lacking(held, wanted int64) int64 {
	if held&discordgo.PermissionAdministrator != 0 {
		return 0
	}
	return wanted &^ held
}
