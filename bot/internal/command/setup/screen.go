package setup

import (
	"context"
	"slices"

	"parlor/bot/internal/command/admin"
	"parlor/bot/internal/command/panel"
	"parlor/bot/internal/command/schedule"
	"parlor/bot/internal/format"
	"parlor/bot/internal/place"
	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/bot/internal/timed/runs"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage/schedules"
)

// The screen has two pages, so that each fits a phone. A control's Round is the page that
// it leads to, but a switch's is the place of its offer.
const postsPage, extrasPage = 0, 1

func (s Setup) show(ctx context.Context, r *request.Request, to target, page int, notes ...text.Message) error {
	if page == extrasPage {
		return s.showExtras(ctx, r, to, notes)
	}
	return s.showPosts(ctx, r, to)
}

func (s Setup) showExtras(ctx context.Context, r *request.Request, to target, notes []text.Message) error {
	calendar, err := s.Store.Scores.Calendar(ctx, r.Place.Guild)
	if err != nil {
		return err
	}
	card, settings, control := panel.New(r, text.New("setup.extras_title")), s.settings(r, &to, !calendar.Rollover.IsZero()), to.control("", extrasPage)
	settings.Named(schedule.PingOption).Draw(r, &card, control)
	card.Write(r.Say(notes...))
	card.Add(screen.Divider{})
	settings.Named(admin.ChampionRoleOption, admin.ChampionOption).Draw(r, &card, control)
	card.Add(screen.Divider{})
	settings.Named(monthlyOption).Draw(r, &card, control)
	card.Buttons(panel.Back(r, to.control("", postsPage)))
	panel.Show(r, card)
	return nil
}

func (s Setup) showPosts(ctx context.Context, r *request.Request, to target) error {
	all, err := s.Store.Schedules.List(ctx, r.Place.Guild)
	if err != nil {
		return err
	}
	card, settings, control := panel.New(r, text.New("setup.title")), s.settings(r, &to, false), to.control("", postsPage)
	warnings := s.Warnings(r, to.channel, to.missing)
	if !policy.AllowsGamesIn(r.Settings, place.Of(r.Place.Guild, to.channel).Under(to.parent)) {
		warnings = append(warnings, text.New("setup.not_allowed").With("Channel", format.Channels(to.channel)))
	}
	if len(warnings) > 0 {
		warnings = append(warnings, text.New("setup.pick_again"))
	} else if slices.ContainsFunc(all, func(s schedules.Schedule) bool { return s.FromSetup && s.Paused != "" && !runs.IsOnHold(s) }) {
		warnings = append(warnings, text.New("setup.pick_to_resume"))
	}
	// The menu is left blank if there is trouble, so that the same channel can be picked again.
	channel := settings.Named(schedule.ChannelOption)
	if notInMenu := to.parent != 0 || to.channel == r.Place.Channel && r.Interaction.Voice; len(warnings) == 0 && !notInMenu {
		channel[0].Values = panel.ID(to.channel)
	}
	channel.Draw(r, &card, control)
	card.Write(r.Say(warnings...))
	settings.Named(admin.ZoneOption).Draw(r, &card, control)
	card.Write(r.Say(settings.Named(admin.LanguageOption).Lines()...))
	card.Add(screen.Divider{})
	s.drawOffers(ctx, r, &card, all, to)
	if others := len(slices.DeleteFunc(all, func(s schedules.Schedule) bool { return s.FromSetup || s.Hidden })); others > 0 {
		card.Write(r.Say(text.New("setup.others").Count(others)))
	}
	card.Write(r.Say(text.New("setup.more")))
	buttons := []screen.Button{panel.Button(r, text.New("setup.extras"), to.control("", extrasPage))}
	if proposed := proposedLanguage(r); proposed != "" {
		label := proposed.Say(text.New("setup.use_language"))
		buttons = append(buttons, panel.Setter(control, admin.LanguageOption, string(proposed)).Button(label, screen.Primary))
	}
	card.Buttons(buttons...)
	panel.Show(r, card)
	return nil
}

func (s Setup) drawOffers(ctx context.Context, r *request.Request, card *screen.Screen, all []schedules.Schedule, to target) {
	var switches []screen.Button
	for which, o := range offers() {
		i, verb := slices.IndexFunc(all, o.made), switchOff
		if i < 0 {
			verb = switchOn
			card.Write(r.Say(text.New("setup.is_off").Nest("What", o.label).Nest("When", schedule.When(o.Schedule))))
		} else {
			card.Write(r.Say(text.New("setup.is_on").Nest("What", o.label).Nest("When", schedule.When(all[i])), s.Status(ctx, r, all[i])))
		}
		switches = append(switches, panel.Switch(r, to.control(verb, which), o.label, i >= 0))
	}
	card.Add(screen.Row{Buttons: switches})
}

// proposedLanguage returns the server's own, if none has been chosen and it is not
// English. Only a community tells its language, so otherwise the admin's stands for it.
func proposedLanguage(r *request.Request) text.Language {
	for _, l := range []text.Language{text.ForLocale(r.Interaction.ServerLocale), r.Locale} {
		if r.Settings.Language == "" && l != "" && l != text.English {
			return l
		}
	}
	return ""
}

func (t target) control(verb screen.Verb, round int) screen.Control {
	return screen.Control{Game: setupControl, Verb: verb, Round: round, Arg: t.String()}
}
