package localdiscord

import (
	"cmp"
	"context"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// OptionType is the type of a command's option.
type OptionType int

// The option types. Others are refused.
const (
	Subcommand       OptionType = 1
	SubcommandGroup  OptionType = 2
	StringOption     OptionType = 3
	IntegerOption    OptionType = 4
	BooleanOption    OptionType = 5
	UserOption       OptionType = 6
	ChannelOption    OptionType = 7
	RoleOption       OptionType = 8
	AttachmentOption OptionType = 11
)

// Command types.
const (
	slashCommand = 1
	entryPoint   = 4
)

// A Command is a registered slash command, or an Entry Point.
type Command struct {
	ID            ID     `json:"id"`
	ApplicationID ID     `json:"application_id"`
	GuildID       ID     `json:"guild_id,omitempty"`
	Version       ID     `json:"version"`
	Type          int    `json:"type"`
	Name          string `json:"name"`
	Description   string `json:"description"`
	Translations
	Options                  []Option `json:"options,omitempty"`
	DefaultMemberPermissions *string  `json:"default_member_permissions"`
	Contexts                 []int    `json:"contexts"`
	IntegrationTypes         []int    `json:"integration_types,omitempty"`
	Handler                  int      `json:"handler,omitempty"` // of an Entry Point: 1 is the app, 2 is Discord
}

// An Option is a command's parameter, subcommand or group of subcommands.
type Option struct {
	Type        OptionType `json:"type"`
	Name        string     `json:"name"`
	Description string     `json:"description"`
	Translations
	Required     bool          `json:"required,omitempty"`
	Autocomplete bool          `json:"autocomplete,omitempty"`
	Choices      []Choice      `json:"choices,omitempty"`
	Options      []Option      `json:"options,omitempty"`
	ChannelTypes []ChannelType `json:"channel_types,omitempty"`
	MinValue     *float64      `json:"min_value,omitempty"`
	MaxValue     *float64      `json:"max_value,omitempty"`
	MinLength    int           `json:"min_length,omitempty"`
	MaxLength    int           `json:"max_length,omitempty"`
}

// IsBranch reports whether o is a subcommand or a group of them.
func (o Option) IsBranch() bool { return o.Type == Subcommand || o.Type == SubcommandGroup }

// A Choice is a value that an option offers or that autocomplete suggests.
type Choice struct {
	Name  string          `json:"name"`
	Names localized       `json:"name_localizations,omitempty"`
	Value json.RawMessage `json:"value"` // a string or a number
}

// Text is the choice's value as a player would type it.
func (c Choice) Text() string {
	var text string
	if json.Unmarshal(c.Value, &text) != nil {
		return string(c.Value)
	}
	return text
}

func (c Choice) isString() bool { return len(c.Value) > 0 && c.Value[0] == '"' }

// Commands returns those that are registered for the channel, whoever may see them.
// A guild's own come before the global ones.
func (c *Channel) Commands() []Command {
	c.server.mu.Lock()
	defer c.server.mu.Unlock()
	return c.commands()
}

func (c *Channel) commands() []Command {
	var offered []Command
	if c.Guild != nil {
		offered = slices.Clone(c.server.commands[c.Guild.ID])
	}
	for _, cmd := range c.server.commands[0] {
		if !cmd.isEntryPoint() && (cmd.Contexts == nil || slices.Contains(cmd.Contexts, c.context())) {
			offered = append(offered, cmd)
		}
	}
	return offered
}

// Commands returns those that the client offers the user here.
func (p Seat) Commands() []Command {
	p.Channel.server.mu.Lock()
	defer p.Channel.server.mu.Unlock()
	return p.commands()
}

func (p Seat) commands() []Command {
	installs, g := p.owners(), p.Channel.Guild
	return slices.DeleteFunc(p.Channel.commands(), func(cmd Command) bool {
		return installs.forCommand(cmd).none() || g != nil && g.hides(cmd, p.User)
	})
}

// hides applies default_member_permissions, where "0" means administrators.
func (g *Guild) hides(cmd Command, u *User) bool {
	if cmd.DefaultMemberPermissions == nil {
		return false
	}
	needed, _ := strconv.ParseUint(*cmd.DefaultMemberPermissions, 10, 64) // checked at registration
	return !g.permissionsOf(u).Has(cmp.Or(Permissions(needed), Administrator))
}

func (cmd Command) isEntryPoint() bool { return cmd.Type == entryPoint }

// EnableActivities gives the application the Entry Point command that the portal
// would. A bulk overwrite of the global commands may change that, but not drop it.
func (s *Server) EnableActivities() {
	s.mu.Lock()
	defer s.mu.Unlock()
	const name, byDiscord = "launch", 2
	s.commands[0] = append(slices.Clone(s.commands[0]), Command{
		ID: stableID("command", 0, name), ApplicationID: s.bot.ID, Version: s.nextID(), Type: entryPoint,
		Name: name, Description: "Launch an activity", Handler: byDiscord, Contexts: []int{0, 1, 2}, IntegrationTypes: []int{0, 1},
	})
}

// EntryPoint returns the application's Entry Point command, if it has one.
func (s *Server) EntryPoint() (Command, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.IndexFunc(s.commands[0], Command.isEntryPoint); i >= 0 {
		return s.commands[0][i], true
	}
	return Command{}, false
}

// WaitCommands waits until the bot has registered commands at least once.
func (s *Server) WaitCommands(ctx context.Context) error {
	return s.Wait(ctx, func() bool { return s.Counters().Registrations > 0 })
}

// namePattern leaves the length out: {1,32} would cost every start a megabyte.
var namePattern = regexp.MustCompile(`^[-_'\p{L}\p{N}\p{Devanagari}\p{Thai}]+$`)

func checkCommands(f *form, commands []Command) {
	f.count("", len(commands), 0, 100)
	taken := map[string]bool{}
	each(f, "", commands, func(cmd *Command) {
		cmd.Type = cmp.Or(cmd.Type, slashCommand)
		f.require(cmd.Type == slashCommand || cmd.isEntryPoint(), "type", "must be a slash command or an Entry Point")
		f.require(cmd.isEntryPoint() == (cmd.Handler == 1 || cmd.Handler == 2), "handler", "must be 1 or 2 on an Entry Point, and on nothing else")
		whole := Option{Name: cmd.Name, Description: cmd.Description, Translations: cmd.Translations, Options: cmd.Options}
		whole.checkNaming(f, taken)
		if p := cmd.DefaultMemberPermissions; p != nil {
			_, err := strconv.ParseUint(*p, 10, 64)
			f.require(err == nil, "default_member_permissions", "must be a decimal string")
		}
		for _, context := range cmd.Contexts {
			f.require(context >= 0 && context <= 2, "contexts", "must be 0, 1 or 2")
		}
		checkOptions(f, cmd.Options, 0)
		f.require(whole.size() <= 8000, "options", "make the command longer than 8000 characters")
	})
}

func (o Option) checkNaming(f *form, taken map[string]bool) {
	for _, name := range o.Names.texts(f, "name", o.Name) {
		f.require(namePattern.MatchString(name) && characters(name) <= 32 && name == strings.ToLower(name), "name", "must be 1 to 32 lower-case letters, digits, - or _")
	}
	f.require(!taken[o.Name], "name", "is already used")
	taken[o.Name] = true
	for _, description := range o.Descriptions.texts(f, "description", o.Description) {
		f.length("description", description, 1, 100)
	}
}

// checkOptions checks the options under a branch, or under a command for parent 0.
func checkOptions(f *form, options []Option, parent OptionType) {
	f.count("options", len(options), 0, 25)
	taken, optional := map[string]bool{}, false
	each(f, "options", options, func(o *Option) {
		o.checkNaming(f, taken)
		f.require(o.IsBranch() || typeNames[o.Type] != "", "type", "is unknown")
		f.require(o.IsBranch() == options[0].IsBranch(), "type", "mixes subcommands with other options")
		f.require(parent != SubcommandGroup || o.Type == Subcommand, "type", "must be a subcommand")
		f.require(parent != Subcommand || !o.IsBranch(), "type", "is nested too deep")
		f.require(!o.Required || !optional && !o.IsBranch(), "required", "options must come first, and cannot be subcommands")
		optional = optional || !o.Required
		f.require(o.IsBranch() || len(o.Options) == 0, "options", "belong only to subcommands")
		checkOptions(f, o.Options, o.Type)

		takesChoices := o.Type == StringOption || o.Type == IntegerOption
		f.require(takesChoices || len(o.Choices) == 0 && !o.Autocomplete, "choices", "do not go with this type")
		f.require(len(o.Choices) == 0 || !o.Autocomplete, "autocomplete", "cannot go with choices")
		f.require(min(o.MinLength, o.MaxLength) >= 0 && max(o.MinLength, o.MaxLength) <= 6000, "max_length", "is out of range")
		checkChoices(f, o.Choices)
		each(f, "choices", o.Choices, func(c *Choice) {
			f.require(c.isString() == (o.Type == StringOption), "value", "is not of the option's type")
		})
	})
}

func checkChoices(f *form, choices []Choice) {
	f.count("choices", len(choices), 0, 25)
	each(f, "choices", choices, func(c *Choice) {
		for _, name := range c.Names.texts(f, "name", c.Name) {
			f.length("name", name, 1, 100)
		}
		_, err := strconv.ParseFloat(string(c.Value), 64)
		f.require(c.isString() || err == nil, "value", "must be a string or a number")
		f.length("value", c.Text(), 0, 100)
	})
}

// size counts the characters that go toward a command's limit.
func (o Option) size() int {
	n := o.Names.longest(o.Name) + o.Descriptions.longest(o.Description)
	for _, c := range o.Choices {
		n += c.Names.longest(c.Name) + characters(c.Text())
	}
	for _, sub := range o.Options {
		n += sub.size()
	}
	return n
}
