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

// InviteLink returns the link that adds the bot to a server.
func (d *Doctor) InviteLink() string { return inviteLink(d.app) }

// Application checks the portal's settings that FixInstalls cannot change.
func (d *Doctor) Application() []Finding { return diagnoseApplication(d.app) }

// Installs checks the settings that FixInstalls changes.
func (d *Doctor) Installs() []Finding {
	user, _ := diagnoseUserInstall(d.app, d.config.GuildID)
	return []Finding{diagnoseServerInstall(d.app), user}
}

// FixInstalls changes the application's install settings, and nothing else of it. It
// allows user installs, and has Discord's Add App button give a server the bot user
// with the permissions that it uses.
func (d *Doctor) FixInstalls(ctx context.Context) Finding {
	const subject = "install settings"
	err := d.client.FixInstall(ctx, d.app, askedPermissions)
	if err != nil {
		return NewProblem(subject, err.Error(), "on the Installation page of the developer portal, tick User Install and Guild Install, and give the latter the bot scope")
	}
	done := "set"
	if !d.app.UserInstall {
		done = "set; restart the bot if it is running, so that it registers its commands for user installs"
	}
	fixed, err := d.client.Application(ctx)
	if err != nil {
		return NewProblem(subject, err.Error(), "try again in a moment")
	}
	d.app = fixed
	return NewFine(subject, done)
}

func diagnoseApplication(app discord.Application) (findings []Finding) {
	if app.InteractionsURL != "" {
		findings = append(findings, NewProblem("application", "commands go to a web address, so they will not reach the bot",
			"clear Interactions Endpoint URL on the General Information page of the developer portal"))
	}
	if app.NeedsCodeGrant {
		findings = append(findings, NewProblem("application", "it requires a code grant, so no invite link can add the bot",
			"turn off Requires OAuth2 Code Grant on the Bot page of the developer portal"))
	}
	if app.PrivacyPolicy == "" {
		return append(findings, NewNote("privacy policy", "there is no link to one, which Discord's terms require",
			"publish docs/privacy.md, put its address in Privacy Policy URL on the General Information page of the developer portal, and restart the bot"))
	}
	return append(findings, NewFine("privacy policy", "/help and /privacy link "+app.PrivacyPolicy))
}

func diagnoseServerInstall(app discord.Application) Finding {
	const subject = "server install"
	switch button := app.AddButton; {
	case !app.ServerInstall:
		return NewProblem(subject, "off, so no server can add Parlor", installFix)
	case app.Private:
		return NewFine(subject, "on; the bot is private, so only its owner can use the invite link")
	case !button.Configured:
		return NewNote(subject, "on, with no settings for Discord's Add App button", installFix)
	case !button.AddsBot:
		return NewProblem(subject, "Discord's Add App button adds the commands without the bot user, which replies and scheduled posts need", installFix)
	case discord.Lacking(button.Permissions, neededPermissions) != 0:
		return NewProblem(subject, "Discord's Add App button does not ask for all of View Channel, Send Messages and Send Messages in Threads", installFix)
	case discord.Lacking(button.Permissions, discordgo.PermissionAttachFiles) != 0:
		return NewNote(subject, "on, with the bot user, but without Attach Files for the chart of /parlor activity", installFix)
	}
	return NewFine(subject, "on, with the bot user and the permissions that it needs")
}

// diagnoseUserInstall finds no problem, since a host may well not want user installs.
func diagnoseUserInstall(app discord.Application, guild discord.ID) (finding Finding, works bool) {
	const subject = "user install"
	switch {
	case guild != 0:
		return NewFine(subject, "of no use while DISCORD_GUILD_ID keeps the commands to one server"), false
	case !app.UserInstall:
		return NewNote(subject, "off, so nobody can bring Parlor to a friend's DM or a group chat", installFix), false
	}
	return NewFine(subject, "on, with the link "+userInstallLink(app)), true
}

// logInstalls gives the host both links, and says what is off.
func (b *Bot) logInstalls() {
	b.log.Info("invite the bot to a server with this link", "url", inviteLink(b.app))
	user, works := diagnoseUserInstall(b.app, b.config.GuildID)
	if works {
		b.log.Info("add the app to your own account with this link", "url", userInstallLink(b.app))
	}
	for _, f := range append(diagnoseApplication(b.app), diagnoseServerInstall(b.app), user) {
		switch f.Verdict {
		case Problem:
			b.log.Warn(f.Subject+": "+f.Text, "fix", f.Fix)
		case Note:
			b.log.Info(f.Subject+": "+f.Text, "fix", f.Fix)
		}
	}
}
