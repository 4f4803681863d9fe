// Package schedule declares /parlor schedule.
package schedule

import (
	"context"
	"slices"

	"parlor/bot/internal/command"
	"parlor/bot/internal/command/panel"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/play"
	"parlor/bot/internal/request"
	"parlor/games/text"
	"parlor/storage"
	"parlor/storage/schedules"
)

// The names of this package's controls.
const (
	pageControl   = "schedules"
	addControl    = "schedule_add"
	editControl   = "schedule_edit"
	pauseControl  = "schedule_pause"
	resumeControl = "resume"
	removeControl = "schedule_remove"
)

// A Scheduler answers the commands about a server's schedules.
type Scheduler struct {
	Store  *storage.Store
	Client *discord.Client
	Play   *play.Service
	// InviteLink adds the bot to a server.
	InviteLink string
}

// Command returns the subcommand of /parlor.
func (s *Scheduler) Command() command.Command {
	options, list := s.AllSettings(new(request.Request), new(schedules.Schedule)).Options(), request.ForManager(s.list)
	controls := command.Controls{
		pageControl:   list,
		addControl:    panel.Route(request.ForManager(s.addByPanel)),
		editControl:   panel.Route(request.ForManager(s.edit)),
		pauseControl:  panel.Route(request.ForManager(s.pause)),
		resumeControl: panel.Route(request.ForManager(s.resume)),
		removeControl: panel.Route(request.ForManager(s.remove)),
	}
	return command.Command{Name: "schedule", About: text.New("about.schedule"), Controls: controls, Sub: []command.Command{
		{Name: "add", About: text.New("about.schedule_add"), Route: request.Logged(request.ForManager(s.addTyped)), Options: options},
		{Name: "list", About: text.New("about.schedule_list"), Route: list},
		{Name: "remove", About: text.New("about.schedule_remove"), Route: request.Logged(request.ForManager(s.remove)), Options: []command.Option{
			{Type: command.Text, Name: "schedule", About: text.New("about.schedule_schedule"), Required: true, Suggest: s.suggest},
		}},
	}}
}

// shown returns a server's schedules, but for those that the bot keeps for itself.
func (s *Scheduler) shown(ctx context.Context, guild storage.ID) ([]schedules.Schedule, error) {
	all, err := s.Store.Schedules.List(ctx, guild)
	return slices.DeleteFunc(all, func(schedule schedules.Schedule) bool { return schedule.Hidden }), err
}
