package schedule

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/bwmarrin/discordgo"

	"parlor/bot/internal/command/panel"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/request"
	"parlor/games/engine"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage/schedules"
)

// AllSettings are those of every kind of schedule.
func (s *Scheduler) AllSettings(r *request.Request, schedule *schedules.Schedule) panel.Settings {
	games := s.gameSettings(r, schedule, gameOptions(), nil)
	for i := range games {
		// Its own description would give the default of only one of them.
		games[i].About = text.New("about.schedule_option").Nest("Kinds", text.Choices(kindsWith(games[i].Name)))
	}
	return append(Settings(r, schedule), games...)
}

func (s *Scheduler) addTyped(ctx context.Context, r *request.Request) error {
	return s.add(ctx, r, r.Interaction.Options)
}

// addByPanel asks what to add, then opens a form for the rest, and then takes that. Its
// control's Arg is the kind.
func (s *Scheduler) addByPanel(ctx context.Context, r *request.Request) error {
	kinds := Kinds()
	i := slices.IndexFunc(kinds, func(kind engine.Schedulable) bool { return kind.Name == r.Control.Arg })
	switch {
	case i < 0:
		card := panel.New(r, text.New("schedule.add_title"))
		for _, kind := range kinds {
			card.Add(screen.Row{Buttons: []screen.Button{panel.Button(r, kind.Title, screen.Control{Game: addControl, Arg: kind.Name})}})
			card.SmallPrint(r.Say(whatItDoes(kind)))
		}
		card.Buttons(panel.Back(r, toList))
		r.Replace(card)
		return nil
	case !panel.IsFilledIn(r):
		fields := Settings(r, &schedules.Schedule{Continuous: kinds[i].Continuous}).Named(timeOption, dayOption, ChannelOption, PingOption)
		fields[0].Values = nil
		fields[2].Optional, fields[2].Prompt = true, text.New("schedule.this_channel")
		slices.DeleteFunc(fields, func(field panel.Setting) bool { return field.Hidden }).Ask(r, r.Control, kinds[i].Title)
		return nil
	}
	given := append([]discord.Option{{Name: whatOption, Value: kinds[i].Name}}, r.Interaction.Options...)
	given = slices.DeleteFunc(given, func(field discord.Option) bool { return field.Value == "" })
	r.LogAs("parlor schedule add", given...)
	return s.add(ctx, r, given)
}

// add saves a schedule with the given options, and shows its panel.
func (s *Scheduler) add(ctx context.Context, r *request.Request, given []discord.Option) error {
	options := discord.Interaction{Options: given}
	channel, role := cmp.Or(options.Option(ChannelOption).Channel, Here(r)), options.Option(PingOption).Role
	added := schedules.Schedule{Channel: channel.ID, Parent: channel.Parent}
	if err := s.AllSettings(r, &added).Apply(given...); err != nil {
		return err
	}
	if !added.Continuous && options.Option(timeOption).Value == "" {
		return text.New("schedule.needs_time").Nest("What", text.Choice(added.What)).Err()
	}
	if err := cmp.Or(checkPing(r, added, role), s.Check(ctx, r, added)); err != nil {
		return err
	}
	isSame, done := func(other schedules.Schedule) bool { return Same(other, added) }, text.New("schedule.added")
	saved, err := s.Change(ctx, r, func(all []schedules.Schedule) ([]schedules.Schedule, error) {
		i := slices.IndexFunc(all, isSame)
		if i < 0 || all[i].Ping == added.Ping && maps.Equal(all[i].Options, added.Options) {
			return append(all, added), Clash(all, added)
		}
		// Adding the same schedule again changes its options and its ping.
		all[i].Options, all[i].Ping, done = added.Options, added.Ping, text.New("schedule.replaced")
		return all, nil
	})
	if err == nil {
		s.showSummary(ctx, r, saved[slices.IndexFunc(saved, isSame)], done, s.Notes(r, added, channel, role))
	}
	return err
}

// Change is storage's ChangeSchedules, with a refusal in words for one too many.
func (s *Scheduler) Change(ctx context.Context, r *request.Request, change func([]schedules.Schedule) ([]schedules.Schedule, error)) ([]schedules.Schedule, error) {
	saved, err := s.Store.Schedules.Change(ctx, r.Place.Guild, r.Now, change)
	if errors.Is(err, schedules.ErrTooMany) {
		err = text.New("schedule.too_many").Int("Max", schedules.Max).Err()
	}
	return saved, err
}

// checkPing keeps a manager from borrowing the bot's right to mention every role.
func checkPing(r *request.Request, schedule schedules.Schedule, role discord.Role) error {
	// Discord tells the member's permissions only for the channel that they are in.
	mayMentionAny := schedule.Channel == r.Place.Channel && r.Interaction.UserPermissions&discordgo.PermissionMentionEveryone != 0
	if role.ID != 0 && !role.Mentionable && !mayMentionAny && !r.IsAdmin() {
		return text.New("schedule.role_barred").With("Role", format.Role(role.ID)).Err()
	}
	return nil
}
