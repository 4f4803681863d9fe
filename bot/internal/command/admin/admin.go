// Package admin declares /parlor: a server's settings, roles, word packs and blocked
// words, the admins' log, and reports on how the bot is doing there.
package admin

import (
	"context"
	"log/slog"
	"slices"
	"strings"

	"parlor/bot/internal/command"
	"parlor/bot/internal/command/packimport"
	"parlor/bot/internal/command/panel"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/request"
	"parlor/games/layout"
	"parlor/games/screen"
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
	// Problems says how many schedules are paused, if any are, and why.
	Problems func(context.Context, *request.Request) (summary text.Message, details []text.Message, err error)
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

// Controls returns the buttons that /parlor's own subcommands show.
func (a *Admin) Controls() []command.Control {
	return append(a.Importer.Controls(), []command.Control{
		{Name: settingsControl, Route: panel.Route(request.ForAdmin(a.useSettings))},
		{Name: logControl, Route: panel.Route(request.ForManager(a.useLog))},
		{Name: entriesControl, Route: panel.Route(request.ForManager(a.usePack))},
		{Name: request.ReopenControl, Route: request.Logged(request.ForAdmin(a.reopen))},
	}...)
}

// pageLength is the most characters that an admin is asked to read in one message.
const pageLength = 2000

// A list is users' text, under a title.
type list struct {
	title    text.Message
	fileName string
	items    []string
}

// tellLists answers with lists, each in a file if they are too long for a message.
func tellLists(r *request.Request, lists ...list) {
	var inline, titles []string
	for _, l := range lists {
		inline, titles = append(inline, r.Say(l.title)), append(titles, r.Say(l.title))
		for _, item := range l.items {
			inline = append(inline, "• "+layout.Escape(item, pageLength))
		}
	}
	m := screen.Private(strings.Join(inline, "\n"))
	if m.Characters() > pageLength {
		m = screen.Private(strings.Join(titles, "\n"))
		for _, l := range lists {
			m.Add(format.TextFile(l.fileName, l.items))
		}
	}
	r.Send(m)
}
