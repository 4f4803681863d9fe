//go:build unix

package endurance

import (
	"net/http"
	"strings"
	"syscall"
	"testing"

	"parlor/cmd/internal/localdiscord"
)

func TestStartingWhileDiscordIsDown(t *testing.T) {
	t.Parallel()
	w := newWorld(t, localdiscord.Options{})
	c := w.crowd(w.guilds(1)...)
	w.discord.SetDown(true)
	p := w.launch()
	p.awaitOutput("waiting for Discord")
	if status, _ := p.get("/healthz"); status != http.StatusOK {
		t.Errorf("/healthz gives %d, though a restart would not help", status)
	}
	w.launch("health", "PARLOR_HTTP_ADDR="+p.address()).wantExit(1, "not ready: starting")

	w.discord.SetDown(false)
	p.awaitReady()
	c.playEach(2)
}

func TestStoppingWhileDiscordIsDown(t *testing.T) {
	t.Parallel()
	w := newWorld(t, localdiscord.Options{})
	w.discord.SetDown(true)
	p := w.launch()
	p.awaitOutput("retrying a call")
	p.stop(syscall.SIGTERM)
}

func TestPlayGoesOnAcrossResumes(t *testing.T) {
	t.Parallel()
	w := newWorld(t, localdiscord.Options{})
	c, p := w.crowd(w.guilds(2)...), w.serve()
	halt := c.play()
	for i, disruption := range []localdiscord.Disruption{localdiscord.Drop, localdiscord.Reconnect, localdiscord.CloseWith(4000)} {
		c.await(30)
		w.discord.Disrupt(disruption)
		p.await("it resumed", func() bool { return w.discord.Counters().Resumes > i })
	}
	c.await(30)
	halt()
	p.awaitIdle()
	p.stop(syscall.SIGTERM)
	c.closeBooks()
	if n := w.discord.Counters(); n.Identifies != 1 || n.StrayResumes != 0 {
		t.Errorf("there were %d identifies, and %d resumes at the wrong address", n.Identifies, n.StrayResumes)
	}
}

func TestAnOutageInTheMiddleOfMoves(t *testing.T) {
	t.Parallel()
	w := newWorld(t, localdiscord.Options{})
	c, p := w.crowd(w.guilds(1)...), w.serve()
	c.playEach(1)
	g := w.begin(w.seat("hall", "ada"), "hangman")
	w.see(g.seat, "lives left")
	p.awaitIdle()

	hold := w.discord.Inject(fault{Method: "PATCH", Hold: true, Drop: true})
	w.reply(g, "q")
	w.until("the edit is under way", func() bool { return hold.Hits() > 0 })
	w.discord.SetDown(true)
	hold.Remove()
	p.awaitOutput("a board will be painted later")
	p.await("/readyz blamed the shard", func() bool {
		status, body := p.get("/readyz")
		return status == http.StatusServiceUnavailable && strings.Contains(body, "shard 0")
	})
	w.discord.SetDown(false)
	w.see(g.seat, "**ada** ")
	c.playEach(2)
}

func TestWhatNeedsAPersonEndsTheProcess(t *testing.T) {
	t.Parallel()
	closeWith := func(code int) func(*localdiscord.Server) {
		return func(s *localdiscord.Server) { s.Disrupt(localdiscord.CloseWith(code)) }
	}
	for name, test := range map[string]struct {
		happen     func(*localdiscord.Server)
		cause, fix string
	}{
		"revoked token":  {(*localdiscord.Server).RevokeToken, "token was refused", "developer portal"},
		"too few shards": {closeWith(4011), "4011", "raise the shard count"},
		"intent":         {closeWith(4014), "Message Content intent is not allowed", "switch it on"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, localdiscord.Options{})
			p := w.serve()
			test.happen(w.discord)
			p.wantExit(1, test.cause, test.fix)
			if connections := w.discord.Counters().Connections; connections != 1 {
				t.Errorf("the bot connected %d times", connections)
			}
		})
	}
}
