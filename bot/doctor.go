package bot

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"parlor/bot/internal/discord"
)

// A Finding is the result of one check. It has a Fix unless it is Fine.
type Finding struct {
	Verdict            Verdict
	Subject, Text, Fix string
}

// A Verdict tells how much a Finding matters.
type Verdict int

// The verdicts. The bot works in spite of a Note.
const (
	Fine Verdict = iota
	Note
	Problem
)

// NewFine returns the finding of a check that passed.
func NewFine(subject, text string) Finding { return Finding{Fine, subject, text, ""} }

// NewNote returns the finding of something that could be better.
func NewNote(subject, text, fix string) Finding { return Finding{Note, subject, text, fix} }

// NewProblem returns the finding of something that must be mended.
func NewProblem(subject, text, fix string) Finding { return Finding{Problem, subject, text, fix} }

// ErrTokenRefused means that Discord does not know the token.
var ErrTokenRefused = discord.ErrUnauthorized

// A Doctor checks an application with Discord. It opens no gateway and no database,
// so it is safe beside a running bot.
type Doctor struct {
	config Config
	client *discord.Client
	app    discord.Application
}

// NewDoctor checks the token, by reading its application. config needs no Store.
func NewDoctor(ctx context.Context, config Config) (*Doctor, error) {
	client, err := config.withDefaults().newClient()
	if err != nil {
		return nil, err
	}
	app, err := client.Application(ctx)
	if err != nil {
		client.Close()
		return nil, err
	}
	return &Doctor{config, client, app}, nil
}

// Close releases the doctor's connections.
func (d *Doctor) Close() { d.client.Close() }

// Name returns the application's name.
func (d *Doctor) Name() string { return d.app.Name }

// Diagnose checks the application and its commands, and changes nothing. Only a bot
// that has run should have registered commands.
func (d *Doctor) Diagnose(ctx context.Context, hasRun bool) []Finding {
	intent := NewFine("intent", "Message Content is off, which only the chat_guesses setting needs")
	if d.app.MessageContent {
		intent.Text = "Message Content is on, so servers can turn on chat guesses"
	}
	doubles := d.diagnoseDoubles(ctx) // The client mentions commands by the ids that it read last.
	return slices.Concat(
		[]Finding{NewFine("token", "accepted, for "+d.app.Name), intent, d.diagnoseCommands(ctx, hasRun), diagnoseGateway(ctx, d.client, d.config.Shards)},
		doubles, d.Application(), d.Installs(), []Finding{NewFine("invite", d.InviteLink())})
}

func (d *Doctor) diagnoseCommands(ctx context.Context, hasRun bool) Finding {
	const subject = "commands"
	const fix = `restart the bot, which registers them. If that does not help, its log has Discord's reason after "not registered"`
	specs := declared().Specs()
	switch missing, different, err := d.client.Registered(ctx, d.config.GuildID, specs); {
	case err != nil && d.config.GuildID != 0:
		return NewProblem(subject, err.Error(), "check DISCORD_GUILD_ID, and invite the bot to that server")
	case err != nil:
		return NewProblem(subject, err.Error(), "try again in a moment")
	case len(missing)+len(different) == 0:
		return NewFine(subject, fmt.Sprintf("all %d are registered, with their options and translations", len(specs)))
	case !hasRun:
		return NewFine(subject, "will be registered at the first start")
	case len(missing) > 0:
		return NewProblem(subject, "not registered: "+strings.Join(missing, " "), fix)
	default:
		return NewNote(subject, "not as this version of Parlor has them: "+strings.Join(different, " "), fix)
	}
}

func (d *Doctor) diagnoseDoubles(ctx context.Context) []Finding {
	if d.config.GuildID == 0 {
		return nil
	}
	specs := declared().Specs()
	if missing, _, err := d.client.Registered(ctx, everywhere, specs); err != nil || len(missing) == len(specs) {
		return nil
	}
	return []Finding{NewNote("commands", "they are also registered everywhere, so the server in DISCORD_GUILD_ID shows each twice",
		"remove DISCORD_GUILD_ID, or remove the bot from its other servers; then restart it")}
}

func diagnoseGateway(ctx context.Context, client *discord.Client, shards int) Finding {
	info, err := client.GatewayInfo(ctx)
	if err != nil {
		return NewProblem("gateway", err.Error(), "try again in a moment")
	}
	advice := fmt.Sprintf("Discord advises %s; %s left today", count(info.Shards, "shard"), count(info.IdentifiesLeft, "login"))
	if shards != 0 && shards < info.Shards {
		return NewProblem("gateway", advice, fmt.Sprintf("raise PARLOR_SHARDS to %d", info.Shards))
	}
	return NewFine("gateway", advice)
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
