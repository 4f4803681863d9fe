package discord

import (
	"regexp"
	"strings"

	"github.com/bwmarrin/discordgo"

	"parlor/games/screen"
)

// commandSpan matches a command in a code span, as in `/parlor pack add`. Escaped
// text of a user's never does.
var commandSpan = regexp.MustCompile("`/[^`\n]+`")

// rememberMentions notes the id under which each runnable command can be mentioned.
func (c *Client) rememberMentions(commands []listedCommand) {
	ids := map[string]ID{}
	var add func(path string, id ID, options []listedOption)
	add = func(path string, id ID, options []listedOption) {
		ids[path] = id
		for _, o := range options {
			if o.Type == discordgo.ApplicationCommandOptionSubCommand || o.Type == discordgo.ApplicationCommandOptionSubCommandGroup {
				delete(ids, path) // A command with subcommands cannot be run by itself.
				add(path+" "+o.Name, id, o.Options)
			}
		}
	}
	for _, command := range commands {
		// A command of another type may have the same name. One with no id stays plain text.
		if command.Type <= discordgo.ChatApplicationCommand && command.ID != 0 {
			add(command.Name, command.ID, command.Options)
		}
	}
	c.commandIDs.Store(&ids)
}

// prepared returns a screen as it is sent: within Discord's limits, and with clickable
// commands if there is room for those.
func (c *Client) prepared(s screen.Screen) screen.Screen {
	if c.onScreen != nil {
		c.onScreen(s)
	}
	s = s.Fitted()
	if mentioned := s.Reworded(c.withMentions); mentioned.Fits() {
		return mentioned
	}
	return s
}

// withMentions makes the commands that a text names clickable, once their ids
// are known. A mention cannot hold options, so those follow it as code.
func (c *Client) withMentions(worded string) string {
	if !strings.Contains(worded, "`/") {
		return worded
	}
	ids := *orZero(c.commandIDs.Load())
	return commandSpan.ReplaceAllStringFunc(worded, func(span string) string {
		words := strings.Split(span[len("`/"):len(span)-1], " ")
		for n := range words {
			path, options := strings.Join(words[:n+1], " "), strings.Join(words[n+1:], " ")
			if id, runnable := ids[path]; runnable && options == "" {
				return "</" + path + ":" + formatID(id) + ">"
			} else if runnable {
				return "</" + path + ":" + formatID(id) + "> `" + options + "`"
			}
		}
		return span
	})
}
