package bot

import (
	"context"
	"fmt"

	"github.com/bwmarrin/discordgo"

	"parlor/bot/internal/discord"
)

// neededPermissions are the least with which every board can be replied to.
const neededPermissions = discordgo.PermissionViewChannel | discordgo.PermissionSendMessages | discordgo.PermissionSendMessagesInThreads

// askedPermissions add Attach Files, without which /parlor activity only lacks its chart.
const askedPermissions = neededPermissions | discordgo.PermissionAttachFiles

const installFix = "run parlor doctor --fix"

func inviteLink(app discord.Application) string {
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%d&scope=bot+applications.commands&permissions=%d", app.ID, int64(askedPermissions))
}

func userInstallLink(app discord.Application) string {
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%d&scope=applications.commands&integration_type=1", app.ID)
}

// FixInstall changes the application's install settings, and nothing else of it. It
// allows user installs, and has Discord's Add App button give a server the bot user
// with the permissions that it uses, besides any that are asked for already.
// config needs no Store.
func FixInstall(ctx context.Context, config Config) error {
	client, err := config.withDefaults().newClient()
	if err != nil {
		return err
	}
	defer client.Close()
	app, err := client.Application(ctx)
	if err != nil {
		return err
	}
	return client.FixInstall(ctx, app.AddButton.Permissions|askedPermissions)
}

func diagnoseServerInstall(app discord.Application) Finding {
	const subject = "server install"
	switch button := app.AddButton; {
	case !app.ServerInstall:
		return Finding{subject, "off, so no server can add Parlor", installFix}
	case !button.Configured:
		return Finding{Subject: subject, Text: "on, with no settings for Discord's Add App button; to set them, " + installFix}
	case !button.AddsBot:
		return Finding{subject, "Discord's Add App button adds the commands without the bot user, which replies and scheduled posts need", installFix}
	case discord.Lacking(button.Permissions, neededPermissions) != 0:
		return Finding{subject, "Discord's Add App button does not ask for all of View Channel, Send Messages and Send Messages in Threads", installFix}
	case discord.Lacking(button.Permissions, discordgo.PermissionAttachFiles) != 0:
		return Finding{Subject: subject, Text: "on, with the bot user and the permissions that it needs; to ask for Attach Files too, for the chart of /parlor activity, " + installFix}
	}
	return Finding{Subject: subject, Text: "on, with the bot user and the permissions that it needs"}
}

// diagnoseUserInstall finds no problem, since a host may well not want user installs.
func diagnoseUserInstall(app discord.Application, guild discord.ID) (finding Finding, works bool) {
	finding.Subject = "user install"
	switch {
	case guild != 0:
		finding.Text = "of no use while DISCORD_GUILD_ID keeps the commands to one server"
	case !app.UserInstall:
		finding.Text = "off, so nobody can bring Parlor to a friend's DM or a group chat; to turn it on, " + installFix
	default:
		finding.Text, works = "on, with the link "+userInstallLink(app), true
	}
	return finding, works
}

// logInstalls gives the host both links, and says what is off.
func (b *Bot) logInstalls() {
	b.log.Info("invite the bot to a server with this link", "url", inviteLink(b.app))
	if server := diagnoseServerInstall(b.app); server.Fix != "" {
		b.log.Warn(server.Subject+": "+server.Text, "fix", server.Fix)
	}
	if user, works := diagnoseUserInstall(b.app, b.config.GuildID); works {
		b.log.Info("add the app to your own account with this link", "url", userInstallLink(b.app))
	} else {
		b.log.Info(user.Subject + ": " + user.Text)
	}
}
