// Package setup declares /parlor setup: one private screen on which an admin picks
// the games channel, the time zone and what the bot posts by itself.
//
// Every pick is saved at once, so there is no Save to forget. The screen is drawn
// from the settings and from the schedules that are marked FromSetup.
package setup

import (
	"context"
	"slices"
	"time"

	"parlor/bot/internal/command"
	"parlor/bot/internal/command/schedule"
	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/bot/internal/timed/runs"
	"parlor/games"
	"parlor/games/engine"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage/schedules"
	"parlor/storage/servers"
)

// setupControl names the screen's controls, and the verbs tell them apart.
const setupControl = "setup"

const (
	pickChannel screen.Verb = "channel"
	pickZone    screen.Verb = "zone"
	useLanguage screen.Verb = "language"
	// A switch says which way it goes, so that a double click does not undo itself.
	switchOn  screen.Verb = "on"
	switchOff screen.Verb = "off"
)

// An offer is a schedule that one switch turns on.
type offer struct {
	label text.Message
	schedules.Schedule
}

// offers are in the order of their switches, whose controls hold their places.
func offers() []offer {
	const hour = 60
	kinds := games.All.Schedulables()
	post := kinds[slices.IndexFunc(kinds, func(k engine.Schedulable) bool { return k.Lead == 0 && !k.Continuous })]
	event := kinds[slices.IndexFunc(kinds, func(k engine.Schedulable) bool { return k.Lead > 0 })]
	return []offer{
		{text.New("setup.daily"), schedules.Schedule{What: post.Name, Minute: 9 * hour}},
		{text.New("setup.night"), schedules.Schedule{What: event.Name, Lead: event.Lead, Weekday: new(time.Friday), Minute: 19 * hour}},
		{text.New("setup.podium"), schedules.Schedule{What: runs.Podium, Weekday: new(time.Monday), Minute: 12 * hour}},
	}
}

// made reports whether a schedule is this offer's.
func (o offer) made(s schedules.Schedule) bool { return s.FromSetup && s.What == o.What }

// Setup answers /parlor setup.
type Setup struct{ *schedule.Scheduler }

// Command returns the subcommand of /parlor.
func (s Setup) Command() command.Command {
	return command.Command{Name: "setup", About: text.New("about.setup"), Route: request.ForAdmin(s.open)}
}

// Control returns the screen's controls.
func (s Setup) Control() command.Control {
	route := request.Logged(request.ForAdmin(s.use))
	route.InOrder = true
	return command.Control{Name: setupControl, Route: route}
}

func (s Setup) open(ctx context.Context, r *request.Request) error {
	all, err := s.Store.Schedules.List(ctx, r.Place.Guild)
	if err == nil {
		r.Send(s.draw(ctx, r, all, currentTarget(r, all)))
	}
	return err
}

func (s Setup) use(ctx context.Context, r *request.Request) error {
	all, err := s.Store.Schedules.List(ctx, r.Place.Guild)
	if err != nil {
		return err
	}
	in, to, which := r.Interaction, currentTarget(r, all), r.Control.Round
	switch verb, isOffer := r.Control.Verb, which >= 0 && which < len(offers()); {
	case verb == pickChannel && len(in.PickedChannels) == 1:
		to = targetOf(in.PickedChannels[0])
		all, err = s.move(ctx, r, to)
	case verb == pickZone && len(in.Values) == 1:
		all, err = s.setZone(ctx, r, in.Values[0])
	case verb == useLanguage:
		err = s.setLanguage(ctx, r)
	case verb == switchOn && isOffer:
		logOnly(r, offers()[which].What, string(verb))
		all, err = s.turnOn(ctx, r, offers()[which], to)
	case verb == switchOff && isOffer:
		logOnly(r, offers()[which].What, string(verb))
		all, err = s.Change(ctx, r, func(all []schedules.Schedule) ([]schedules.Schedule, error) {
			return slices.DeleteFunc(all, offers()[which].made), nil
		})
	default:
		err = text.New("request.unknown_control").Err()
	}
	if err == nil {
		r.Replace(s.draw(ctx, r, all, to))
	}
	return err
}

// logOnly words a button's press for the admins' log, as in "daily:on".
func logOnly(r *request.Request, name, value string) {
	r.Action.Options = nil
	r.LogOption(name, value)
}

func (s Setup) setZone(ctx context.Context, r *request.Request, picked string) (_ []schedules.Schedule, err error) {
	zone, known := policy.Zone(picked)
	if !known {
		return nil, text.New("request.unknown_control").Err()
	}
	r.Settings, err = s.Store.ChangeSettings(ctx, r.Place.Guild, r.Now, func(settings *servers.Settings) error {
		settings.Zone = zone
		return nil
	})
	if err != nil {
		return nil, err
	}
	return s.Store.Schedules.List(ctx, r.Place.Guild)
}

func (s Setup) setLanguage(ctx context.Context, r *request.Request) (err error) {
	proposed := string(proposedLanguage(r))
	if proposed == "" {
		return nil
	}
	logOnly(r, "language", proposed)
	r.Settings, err = s.Store.ChangeSettings(ctx, r.Place.Guild, r.Now, func(settings *servers.Settings) error {
		settings.Language = proposed
		return nil
	})
	return err
}

func (s Setup) turnOn(ctx context.Context, r *request.Request, o offer, to target) ([]schedules.Schedule, error) {
	added := o.Schedule
	added.Channel, added.Parent, added.FromSetup = to.channel, to.parent, true
	if err := s.Check(ctx, r, added); err != nil {
		return nil, err
	}
	return s.Change(ctx, r, func(all []schedules.Schedule) ([]schedules.Schedule, error) {
		if slices.ContainsFunc(all, o.made) {
			return all, nil
		}
		// One that an admin has added by hand is taken over, not doubled.
		if i := slices.IndexFunc(all, func(other schedules.Schedule) bool { return schedule.Same(other, added) }); i >= 0 {
			all[i].FromSetup = true
			return all, nil
		}
		return append(all, added), schedule.Clash(all, added)
	})
}

// move takes the screen's schedules to a channel, and resumes them.
func (s Setup) move(ctx context.Context, r *request.Request, to target) ([]schedules.Schedule, error) {
	return s.Change(ctx, r, func(all []schedules.Schedule) ([]schedules.Schedule, error) {
		for i := range all {
			if !all[i].FromSetup {
				continue
			}
			all[i].Channel, all[i].Parent, all[i].Paused = to.channel, to.parent, ""
			if err := schedule.Clash(slices.Concat(all[:i], all[i+1:]), all[i]); err != nil {
				return nil, err
			}
		}
		return all, nil
	})
}
