package main

import (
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
