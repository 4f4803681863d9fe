package command

import (
	"strconv"
	"sync"

	"github.com/bwmarrin/discordgo"

	"parlor/bot/internal/discord"
	"parlor/games/text"
)

// Specs returns the commands as Discord registers them. None asks for a permission,
// as that would hide /parlor from managers, whose role a bot cannot let through.
func (t *Table) Specs() []discord.CommandSpec {
	specs := make([]discord.CommandSpec, len(t.Commands))
	for i, c := range t.Commands {
		spec := &discordgo.ApplicationCommand{Name: c.Name, Description: text.English.Say(c.About), Options: c.optionSpecs()}
		if translations := localize(c.About); translations != nil {
			spec.DescriptionLocalizations = &translations
		}
		specs[i] = discord.CommandSpec{ApplicationCommand: spec, ServerOnly: c.Route.ServerOnly, UserInstall: c.UserInstall}
	}
	return specs
}

// translated holds those of Discord's locales that have a catalog.
var translated = sync.OnceValue(func() map[discordgo.Locale]text.Language {
	languages := map[discordgo.Locale]text.Language{}
	for locale := range discordgo.Locales {
		if language := text.ForLocale(string(locale)); language != "" {
			languages[locale] = language
		}
	}
	return languages
})

// localize words a message for each locale in which it differs from English.
func localize(m text.Message) (byLocale map[discordgo.Locale]string) {
	english := text.English.Say(m)
	for locale, language := range translated() {
		if translation := language.Say(m); translation != english {
			if byLocale == nil {
				byLocale = map[discordgo.Locale]string{}
			}
			byLocale[locale] = translation
		}
	}
	return byLocale
}

func (c Command) optionSpecs() (specs []*discordgo.ApplicationCommandOption) {
	for _, o := range c.Options {
		specs = append(specs, o.spec())
	}
	for _, sub := range c.Sub {
		spec := Option{Type: discordgo.ApplicationCommandOptionSubCommand, Name: sub.Name, About: sub.About}.spec()
		if spec.Options = sub.optionSpecs(); len(sub.Sub) > 0 {
			spec.Type = discordgo.ApplicationCommandOptionSubCommandGroup
		}
		specs = append(specs, spec)
	}
	return specs
}

func (o Option) spec() *discordgo.ApplicationCommandOption {
	spec := &discordgo.ApplicationCommandOption{
		Type: o.Type, Name: o.Name, Description: text.English.Say(o.About), DescriptionLocalizations: localize(o.About),
		Required: o.Required, MaxLength: o.MaxLength, Autocomplete: o.Suggest != nil,
	}
	for _, value := range o.Choices {
		label := text.Choice(value)
		choice := &discordgo.ApplicationCommandOptionChoice{Name: text.English.Say(label), NameLocalizations: localize(label), Value: value}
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
