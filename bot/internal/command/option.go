package command

import (
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/bwmarrin/discordgo"

	"parlor/bot/internal/discord"
	"parlor/games/text"
)

// The types of option.
const (
	Text       = discordgo.ApplicationCommandOptionString
	Number     = discordgo.ApplicationCommandOptionInteger
	Bool       = discordgo.ApplicationCommandOptionBoolean
	User       = discordgo.ApplicationCommandOptionUser
	Channel    = discordgo.ApplicationCommandOptionChannel
	Role       = discordgo.ApplicationCommandOptionRole
	Attachment = discordgo.ApplicationCommandOptionAttachment
)

// An Option is one named value of a command.
type Option struct {
	Type     discordgo.ApplicationCommandOptionType
	Name     string
	About    text.Message
	Required bool
	// Choices are the only values allowed, unless Loose leaves others for the handler to read.
	Choices []string
	Loose   bool
	// Min and Max bound a Number that has no Choices.
	Min, Max int
	// MaxLength bounds a Text, in characters.
	MaxLength int
	// Suggest, if set, offers values while the option is typed.
	Suggest Suggester
}

func (o Option) hasRange() bool { return o.Type == Number && len(o.Choices) == 0 }

func (c Command) option(name string) (Option, bool) {
	if i := slices.IndexFunc(c.Options, func(o Option) bool { return o.Name == name }); i >= 0 {
		return c.Options[i], true
	}
	return Option{}, false
}

// checkOptions holds a command to what was declared. Discord's client does too,
// but only against the copy of the commands that it happens to have.
func (c Command) checkOptions(in *discord.Interaction) error {
	for _, given := range in.Options {
		declared, known := c.option(given.Name)
		if !known {
			return text.New("given.unknown").Err()
		}
		if err := declared.Check(given); err != nil {
			return err
		}
	}
	for _, o := range c.Options {
		if o.Required && in.Option(o.Name).Name == "" {
			return text.New("game.option_needed").With("Option", o.Name).Err()
		}
	}
	return nil
}

// Check refuses a value that the option does not take.
func (o Option) Check(given discord.Option) error {
	value := given.Value
	number, err := strconv.Atoi(value)
	switch {
	// The picker offers categories too: a list of channel types could not name media channels.
	case given.Channel.IsCategory:
		return text.New("given.category").With("Option", o.Name).Err()
	case len(o.Choices) > 0 && !o.Loose && !slices.Contains(o.Choices, value):
		return text.New("game.option_choices").With("Option", o.Name).Nest("Choices", text.Choices(o.Choices)).Err()
	case o.hasRange() && (err != nil || number < o.Min || number > o.Max):
		return text.New("game.option_range").With("Option", o.Name).Int("Min", o.Min).Int("Max", o.Max).Err()
	case o.MaxLength > 0 && utf8.RuneCountInString(value) > o.MaxLength:
		return text.New("given.too_long").With("Option", o.Name).Count(o.MaxLength).Err()
	}
	return nil
}

// YesOrNo reads the value of a Bool. It returns nil if that was left out.
func YesOrNo(value string) *bool {
	if value == "" {
		return nil
	}
	return new(value == "true")
}
