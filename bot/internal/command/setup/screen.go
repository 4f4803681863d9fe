package setup

import (
	"context"
	"slices"
	"strconv"

	"parlor/games/engine"

	"github.com/bwmarrin/discordgo"

	"parlor/bot/internal/command/schedule"
	"parlor/bot/internal/control"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/place"
	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/games/text"
	"parlor/storage"
)

func (s Setup) draw(ctx context.Context, r *request.Request, all []storage.Schedule, to target) discord.Message {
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

	var switches []discordgo.Button
	for which, o := range offers() {
		i := slices.IndexFunc(all, o.made)
		if i < 0 {
			lines = append(lines, text.New("setup.is_off").Nest("What", o.label).Nest("When", schedule.When(o.Schedule)))
			switches = append(switches, to.control(switchOn, which).Button(r.Say(text.New("setup.switch_off").Nest("What", o.label)), discordgo.SecondaryButton))
			continue
		}
		lines = append(lines, text.New("setup.is_on").Nest("What", o.label).Nest("When", schedule.When(all[i])), s.Status(ctx, r, all[i]))
		switches = append(switches, to.control(switchOff, which).Button(r.Say(text.New("setup.switch_on").Nest("What", o.label)), discordgo.SuccessButton))
		troubled = troubled || all[i].Paused != ""
	}

	if proposed := proposedLanguage(r); proposed != "" {
		label := text.New("setup.use_language").With("Language", proposed.Name())
		switches = append(switches, to.control(useLanguage, 0).Button(r.Say(label), discordgo.PrimaryButton))
	}

	if len(warnings) > 0 {
		lines = slices.Concat(lines, warnings, []text.Message{text.New("setup.pick_again")})
	} else if troubled {
		lines = append(lines, text.New("setup.pick_to_resume"))
	}
	if others := len(slices.DeleteFunc(slices.Clone(all), func(s storage.Schedule) bool { return s.FromSetup || s.Hidden })); others > 0 {
		lines = append(lines, text.New("setup.others").Count(others))
	}
	return discord.Message{
		Content: r.Say(append(lines, text.New("setup.more"))...), Private: true,
		Components: append([]discordgo.MessageComponent{row(channelMenu(r, to, troubled)), row(zoneMenu(r, to))}, control.Rows(switches...)...),
	}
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

func (t target) control(verb engine.Verb, which int) control.ID {
	return control.ID{Control: engine.Control{Game: setupControl, Verb: verb, Round: which, Arg: t.String()}}
}

func row(menu discordgo.SelectMenu) discordgo.ActionsRow {
	return discordgo.ActionsRow{Components: []discordgo.MessageComponent{menu}}
}

// channelMenu is left blank if there is trouble, so that the same channel can be
// picked again once that is mended.
func channelMenu(r *request.Request, to target, troubled bool) discordgo.SelectMenu {
	menu := discordgo.SelectMenu{
		MenuType: discordgo.ChannelSelectMenu, CustomID: to.control(pickChannel, 0).String(), Placeholder: r.Say(text.New("setup.pick_channel")),
		ChannelTypes: []discordgo.ChannelType{discordgo.ChannelTypeGuildText, discordgo.ChannelTypeGuildNews},
	}
	notInMenu := to.parent != 0 || to.channel == r.Place.Channel && r.Interaction.Voice
	if !troubled && !notInMenu {
		menu.DefaultValues = []discordgo.SelectMenuDefaultValue{{ID: strconv.FormatUint(to.channel, 10), Type: discordgo.SelectMenuDefaultValueChannel}}
	}
	return menu
}
