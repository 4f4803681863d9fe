package main

import (
	"log/slog"
	"strings"
	"testing"

	"parlor/bot"
	"parlor/cmd/internal/localdiscord"
	"parlor/cmd/internal/testdb"
)

func TestRegistration(t *testing.T) {
	for name, test := range map[string]struct {
		fault   localdiscord.Fault
		guild   uint64
		wantErr string
	}{
		"a refusal does not stop the bot":  {fault: localdiscord.Fault{Status: 400, Code: 50240}},
		"a long wait does not hold it up":  {fault: localdiscord.Fault{Hold: true}},
		"a server that it is not in, does": {fault: localdiscord.Fault{Status: 403, Code: 50001}, guild: 7, wantErr: "DISCORD_GUILD_ID"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			discord, err := localdiscord.Start(localdiscord.Options{})
			if err != nil {
				t.Fatal(err)
			}
			defer discord.Close()
			test.fault.Method = "PUT"
			injected := discord.Inject(test.fault)

			local, err := startLocalBot(t.Context(), discord, testdb.File(t), bot.Config{GuildID: test.guild})
			if err == nil {
				err = local.stop()
			}
			if (err != nil) != (test.wantErr != "") || err != nil && !strings.Contains(err.Error(), test.wantErr) || injected.Hits() != 1 {
				t.Errorf("got %v after %d calls; want an error with %q, if any, after one", err, injected.Hits(), test.wantErr)
			}
		})
	}
}

// startAndStop runs a bot until it has tried to register its commands.
func startAndStop(t *testing.T, discord *localdiscord.Server, config bot.Config) {
	t.Helper()
	local, err := startLocalBot(t.Context(), discord, testdb.File(t), config)
	if err == nil {
		err = local.stop()
	}
	if err == nil { // Otherwise the next bot could be taken for ready by this one's connection.
		err = discord.Wait(t.Context(), func() bool { return !discord.Ready() })
	}
	if err != nil {
		t.Fatal(err)
	}
}

func versionsIn(channel *localdiscord.Channel) map[string]localdiscord.ID {
	versions := map[string]localdiscord.ID{}
	for _, command := range channel.Commands() {
		versions[command.Name] = command.Version
	}
	return versions
}

func TestARefusedCommandKeepsItsOlderVersionAndHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	discord := startDiscord(t, localdiscord.Options{})
	channel := discord.Guild("guild").Channel("general")
	var log strings.Builder
	discord.RefuseCommands("bagels")
	startAndStop(t, discord, bot.Config{Log: slog.New(slog.NewTextHandler(&log, nil))})
	wantSaid(t, log.String(), `a command was not registered" command=/bagels .*50035`)
	without := versionsIn(channel)

	discord.RefuseCommands()
	startAndStop(t, discord, bot.Config{})
	before := versionsIn(channel)
	if _, has := without["bagels"]; has || len(without) != len(before)-1 {
		t.Errorf("got %v, want all of %v but bagels", without, before)
	}

	discord.RefuseCommands("bagels")
	startAndStop(t, discord, bot.Config{})
	after := versionsIn(channel)
	for name, version := range before {
		if kept := after[name] == version; after[name] == 0 || kept != (name == "bagels") {
			t.Errorf("/%s went from version %d to %d", name, version, after[name])
		}
	}
}

func TestSwitchingTheGuildIDShowsNoCommandTwiceAndLeavesNoServerWithout(t *testing.T) {
	t.Parallel()
	discord := startDiscord(t, localdiscord.Options{})
	discord.EnableActivities()
	home := discord.Guild("home").Channel("general")
	for _, guild := range []localdiscord.ID{0, home.Guild.ID, 0} {
		startAndStop(t, discord, bot.Config{GuildID: uint64(guild)})
		if shown, distinct := len(home.Commands()), len(versionsIn(home)); shown == 0 || shown != distinct {
			t.Errorf("with the server %d, %d commands show, of which %d differ", guild, shown, distinct)
		}
	}
	other := discord.Guild("other").Channel("general")
	startAndStop(t, discord, bot.Config{GuildID: uint64(home.Guild.ID)})
	if len(other.Commands()) == 0 {
		t.Error("another server has lost its commands")
	}
}
