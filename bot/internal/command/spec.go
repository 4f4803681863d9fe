package command

import (
	"strconv"

	"github.com/bwmarrin/discordgo"

	"parlor/bot/internal/discord"
	"parlor/games/text"
)

// Specs returns the commands as Discord registers them. None asks for a permission,
// as that would hide /parlor from managers, whose role a bot cannot let through.
func (t *Table) Specs(translate func(text.Message) map[text.Language]string) []discord.CommandSpec {
	w := specWriter{translate}
	specs := make([]discord.CommandSpec, len(t.Commands))
	for i, c := range t.Commands {
		spec := &discordgo.ApplicationCommand{Name: c.Name, Description: text.English.Say(c.About), Options: w.options(c)}
		if translations := w.localize(c.About); translations != nil {
			spec.DescriptionLocalizations = &translations
		}
		specs[i] = discord.CommandSpec{ApplicationCommand: spec, ServerOnly: c.Route.ServerOnly, UserInstall: c.UserInstall}
	}
	return specs
}

type specWriter struct {
	translate func(text.Message) map[text.Language]string
}

// localize words a message for each locale in which it differs from English.
func (w specWriter) localize(m text.Message) (byLocale map[discordgo.Locale]string) {
	translations, english := w.translate(m), text.English.Say(m)
	for locale := range discordgo.Locales {
		if translation := translations[text.ForLocale(string(locale))]; translation != "" && translation != english {
			if byLocale == nil {
				byLocale = map[discordgo.Locale]string{}
			}
			byLocale[locale] = translation
		}
	}
	return byLocale
}

func (w specWriter) options(c Command) (specs []*discordgo.ApplicationCommandOption) {
	for _, o := range c.Options {
		specs = append(specs, w.option(o))
	}
	for _, sub := range c.Sub {
		spec := w.option(Option{Type: discordgo.ApplicationCommandOptionSubCommand, Name: sub.Name, About: sub.About})
		if spec.Options = w.options(sub); len(sub.Sub) > 0 {
			spec.Type = discordgo.ApplicationCommandOptionSubCommandGroup
		}
		specs = append(specs, spec)
	}
	return specs
}

func (w specWriter) option(o Option) *discordgo.ApplicationCommandOption {
	spec := &discordgo.ApplicationCommandOption{
		Type: o.Type, Name: o.Name, Description: text.English.Say(o.About), DescriptionLocalizations: w.localize(o.About),
		Required: o.Required, MaxLength: o.MaxLength, Autocomplete: o.Suggest != nil,
	}
	for _, value := range o.Choices {
		label := text.Choice(value)
		choice := &discordgo.ApplicationCommandOptionChoice{Name: text.English.Say(label), NameLocalizations: w.localize(label), Value: value}
		if number, err := strconv.Atoi(value); err == nil && o.Type == Number {
			choice.Value = number
		}
		spec.Choices = append(spec.Choices, choice)
	}
	if o.hasRange() {
		spec.MinValue, spec.MaxValue = new(float64(o.Min)), float64(o.Max)
	}
	return spec
}
