package schedule

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/bwmarrin/discordgo"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/request"
	"parlor/games/engine"
	"parlor/games/text"
	"parlor/storage/schedules"
)

func (s *Scheduler) add(ctx context.Context, r *request.Request) error {
	kind, channel, role := kindOf(r.Option("what")), Here(r), r.Interaction.Option("ping").Role
	if chosen := r.Interaction.Option("channel").Channel; chosen.ID != 0 && chosen.ID != channel.ID {
		channel = chosen
	}
	added := schedules.Schedule{What: kind.Name, Lead: kind.Lead, Continuous: kind.Continuous, Channel: channel.ID, Parent: channel.Parent, Ping: role.ID}
	if channel.HoldsOnlyThreads {
		return text.New("schedule.forum").Err()
	}
	// Only the first refusal is shown.
	if err := errors.Join(readTime(r, &added), readOptions(r, kind, &added), checkPing(r, added, role)); err != nil {
		return err
	}
	if err := s.Check(ctx, r, added); err != nil {
		return err
	}
	isSame, done := func(other schedules.Schedule) bool { return Same(other, added) }, text.New("schedule.added")
	saved, err := s.Change(ctx, r, func(all []schedules.Schedule) ([]schedules.Schedule, error) {
		i := slices.IndexFunc(all, isSame)
		if i < 0 || all[i].Ping == added.Ping && maps.Equal(all[i].Options, added.Options) {
			return append(all, added), Clash(all, added)
		}
		// Adding the same schedule again changes its options, so one from /parlor setup can get a ping.
		all[i].Options, all[i].Ping, done = added.Options, added.Ping, text.New("schedule.replaced")
		return all, nil
	})
	if err != nil {
		return err
	}

	lines := append([]text.Message{done}, s.describe(ctx, r, saved[slices.IndexFunc(saved, isSame)])...)
	if !added.Continuous {
		lines = append(lines, zoneNote(r.Settings))
	}
	lines = append(lines, s.Warnings(r, channel.ID, Missing(channel))...)
	if role.ID != 0 && !role.Mentionable && lacks(channel, discordgo.PermissionMentionEveryone) != 0 {
		lines = append(lines, text.New("schedule.silent_role").With("Role", format.Role(role.ID)))
	}
	r.Tell(lines...)
	return nil
}

// Change is storage's ChangeSchedules, with a refusal in words for one too many.
func (s *Scheduler) Change(ctx context.Context, r *request.Request, change func([]schedules.Schedule) ([]schedules.Schedule, error)) ([]schedules.Schedule, error) {
	saved, err := s.Store.Schedules.Change(ctx, r.Place.Guild, r.Now, change)
	if errors.Is(err, schedules.ErrTooMany) {
		err = text.New("schedule.too_many").Int("Max", schedules.Max).Err()
	}
	return saved, err
}

func readTime(r *request.Request, schedule *schedules.Schedule) error {
	typed, day := r.Option("time"), r.Option("day")
	minute, err := parseTime(typed)
	switch {
	case schedule.Continuous && typed+day != "":
		return text.New("schedule.has_no_time").Nest("What", text.Choice(schedule.What)).Err()
	case schedule.Continuous:
	case typed == "":
		return text.New("schedule.needs_time").Nest("What", text.Choice(schedule.What)).Err()
	case err != nil:
		return err
	}
	schedule.Minute, schedule.Weekday = minute, parseDay(day)
	return nil
}

func readOptions(r *request.Request, kind engine.Schedulable, schedule *schedules.Schedule) error {
	for _, option := range gameOptions() {
		value := r.Option(option.Name)
		if value == "" {
			continue
		}
		if !engine.HasOption(kind.Options, option.Name) {
			return text.New("schedule.wrong_option").Nest("What", text.Choice(kind.Name)).With("Option", option.Name).Err()
		}
		if schedule.Options == nil {
			schedule.Options = engine.Options{}
		}
		schedule.Options[option.Name] = value
	}
	return nil
}

// checkPing keeps a manager from borrowing the bot's right to mention every role.
func checkPing(r *request.Request, schedule schedules.Schedule, role discord.Role) error {
	// Discord tells the member's permissions only for the channel that they are in.
	mayMentionAny := schedule.Channel == r.Place.Channel && r.Interaction.UserPermissions&discordgo.PermissionMentionEveryone != 0
	switch {
	case role.ID == 0:
	case role.ID == r.Place.Guild:
		return text.New("schedule.no_everyone").Err()
	case schedule.Continuous:
		return text.New("schedule.has_no_ping").Nest("What", text.Choice(schedule.What)).Err()
	case !role.Mentionable && !mayMentionAny && !r.IsAdmin():
		return text.New("schedule.role_barred").With("Role", format.Role(role.ID)).Err()
	}
	return nil
}
