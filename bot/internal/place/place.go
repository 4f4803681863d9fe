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
	// Guild is what the place's data is stored under: its server, if that has
	// installed the bot, or else zero.
	Guild, Channel discord.ID
	// Parent is a thread's channel, and zero elsewhere.
	Parent discord.ID
	// InServer tells that there are settings and admins.
	InServer bool
	// Ranked tells that results count on leaderboards.
	Ranked bool
	// Solitary tells that nobody else is there to play with.
	Solitary bool
	// AnswersPrivately tells that Discord shows each answer to its user alone.
	AnswersPrivately bool
	// ByInteractions tells that the bot user is not there at all: it hears no message,
	// and can speak only in answer to an interaction.
	ByInteractions bool
	// MayEdit and MayPost tell whether the bot may use the channel itself.
	MayEdit, MayPost bool
	// MayAttach tells whether an answer to an interaction in a server can hold a file.
	MayAttach bool
	// HearsAllReplies tells that Discord gives the text of every reply. Otherwise it
	// blanks those to an interaction's answer, and those with their ping off.
	HearsAllReplies bool
	// Language is that of the boards that everybody there shares.
	Language text.Language

	// server is the one that the channel is in, whether or not it has installed the bot.
	server         discord.ID
	botPermissions int64
}

// Of returns the place of a message or a job. Neither tells the bot's permissions,
// so they are assumed until Discord refuses a call.
func Of(guild, channel discord.ID) Place {
	inServer := guild != 0
	return Place{
		Guild: guild, Channel: channel, InServer: inServer, Ranked: inServer, Solitary: !inServer,
		MayEdit: true, MayPost: true, HearsAllReplies: !inServer, Language: text.English,
		server: guild, botPermissions: discordgo.PermissionAdministrator,
	}
}

// Under returns the place as a thread of a channel, or as no thread if that is zero.
func (p Place) Under(parent discord.ID) Place {
	p.Parent = parent
	return p
}

// OfInteraction returns the place of an interaction. isMember tells whether the bot
// user is in its server, which the interaction does not say.
func OfInteraction(in *discord.Interaction, isMember bool) Place {
	if !in.ServerInstall || in.Context == discord.InOtherDM {
		// Only a player has installed the bot, so no server's data is involved.
		p := Of(0, in.Channel).WithoutBot()
		p.server, p.Solitary = in.Guild, in.Context == discord.InBotDM
		p.AnswersPrivately = in.Guild != 0 && !mayAnswerPublicly(in)
		return p
	}
	p := Of(in.Guild, in.Channel)
	if !p.InServer {
		return p
	}
	p.Parent, p.botPermissions = in.Parent, in.BotPermissions
	p.MayAttach = p.BotMay(discordgo.PermissionAttachFiles)
	if !isMember {
		return p.WithoutBot() // Whatever the permissions say.
	}
	p.MayEdit = p.BotMay(discordgo.PermissionViewChannel)
	p.MayPost = p.BotMay(NeededToPost(discord.Channel{Parent: in.Parent, Voice: in.Voice}))
	return p
}

// useExternalApps is a permission that discordgo v0.28.1 has no name for.
const useExternalApps = 1 << 50

// mayAnswerPublicly reports whether a user may show the answers of an app that their server lacks.
func mayAnswerPublicly(in *discord.Interaction) bool {
	return discord.Lacking(in.UserPermissions, useExternalApps|NeededToPost(discord.Channel{Parent: in.Parent})) == 0
}

// NeededToPost returns the permissions that the bot needs to post in a channel.
func NeededToPost(channel discord.Channel) int64 {
	var needed int64 = discordgo.PermissionSendMessages
	if channel.Parent != 0 {
		needed = discordgo.PermissionSendMessagesInThreads
	}
	if channel.Voice {
		needed |= discordgo.PermissionVoiceConnect
	}
	return needed | discordgo.PermissionViewChannel
}

// WithoutBot returns the place as it is when the bot user is not there.
func (p Place) WithoutBot() Place {
	p.ByInteractions, p.MayEdit, p.MayPost, p.HearsAllReplies, p.botPermissions = true, false, false, false, 0
	return p
}

// BotMay reports whether the bot has all of some permissions here.
func (p Place) BotMay(permissions int64) bool {
	return discord.Lacking(p.botPermissions, permissions) == 0
}

// Link returns the address of a message here.
func (p Place) Link(message discord.ID) string { return fmt.Sprintf("%s/%d", p.ChannelLink(), message) }

// ChannelLink returns the address of the place itself.
func (p Place) ChannelLink() string {
	server := "@me"
	if p.server != 0 {
		server = strconv.FormatUint(p.server, 10)
	}
	return fmt.Sprintf("https://discord.com/channels/%s/%d", server, p.Channel)
}

// MayRemind reports whether the bot user shares a server with the players here, which
// it needs to send them a direct message.
func (p Place) MayRemind() bool { return p.InServer && !p.ByInteractions }
