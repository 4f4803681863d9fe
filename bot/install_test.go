package bot

import (
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"

	"parlor/bot/internal/discord"
)

func TestWhatIsSaidOfTheServerInstall(t *testing.T) {
	withBot := func(permissions int64) discord.Application {
		return discord.Application{ServerInstall: true, AddButton: discord.AddButton{Configured: true, AddsBot: true, Permissions: permissions}}
	}
	for _, test := range []struct {
		app     discord.Application
		want    string
		problem bool
	}{
		{discord.Application{UserInstall: true}, "off", true},
		{discord.Application{ServerInstall: true}, "no settings", false},
		{discord.Application{ServerInstall: true, AddButton: discord.AddButton{Configured: true}}, "without the bot user", true},
		{discord.Application{ServerInstall: true, Private: true, AddButton: discord.AddButton{Configured: true}}, "only its owner", false},
		{withBot(discordgo.PermissionViewChannel), "does not ask for", true},
		{withBot(neededPermissions | discordgo.PermissionManageRoles), "on, with the bot user", false},
		{withBot(neededPermissions), "Attach Files", false},
		{withBot(discordgo.PermissionAdministrator), "on, with the bot user", false},
	} {
		if got := diagnoseServerInstall(test.app); !strings.Contains(got.Text, test.want) || (got.Verdict == Problem) != test.problem {
			t.Errorf("%+v: got %+v, want %q and a problem: %t", test.app, got, test.want, test.problem)
		}
	}
}
