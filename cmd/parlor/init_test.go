package main

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"parlor/cmd/internal/localdiscord"
)

// TestFirstRun has scripts with one more command: "discord [private] [code-grant] [policy]"
// starts a new application, and sets DISCORD_API_URL, TOKEN, GUILD and CHANNEL.
func TestFirstRun(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir: "testdata/first_run", RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("TEST_PACKAGE_SETTINGS", filepath.Join(env.WorkDir, "etc", "parlor.env"))
			env.Setenv("TEST_PACKAGE_FOLDER", filepath.Join(env.WorkDir, "var"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"discord": func(ts *testscript.TestScript, _ bool, args []string) {
				options := localdiscord.Options{Portal: localdiscord.NewApplication, PrivateBot: slices.Contains(args, "private"), CodeGrant: slices.Contains(args, "code-grant")}
				if slices.Contains(args, "policy") {
					options.PrivacyPolicy = "https://example.com/privacy"
				}
				discord, err := localdiscord.Start(options)
				ts.Check(err)
				ts.Defer(discord.Close)
				channel := discord.Guild("guild").Channel("test")
				ts.Setenv("DISCORD_API_URL", discord.APIURL())
				ts.Setenv("DISCORD_GLOBAL_RATE", "100000")
				ts.Setenv("TOKEN", discord.Token())
				ts.Setenv("GUILD", channel.Guild.ID.String())
				ts.Setenv("CHANNEL", channel.ID.String())
				ts.Check(os.WriteFile(ts.MkAbs("token.txt"), []byte("\r\n Bot "+discord.Token()+"\r\n"), 0o600))
			},
		},
	})
}
