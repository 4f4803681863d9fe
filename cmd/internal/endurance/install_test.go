//go:build unix

package endurance

import (
	"errors"
	"io"
	"net/http"
	"strings"
	"syscall"
	"testing"

	"parlor/cmd/internal/localdiscord"
)

const userInstallLink = "integration_type=1"

func TestDoctorFixesTheInstallSettings(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		portal localdiscord.Portal
		exit   int
		told   string
	}{
		"a new application": {localdiscord.NewApplication, 1, "adds the commands without the bot user"},
		"no user install":   {localdiscord.NoUserInstall, 0, "user install: off"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, localdiscord.Options{Portal: test.portal})
			p := w.serve()
			p.awaitOutput(test.told)
			for range 2 { // The first run has changed nothing.
				w.launch("doctor").wantExit(test.exit, test.told, "parlor doctor --fix", "all ", "are registered")
			}
			fixed := w.launch("doctor", "--fix")
			fixed.wantExit(0, "server install: on, with the bot user", userInstallLink)
			fixed.wantUnsaid(test.told)

			p.stop(syscall.SIGTERM)
			p = w.serve()
			p.awaitOutput("scope=bot")
			p.awaitOutput(userInstallLink)
			p.wantUnsaid(test.told)
		})
	}
}

func TestDoctorSaysWhenItCannotFix(t *testing.T) {
	t.Parallel()
	w := newWorld(t, localdiscord.Options{Portal: localdiscord.NewApplication})
	w.discord.Inject(fault{Method: http.MethodPatch, Status: http.StatusForbidden, Code: 50001})
	w.launch("doctor", "--fix").wantExit(1, "PROBLEM  install settings", "Installation page")
}

func TestFixingKeepsThePermissionsThatAHostAdded(t *testing.T) {
	t.Parallel()
	w := newWorld(t, localdiscord.Options{})
	application := func(method, body string) string {
		req, err := http.NewRequestWithContext(t.Context(), method, w.discord.APIURL()+"/v10/applications/@me", strings.NewReader(body))
		w.check(err)
		req.Header = http.Header{"Authorization": {"Bot " + w.discord.Token()}, "Content-Type": {"application/json"}}
		req.Header.Set("User-Agent", "DiscordBot (https://example.com, 1)")
		res, err := http.DefaultClient.Do(req)
		w.check(err)
		answer, err := io.ReadAll(res.Body)
		w.check(errors.Join(err, res.Body.Close()))
		return string(answer)
	}
	application(http.MethodPatch, `{"integration_types_config":{"0":{"oauth2_install_params":{"scopes":["bot"],"permissions":"`+localdiscord.ManageRoles.String()+`"}}}}`)
	w.launch("doctor", "--fix").wantExit(0, "server install: on")
	want := localdiscord.ManageRoles | localdiscord.AttachFiles | localdiscord.ViewChannel | localdiscord.SendMessages | localdiscord.SendMessagesInThreads
	if got := application(http.MethodGet, ""); !strings.Contains(got, `"permissions":"`+want.String()+`"`) {
		t.Errorf("want the permissions %s in %s", want, got)
	}
}
