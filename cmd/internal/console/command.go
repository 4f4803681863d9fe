package console

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"parlor/cmd/internal/localdiscord"
)

var errHidden = errors.New("you are not offered that command here: it takes a permission, or :install on")

func (c *Console) command(line string) (outcome, error) {
	name, args, err := c.parseCommand(line)
	if err != nil {
		return outcome{}, err
	}
	return interacted(c.seat.Run(name, args...))
}

func (c *Console) suggest(line string) (outcome, error) {
	name, args, err := c.parseCommand(line)
	if err != nil {
		return outcome{}, err
	}
	return interacted(c.seat.Suggest(name, args...))
}

func (c *Console) parseCommand(line string) (name string, args []localdiscord.Arg, err error) {
	name, options, rest, err := splitCommand(c.seat.Commands(), line)
	if err != nil {
		if _, _, _, unregistered := splitCommand(c.seat.Channel.Commands(), line); unregistered == nil {
			err = errHidden
		}
		return "", nil, err
	}
	fields, err := assign(options, rest)
	if err != nil {
		return "", nil, fmt.Errorf("/%s %w", name, err)
	}
	for _, f := range fields {
		arg, err := c.resolve(f.option, strings.Join(f.words, " "))
		if err != nil {
			return "", nil, err
		}
		args = append(args, arg)
	}
	return name, args, nil
}

// splitCommand takes words from a line for as long as they name subcommands.
func splitCommand(commands []localdiscord.Command, line string) (name string, options []localdiscord.Option, rest string, err error) {
	word, rest := cutWord(strings.TrimPrefix(line, "/"))
	path := []string{strings.ToLower(word)}
	if !slices.ContainsFunc(commands, func(cmd localdiscord.Command) bool { return cmd.Name == path[0] }) {
		return "", nil, "", fmt.Errorf("there is no /%s here; :help lists the commands", shorten(word))
	}
	const deepest = 3 // command, group, subcommand
	for {
		_, options, err = localdiscord.Lookup(commands, path)
		if err == nil || rest == "" || len(path) == deepest {
			return strings.Join(path, " "), options, rest, err
		}
		word, rest = cutWord(rest)
		path = append(path, strings.ToLower(word))
	}
}

// A field is an option with the words typed for it.
type field struct {
	option localdiscord.Option
	words  []string
}

var (
	labelPattern  = regexp.MustCompile(`^([\pL_-]+):\s*`)
	quotedPattern = regexp.MustCompile(`^(?:"([^"]*)"|'([^']*)'|“([^”]*)”)(?:\s+|$)`)
)

// assign shares out the text after a command. A value after "name:" runs up to
// the next name. Words before any name fill the other options in order.
func assign(options []localdiscord.Option, text string) ([]field, error) {
	var (
		loose []string
		named []field
	)
	for text != "" {
		if label := labelPattern.FindStringSubmatch(text); label != nil {
			i := slices.IndexFunc(options, func(o localdiscord.Option) bool { return strings.EqualFold(o.Name, label[1]) })
			if i >= 0 {
				named, text = append(named, field{option: options[i]}), text[len(label[0]):]
				continue
			}
		}
		word, rest := cutWord(text)
		if quoted := quotedPattern.FindStringSubmatch(text); quoted != nil {
			word, rest = strings.Join(quoted[1:], ""), text[len(quoted[0]):]
		}
		if text = rest; len(named) == 0 {
			loose = append(loose, word)
		} else {
			named[len(named)-1].words = append(named[len(named)-1].words, word)
		}
	}

	open := slices.DeleteFunc(slices.Clone(options), func(o localdiscord.Option) bool {
		return slices.ContainsFunc(named, func(f field) bool { return f.option.Name == o.Name })
	})
	if len(loose) > 0 && len(open) == 0 {
		return nil, fmt.Errorf("has no option left for %q", shorten(loose[0]))
	}
	fields := append(inOrder(open, loose), named...)
	return fields, checkLabels(fields, options)
}

// inOrder gives each option a word, or as many as spell one of its choices. The
// last option takes all that are left.
func inOrder(options []localdiscord.Option, words []string) (fields []field) {
	for i := 0; len(words) > 0; i++ {
		n := 1
		for _, choice := range options[i].Choices {
			if k := len(strings.Fields(choice.Name)); k <= len(words) && strings.EqualFold(strings.Join(words[:k], " "), choice.Name) {
				n = max(n, k)
			}
		}
		if i == len(options)-1 {
			n = len(words)
		}
		fields, words = append(fields, field{options[i], words[:n]}), words[n:]
	}
	return fields
}

// checkLabels finds a misspelt option name, where it cannot be part of a value.
func checkLabels(fields []field, options []localdiscord.Option) error {
	for _, f := range fields {
		if f.option.Type == localdiscord.AttachmentOption || f.option.Type == localdiscord.StringOption && len(f.option.Choices) == 0 {
			continue
		}
		for _, word := range f.words {
			if label := labelPattern.FindStringSubmatch(word); label != nil && !namesChoice(f) {
				return fmt.Errorf("has no option %q; it has: %s", shorten(label[1]), localdiscord.OptionNames(options))
			}
		}
	}
	return nil
}

func namesChoice(f field) bool {
	return slices.ContainsFunc(f.option.Choices, func(c localdiscord.Choice) bool {
		return strings.EqualFold(c.Name, strings.Join(f.words, " "))
	})
}

// resolve turns typed text into the user, role, channel or file that an option takes.
func (c *Console) resolve(o localdiscord.Option, text string) (arg localdiscord.Arg, err error) {
	arg.Name = o.Name
	switch o.Type {
	case localdiscord.UserOption:
		arg.User, err = c.userNamed(text)
	case localdiscord.RoleOption:
		arg.Role, err = c.findRole(text)
	case localdiscord.ChannelOption:
		arg.Channel, err = c.pickChannel(text)
	case localdiscord.AttachmentOption:
		if text == "" {
			return arg, errors.New("give the path of a file")
		}
		arg.File, err = c.load(text)
	case localdiscord.StringOption:
		arg.Text = pickChoice(o.Choices, text)
	default:
		arg.Text = text
	}
	return arg, err
}

// pickChoice stands in for the client's list of choices: one can be picked by
// its place, or by a start that no other has. Any other text comes back as it is.
func pickChoice(choices []localdiscord.Choice, text string) string {
	var matches []string
	for i, choice := range choices {
		if strings.EqualFold(choice.Name, text) || choice.Text() == text {
			return text
		}
		if text == strconv.Itoa(i+1) || strings.HasPrefix(strings.ToLower(choice.Name), strings.ToLower(text)) {
			matches = append(matches, choice.Name)
		}
	}
	if len(matches) == 1 {
		return matches[0]
	}
	return text
}
