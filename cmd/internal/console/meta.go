package console

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// A verb is a line that starts with a colon.
type verb struct {
	name, argument, help string
	perform              func(c *Console, argument string) (outcome, error)
}

func verbs() []verb {
	return []verb{
		{":press", "LABEL [#N]", "press a button, on message N or the newest that has it", (*Console).press},
		{":pick", "CHOICE [#N]", "pick from a menu", (*Console).pick},
		{":fill", "TEXT [| TEXT]", "send the open form, with | between its fields", (*Console).fill},
		{":say", "TEXT", "chat without replying to anything", (*Console).say},
		{":reply", "#N TEXT", "reply to message N", (*Console).reply},
		{":suggest", "/COMMAND", "autocomplete the last option: :suggest /hangman theme:an", (*Console).suggest},
		{":as", "NAME", "become another player", (*Console).become},
		{":admin", "on|off", "give or take Manage Server and Manage Messages", (*Console).setAdmin},
		{":in", "CHANNEL", "go to a channel", (*Console).goToChannel},
		{":thread", "NAME", "go to a thread of this channel", (*Console).goToThread},
		{":dm", "", "go to your DM with the bot", (*Console).goToDM},
		{":server", "NAME", "go to another server", (*Console).goToServer},
		{":wait", "TIME", "let time pass: 90s, 30m, 1h30m, 2d", (*Console).wait},
		{":screen", "", "show everything that you can see here", func(*Console, string) (outcome, error) {
			return outcome{redraw: true}, nil
		}},
		{":save", "", "save the latest attached file", (*Console).save},
		{":help", "", "show this", (*Console).help},
		{":quit", "", "leave; so do Ctrl-C and Ctrl-D", func(*Console, string) (outcome, error) {
			return outcome{}, ErrQuit
		}},
	}
}

func (v verb) usage() string { return strings.TrimSpace(v.name + " " + v.argument) }

func (c *Console) meta(line string) (outcome, error) {
	name, argument := cutWord(line)
	for _, v := range verbs() {
		if !strings.EqualFold(v.name, name) {
			continue
		}
		if (argument == "") != (v.argument == "") {
			return outcome{}, fmt.Errorf("type it like this: %s", v.usage())
		}
		return v.perform(c, argument)
	}
	return outcome{}, fmt.Errorf("there is no %s; :help lists what you can type", shorten(name))
}

// cutWord splits text at its first run of spaces.
func cutWord(text string) (word, rest string) {
	i := strings.IndexFunc(text, unicode.IsSpace)
	if i < 0 {
		return text, ""
	}
	return text[:i], strings.TrimSpace(text[i:])
}

func (c *Console) help(string) (outcome, error) {
	var b strings.Builder
	b.WriteString("Type commands as in Discord: /bagels 2, or /bagels level:2.\n")
	for _, cmd := range c.seat.Channel.Commands() {
		fmt.Fprintf(&b, "  %-20s %s\n", "/"+cmd.Name, cmd.Description)
	}
	b.WriteString("\nPlain text fills the open form, or else replies to the latest board.\n")
	b.WriteString("The rest stands in for the mouse:\n")
	for _, v := range verbs() {
		fmt.Fprintf(&b, "  %-20s %s\n", v.usage(), v.help)
	}
	return outcome{note: b.String()}, nil
}

func (c *Console) wait(text string) (outcome, error) {
	if c.opts.Skip == nil {
		return outcome{}, errors.New("this clock cannot be moved")
	}
	d, ok := parseDuration(text)
	if !ok {
		return outcome{}, errors.New("give a time of up to 3650 days, such as 90s, 30m, 1h30m or 2d")
	}
	c.opts.Skip(d)
	return outcome{}, nil
}

const day = 24 * time.Hour

var daysPattern = regexp.MustCompile(`^(\d{1,4})d`)

// parseDuration reads Go's durations, which may begin with a number of days.
func parseDuration(text string) (time.Duration, bool) {
	text = strings.ToLower(strings.ReplaceAll(text, " ", ""))
	days := 0
	if match := daysPattern.FindStringSubmatch(text); match != nil {
		days, _ = strconv.Atoi(match[1]) // the pattern allows only digits
		text = "0s" + text[len(match[0]):]
	}
	d, err := time.ParseDuration(text)
	d += time.Duration(days) * day
	return d, err == nil && d > 0 && d <= 3650*day
}
