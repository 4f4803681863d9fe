package podium

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/policy"
	"parlor/storage"
	"parlor/storage/champions"
	"parlor/storage/jobqueue"
	"parlor/storage/scores"
	"parlor/storage/servers"
)

// CrownWeek queues the job that gives the champion's role to last week's winners. It is
// called on Mondays.
func (s *Service) CrownWeek(ctx context.Context, guild discord.ID) error {
	settings, err := s.Store.Servers.Settings(ctx, guild)
	if err != nil {
		return err
	}
	due := s.Now()
	// If the server has just changed its time zone, its Sunday may not be over yet.
	if today := settings.Today(due); today.Day.Weekday() == time.Sunday {
		due = today.End
	}
	return s.queueCrown(ctx, guild, due)
}

func (s *Service) queueCrown(ctx context.Context, guild discord.ID, due time.Time) error {
	if s.isOutOf(guild) {
		return nil // A write would count as activity, and delay the deletion of the server's data.
	}
	_, err := s.Store.Apply(ctx, storage.Change{Guild: guild, At: s.Now(), Jobs: []jobqueue.Job{{Guild: guild, Kind: jobqueue.Crown, Due: due}}})
	return err
}

// crown brings the champion's role in line with the settings and the standings, so it
// is safe to repeat. It is tried again only after an outage. A refusal is kept for
// /parlor check.
func (s *Service) crown(ctx context.Context, job jobqueue.Job) error {
	settings, settingsErr := s.Store.Servers.Settings(ctx, job.Guild)
	held, heldErr := s.Store.Champions.Get(ctx, job.Guild)
	if err := errors.Join(settingsErr, heldErr); err != nil {
		return err
	}
	if settings.Damaged {
		return nil // Another job is queued when an admin lets games go on.
	}
	held.Problem = ""
	err := s.passRole(ctx, job.Guild, settings, &held)
	switch {
	case errors.Is(err, discord.ErrRoleGone):
		held.Problem = string(policy.RoleGone)
	case discord.IsRefusal(err):
		held.Problem = string(policy.RoleNoPermission)
	case err != nil:
		return err
	case held.Problem == "":
		if err := s.tellOfHandover(ctx, job, settings, held); err != nil {
			return err
		}
		held.Untold = ""
	}
	return s.Store.Champions.Set(ctx, job.Guild, held)
}

// passRole takes the role from its former holders and gives it to the winners. Even after
// a failure, held lists everybody to whom the bot may have given it.
func (s *Service) passRole(ctx context.Context, guild discord.ID, settings servers.Settings, held *champions.Title) error {
	role := settings.ChampionRole
	if role == 0 && len(held.Holders) == 0 {
		return nil
	}
	roles, err := policy.ReadRoles(ctx, s.Client, guild, s.Bot, discord.Background)
	if err != nil {
		return err
	}
	var (
		winners []discord.ID
		period  scores.Period
		problem policy.RoleProblem
	)
	if role != 0 {
		problem = roles.AsPrize(role, settings)
	}
	if role != 0 && problem == "" {
		if winners, period, err = s.champions(ctx, guild, settings); err != nil {
			return err
		}
	}

	former := slices.DeleteFunc(slices.Clone(held.Holders), func(user discord.ID) bool {
		return held.Role == role && slices.Contains(winners, user)
	})
	switch obstacle := roles.ToTake(held.Role); {
	case obstacle == "":
		if err := forMembers(former, func(user discord.ID) error { return s.Client.TakeRole(ctx, guild, user, held.Role) }); err != nil {
			return err
		}
	case obstacle.IsBots() && held.Role == role:
		held.Problem = string(problem)
		return nil // The holders stay listed, and lose the role once an admin has fixed the bot's roles.
	case obstacle.IsBots() && len(former) > 0:
		problem = cmp.Or(problem, policy.RoleNotTaken)
	}

	// Discord cannot tell us who holds a role, so the winners are saved before they get it.
	next := champions.Title{Role: role, Holders: winners, Period: uint64(period), Problem: string(problem)}
	next.Untold = handoverNews(*held, next)
	*held = next
	if err := s.Store.Champions.Set(ctx, guild, *held); err != nil {
		return err
	}
	return forMembers(winners, func(user discord.ID) error { return s.Client.GiveRole(ctx, guild, user, role) })
}

// Uncrown takes back the roles of a player who is about to be forgotten, as nothing
// will then tell who has them. It fails only if they cannot be read: Discord's
// refusal must not keep anybody from being forgotten.
func (s *Service) Uncrown(ctx context.Context, player discord.ID) error {
	guilds, err := s.Store.Players.ServersOf(ctx, player)
	if err != nil {
		return err
	}
	for _, guild := range guilds {
		held, err := s.Store.Champions.Get(ctx, guild)
		if err != nil {
			return err
		}
		if held.Role == 0 || !slices.Contains(held.Holders, player) {
			continue
		}
		if err := s.Client.TakeRole(ctx, guild, player, held.Role); err != nil && !errors.Is(err, discord.ErrMemberGone) {
			s.Log.Warn("a forgotten champion keeps their role", "guild", guild, "error", err)
		}
	}
	return nil
}

// champions returns the winners of the last week or season that has ended.
func (s *Service) champions(ctx context.Context, guild discord.ID, settings servers.Settings) ([]discord.ID, scores.Period, error) {
	leaderboard := scores.Leaderboard{Guild: guild, Period: WeekBefore(settings.Today(s.Now()).Day)}
	if !settings.ChampionWeekly {
		calendar, err := s.Store.Scores.Calendar(ctx, guild)
		if err != nil || len(calendar.Past) == 0 {
			return nil, 0, err
		}
		leaderboard.Period = calendar.Past[len(calendar.Past)-1].Period()
	}
	rows, err := s.top(ctx, leaderboard, winners, discord.Background)
	return idsOf(rows), leaderboard.Period, err
}

// forMembers makes a call for each user, and passes over those who have left.
func forMembers(users []discord.ID, call func(discord.ID) error) error {
	for _, user := range users {
		if err := call(user); err != nil && !errors.Is(err, discord.ErrMemberGone) {
			return err
		}
	}
	return nil
}
