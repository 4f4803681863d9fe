package policy

import (
	"context"

	"github.com/bwmarrin/discordgo"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/games/text"
	"parlor/storage/servers"
)

// Permissions that discordgo has no name for.
const viewEarnings, pinMessages = 1 << 41, 1 << 51

// powers are the permissions that no game may win.
const powers = discordgo.PermissionAdministrator | discordgo.PermissionManageServer | discordgo.PermissionManageRoles |
	discordgo.PermissionManageChannels | discordgo.PermissionManageThreads | discordgo.PermissionManageMessages | pinMessages |
	discordgo.PermissionManageNicknames | discordgo.PermissionManageWebhooks | discordgo.PermissionManageEmojis |
	discordgo.PermissionManageEvents | discordgo.PermissionMentionEveryone |
	discordgo.PermissionKickMembers | discordgo.PermissionBanMembers | discordgo.PermissionModerateMembers |
	discordgo.PermissionVoiceMuteMembers | discordgo.PermissionVoiceDeafenMembers | discordgo.PermissionVoiceMoveMembers |
	discordgo.PermissionViewAuditLogs | discordgo.PermissionViewGuildInsights | viewEarnings

// A RoleProblem is why a role cannot change hands. Its values are stored.
type RoleProblem string

// The problems of a champion's role.
const (
	RoleGone         RoleProblem = "gone"
	roleNotGiveable  RoleProblem = "not_giveable"
	roleHasPowers    RoleProblem = "powers"
	RoleIsManagers   RoleProblem = "managers"
	RoleNoPermission RoleProblem = "permission"
	roleAboveBot     RoleProblem = "above"
	// RoleNotTaken is about a former prize, which its last winners still have.
	RoleNotTaken RoleProblem = "not_taken"
)

// IsBots reports whether the fault lies with the bot's own roles.
func (p RoleProblem) IsBots() bool { return p == RoleNoPermission || p == roleAboveBot }

// Message says what is wrong with a role, and how to mend it.
func (p RoleProblem) Message(role discord.ID) text.Message {
	switch p {
	case RoleGone:
		return text.New("champion.gone")
	case roleNotGiveable:
		return text.New("champion.not_giveable")
	case roleHasPowers:
		return text.New("champion.powers").With("Role", format.Role(role))
	case RoleIsManagers:
		return text.New("champion.managers")
	case roleAboveBot:
		return text.New("champion.above_bot").With("Role", format.Role(role))
	case RoleNotTaken:
		return text.New("champion.not_taken")
	default:
		return text.New("champion.no_permission")
	}
}

// Roles are a server's roles, and those that the bot holds.
type Roles struct {
	discord.Hierarchy
	bots []discord.ID
}

// ReadRoles asks Discord for a server's Roles.
func ReadRoles(ctx context.Context, client *discord.Client, guild, bot discord.ID, priority discord.Priority) (r Roles, err error) {
	if r.Hierarchy, err = client.Hierarchy(ctx, guild, priority); err == nil {
		r.bots, err = client.Member(ctx, guild, bot, priority)
	}
	return r, err
}

// ToTake returns what keeps the bot from taking a role away, or "".
func (r Roles) ToTake(id discord.ID) RoleProblem {
	switch role, found := r.Role(id); {
	case !found:
		return RoleGone
	case role.Managed || id == r.Guild:
		return roleNotGiveable
	case r.Permissions(r.bots)&discordgo.PermissionManageRoles == 0:
		return RoleNoPermission
	case !r.Outranks(r.bots, id):
		return roleAboveBot
	}
	return ""
}

// AsPrize returns what keeps the bot from giving a role to a champion, or "".
func (r Roles) AsPrize(id discord.ID, s servers.Settings) RoleProblem {
	role, _ := r.Role(id)
	// What everybody may do is no power, and a new role often starts with a copy of it.
	everyone, _ := r.Role(r.Guild)
	switch {
	case !role.Managed && role.Permissions&^everyone.Permissions&powers != 0:
		return roleHasPowers
	case id == s.ManagerRole:
		return RoleIsManagers
	}
	return r.ToTake(id)
}
