package main

import (
	"context"
	"fmt"
	"slices"

	"parlor/games/model"

	"parlor/cmd/internal/localdiscord"
	"parlor/storage"
)

// The names with which the terminal started in the releases that marked no file.
const (
	unmarkedServer = "Parlor"
	unmarkedPlayer = "player"
)

// refuseRealData changes nothing in the database. The terminal's Discord has none
// of the real servers, so the bot would end their games and in time delete them.
func refuseRealData(ctx context.Context, database string) error {
	if empty, err := storage.IsEmpty(ctx, database); empty || err != nil {
		return err
	}
	contents, err := storage.Survey(ctx, database)
	if err != nil || contents.Use == storage.UsedInTerminal {
		return err
	}
	// Only a bot on Discord makes backups.
	if contents.Use == "" && len(listBackups(defaultBackupDir(database))) == 0 && madeInTerminal(contents.Players) {
		return nil
	}
	return fmt.Errorf("%s belongs to a bot on Discord, whose data playing here would delete: give --db a new file", storage.Describe(database))
}

// madeInTerminal judges an unmarked database by its ids. The terminal derives them
// from names, and Discord does not.
func madeInTerminal(servers map[storage.ID][]model.Player) bool {
	isLocal := func(player model.Player) bool {
		id := localdiscord.ID(player.ID)
		return id == localdiscord.UserID(player.Name) || id == localdiscord.UserID(unmarkedPlayer)
	}
	var local, doubtful bool
	for guild, players := range servers {
		switch {
		case localdiscord.ID(guild) == localdiscord.GuildID(unmarkedServer) || slices.ContainsFunc(players, isLocal):
			local = true
		case slices.ContainsFunc(players, func(player model.Player) bool { return player.Name != "" }):
			return false
		case guild != 0 || len(players) > 0:
			doubtful = true // It has no name to judge by, so it goes with the rest.
		}
	}
	return local || !doubtful
}
