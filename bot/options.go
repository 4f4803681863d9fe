package bot

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/bwmarrin/discordgo"

	"parlor/bot/internal/discord"
)

// An option is discordgo's, with shorter ways to write one.
type option struct {
	discordgo.ApplicationCommandOption
	// loose leaves a value that is none of the choices for the handler to read.
	loose bool
}

func newOption(kind discordgo.ApplicationCommandOptionType, name, about string) option {
	return option{ApplicationCommandOption: discordgo.ApplicationCommandOption{Type: kind, Name: name, Description: about}}
}

func stringOption(name, about string) option {
	return newOption(discordgo.ApplicationCommandOptionString, name, about)
}

func integer(name, about string) option {
	return newOption(discordgo.ApplicationCommandOptionInteger, name, about)
}

func boolean(name, about string) option {
	return newOption(discordgo.ApplicationCommandOptionBoolean, name, about)
}

func user(name, about string) option {
	return newOption(discordgo.ApplicationCommandOptionUser, name, about)
}

func attachment(name, about string) option {
	return newOption(discordgo.ApplicationCommandOptionAttachment, name, about)
}

// channel offers no threads, because they follow their parent.
func channel(name, about string) option {
	o := newOption(discordgo.ApplicationCommandOptionChannel, name, about)
	o.ChannelTypes = []discordgo.ChannelType{
		discordgo.ChannelTypeGuildText, discordgo.ChannelTypeGuildNews, discordgo.ChannelTypeGuildVoice, discordgo.ChannelTypeGuildForum,
	}
	return o
}

func (o option) required() option { o.Required = true; return o }

func (o option) suggested() option { o.Autocomplete = true; return o }

func (o option) orShorthand() option { o.loose = true; return o }

func (o option) upTo(length int) option { o.MaxLength = length; return o }

func (o option) between(least, most int) option {
	o.MinValue, o.MaxValue = new(float64(least)), float64(most)
	return o
}

func (o option) from(choices ...string) option {
	for _, choice := range choices {
		o.Choices = append(o.Choices, &discordgo.ApplicationCommandOptionChoice{Name: choice, Value: choice})
	}
	return o
}

func (o option) among(choices ...int) option {
	for _, choice := range choices {
		o.Choices = append(o.Choices, &discordgo.ApplicationCommandOptionChoice{Name: strconv.Itoa(choice), Value: choice})
	}
	return o
}

// checkOptions holds a command to what was declared. Discord's client does too,
// but only against the copy of the commands that it happens to have.
func checkOptions(declared []option, in *discord.Interaction) error {
	for _, given := range in.Options {
		i := slices.IndexFunc(declared, func(o option) bool { return o.Name == given.Name })
		if i < 0 {
			return refuse("That command has an option that I don't know. Restart Discord to refresh it.")
		}
		if err := declared[i].check(given.Value); err != nil {
			return err
		}
	}
	for _, o := range declared {
		if o.Required && in.Option(o.Name).Name == "" {
			return refuse("`%s` is needed.", o.Name)
		}
	}
	return nil
}

func (o option) check(value string) error {
	var choices []string
	for _, choice := range o.Choices {
		choices = append(choices, choice.Name)
	}
	number, err := strconv.ParseFloat(value, 64)
	switch {
	case len(choices) > 0 && !o.loose && !slices.Contains(choices, value):
		return refuse("`%s` must be one of: %s.", o.Name, strings.Join(choices, ", "))
	case o.MinValue != nil && (err != nil || number < *o.MinValue || number > o.MaxValue):
		return refuse("`%s` must be from %.0f to %.0f.", o.Name, *o.MinValue, o.MaxValue)
	case o.MaxLength > 0 && utf8.RuneCountInString(value) > o.MaxLength:
		return refuse("`%s` can be at most %d characters.", o.Name, o.MaxLength)
	}
	return nil
}
