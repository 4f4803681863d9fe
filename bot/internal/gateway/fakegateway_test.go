package gateway

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/logtest"
)

// A fakeGateway hands each connection to the test, which plays Discord's side.
type fakeGateway struct {
	t      testing.TB
	server *httptest.Server
	// api serves the same handler, never over TLS.
	api    *httptest.Server
	client *discord.Client
	log    logtest.Buffer
	url    string
	peers  chan *peer
	// override, if set, may answer a request itself.
	override atomic.Pointer[func(http.ResponseWriter, *http.Request) bool]

	// run gives these to the gateway.
	timing timing
	proxy  func(*http.Request) (*url.URL, error)

	gateway *Gateway
	stop    context.CancelFunc
	result  chan error
}

func newFakeGateway(t testing.TB, start func(http.Handler) *httptest.Server) *fakeGateway {
	f := &fakeGateway{t: t, peers: make(chan *peer, 100), result: make(chan error, 1)}
	f.server = start(f)
	t.Cleanup(f.server.Close)
	f.url = "ws" + strings.TrimPrefix(f.server.URL, "http")
	f.api = httptest.NewServer(f)
	t.Cleanup(f.api.Close)
	f.timing = timing{
		reconnect: discord.Pauses(time.Millisecond, 5*time.Millisecond),
		handshake: 2 * stuck, shortGap: 10 * time.Second,
	}
	var err error
	f.client, err = discord.NewClient(discord.Config{
		Token: botSecret, APIURL: f.api.URL + "/api", GlobalRate: 1e6,
		Log: slog.New(slog.NewTextHandler(&f.log, &slog.HandlerOptions{Level: slog.LevelDebug})),
	})
	wantError(t, err, nil)
	t.Cleanup(func() {
		f.client.Close()
		logtest.WantNoSecret(t, f.log.String())
	})
	return f
}

func (f *fakeGateway) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if override := f.override.Load(); override != nil && (*override)(w, r) {
		return
	}
	if !websocket.IsWebSocketUpgrade(r) {
		fmt.Fprint(w, `{"session_start_limit":{"remaining":1000}}`)
	} else if conn, err := new(websocket.Upgrader).Upgrade(w, r, nil); err == nil {
		f.peers <- &peer{fake: f, conn: conn, uri: r.RequestURI}
	}
}

func (f *fakeGateway) intercept(override func(http.ResponseWriter, *http.Request) bool) {
	f.override.Store(&override)
}

func (f *fakeGateway) run(config Config) {
	config.Info.URL, config.Info.IdentifiesLeft, config.Now = f.url, 1000, time.Now
	// Only the tests of these events have handlers for them.
	if config.Handlers.ChannelGone == nil {
		config.Handlers.ChannelGone, config.Handlers.GuildGone = func(_, _ discord.ID) {}, func(discord.ID) {}
	}
	f.gateway = New(f.client, config)
	f.gateway.timing, f.gateway.identifies.gap, f.gateway.dialer.Proxy = f.timing, time.Millisecond, f.proxy
	if f.server.TLS != nil {
		f.gateway.dialer.TLSClientConfig = &tls.Config{RootCAs: f.server.Client().Transport.(*http.Transport).TLSClientConfig.RootCAs}
	}
	ctx, stop := context.WithCancel(f.t.Context())
	f.stop = stop
	var running sync.WaitGroup
	running.Go(func() { f.result <- f.gateway.Run(ctx) })
	f.t.Cleanup(running.Wait)
}

func (f *fakeGateway) accept() *peer {
	f.t.Helper()
	p := receive(f.t, f.peers)
	f.t.Cleanup(func() { _ = p.conn.Close() })
	return p
}

// connect takes the next connection through identify and READY.
func (f *fakeGateway) connect() *peer {
	f.t.Helper()
	p := f.accept()
	wantEqual(f.t, "op", p.hello().Op, 2)
	p.ready()
	return p
}

// A peer is Discord's end of one connection.
type peer struct {
	fake     *fakeGateway
	conn     *websocket.Conn
	uri      string
	sequence int64
}

// A greeting is an identify or a resume.
type greeting struct {
	Op int
	D  struct {
		Token    string
		Session  string `json:"session_id"`
		Seq      int64
		Intents  int
		Shard    []int
		Compress bool
	}
}

func (p *peer) send(payload string) {
	p.fake.t.Helper()
	if err := p.conn.WriteMessage(websocket.TextMessage, []byte(payload)); err != nil {
		p.fake.t.Fatal(err)
	}
}

func (p *peer) read() []byte {
	p.fake.t.Helper()
	_ = p.conn.SetReadDeadline(time.Now().Add(stuck))
	_, payload, err := p.conn.ReadMessage()
	if err != nil {
		p.fake.t.Fatal(err)
	}
	return payload
}

// hello returns the answer to Hello, and reads past the first heartbeat. No
// other comes unless the test asks for it.
func (p *peer) hello() greeting {
	p.fake.t.Helper()
	p.send(`{"op":10,"d":{"heartbeat_interval":600000}}`)
	var g greeting
	if err := json.Unmarshal(p.read(), &g); err != nil {
		p.fake.t.Fatal(err)
	}
	wantJSON(p.fake.t, string(p.read()), fmt.Sprintf(`{"op":1,"d":%d}`, g.D.Seq))
	p.sequence = g.D.Seq
	return g
}

func (p *peer) dispatch(name, data string) {
	p.fake.t.Helper()
	p.sequence++
	p.send(fmt.Sprintf(`{"t":%q,"s":%d,"op":0,"d":%s}`, name, p.sequence, data))
}

func (p *peer) sendReady() {
	p.fake.t.Helper()
	p.dispatch("READY", `{"session_id":"abc","resume_gateway_url":"`+p.fake.url+`/resume","guilds":[{"id":"1","unavailable":true}]}`)
}

func (p *peer) ready() {
	p.fake.t.Helper()
	p.sendReady()
	p.settle()
}

func (p *peer) resumed() {
	p.fake.t.Helper()
	p.dispatch("RESUMED", "null")
	p.settle()
}

// settle returns when every event so far has been handled.
func (p *peer) settle() {
	p.fake.t.Helper()
	p.send(`{"op":1,"d":null}`)
	wantJSON(p.fake.t, string(p.read()), fmt.Sprintf(`{"op":1,"d":%d}`, p.sequence))
}

func (p *peer) close(code int) {
	_ = p.conn.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(code, botSecret))
}

// ended waits for the bot to hang up, and reports whether it ended the session.
func (p *peer) ended() (sessionToo bool) {
	p.fake.t.Helper()
	_ = p.conn.SetReadDeadline(time.Now().Add(stuck))
	for {
		if _, _, err := p.conn.ReadMessage(); isTimeout(err) {
			p.fake.t.Fatal("the bot did not hang up")
		} else if err != nil {
			return websocket.IsCloseError(err, websocket.CloseNormalClosure, websocket.CloseGoingAway)
		}
	}
}
