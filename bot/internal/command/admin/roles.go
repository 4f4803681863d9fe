package admin

import (
	"context"
	"errors"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/games/text"
	"parlor/storage/servers"
)

const championRoleOption, championOption = "champion_role", "champion"

// The choices of championOption.
const byWeek, bySeason, off = "week", "season", "off"

// checkRoles refuses the roles in /parlor settings that Discord's own facts rule out.
func (a *Admin) checkRoles(ctx context.Context, r *request.Request) error {
	manager, champion := r.Interaction.Option("manager_role").Role, r.Interaction.Option(championRoleOption).Role.ID
	switch {
	case manager.ID == r.Place.Guild || manager.Managed:
		return text.New("managers.not_given_by_hand").Err()
	case manager.ID != 0 && manager.ID == r.Settings.ChampionRole:
		// Even if the prize is changed in the same command, its holders still have it.
		return policy.RoleIsManagers.Message(manager.ID).Err()
	case champion == 0:
		return nil
	}
	roles, err := policy.ReadRoles(ctx, a.Client, r.Place.Guild, a.App.BotID, discord.Urgent)
	if isShutOut(err) {
		return text.New("champion.not_a_member").With("Link", a.InviteLink).Err()
	} else if err != nil {
		return err
	}
	problem := roles.AsPrize(champion, r.Settings)
	if (problem == "" || problem.IsBots()) && r.User.ID != roles.Owner && !roles.Outranks(r.Interaction.Roles, champion) {
		return text.New("champion.above_you").With("Role", format.Role(champion)).Err()
	}
	if problem != "" {
		return text.New("settings.refused").Nest("Reason", problem.Message(champion)).Err()
	}
	return nil
}

// isShutOut reports whether a read of a server failed because the bot is not in it.
func isShutOut(err error) bool {
	return errors.Is(err, discord.ErrForbidden) || errors.Is(err, discord.ErrChannelGone)
}

func setChampionRole(s *servers.Settings, given discord.Option) error {
	if given.Role.ID == s.ManagerRole {
		return policy.RoleIsManagers.Message(given.Role.ID).Err()
	}
	// Weeks are the default because they end in every server, which seasons need not.
	s.ChampionRole, s.ChampionWeekly = given.Role.ID, s.ChampionWeekly || s.ChampionRole == 0
	return nil
}

func setChampion(s *servers.Settings, given discord.Option) error {
	if given.Value == off {
		s.ChampionRole = 0
	} else if s.ChampionRole == 0 {
		return text.New("champion.needs_role").Err()
	}
	s.ChampionWeekly = given.Value == byWeek
	return nil
}

func setManagerRole(s *servers.Settings, given discord.Option) error {
	if given.Role.ID == s.ChampionRole {
		return policy.RoleIsManagers.Message(given.Role.ID).Err()
	}
	s.ManagerRole = given.Role.ID
	return nil
}

func clearManagerRole(s *servers.Settings, given discord.Option) error {
	if given.Value == "true" {
		s.ManagerRole = 0
	}
	return nil
}
