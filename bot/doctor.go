package bot

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"parlor/bot/internal/discord"
)

// A Finding is the result of one check. It is a problem if it has a Fix.
type Finding struct{ Subject, Text, Fix string }

// Diagnose checks the token, the application and its commands with Discord. It
// changes nothing and opens no gateway, so it is safe beside a running bot.
// config needs no Store.
func Diagnose(ctx context.Context, config Config) []Finding {
	client, err := config.withDefaults().newClient()
	if err != nil {
		return []Finding{{"discord", err.Error(), "correct DISCORD_API_URL"}}
	}
	defer client.Close()

	app, err := client.Application(ctx)
	switch {
	case errors.Is(err, discord.ErrUnauthorized):
		return []Finding{{"token", "Discord refuses it", tokenFix}}
	case err != nil:
		return []Finding{{"discord", err.Error(), "check the network, and DISCORD_API_URL if it is set"}}
	}

	intent := Finding{Subject: "intent", Text: "Message Content is off, which only the chat_guesses setting needs"}
	if app.MessageContent {
		intent.Text = "Message Content is on, so servers can turn on chat guesses"
	}
	findings := []Finding{
		{Subject: "token", Text: "accepted, for " + app.Name},
		intent,
	}
	if app.InteractionsURL != "" {
		findings = append(findings, Finding{"application", "commands go to a web address, not to the bot", endpointFix})
	}
	userInstall, _ := diagnoseUserInstall(app, config.GuildID)
	return append(findings, diagnoseCommands(ctx, client, config.GuildID), diagnoseGateway(ctx, client, config.Shards),
		diagnoseServerInstall(app), userInstall, Finding{Subject: "invite", Text: inviteLink(app)})
}

func diagnoseCommands(ctx context.Context, client *discord.Client, guild discord.ID) Finding {
	registered, err := client.Registered(ctx, guild)
	if err != nil {
		return Finding{"commands", err.Error(), "check DISCORD_GUILD_ID, and invite the bot to that server"}
	}
	commands := declared().Commands
	var missing []string
	for _, c := range commands {
		if !slices.Contains(registered, c.Name) {
			missing = append(missing, "/"+c.Name)
		}
	}
	if len(missing) > 0 {
		return Finding{"commands", "not registered: " + strings.Join(missing, " "),
			`start the bot once, which registers them. If it has run, its log has Discord's reason after "the commands were not registered"`}
	}
	return Finding{Subject: "commands", Text: fmt.Sprintf("all %d are registered", len(commands))}
}

func diagnoseGateway(ctx context.Context, client *discord.Client, shards int) Finding {
	info, err := client.GatewayInfo(ctx)
	if err != nil {
		return Finding{"gateway", err.Error(), "try again in a moment"}
	}
	finding := Finding{Subject: "gateway", Text: fmt.Sprintf("Discord advises %s; %s left today", count(info.Shards, "shard"), count(info.IdentifiesLeft, "login"))}
	if shards != 0 && shards < info.Shards {
		finding.Fix = fmt.Sprintf("raise PARLOR_SHARDS to %d", info.Shards)
	}
	return finding
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
