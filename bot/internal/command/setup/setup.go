// Package setup declares /parlor setup: a private screen on which an admin picks the
// games channel, the time zone, what the bot posts by itself, a ping and the prizes.
//
// Every pick is saved at once, so there is no Save to forget. The screen is drawn
// from the settings and from the schedules that are marked FromSetup.
package setup

import (
	"cmp"
	"context"
	"slices"
	"time"

	"parlor/bot/internal/command"
	"parlor/bot/internal/command/admin"
	"parlor/bot/internal/command/panel"
	"parlor/bot/internal/command/schedule"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/bot/internal/timed/runs"
	"parlor/games"
	"parlor/games/engine"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage/schedules"
	"parlor/storage/scores"
)

// setupControl names the screen's controls, and the verbs tell them apart.
const setupControl = "setup"

const monthlyOption, loggedAs = "monthly", "parlor setup"

const (
	// Only the controls of old messages have these two.
	oldZone, oldLanguage screen.Verb = "zone", "language"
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
		{text.New("setup.night"), schedules.Schedule{What: event.Name, Lead: event.Lead, Days: []time.Weekday{time.Friday}, Minute: 19 * hour}},
		{text.New("setup.podium"), schedules.Schedule{What: runs.Podium, Days: []time.Weekday{time.Monday}, Minute: 12 * hour}},
	}
}

// made reports whether a schedule is this offer's.
func (o offer) made(s schedules.Schedule) bool { return s.FromSetup && s.What == o.What }

// Setup answers /parlor setup.
type Setup struct {
	*schedule.Scheduler
	Admin *admin.Admin
}

// Command returns the subcommand of /parlor.
func (s Setup) Command() command.Command {
	return command.Command{
		Name: "setup", About: text.New("about.setup"), Route: request.ForAdmin(s.answer),
		Controls: command.Controls{setupControl: panel.Route(request.ForAdmin(s.answer))},
	}
}

// settings are borrowed from /parlor settings and /parlor schedule, but for monthly seasons.
func (s Setup) settings(r *request.Request, to *target, monthly bool) panel.Settings {
	settings := slices.Concat(
		schedule.Settings(r, &schedules.Schedule{Channel: to.channel, Ping: to.ping}).Named(schedule.ChannelOption, schedule.PingOption),
		s.Admin.Settings(r, &r.Settings).Named(admin.ZoneOption, admin.LanguageOption, admin.ChampionRoleOption, admin.ChampionOption))
	// These are shorter here, so that the page fits a phone.
	channel, zone, language := &settings[0], &settings[2], &settings[3]
	channel.Label, language.Label = text.New("setup.channel"), text.New("preferences.language")
	zone.Says = text.Verbatim(policy.ZoneName(r.Language, r.Settings))
	return append(settings, panel.Setting{
		Option: command.Option{Type: command.Bool, Name: monthlyOption, About: text.New("setup.monthly_help")},
		Label:  text.New("setup.monthly"), Values: panel.Flag(monthly), Explained: true,
	})
}

func (s Setup) answer(ctx context.Context, r *request.Request) error {
	all, err := s.Store.Schedules.List(ctx, r.Place.Guild)
	if err != nil {
		return err
	}
	to, which := currentTarget(r, all), r.Control.Round
	switch verb := r.Control.Verb; {
	case verb == "":
		return s.show(ctx, r, to, r.Control.Round)
	case (verb == switchOn || verb == switchOff) && which >= 0 && which < len(offers()):
		r.LogAs(loggedAs, discord.Option{Name: offers()[which].What, Value: string(verb)})
		if err := s.turn(ctx, r, offers()[which], verb, to); err != nil {
			return err
		}
		return s.show(ctx, r, to, postsPage)
	case verb == oldZone:
		r.Control.Verb = admin.ZoneOption
	case verb == oldLanguage:
		r.Control = panel.Setter(r.Control, admin.LanguageOption, string(cmp.Or(proposedLanguage(r), policy.Language(r.Settings))))
	}
	return s.settings(r, &to, false).Use(r, loggedAs, func(given discord.Option) error {
		if err := s.change(ctx, r, &to, given); err != nil {
			return err
		}
		if given.Name == schedule.PingOption {
			return s.show(ctx, r, to, extrasPage, s.Notes(r, schedules.Schedule{Channel: to.channel}, discord.Channel{}, given.Role)...)
		}
		return s.show(ctx, r, to, r.Control.Round)
	})
}

func (s Setup) change(ctx context.Context, r *request.Request, to *target, given discord.Option) error {
	switch given.Name {
	case schedule.ChannelOption, schedule.PingOption:
		if err := s.settings(r, to, false).Apply(given); err != nil {
			return err
		}
		return s.retarget(ctx, r, to, given)
	case monthlyOption:
		r.LogAs("parlor season", given)
		_, err := s.Store.Scores.PlanSeasons(ctx, r.Place.Guild, scores.SeasonPlan{Channel: to.channel, Monthly: new(given.Value == "true")}, r.Now)
		return err
	}
	r.LogAs("parlor settings", given)
	return s.Admin.Change(ctx, r, given)
}

// turn switches an offer on or off.
func (s Setup) turn(ctx context.Context, r *request.Request, o offer, verb screen.Verb, to target) error {
	added := o.Schedule
	added.Channel, added.Parent, added.Ping, added.FromSetup = to.channel, to.parent, to.ping, true
	if verb == switchOn {
		if err := s.Check(ctx, r, added); err != nil {
			return err
		}
	}
	_, err := s.Change(ctx, r, func(all []schedules.Schedule) ([]schedules.Schedule, error) {
		switch same := slices.IndexFunc(all, func(other schedules.Schedule) bool { return schedule.Same(other, added) }); {
		case verb == switchOff:
			return slices.DeleteFunc(all, o.made), nil
		case slices.ContainsFunc(all, o.made):
		case same >= 0:
			all[same].FromSetup = true // One that an admin has added by hand is taken over, not doubled.
		default:
			return append(all, added), schedule.Clash(all, added)
		}
		return all, nil
	})
	return err
}

// retarget gives the target, and the screen's schedules, a new channel or a new ping.
func (s Setup) retarget(ctx context.Context, r *request.Request, to *target, given discord.Option) error {
	if given.Name == schedule.PingOption {
		to.ping = given.Role.ID
	} else {
		to.moveTo(given.Channel)
	}
	_, err := s.Change(ctx, r, func(all []schedules.Schedule) ([]schedules.Schedule, error) {
		for i := range all {
			switch {
			case !all[i].FromSetup:
			case given.Name == schedule.PingOption:
				all[i].Ping = to.ping
			default:
				schedule.Move(&all[i], given.Channel)
				if err := schedule.Clash(all, all[i]); err != nil {
					return nil, err
				}
			}
		}
		return all, nil
	})
	return err
}
