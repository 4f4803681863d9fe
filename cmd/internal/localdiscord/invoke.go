package localdiscord

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// An Arg fills one of a command's options: with User, Role, Channel or File if the
// option is of that type, and otherwise with Text, as a player types it.
type Arg struct {
	Name    string
	Text    string
	User    *User
	Role    *Role
	Channel *Channel
	File    *File
}

// Run runs a command such as "parlor pack add", after checking it against what
// the bot has registered, as Discord's client does.
func (p Seat) Run(command string, args ...Arg) (*Interaction, error) {
	return p.invoke(invocation{path: strings.Fields(command), args: args, checked: true})
}

// RunUnchecked sends a command even if the client would refuse or hide it. Text that is
// not of its option's type, or that fills no known option, goes as a string.
func (p Seat) RunUnchecked(command string, args ...Arg) (*Interaction, error) {
	return p.invoke(invocation{path: strings.Fields(command), args: args})
}

// Suggest asks for autocomplete while the player is typing the last of args.
func (p Seat) Suggest(command string, args ...Arg) (*Interaction, error) {
	if len(args) == 0 {
		return nil, errors.New("name the option to complete")
	}
	return p.invoke(invocation{path: strings.Fields(command), args: args, checked: true, typing: true})
}

type invocation struct {
	path    []string
	args    []Arg
	checked bool
	typing  bool
}

type wireInvocation struct {
	ID       ID           `json:"id"`
	Name     string       `json:"name"`
	Type     int          `json:"type"`
	GuildID  ID           `json:"guild_id,omitempty"`
	Options  []wireOption `json:"options,omitempty"`
	Resolved wireResolved `json:"resolved,omitzero"`
}

func (p Seat) invoke(inv invocation) (*Interaction, error) {
	if len(inv.path) == 0 {
		return nil, errors.New("name a command")
	}
	c := p.Channel
	c.server.mu.Lock()
	defer c.server.mu.Unlock()
	if err := p.present(); err != nil {
		return nil, err
	}
	if inv.checked && c.archived {
		return nil, errors.New("commands do not work in an archived thread")
	}
	origin, commands := Origin{kind: commandInteraction, owners: p.owners()}, c.commands()
	if origin.owners.none() {
		return nil, errNoApplication
	}
	if inv.checked {
		commands = p.commands()
	}
	cmd, declared, err := Lookup(commands, inv.path)
	if inv.checked {
		if err != nil {
			return nil, err
		}
		origin.owners = origin.owners.forCommand(cmd)
	}
	data := wireInvocation{
		ID: cmp.Or(cmd.ID, stableID("command", 0, inv.path[0])), Name: inv.path[0], Type: slashCommand, GuildID: cmd.GuildID,
	}
	if data.Options, err = inv.options(p, declared, &data.Resolved); err != nil {
		return nil, err
	}
	kind := Subcommand
	for _, branch := range slices.Backward(inv.path[1:]) {
		data.Options, kind = []wireOption{{Name: branch, Type: kind, Options: data.Options}}, SubcommandGroup
	}
	if inv.typing {
		origin.kind = autocompleteInteraction
	}
	origin.Command = strings.Join(inv.path, " ")
	return p.interact(origin, nil, data)
}

// Lookup follows the words of a command, at least one, down to something that
// can be run, and returns its options.
func Lookup(commands []Command, path []string) (Command, []Option, error) {
	i := slices.IndexFunc(commands, func(cmd Command) bool { return cmd.Name == path[0] })
	if i < 0 {
		return Command{}, nil, fmt.Errorf("there is no /%s here", path[0])
	}
	cmd, options := commands[i], commands[i].Options
	for depth := 1; ; depth++ {
		branches := len(options) > 0 && options[0].IsBranch()
		if depth == len(path) && !branches {
			return cmd, options, nil
		}
		sofar := strings.Join(path[:depth], " ")
		if !branches {
			return cmd, nil, fmt.Errorf("/%s has no subcommands", sofar)
		}
		i := slices.IndexFunc(options, func(o Option) bool { return depth < len(path) && o.Name == path[depth] })
		if i < 0 {
			return cmd, nil, fmt.Errorf("/%s goes on with one of: %s", sofar, OptionNames(options))
		}
		options = options[i].Options
	}
}

// OptionNames lists the names of options, for a sentence to a player.
func OptionNames(options []Option) string {
	names := make([]string, len(options))
	for i, o := range options {
		names[i] = o.Name
	}
	return cmp.Or(strings.Join(names, ", "), "none")
}

func (inv invocation) options(p Seat, declared []Option, resolved *wireResolved) ([]wireOption, error) {
	var filled []wireOption
	has := func(name string) bool {
		return slices.ContainsFunc(filled, func(w wireOption) bool { return w.Name == name })
	}
	command := "/" + strings.Join(inv.path, " ")
	for n, arg := range inv.args {
		option := Option{Name: arg.Name, Type: arg.naturalType()}
		i := slices.IndexFunc(declared, func(o Option) bool { return o.Name == arg.Name })
		switch {
		case inv.checked && i < 0:
			return nil, fmt.Errorf("%s has no option %q; it has: %s", command, arg.Name, OptionNames(declared))
		case inv.checked && has(arg.Name):
			return nil, fmt.Errorf("%q is given twice", arg.Name)
		case inv.checked:
			option = declared[i]
		case i >= 0:
			option.Type = declared[i].Type
		}
		if inv.typing && n == len(inv.args)-1 {
			if !option.Autocomplete {
				return nil, fmt.Errorf("%q has no suggestions", arg.Name)
			}
			return append(filled, wireOption{Name: arg.Name, Type: option.Type, Value: quote(arg.Text), Focused: true}), nil
		}
		value, err := option.value(arg, p, resolved)
		if err != nil && inv.checked {
			return nil, err
		}
		if err != nil {
			option.Type, value = StringOption, quote(arg.Text)
		}
		filled = append(filled, wireOption{Name: arg.Name, Type: option.Type, Value: value})
	}
	for _, o := range declared {
		if inv.checked && o.Required && !has(o.Name) {
			return nil, fmt.Errorf("%s needs %q%s", command, o.Name, o.offer())
		}
	}
	return filled, nil
}
