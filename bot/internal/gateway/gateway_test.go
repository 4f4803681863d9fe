package gateway

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"parlor/bot/internal/discord"
)

func chatEvent(text string) string {
	return fmt.Sprintf(`{"id":"4","channel_id":"2","author":{"id":"5"},"content":%q}`, text)
}

func TestEventsReachHandlersInOrder(t *testing.T) {
	f := newFakeGateway(t, httptest.NewServer)
	seen := make(chan string, 100)
	f.run(Config{Handlers: Handlers{
		Interaction: func(i *discord.Interaction) {
			seen <- "control " + i.Name
			panic(i)
		},
		Message:     func(m *discord.Chat) { seen <- fmt.Sprint("chat ", len(m.Text)) },
		ChannelGone: func(guild, channel discord.ID) { seen <- fmt.Sprint("channel ", guild, channel) },
		GuildGone:   func(guild discord.ID) { seen <- fmt.Sprint("guild ", guild) },
	}})
	p := f.connect()
	p.dispatch("INTERACTION_CREATE", withComponents(interactionCases["menu in a thread"].event, componentKinds[1]))
	p.dispatch("INTERACTION_CREATE", "null")
	p.dispatch("MESSAGE_CREATE", chatEvent(`{"op":7}`))
	p.dispatch("MESSAGE_CREATE", chatEvent(strings.Repeat("x", 200_000)))
	p.dispatch("SOMETHING_NEW", "{}")
	p.dispatch("CHANNEL_DELETE", `{"id":"2","guild_id":"1"}`)
	p.dispatch("THREAD_DELETE", `{"id":"3","guild_id":"1"}`)
	p.dispatch("GUILD_DELETE", `{"id":"6","unavailable":true}`)
	p.dispatch("GUILD_DELETE", `{"id":"1"}`)
	p.settle()
	close(seen)
	var got []string
	for event := range seen {
		got = append(got, event)
	}
	wantEqual(t, "events", got, []string{"control m", "chat 8", "chat 200000", "channel 1 2", "channel 1 3", "guild 1"})
	wantEqual(t, "panics logged", strings.Count(f.log.String(), "a handler panicked"), 1)
}

func TestNullsInEventsThatDiscordgoActsOn(t *testing.T) {
	f := newFakeGateway(t, httptest.NewServer)
	fragile := []string{"READY", "GUILD_CREATE", "GUILD_UPDATE", "VOICE_STATE_UPDATE", "VOICE_SERVER_UPDATE"}
	seen := make(chan string, len(fragile))
	f.run(Config{Handlers: Handlers{Message: func(m *discord.Chat) { seen <- m.Text }}})
	p := f.connect()
	for _, name := range fragile {
		p.dispatch(name, "null")
		p.dispatch(name, `{"id":"1","guilds":[null],"channels":[null],"members":[null],"voice_states":[null]}`)
		p.dispatch("MESSAGE_CREATE", chatEvent(name))
		p.settle()
		wantEqual(t, "chat that names the event", <-seen, name)
	}
}

func TestEachShardIdentifiesAsItself(t *testing.T) {
	for content, intents := range map[bool]int{false: 1 | 1<<9 | 1<<12, true: 1 | 1<<9 | 1<<12 | 1<<15} {
		f := newFakeGateway(t, httptest.NewServer)
		f.run(Config{Info: discord.GatewayInfo{Shards: 4}, ShardIDs: []int{3, 1}, MessageContent: content})
		for _, id := range []int{1, 3} {
			p := f.accept()
			g := p.hello()
			wantEqual(t, "address", p.uri, "/?v=9&encoding=json")
			wantEqual(t, "shard", g.D.Shard, []int{id, 4})
			wantEqual(t, "intents", g.D.Intents, intents)
			wantEqual(t, "token", g.D.Token, "Bot "+botSecret)
			wantEqual(t, "compression", g.D.Compress, false)
			if id == 3 {
				p.ready()
			}
		}
		wantEqual(t, "shards", f.gateway.Shards(), []ShardState{{ID: 1}, {ID: 3, Up: true}})
		for guild, want := range map[discord.ID][2]bool{0: {}, 5 << 22: {true, false}, 6 << 22: {}, 7 << 22: {true, true}} {
			wantEqual(t, "served and up", [2]bool{f.gateway.Serves(guild), f.gateway.Shard(guild).Up}, want)
		}
	}
}

func TestAShardThatDoesNotExistIsRefused(t *testing.T) {
	f := newFakeGateway(t, httptest.NewServer)
	f.run(Config{Shards: 2, ShardIDs: []int{2}})
	if err := receive(t, f.result); err == nil || !strings.Contains(err.Error(), "no shard 2") {
		t.Errorf("got %v", err)
	}
}

func TestMembership(t *testing.T) {
	f := newFakeGateway(t, httptest.NewServer)
	f.run(Config{})
	want := func(wantKnown bool, members ...discord.ID) {
		t.Helper()
		var got []discord.ID
		for guild := range discord.ID(5) {
			member, known := f.gateway.Member(guild)
			wantEqual(t, "known", known, wantKnown)
			if member {
				got = append(got, guild)
			}
		}
		wantEqual(t, "members", got, members)
	}
	want(false)
	p := f.connect()
	want(true, 1)

	p.dispatch("GUILD_CREATE", `{"joined_at":"never","id":"2"}`)
	p.dispatch("GUILD_CREATE", `{"id":"3"}`)
	p.dispatch("GUILD_DELETE", `{"id":"3","unavailable":true}`)
	p.dispatch("GUILD_DELETE", `{"id":"1"}`)
	p.settle()
	want(true, 2, 3)

	p.close(4000)
	p = f.accept()
	want(false)
	p.hello()
	p.resumed()
	want(true, 2, 3)

	p.close(4009)
	f.connect()
	want(true, 1)
}

func TestUpSince(t *testing.T) {
	for name, test := range map[string]struct {
		shortGap time.Duration
		code     int
		kept     bool
	}{
		"resumed soon": {time.Hour, 4000, true},
		"resumed late": {0, 4000, false},
		"new session":  {time.Hour, 4009, false},
	} {
		f := newFakeGateway(t, httptest.NewServer)
		f.timing.shortGap = test.shortGap
		f.run(Config{})
		p := f.connect()
		before := f.gateway.Shard(0)
		p.close(test.code)
		if p = f.accept(); p.hello().Op == opResume {
			p.resumed()
		} else {
			p.ready()
		}
		after := f.gateway.Shard(0)
		wantEqual(t, name+": up", after.Up, true)
		wantEqual(t, name+": kept", after.Since.Equal(before.Since), test.kept)
	}
}

func TestNoHandlerRunsAfterRunReturns(t *testing.T) {
	f := newFakeGateway(t, httptest.NewServer)
	entered, release := make(chan string, 2), make(chan struct{})
	f.run(Config{Handlers: Handlers{Message: func(m *discord.Chat) {
		entered <- m.Text
		<-release
		wantEqual(t, "Run had returned", len(f.result), 0)
	}}})
	p := f.connect()
	p.dispatch("MESSAGE_CREATE", chatEvent("first"))
	p.dispatch("MESSAGE_CREATE", chatEvent("second"))
	receive(t, entered)
	f.stop()
	p.ended()
	close(release)
	wantError(t, receive(t, f.result), nil)
}

func TestStoppingAtAnyStage(t *testing.T) {
	for name, reach := range map[string]func(*fakeGateway) *peer{
		"before Hello": (*fakeGateway).accept,
		"before READY": func(f *fakeGateway) *peer { p := f.accept(); p.hello(); return p },
		"connected":    (*fakeGateway).connect,
	} {
		f := newFakeGateway(t, httptest.NewServer)
		f.run(Config{})
		p := reach(f)
		f.stop()
		wantError(t, receive(t, f.result), nil)
		if sessionToo := p.ended(); name == "connected" && !sessionToo {
			t.Error("the session was left open, so the bot would still show as online")
		}
	}

	f := newFakeGateway(t, httptest.NewServer)
	f.intercept(func(_ http.ResponseWriter, r *http.Request) bool { f.stop(); <-r.Context().Done(); return true })
	f.run(Config{})
	wantError(t, receive(t, f.result), nil)
}

func TestTLSThroughAProxy(t *testing.T) {
	f := newFakeGateway(t, httptest.NewTLSServer)
	tunnels := make(chan string, 10)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		tunnels <- r.Method + " " + r.Host
		far, err := net.Dial("tcp", f.server.Listener.Addr().String())
		if err != nil {
			return
		}
		near, _, _ := http.NewResponseController(w).Hijack()
		fmt.Fprint(near, "HTTP/1.1 200 OK\r\n\r\n")
		go func() { _, _ = io.Copy(far, near); _ = far.Close() }()
		_, _ = io.Copy(near, far)
		_ = near.Close()
	}))
	defer proxy.Close()
	f.proxy = func(*http.Request) (*url.URL, error) { return url.Parse(proxy.URL) }
	f.run(Config{})
	f.connect()
	wantEqual(t, "tunnel", receive(t, tunnels), "CONNECT "+f.server.Listener.Addr().String())
}
