package schedule

import (
	"github.com/bwmarrin/discordgo"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/place"
	"parlor/bot/internal/request"
	"parlor/games/text"
	"parlor/storage/schedules"
)

// Here returns the channel that a request came from.
func Here(r *request.Request) discord.Channel {
	in := r.Interaction
	return discord.Channel{ID: in.Channel, Parent: in.Parent, Voice: in.Voice, BotPermissions: in.BotPermissions, KnowsPermissions: true}
}

// Missing returns the permissions that the bot needs to post in a channel, and is
// known to lack.
func Missing(channel discord.Channel) int64 { return lacks(channel, place.NeededToPost(channel)) }

func lacks(channel discord.Channel, permissions int64) int64 {
	if !channel.KnowsPermissions {
		return 0
	}
	return discord.Lacking(channel.BotPermissions, permissions)
}

// Notes warns of what is wrong with the channel or the role that a schedule has just
// been given. Either may be zero.
func (s *Scheduler) Notes(r *request.Request, schedule schedules.Schedule, channel discord.Channel, role discord.Role) (lines []text.Message) {
	given := channel.ID != 0
	if schedule.Channel == r.Place.Channel {
		channel = Here(r)
	}
	if given {
		lines = s.Warnings(r, channel.ID, Missing(channel))
	}
	switch {
	case role.ID == 0 || role.Mentionable:
	case lacks(channel, discordgo.PermissionMentionEveryone) != 0:
		lines = append(lines, text.New("schedule.silent_role").With("Role", format.Role(role.ID)))
	case !channel.KnowsPermissions:
		lines = append(lines, text.New("schedule.maybe_silent_role").With("Role", format.Role(role.ID)))
	}
	return lines
}

// Warnings says what keeps the bot from posting in a channel, and how to put it right.
func (s *Scheduler) Warnings(r *request.Request, channel discord.ID, missing int64) (lines []text.Message) {
	if r.Place.ByInteractions {
		return []text.Message{text.New("schedule.not_a_member").With("Link", s.InviteLink)}
	}
	for _, permission := range []struct {
		bit  int64
		name text.Message
	}{
		{discordgo.PermissionViewChannel, text.New("check.view")},
		{discordgo.PermissionSendMessages, text.New("check.send")},
		{discordgo.PermissionSendMessagesInThreads, text.New("check.threads")},
		{discordgo.PermissionVoiceConnect, text.New("check.connect")},
	} {
		if missing&permission.bit != 0 {
			lines = append(lines, text.New("schedule.lacks").Nest("Permission", permission.name).With("Channel", format.Channels(channel)))
		}
	}
	if len(lines) > 0 {
		lines = append(lines, text.New("schedule.lacks_fix"))
	}
	return lines
}
