package admin

import (
	"context"

	"parlor/bot/internal/command"
	"parlor/bot/internal/command/panel"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/games/text"
	"parlor/storage/servers"
)

// The choices of the option champion.
const byWeek, bySeason, off = "week", "season", "off"

func roleSettings(s *servers.Settings) panel.Settings {
	period := bySeason
	if s.ChampionWeekly {
		period = byWeek
	}
	champion := panel.Role(s.ChampionRole)
	switch {
	case s.ChampionRole == 0:
	case s.ChampionWeekly:
		champion = text.New("settings.champion_week").Nest("Role", champion)
	default:
		champion = text.New("settings.champion_season").Nest("Role", champion)
	}
	return panel.Settings{{
		Option: command.Option{Type: command.Role, Name: ChampionRoleOption, About: text.New("about.settings_champion_role")},
		Label:  text.New("settings.champion"), Values: panel.ID(s.ChampionRole), Says: champion, Optional: true, Explained: s.ChampionRole == 0,
		Set: func(given discord.Option) error { return setChampionRole(s, given) },
	}, {
		Option: command.Option{Type: command.Text, Name: ChampionOption, About: text.New("about.settings_champion"), Choices: []string{byWeek, bySeason, off}},
		Prompt: text.New("settings.champion_period"), Values: []string{period}, Hidden: s.ChampionRole == 0, Explained: true,
		Set: func(given discord.Option) error { return setChampion(s, given) },
	}, {
		Option: command.Option{Type: command.Bool, Name: "clear_manager_role", About: text.New("about.settings_clear_manager_role")},
		Set: func(given discord.Option) error {
			if given.Value == "true" {
				s.ManagerRole = 0
			}
			return nil
		},
	}, {
		Option: command.Option{Type: command.Role, Name: managerRoleOption, About: text.New("about.settings_manager_role")},
		Label:  text.New("settings.managers"), Values: panel.ID(s.ManagerRole), Says: panel.Role(s.ManagerRole), Optional: true, Explained: true,
		Set: func(given discord.Option) error { return setManagerRole(s, given) },
	}}
}

// checkRole refuses a role in /parlor settings that Discord's own facts rule out.
func (a *Admin) checkRole(ctx context.Context, r *request.Request, given discord.Option) error {
	switch role := given.Role; {
	case role.ID == 0:
	case given.Name == ChampionRoleOption:
		return a.checkPrize(ctx, r, role.ID)
	case role.ID == r.Place.Guild || role.Managed:
		return text.New("managers.not_given_by_hand").Err()
	case role.ID == r.Settings.ChampionRole:
		// Even if the prize is changed in the same command, its holders still have it.
		return policy.RoleIsManagers.Message(role.ID).Err()
	}
	return nil
}

func (a *Admin) checkPrize(ctx context.Context, r *request.Request, champion discord.ID) error {
	roles, err := policy.ReadRoles(ctx, a.Client, r.Place.Guild, a.App.BotID, discord.Urgent)
	if discord.IsRefusal(err) {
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

func setChampionRole(s *servers.Settings, given discord.Option) error {
	if given.Role.ID != 0 && given.Role.ID == s.ManagerRole {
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
	if given.Role.ID != 0 && given.Role.ID == s.ChampionRole {
		return policy.RoleIsManagers.Message(given.Role.ID).Err()
	}
	s.ManagerRole = given.Role.ID
	return nil
}
