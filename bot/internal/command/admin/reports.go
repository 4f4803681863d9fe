package admin

import (
	"context"
	"fmt"
	"slices"

	"github.com/bwmarrin/discordgo"

	"parlor/bot/internal/format"
	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/games"
	"parlor/games/text"
)

const activityDays = 14

func (a *Admin) activity(ctx context.Context, r *request.Request) error {
	days, err := a.Store.Activity(ctx, r.Place.Guild, r.Now, activityDays)
	if err != nil {
		return err
	}
	bars := make([]games.Bar, len(days))
	total := 0
	for i, day := range days {
		bars[i] = games.Bar{Label: r.Say(format.Day(day.Start)), Value: day.Games, Note: fmt.Sprintf(" (%d)", day.Players)}
		total += day.Games
	}
	r.Tell(text.New("activity.title").Count(total), text.New("activity.legend").With("Zone", policy.ZoneName(r.Settings)), text.Verbatim(games.Chart(bars, r.OwnScene().Look)))
	return nil
}

func checkLine(ok bool, what, fix text.Message) text.Message {
	if ok {
		return text.New("check.yes").Nest("What", what)
	}
	return text.New("check.no").Nest("What", what).Nest("Fix", fix)
}

func (a *Admin) check(ctx context.Context, r *request.Request) error {
	lines := []text.Message{text.New("check.title")}
	report := func(ok bool, what, fix text.Message) { lines = append(lines, checkLine(ok, what, fix)) }
	permission := func(bits int64, name, loss text.Message) {
		report(r.Place.BotMay(bits), name, text.New("check.allow").Nest("Loss", loss))
	}

	if member, known := a.Member(r.Place.Guild); known && !member {
		report(false, text.New("check.member"), text.New("check.member_fix").With("Link", a.InviteLink))
	}
	permission(discordgo.PermissionViewChannel, text.New("check.view"), text.New("check.view_loss"))
	if r.Place.Parent == 0 {
		permission(discordgo.PermissionSendMessages, text.New("check.send"), text.New("check.send_loss"))
	}
	if r.Interaction.Voice {
		permission(discordgo.PermissionVoiceConnect, text.New("check.connect"), text.New("check.send_loss"))
	}
	permission(discordgo.PermissionSendMessagesInThreads, text.New("check.threads"), text.New("check.threads_loss"))
	report(policy.AllowsGamesIn(r.Settings, r.Place), text.New("check.allowed"), text.New("check.allowed_fix"))
	if r.Settings.ChatGuesses {
		report(a.App.MessageContent, text.New("check.chat"), text.New("check.chat_fix"))
	}
	if r.Interaction.PrivateThread {
		lines = append(lines, text.New("check.private_thread"))
	}
	champion, err := a.checkChampion(ctx, r)
	var others []text.Message
	if err == nil && a.Problems != nil {
		others, err = a.Problems(ctx, r)
	}
	if err == nil {
		r.Tell(slices.Concat(lines, champion, others)...)
	}
	return err
}
