//go:build unix

package endurance

import (
	"flag"
	"os"
	"os/exec"
	"strings"
	"testing"

	"parlor/cmd/internal/localdiscord"
)

var deb = flag.String("deb", "", "install this package, test its service, and purge it; only for a machine that is thrown away")

// shell runs a line as an admin would type it, and checks what it prints.
func (w *world) shell(line string, texts ...string) {
	w.t.Helper()
	output, err := exec.CommandContext(w.ctx(), "sh", "-ec", line).CombinedOutput()
	w.t.Logf("# %s\n%s", strings.ReplaceAll(line, w.discord.Token(), "TOKEN"), output)
	w.check(err)
	for _, text := range texts {
		if !strings.Contains(string(output), text) {
			w.t.Errorf("that lacks %q", text)
		}
	}
}

func TestTheDebRunsUnderSystemd(t *testing.T) {
	if *deb == "" {
		t.Skip("deploy/check-release runs this in an emulated machine")
	}
	const settingsFile = "/etc/parlor/parlor.env"
	w := newWorld(t, localdiscord.Options{})
	t.Cleanup(func() {
		if t.Failed() {
			log, _ := exec.Command("journalctl", "--unit", "parlor", "--lines", "60").CombinedOutput()
			t.Logf("%s", log)
		}
	})
	w.shell("dpkg --install "+*deb, "parlor init")
	w.shell("echo DISCORD_API_URL=" + w.discord.APIURL() + " >>" + settingsFile)
	w.shell("echo "+w.discord.Token()+" | parlor init --fix", "systemctl")
	w.shell("stat --format '%U %G %a' "+settingsFile, "root parlor 640")
	w.shell("parlor doctor")
	w.shell("systemctl enable --now parlor")
	w.check(w.discord.WaitCommands(w.ctx()))
	w.check(w.discord.WaitReady(w.ctx()))
	g := w.hosted("planet")

	w.shell("parlor status", "Games in progress: 1")
	w.shell("runuser -u parlor -- parlor status", "Games in progress: 1")
	w.shell("! runuser -u nobody -- parlor status")
	w.shell("parlor backup /root/copy.db && parlor check /root/copy.db", "sound")

	playsOnAfter := func(line, letter string) {
		w.shell(line)
		w.until("the bot is back", func() bool {
			status, _ := exec.Command("parlor", "status").Output()
			return strings.Contains(string(status), "Games in progress: 1") && w.discord.Ready()
		})
		w.reply(g, letter)
		w.see(g.seat, "found "+letter)
	}
	playsOnAfter("systemctl kill --signal HUP parlor; sleep 5", "P")
	playsOnAfter("systemctl kill --signal KILL parlor; sleep 5", "L")
	playsOnAfter("dpkg --install "+*deb, "A")
	playsOnAfter("systemctl stop parlor; parlor restore /root/copy.db; parlor compact; systemctl start parlor", "N")
	w.shell("test -z \"$(find /var/lib/parlor ! -user parlor | tee /dev/stderr)\"")

	w.discord.RevokeToken()
	w.shell("systemctl reset-failed parlor; systemctl restart parlor")
	w.until("systemd gives up", func() bool { return exec.Command("systemctl", "is-failed", "--quiet", "parlor").Run() == nil })
	w.shell("journalctl --unit parlor --lines 30", "Reset Token")

	w.shell("dpkg --purge parlor", "Kept: the database")
	w.shell("test ! -e " + settingsFile)
	_, err := os.Stat("/var/lib/parlor/parlor.db")
	w.check(err)
}
