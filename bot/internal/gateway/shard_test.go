package gateway

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"testing"
	"time"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/logtest"
)

func TestReconnecting(t *testing.T) {
	send := func(payload string) func(*peer) { return func(p *peer) { p.send(payload) } }
	closeWith := func(code int) func(*peer) { return func(p *peer) { p.close(code) } }
	for scheme, start := range map[string]func(http.Handler) *httptest.Server{"ws": httptest.NewServer, "wss": httptest.NewTLSServer} {
		for name, test := range map[string]struct {
			fault   func(*peer)
			resumes bool
		}{
			"op 7":           {send(`{"t":null,"s":null,"op":7,"d":null}`), true},
			"resumable op 9": {send(`{"op":9,"d":true}`), true},
			"op 9":           {send(`{"op":9,"d":false}`), false},
			"null":           {send(`null`), true},
			"dropped":        {func(p *peer) { _ = p.conn.Close() }, true},
			"1001":           {closeWith(1001), true},
			"4000":           {closeWith(4000), true},
			"4007":           {closeWith(4007), false},
			"4009":           {closeWith(4009), false},
		} {
			t.Run(scheme+" "+name, func(t *testing.T) {
				f := newFakeGateway(t, start)
				chat := make(chan string, 2)
				f.run(Config{Handlers: Handlers{Message: func(m *discord.Chat) { chat <- m.Text }}})
				p := f.connect()
				p.dispatch("MESSAGE_CREATE", chatEvent("before"))
				test.fault(p)
				wantEqual(t, "the bot ended the session", p.ended(), false)

				p = f.accept()
				g := p.hello()
				if test.resumes {
					wantEqual(t, "resume", fmt.Sprintln(p.uri, g.Op, g.D.Token, g.D.Session, g.D.Seq),
						"/resume?v=9&encoding=json 6 Bot "+botSecret+" abc 2\n")
					p.resumed()
				} else {
					wantEqual(t, "identify", fmt.Sprintln(p.uri, g.Op), "/?v=9&encoding=json 2\n")
					p.ready()
				}
				p.dispatch("MESSAGE_CREATE", chatEvent("after"))
				wantEqual(t, "chat", receive(t, chat)+" "+receive(t, chat), "before after")
				wantEqual(t, "shards", f.gateway.Shards(), []ShardState{{Up: true}})
			})
		}
	}
}

func TestWhatWouldDeadlockOrCrashOpen(t *testing.T) {
	f := newFakeGateway(t, httptest.NewServer)
	f.run(Config{})
	for _, inPlaceOfHello := range []string{`{"op":7}`, `{"op":11}`, `{"op":9,"d":false}`, `{"op":10,"d":{"heartbeat_interval":0}}`} {
		p := f.accept()
		p.send(inPlaceOfHello)
		p.ended()
	}
	for _, inPlaceOfReady := range []string{`{"op":7}`, `{"op":9,"d":false}`} {
		p := f.accept()
		p.hello()
		p.send(inPlaceOfReady)
		p.ended()
	}
	p := f.accept()
	p.hello()
	p.send(`{"op":11}`)
	p.ready()
	wantEqual(t, "shards", f.gateway.Shards(), []ShardState{{Up: true}})
}

func TestFatalCloseCodesAtAnyStage(t *testing.T) {
	for stage, reach := range map[string]func(*fakeGateway) *peer{
		"before Hello": (*fakeGateway).accept,
		"before READY": func(f *fakeGateway) *peer { p := f.accept(); p.hello(); return p },
		"connected":    (*fakeGateway).connect,
		"resuming":     func(f *fakeGateway) *peer { f.connect().close(4000); p := f.accept(); p.hello(); return p },
	} {
		for code, fix := range map[int]string{
			4004: "reset it", 4010: "correct the shard", 4011: "raise the shard count",
			4012: "upgrade", 4013: "upgrade", 4014: "Message Content",
		} {
			f := newFakeGateway(t, httptest.NewServer)
			f.run(Config{})
			reach(f).close(code)
			err := receive(t, f.result)
			if err == nil || !strings.Contains(err.Error(), fix) || errors.Is(err, discord.ErrUnauthorized) != (code == 4004) {
				t.Fatalf("%d %s gave %v", code, stage, err)
			}
			logtest.WantNoSecret(t, err.Error())
		}
	}
}

func TestA401StopsTheGateway(t *testing.T) {
	f := newFakeGateway(t, httptest.NewServer)
	f.run(Config{})
	f.connect()
	f.intercept(func(w http.ResponseWriter, _ *http.Request) bool { w.WriteHeader(http.StatusUnauthorized); return true })
	_, err := f.client.Application(t.Context())
	wantError(t, err, discord.ErrUnauthorized)
	wantError(t, receive(t, f.result), discord.ErrUnauthorized)
}

func TestASilentGatewayIsAbandoned(t *testing.T) {
	f := newFakeGateway(t, httptest.NewServer)
	f.timing.handshake = 50 * time.Millisecond
	f.run(Config{})
	for range 2 {
		wantEqual(t, "the bot ended the session", f.accept().ended(), false)
	}
}

func TestMissingAcksLeadToAResumeThatCountsAsDowntime(t *testing.T) {
	f := newFakeGateway(t, httptest.NewServer)
	f.run(Config{})
	p := f.accept()
	p.send(`{"op":10,"d":{"heartbeat_interval":200}}`)
	p.read()
	p.sendReady()
	wantEqual(t, "the bot ended the session", p.ended(), false)
	lost := time.Now()

	p = f.accept()
	wantEqual(t, "op", p.hello().Op, opResume)
	p.resumed()
	if f.gateway.Shard(0).Since.Before(lost) {
		t.Error("the silence was not counted as downtime")
	}
}

func TestAcksKeepAConnectionAlive(t *testing.T) {
	f := newFakeGateway(t, httptest.NewServer)
	f.run(Config{})
	p := f.accept()
	p.send(`{"op":10,"d":{"heartbeat_interval":500}}`)
	p.read()
	p.sendReady()
	for range 4 { // the last comes after the deadline that READY set
		p.read()
		p.send(`{"op":11}`)
	}
	wantEqual(t, "shards", f.gateway.Shards(), []ShardState{{Up: true}})
}

func TestADeadResumeHostIsBypassed(t *testing.T) {
	f := newFakeGateway(t, httptest.NewServer)
	f.intercept(func(_ http.ResponseWriter, r *http.Request) bool { return r.URL.Path == "/resume" })
	f.run(Config{})
	f.connect().close(4000)
	wantEqual(t, "op", f.accept().hello().Op, opResume)
}

func TestResumesThatLeadNowhereEndTheSession(t *testing.T) {
	f := newFakeGateway(t, httptest.NewServer)
	f.run(Config{})
	f.connect().close(4000)
	for range maxResumes {
		p := f.accept()
		wantEqual(t, "op", p.hello().Op, opResume)
		p.close(4000)
	}
	f.connect()
}

func TestANewSessionHeedsDiscordsCountOfIdentifies(t *testing.T) {
	f := newFakeGateway(t, httptest.NewServer)
	f.run(Config{})
	p := f.connect()
	f.intercept(func(w http.ResponseWriter, r *http.Request) bool {
		if !strings.HasSuffix(r.URL.Path, "/gateway/bot") {
			return false
		}
		fmt.Fprint(w, `{"session_start_limit":{"remaining":3,"reset_after":100}}`)
		return true
	})
	began := time.Now()
	p.send(`{"op":9,"d":false}`)
	f.connect()
	if waited := time.Since(began); waited < 100*time.Millisecond {
		t.Errorf("identified after %v, before the allowance was reset", waited)
	}
}

func TestAbandonedSessionsLeaveNoGoroutine(t *testing.T) {
	f := newFakeGateway(t, httptest.NewServer)
	f.run(Config{})
	f.accept().send(`{"op":7}`)
	f.connect().send(`{"op":7}`)
	f.accept().hello()
	f.stop()
	wantError(t, receive(t, f.result), nil)

	// discordgo sleeps for a second as it closes, and signals nothing after.
	stacks := make([]byte, 4<<20)
	for deadline := time.Now().Add(stuck); ; <-time.After(20 * time.Millisecond) {
		running := string(stacks[:runtime.Stack(stacks, true)])
		if !strings.Contains(running, "discordgo.(*Session)") && !strings.Contains(running, "gateway.(*shard)") {
			return
		}
		if time.Now().After(deadline) {
			t.Fatal(running)
		}
	}
}
