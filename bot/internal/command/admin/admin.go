// Package admin declares /parlor: a server's settings, roles, word packs and blocked
// words, the admins' log, and reports on how the bot is doing there.
//
// The admins' log stores a command and its options. log_wording.go shows them as typed,
// or as a sentence if only a control can do that, so a new logged control needs a case
// there.
package admin

import (
	"log/slog"
	"slices"

	"parlor/bot/internal/command"
	"parlor/bot/internal/command/packimport"
	"parlor/bot/internal/command/schedule"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/request"
	"parlor/games/text"
	"parlor/storage"
	"parlor/storage/servers"
)

// Admin answers /parlor.
type Admin struct {
	Store  *storage.Store
	Client *discord.Client
	Log    *slog.Logger
	App    discord.Application
	// Importer answers /parlor pack add.
	Importer *packimport.Importer
	// InviteLink adds the bot to a server.
	InviteLink string
	// OnSettings is told of each change to a server's settings.
	OnSettings func(guild discord.ID, settings servers.Settings)
	// Schedules tells which schedules are paused, and how their settings are named.
	Schedules *schedule.Scheduler
}

// Command returns /parlor, with other packages' subcommands among its own.
func (a *Admin) Command(others ...command.Command) command.Command {
	return command.Command{Name: "parlor", About: text.New("about.parlor"), Route: request.ForServer(nil), Sub: slices.Concat(
		[]command.Command{a.settingsCommand()},
		others,
		[]command.Command{
			{Name: "check", About: text.New("about.check"), Route: request.ForManager(a.check)},
			a.logCommand(),
			a.packCommand(),
			a.blockCommand(),
		},
	)}
}
