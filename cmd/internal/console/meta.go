package console

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"parlor/cmd/internal/localdiscord"
)

// A verb is a line that starts with a colon.
type verb struct {
	name, argument, help string
	perform              action
}

type action func(c *Console, argument string) (outcome, error)

// A topic is a group of verbs, under its heading in the help.
type topic struct {
	heading string
	verbs   []verb
}

func topics() []topic {
	return []topic{
		{"The rest stands in for the mouse:", []verb{
			{":press", "LABEL [#N]", "press a button, on message N or the newest that has it", (*Console).press},
			{":pick", "CHOICE [#N]", "pick a letter or a choice: E, #games, @role, or MENU: ONE, TWO", (*Console).pick},
			{":fill", "TEXT [| TEXT]", "send the open form, with | between its fields", (*Console).fill},
			{":say", "TEXT", "chat without replying to anything", (*Console).say},
			{":reply", "#N TEXT", "reply to message N", (*Console).reply},
			{":suggest", "/COMMAND", "autocomplete the last option: :suggest /hangman theme:an", (*Console).suggest},
		}},
		{"Who you are:", []verb{
			{":as", "NAME", "become another player", (*Console).become},
			{":admin", "on|off", "give or take Manage Server and Manage Messages", inServer(switched((*Console).setAdmin,
				"PLAYER has Manage Server and Manage Messages.", "PLAYER is an ordinary member."))},
			{":owner", "", "take over this server", inServer((*Console).takeOver)},
			{":leave", "", "leave this server, and lose your roles", inServer((*Console).leave)},
			{":join", "", "come back to it, as a new member", inServer((*Console).join)},
			{":install", "on|off", "add the app to your account, or remove it", switched((*Console).setUserInstall,
				"PLAYER has the app on their account.", "PLAYER does not have the app on their account.")},
			{":dms", "on|off", "take direct messages from the bot, or refuse them", switched((*Console).setDMsOpen,
				"PLAYER takes direct messages from the bot.", "PLAYER refuses direct messages from the bot.")},
			{":locale", "CODE", "set your Discord's language: de, pt-BR", (*Console).setLocale},
		}},
		{"Where you are:", []verb{
			{":in", "CHANNEL", "go to a channel", (*Console).goToChannel},
			{":thread", "NAME", "go to a thread of this channel", inServer((*Console).goToThread)},
			{":dm", "", "go to your DM with the bot", (*Console).goToDM},
			{":friend", "NAME", "go to your DM with a friend, bringing the app", (*Console).goToFriend},
			{":group", "NAME...", "go to a group DM, bringing the app", (*Console).goToGroup},
			{":server", "NAME", "go to another server", goToServer(localdiscord.WithBot)},
			{":foreign", "NAME", "go to a server that lacks the app, bringing it", goToServer(localdiscord.NotInstalled)},
			{":commands-only", "NAME", "go to a server with the commands and no bot user", goToServer(localdiscord.CommandsOnly)},
		}},
		{"This server's settings:", []verb{
			{":roles", "", "list the roles, and who has each", inServer((*Console).listRoles)},
			{":role", "NAME [+X -Y]", "create or change a role: +top +mentionable +ban", inServer((*Console).editRole)},
			{":give", "ROLE NAME", "give a player a role", inServer(changeHolder((*localdiscord.Role).Give))},
			{":take", "ROLE NAME", "take it away", inServer(changeHolder((*localdiscord.Role).Take))},
			{":bot", "+X -Y", "change what the bot may do in this channel: -send", inServer((*Console).editBotPermissions)},
			{":delete", "#CHANNEL|@ROLE", "delete a channel or a role", inServer((*Console).remove)},
			{":app", "bot|commands|none", "change how much of the app the server has", inServer((*Console).setInstall)},
			{":external-apps", "on|off", "off makes answers private, in a server that lacks the app", inServer(switched((*Console).setExternalApps,
				"Members' own apps may answer in public.", "Members' own apps answer in private."))},
			{":server-locale", "CODE", "set the server's language", inServer((*Console).setServerLocale)},
		}},
		{"This terminal:", []verb{
			{":wait", "TIME", "let time pass: 90s, 30m, 1h30m, 2d", (*Console).wait},
			{":screen", "", "show everything that you can see here", func(*Console, string) (outcome, error) {
				return outcome{redraw: true}, nil
			}},
			{":save", "", "save the latest attached files", (*Console).save},
			{":help", "", "show this", (*Console).help},
			{":quit", "", "leave; so do Ctrl-C and Ctrl-D", func(*Console, string) (outcome, error) {
				return outcome{}, ErrQuit
			}},
		}},
	}
}

func verbs() (all []verb) {
	for _, t := range topics() {
		all = append(all, t.verbs...)
	}
	return all
}

// inServer refuses an action in a DM.
func inServer(perform action) action {
	return func(c *Console, argument string) (outcome, error) {
		if c.seat.Channel.Guild == nil {
			return outcome{}, errInDM
		}
		return perform(c, argument)
	}
}

func noted(format string, args ...any) (outcome, error) {
	return outcome{note: fmt.Sprintf(format, args...)}, nil
}

// switched is the action of a verb that takes on or off, and then says one of two things.
func switched(set func(c *Console, on bool) error, saidOn, saidOff string) action {
	return func(c *Console, state string) (outcome, error) {
		said, known := map[string]string{"on": saidOn, "off": saidOff}[strings.ToLower(state)]
		if !known {
			return outcome{}, errors.New("type on or off after it")
		}
		return outcome{note: strings.ReplaceAll(said, "PLAYER", "@"+c.seat.User.Name)}, set(c, said == saidOn)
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
	for _, cmd := range c.seat.Commands() {
		fmt.Fprintf(&b, "  %-23s %s\n", "/"+cmd.Name, cmd.Description)
	}
	b.WriteString("\nPlain text fills the open form, or else replies to the latest board.\nOn a private board it stands for a tap or a guess.\nWhere there is no bot user, it is chat that the bot never hears.\n")
	for _, t := range topics() {
		fmt.Fprintf(&b, "\n%s\n", t.heading)
		for _, v := range t.verbs {
			fmt.Fprintf(&b, "  %-23s %s\n", v.usage(), v.help)
		}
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
