package setup

import (
	"context"
	"slices"

	"parlor/bot/internal/command/schedule"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/place"
	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage/schedules"
)

func (s Setup) draw(ctx context.Context, r *request.Request, all []schedules.Schedule, to target) screen.Screen {
	channel := format.Channels([]discord.ID{to.channel})
	lines := []text.Message{
		text.New("setup.title"),
		text.New("setup.channel").With("Channel", channel),
		text.New("setup.zone").With("Zone", policy.ZoneName(r.Settings)),
		text.New("settings.language").With("Language", policy.Language(r.Settings).Name()),
	}
	warnings := s.Warnings(r, to.channel, to.missing)
	if !policy.AllowsGamesIn(r.Settings, place.Of(r.Place.Guild, to.channel).Under(to.parent)) {
		warnings = append(warnings, text.New("setup.not_allowed").With("Channel", channel))
	}
	troubled := len(warnings) > 0

	var switches []screen.Button
	for which, o := range offers() {
		i := slices.IndexFunc(all, o.made)
		if i < 0 {
			lines = append(lines, text.New("setup.is_off").Nest("What", o.label).Nest("When", schedule.When(o.Schedule)))
			switches = append(switches, to.control(switchOn, which).Button(r.Say(text.New("setup.switch_off").Nest("What", o.label)), screen.Plain))
			continue
		}
		lines = append(lines, text.New("setup.is_on").Nest("What", o.label).Nest("When", schedule.When(all[i])), s.Status(ctx, r, all[i]))
		switches = append(switches, to.control(switchOff, which).Button(r.Say(text.New("setup.switch_on").Nest("What", o.label)), screen.Green))
		troubled = troubled || all[i].Paused != ""
	}

	if proposed := proposedLanguage(r); proposed != "" {
		label := text.New("setup.use_language").With("Language", proposed.Name())
		switches = append(switches, to.control(useLanguage, 0).Button(r.Say(label), screen.Primary))
	}

	if len(warnings) > 0 {
		lines = slices.Concat(lines, warnings, []text.Message{text.New("setup.pick_again")})
	} else if troubled {
		lines = append(lines, text.New("setup.pick_to_resume"))
	}
	if others := len(slices.DeleteFunc(slices.Clone(all), func(s schedules.Schedule) bool { return s.FromSetup || s.Hidden })); others > 0 {
		lines = append(lines, text.New("setup.others").Count(others))
	}
	panel := screen.Private(r.Say(append(lines, text.New("setup.more"))...))
	panel.Menu(channelMenu(r, to, troubled))
	panel.Menu(zoneMenu(r, to))
	panel.Buttons(switches...)
	return panel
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

func (t target) control(verb screen.Verb, which int) screen.Control {
	return screen.Control{Game: setupControl, Verb: verb, Round: which, Arg: t.String()}
}

// channelMenu is left blank if there is trouble, so that the same channel can be
// picked again once that is mended.
func channelMenu(r *request.Request, to target, troubled bool) screen.Menu {
	menu := screen.Menu{Control: to.control(pickChannel, 0), Lists: screen.Channels, Placeholder: r.Say(text.New("setup.pick_channel"))}
	notInMenu := to.parent != 0 || to.channel == r.Place.Channel && r.Interaction.Voice
	if !troubled && !notInMenu {
		menu.Picked = []discord.ID{to.channel}
	}
	return menu
}
