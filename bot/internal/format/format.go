// Package format writes names, times and files as Discord shows them.
package format

import (
	"fmt"
	"strings"
	"time"

	"parlor/bot/internal/discord"
	"parlor/games/layout"
	"parlor/games/screen"
	"parlor/games/text"
)

// NameWidth keeps a row of the standings on one line of a phone.
const NameWidth = 18

// Name returns a player's name, safe to put in text.
func Name(name string) text.Message { return Names([]string{name})[0] }

// Names returns the names on one screen, safe to put in text and no two alike.
func Names(names []string) []text.Message {
	shown := make([]text.Message, len(names))
	for i, name := range layout.Names(names, NameWidth) {
		shown[i] = text.Verbatim(name)
		if name == "" {
			shown[i] = text.New("player.unnamed")
		}
	}
	return shown
}

// Channels returns a list of links to channels.
func Channels(channels ...discord.ID) string {
	mentions := make([]string, len(channels))
	for i, channel := range channels {
		mentions[i] = fmt.Sprintf("<#%d>", channel)
	}
	return strings.Join(mentions, ", ")
}

// Role returns a mention of a role. It notifies nobody unless it is a message's PingRole.
func Role(role discord.ID) string { return fmt.Sprintf("<@&%d>", role) }

// Time returns a time that each reader sees in their own zone and language.
func Time(t time.Time) string { return fmt.Sprintf("<t:%d:f>", t.Unix()) }

// Signed returns a change of points, with its plus or minus.
func Signed(points int) string { return fmt.Sprintf("%+d", points) }

// TextFile returns an attachment of lines.
func TextFile(name string, lines []string) screen.File {
	return screen.File{Name: name + ".txt", ContentType: "text/plain; charset=utf-8", Data: []byte(strings.Join(lines, "\r\n") + "\r\n")}
}
