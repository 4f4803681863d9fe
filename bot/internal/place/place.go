// Package place says what is possible where a request came from, so that no
// other package works it out from a server's id or a permission bit.
package place

import (
	"fmt"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"parlor/bot/internal/discord"
	"parlor/games/text"
)

// A Place is a channel, a thread or a direct message.
type Place struct {
	// Guild is what the place's data is stored under: its server, or else zero.
	Guild, Channel discord.ID
	// Parent is a thread's channel, and zero elsewhere.
	Parent discord.ID
	// InServer tells that there are settings, admins and other members.
	InServer bool
	// Ranked tells that results count on leaderboards.
	Ranked bool
	// MayEdit and MayPost tell whether the bot may use the channel itself. It can
	// always answer an interaction.
	MayEdit, MayPost bool
	// HearsAllReplies tells that Discord gives the text of every reply. Otherwise it
	// blanks those to an interaction's answer, and those with their ping off.
	HearsAllReplies bool
	// Language is that of the boards that everybody there shares.
	Language text.Language

	botPermissions int64
}

// Of returns the place of a message or a job. Neither tells the bot's permissions,
// so they are assumed until Discord refuses a call.
func Of(guild, channel discord.ID) Place {
	inServer := guild != 0
	return Place{
		Guild: guild, Channel: channel, InServer: inServer, Ranked: inServer,
		MayEdit: true, MayPost: true, HearsAllReplies: !inServer, Language: text.English,
		botPermissions: discordgo.PermissionAdministrator,
	}
}

// OfInteraction returns the place of an interaction.
func OfInteraction(in *discord.Interaction) Place {
	p := Of(in.Guild, in.Channel)
	if !p.InServer {
		return p
	}
	p.Parent, p.botPermissions = in.Parent, in.BotPermissions
	var toPost int64 = discordgo.PermissionSendMessages
	if in.Parent != 0 {
		toPost = discordgo.PermissionSendMessagesInThreads
	}
	if in.Voice {
		toPost |= discordgo.PermissionVoiceConnect
	}
	p.MayEdit = p.BotMay(discordgo.PermissionViewChannel)
	p.MayPost = p.MayEdit && p.BotMay(toPost)
	return p
}

// BotMay reports whether the bot has all of some permissions here.
func (p Place) BotMay(permissions int64) bool {
	return p.botPermissions&discordgo.PermissionAdministrator != 0 || p.botPermissions&permissions == permissions
}

// Link returns the address of a message here.
func (p Place) Link(message discord.ID) string {
	server := "@me"
	if p.InServer {
		server = strconv.FormatUint(p.Guild, 10)
	}
	return fmt.Sprintf("https://discord.com/channels/%s/%d/%d", server, p.Channel, message)
}
