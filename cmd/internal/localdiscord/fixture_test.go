package localdiscord

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"
)

// patience bounds a wait that only a bug makes long.
const patience = time.Minute

// A fixture is a Discord with ann seated in #general, and a clock that stands still.
type fixture struct {
	*Server
	t       testing.TB
	ctx     context.Context
	general *Channel
	ann     Seat
	skipped atomic.Int64
}

func setUp(t testing.TB, opts Options) *fixture {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	f := &fixture{t: t, ctx: ctx}
	opts.Now = func() time.Time {
		return time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC).Add(time.Duration(f.skipped.Load()))
	}
	opts.CallbackDeadline = cmp.Or(opts.CallbackDeadline, patience)
	f.Server = must(Start(opts))
	t.Cleanup(f.Close)
	f.general = f.Guild("home").Channel("general")
	f.ann = f.general.As(f.User("ann"))
	return f
}

func (f *fixture) skip(d time.Duration) { f.skipped.Add(int64(d)) }

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

// A reply is the answer to a REST call. Its status is 0 if there was none.
type reply struct {
	status int
	header http.Header
	body   string
	Code   int
	ID     ID
}

func (f *fixture) request(method, url, body string) *http.Request {
	req := must(http.NewRequestWithContext(f.ctx, method, url, strings.NewReader(body)))
	req.Header.Set("Authorization", "Bot "+f.Token())
	req.Header.Set("User-Agent", "DiscordBot (https://example.com, 1)")
	req.Header.Set("Content-Type", "application/json")
	return req
}

func (f *fixture) call(method, path, body string) reply {
	return do(f.request(method, f.APIURL()+"/v10"+path, body))
}

// upload makes a call that carries the file a.txt as the named part.
func (f *fixture) upload(method, path, payload, part string) reply {
	const body = "--b\r\nContent-Disposition: form-data; name=\"payload_json\"\r\n\r\n%s\r\n" +
		"--b\r\nContent-Disposition: form-data; name=%q; filename=\"a.txt\"\r\n\r\nx\r\n--b--\r\n"
	req := f.request(method, f.APIURL()+"/v10"+path, fmt.Sprintf(body, payload, part))
	req.Header.Set("Content-Type", "multipart/form-data; boundary=b")
	return do(req)
}

func do(req *http.Request) reply {
	res, err := http.DefaultClient.Do(req)
	if err != nil {
		return reply{}
	}
	defer func() { check(res.Body.Close()) }()
	r := reply{status: res.StatusCode, header: res.Header, body: string(must(io.ReadAll(res.Body)))}
	_ = json.Unmarshal([]byte(r.body), &r) // not every body is an object
	return r
}

func (f *fixture) want(r reply, status, code int) {
	f.t.Helper()
	if r.status != status || r.Code != code {
		f.t.Errorf("got status %d with %s, want status %d with code %d", r.status, r.body, status, code)
	}
}

func messages(c *Channel) string { return "/channels/" + c.ID.String() + "/messages" }
func pathOf(m *Message) string   { return messages(m.Channel) + "/" + m.ID.String() }

func (f *fixture) post(c *Channel, body string) *Message {
	f.t.Helper()
	r := f.call("POST", messages(c), body)
	if r.status != http.StatusOK {
		f.t.Fatalf("post: %d %s", r.status, r.body)
	}
	return c.Message(r.ID)
}

func (f *fixture) answer(in *Interaction, body string) reply {
	return f.call("POST", "/interactions/"+in.ID.String()+"/"+in.Token+"/callback", body)
}

func (f *fixture) webhook(in *Interaction) string {
	return "/webhooks/" + f.Bot().ID.String() + "/" + in.Token
}

func (f *fixture) register(commands string) reply {
	return f.call("PUT", "/applications/"+f.Bot().ID.String()+"/commands", commands)
}

const (
	hello      = `{"content":"hello"}`
	goButton   = `{"type":2,"style":1,"label":"Go","custom_id":"go"}`
	withButton = `{"content":"board","components":[{"type":1,"components":[` + goButton + `]}]}`
	modalData  = `{"custom_id":"m","title":"T","components":[{"type":1,"components":[` +
		`{"type":4,"custom_id":"f","style":1,"label":"Word","max_length":5}]}]}`
)

// A socket is a bare gateway client.
type socket struct {
	*websocket.Conn
	f         *fixture
	sequence  int64
	sessionID string
}

type payload struct {
	Op int
	S  int64
	T  string
	D  json.RawMessage
}

func (f *fixture) dial(path string) *socket {
	ws, res, err := websocket.DefaultDialer.Dial("ws://"+f.host+path, nil)
	check(err)
	check(res.Body.Close())
	check(ws.SetReadDeadline(time.Now().Add(patience)))
	f.t.Cleanup(func() { _ = ws.Close() })
	return &socket{Conn: ws, f: f}
}

// greeted is a socket that has had its Hello.
func (f *fixture) greeted(path string) *socket {
	f.t.Helper()
	s := f.dial(path + "?v=10")
	equal(f.t, "first opcode", s.next().Op, opHello)
	return s
}

// identified is a socket that has had its READY.
func (f *fixture) identified(fields string) *socket {
	f.t.Helper()
	s := f.greeted("/gateway")
	s.logIn(opIdentify, fields)
	var ready struct {
		SessionID string `json:"session_id"`
	}
	check(json.Unmarshal(s.event("READY"), &ready))
	s.sessionID = ready.SessionID
	return s
}

func (s *socket) say(text string) { check(s.WriteMessage(websocket.TextMessage, []byte(text))) }

func (s *socket) logIn(op int, fields string) {
	check(s.WriteJSON(map[string]any{"op": op, "d": json.RawMessage(`{"token":"` + s.f.Token() + `",` + fields + `}`)}))
}

func (s *socket) next() (p payload) {
	check(s.ReadJSON(&p))
	if p.Op == opDispatch {
		s.sequence = p.S
	}
	return p
}

func (s *socket) event(name string) json.RawMessage {
	s.f.t.Helper()
	p := s.next()
	if p.T != name {
		s.f.t.Fatalf("got op %d %s %s, want %s", p.Op, p.T, p.D, name)
	}
	return p.D
}

func (s *socket) content() string {
	s.f.t.Helper()
	var m struct{ Content string }
	check(json.Unmarshal(s.event("MESSAGE_CREATE"), &m))
	return m.Content
}

// closeCode reads up to the end of the socket.
func (s *socket) closeCode() int {
	for {
		if _, _, err := s.ReadMessage(); err != nil {
			if closed, ok := errors.AsType[*websocket.CloseError](err); ok {
				return closed.Code
			}
			return websocket.CloseAbnormalClosure
		}
	}
}
