// Package admin declares /parlor: a server's settings, word packs and blocked
// words, and reports on how the bot is doing there.
package admin

import (
	"log/slog"
	"slices"
	"strings"

	"parlor/bot/internal/command"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/request"
	"parlor/games"
	"parlor/games/text"
	"parlor/storage"
)

// Admin answers /parlor.
type Admin struct {
	Store  *storage.Store
	Client *discord.Client
	Log    *slog.Logger
	App    discord.Application
	// InviteLink adds the bot to a server.
	InviteLink string
	// Member reports whether the bot is in a server, if that is known.
	Member func(guild discord.ID) (member, known bool)
	// OnSettings is told of each change to a server's settings.
	OnSettings func(guild discord.ID, settings storage.Settings)
}

// Command returns /parlor, with other packages' subcommands among its own.
func (a *Admin) Command(others ...command.Command) command.Command {
	return command.Command{Name: "parlor", About: text.New("about.parlor"), Route: request.ForAdmin(nil), Sub: slices.Concat(
		[]command.Command{a.settingsCommand()},
		others,
		[]command.Command{
			{Name: "activity", About: text.New("about.activity"), Route: request.ForAdmin(a.activity)},
			{Name: "check", About: text.New("about.check"), Route: request.ForAdmin(a.check)},
			a.packCommand(),
			a.blockCommand(),
		},
	)}
}

// Controls returns the buttons that /parlor's own subcommands show.
func (a *Admin) Controls() []command.Control {
	return []command.Control{{Name: undoControl, Route: request.ForAdmin(a.undoImport)}}
}

// tellList answers with a list of users' text, in a file if it is too long for a message.
func tellList(r *request.Request, title text.Message, fileName string, items []string) {
	var inline strings.Builder
	inline.WriteString(r.Say(title))
	for _, item := range items {
		inline.WriteString("\n• " + games.Escape(item, discord.MaxContent))
	}
	if content := inline.String(); format.Fit(content) == content {
		r.Tell(text.Verbatim(content))
	} else {
		r.TellWithFile(format.TextFile(fileName, items), title)
	}
}
