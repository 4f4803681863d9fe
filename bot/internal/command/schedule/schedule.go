// Package schedule declares /parlor schedule.
package schedule

import (
	"context"
	"slices"

	"parlor/bot/internal/command"
	"parlor/bot/internal/command/game"
	"parlor/bot/internal/play"
	"parlor/bot/internal/request"
	"parlor/games/text"
	"parlor/storage"
	"parlor/storage/schedules"
)

// The names of this package's controls.
const (
	pageControl   = "schedules"
	resumeControl = "resume"
)

// A Scheduler answers the commands about a server's schedules.
type Scheduler struct {
	Store *storage.Store
	Play  *play.Service
	// InviteLink adds the bot to a server.
	InviteLink string
}

// Command returns the subcommand of /parlor.
func (s *Scheduler) Command() command.Command {
	return command.Command{Name: "schedule", About: text.New("about.schedule"), Sub: []command.Command{
		{Name: "add", About: text.New("about.schedule_add"), Route: request.Logged(request.ForManager(s.add)), Options: s.addOptions()},
		{Name: "list", About: text.New("about.schedule_list"), Route: request.ForManager(s.list)},
		{Name: "remove", About: text.New("about.schedule_remove"), Route: request.Logged(request.ForManager(s.remove)), Options: []command.Option{
			{Type: command.Text, Name: "schedule", About: text.New("about.schedule_schedule"), Required: true, Suggest: s.suggest},
		}},
	}}
}

// Controls returns the buttons of the list.
func (s *Scheduler) Controls() []command.Control {
	return []command.Control{
		{Name: pageControl, Route: request.ForManager(s.turnPage)},
		{Name: resumeControl, Route: request.Logged(request.ForManager(s.resume))},
	}
}

func (s *Scheduler) addOptions() []command.Option {
	what := command.Option{Type: command.Text, Name: "what", About: text.New("about.schedule_what"), Required: true}
	for _, kind := range Kinds() {
		what.Choices = append(what.Choices, kind.Name)
	}
	options := []command.Option{
		what,
		{Type: command.Text, Name: "time", About: text.New("about.schedule_time")},
		{Type: command.Text, Name: "day", About: text.New("about.schedule_day"), Choices: dayChoices()},
		{Type: command.Channel, Name: "channel", About: text.New("about.schedule_channel")},
		{Type: command.Role, Name: "ping", About: text.New("about.schedule_ping")},
	}
	for _, option := range gameOptions() {
		// Its own description would give the default of only one of them.
		option.About = text.New("about.schedule_option").Nest("Kinds", text.Choices(kindsWith(option.Name)))
		options = append(options, game.Option(option, s.Store))
	}
	return options
}

// shown returns a server's schedules, but for those that the bot keeps for itself.
func (s *Scheduler) shown(ctx context.Context, guild storage.ID) ([]schedules.Schedule, error) {
	all, err := s.Store.Schedules.List(ctx, guild)
	return slices.DeleteFunc(all, func(schedule schedules.Schedule) bool { return schedule.Hidden }), err
}

// indexOf returns where the schedule of that id is, or -1.
func indexOf(all []schedules.Schedule, id storage.ID) int {
	return slices.IndexFunc(all, func(schedule schedules.Schedule) bool { return schedule.ID == id })
}
