package bot

import (
	"context"
	"fmt"
	"strings"

	"github.com/bwmarrin/discordgo"

	"parlor/games"
)

const activityDays = 14

func (r *request) activity(ctx context.Context) error {
	days, err := r.store.Activity(ctx, r.guild, r.now, activityDays)
	if err != nil {
		return err
	}
	bars := make([]games.Bar, len(days))
	total := 0
	for i, day := range days {
		bars[i] = games.Bar{Label: day.Start.Format("Jan 02"), Value: day.Games, Note: fmt.Sprintf(" (%d)", day.Players)}
		total += day.Games
	}
	r.tell(fmt.Sprintf("**Activity** · %s in two weeks\nGames (players) by UTC day:\n%s", count(total, "game"), games.Chart(bars, games.Look(r.settings.Look))))
	return nil
}

func (r *request) check(context.Context) error {
	lines := []string{"**This channel**"}
	report := func(ok bool, what, fix string) {
		lines = append(lines, either(ok, "✅ Yes: "+what, "❌ No: "+what+"\n-# "+fix))
	}
	permission := func(bits int64, name, loss string) {
		report(botMay(r.in, bits), name, loss+" Allow it for my role under Edit Channel, Permissions.")
	}

	if member, known := r.gateway.Member(r.guild); known && !member {
		report(false, "I am a member of this server", "Only my commands were added, so replies and timers don't work. Invite me: "+inviteLink(r.app))
	}
	permission(discordgo.PermissionViewChannel, "View Channel", "I can't see replies or update boards.")
	if r.in.Parent == 0 {
		permission(discordgo.PermissionSendMessages, "Send Messages", "Boards here can't take replies.")
	}
	permission(discordgo.PermissionSendMessagesInThreads, "Send Messages in Threads", "Boards in threads can't take replies.")
	report(r.channelAllowed(), "games are allowed here", "Allow them with `/parlor settings add_channel`.")
	if r.settings.ChatGuesses {
		report(r.app.MessageContent, "I can read chat guesses", "For those, "+intentFix+".")
	}
	if r.in.PrivateThread {
		lines = append(lines, "-# This thread is private. Mention me once to add me to it, or I can't post here.")
	}
	r.tell(strings.Join(lines, "\n"))
	return nil
}
