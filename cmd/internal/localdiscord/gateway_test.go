package localdiscord

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
)

const hearsChat = `"intents":4608` // guild and direct messages

func (s *socket) resume() *socket {
	next := s.f.greeted("/resume")
	next.sessionID = s.sessionID
	next.logIn(opResume, fmt.Sprintf(`"session_id":%q,"seq":%d`, s.sessionID, s.sequence))
	return next
}

func TestCloseCodes(t *testing.T) {
	const identify = `{"op":2,"d":{"token":"TOKEN","intents":0}}`
	for name, tc := range map[string]struct {
		sent string
		want int
	}{
		"unknown opcode":    {`{"op":99}`, 4001},
		"not JSON":          {`{`, 4002},
		"oversized":         {`{"op":3,"d":"` + strings.Repeat("x", 4096) + `"}`, 4002},
		"presence first":    {`{"op":3,"d":{}}`, 4003},
		"wrong token":       {`{"op":2,"d":{"token":"no","intents":0}}`, 4004},
		"identified twice":  {identify + "\n" + identify, 4005},
		"flood":             {strings.Repeat(`{"op":1,"d":null}`+"\n", 121), 4008},
		"bad shard":         {`{"op":2,"d":{"token":"TOKEN","intents":0,"shard":[2,2]}}`, 4010},
		"no intents":        {`{"op":2,"d":{"token":"TOKEN"}}`, 4013},
		"unknown intent":    {`{"op":2,"d":{"token":"TOKEN","intents":131072}}`, 4013},
		"privileged intent": {`{"op":2,"d":{"token":"TOKEN","intents":32768}}`, 4014},
	} {
		t.Run(name, func(t *testing.T) {
			f := setUp(t, Options{})
			s := f.greeted("/gateway")
			for line := range strings.Lines(tc.sent) {
				s.say(strings.ReplaceAll(line, "TOKEN", f.Token()))
			}
			equal(t, "close code", s.closeCode(), tc.want)
		})
	}
	equal(t, "close code for version 6", setUp(t, Options{}).dial("/gateway?v=6").closeCode(), 4012)
}

func TestTooManyGuildsMustShard(t *testing.T) {
	f := setUp(t, Options{})
	for i := range maxGuildsInShard {
		f.Guild(fmt.Sprint(i))
	}
	s := f.greeted("/gateway")
	s.logIn(opIdentify, hearsChat)
	equal(t, "close code", s.closeCode(), 4011)
	f.identified(hearsChat + `,"shard":[0,2]`)
}

func TestIdentifiesAreBudgeted(t *testing.T) {
	f := setUp(t, Options{})
	f.mu.Lock()
	f.identifies = window{identifiesInDay - 1, f.opts.Now().Add(time.Hour)}
	f.mu.Unlock()
	first, s := f.identified(hearsChat+`,"shard":[0,4]`), f.greeted("/gateway")
	equal(t, "budget is spent", strings.Contains(f.call("GET", "/gateway/bot", "").body, `"remaining":0`), true)

	s.logIn(opIdentify, hearsChat+`,"shard":[2,4]`)
	equal(t, "close code of another shard", first.closeCode(), 4004)
	f.want(f.call("GET", "/users/@me", ""), 401, 0)
}

func TestEventsGoByShardAndIntent(t *testing.T) {
	f := setUp(t, Options{})
	shards := []*socket{f.identified(hearsChat + `,"shard":[0,2]`)}
	equal(t, "ready with one shard of two", f.Ready(), false)
	shards = append(shards, f.identified(hearsChat+`,"shard":[1,2]`))
	equal(t, "ready with both", f.Ready(), true)
	deaf := f.identified(`"intents":0`)

	for i := range 8 {
		g := f.Guild(fmt.Sprint(i))
		m := f.post(g.Channel("c"), `{"content":"in `+g.Name+`"}`)
		equal(t, "content", shards[g.Shard(2)].content(), m.Content)
	}
	must(f.DM(f.ann.User).As(f.ann.User).Say("psst"))
	equal(t, "DM on shard 0", shards[0].content(), "psst")
	must(f.ann.RunUnchecked("play"))
	deaf.event("INTERACTION_CREATE")
}

func TestWhatIsBlanked(t *testing.T) {
	for _, intent := range []bool{false, true} {
		f := setUp(t, Options{MessageContent: intent})
		board := f.post(f.general, hello)
		f.answer(must(f.ann.RunUnchecked("play")), `{"type":4,"data":`+hello+`}`)
		answer := f.ann.Messages()[1]
		s := f.identified(map[bool]string{false: hearsChat, true: `"intents":37376`}[intent])
		for _, tc := range []struct {
			to       *Message
			text     string
			ping     bool
			readable bool
		}{
			{nil, "chat", false, false},
			{nil, f.Bot().Mention() + " mention", false, true},
			{board, "ping on", true, true},
			{board, "ping off", false, false},
			{answer, "to an answer", true, false},
		} {
			must(f.ann.Reply(tc.to, tc.text, tc.ping))
			equal(t, fmt.Sprintf("%q is readable with intent %v", tc.text, intent), s.content() == tc.text, tc.readable || intent)
		}
	}
}

func TestResume(t *testing.T) {
	for name, d := range map[string]Disruption{
		"drop": Drop, "op 7": Reconnect, "4000": CloseWith(4000),
	} {
		t.Run(name, func(t *testing.T) {
			f := setUp(t, Options{})
			s := f.identified(hearsChat)
			f.Disrupt(d)
			equal(t, "ready", f.Ready(), false)
			f.post(f.general, `{"content":"missed"}`)
			s = s.resume()
			equal(t, "replayed", s.content(), "missed")
			s.event("RESUMED")
			equal(t, "resumes", [2]int{f.Counters().Resumes, f.Counters().StrayResumes}, [2]int{1, 0})
		})
	}
}

func TestWhatEndsASession(t *testing.T) {
	for name, end := range map[string]func(*fixture, *socket){
		"op 9": func(f *fixture, _ *socket) { f.Disrupt(InvalidSession) },
		"4009": func(f *fixture, _ *socket) { f.Disrupt(CloseWith(4009)) },
		"the bot's 1000": func(f *fixture, s *socket) {
			check(s.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(1000, "")))
			check(f.Wait(f.ctx, func() bool { return !f.Ready() }))
		},
		"a long absence": func(f *fixture, _ *socket) {
			f.Disrupt(Drop)
			for range keptEvents + 1 {
				must(f.ann.Say("hi"))
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := setUp(t, Options{})
			s := f.identified(hearsChat)
			end(f, s)
			p := s.resume().next()
			equal(t, "answer", fmt.Sprint(p.Op, " ", string(p.D)), "9 false")
		})
	}
}

func TestReplayAndDispatch(t *testing.T) {
	f := setUp(t, Options{})
	s := f.identified(hearsChat)
	check(f.Dispatch(0, "ODD", json.RawMessage(`{"type":17}`)))
	f.Replay(5)
	for range 2 {
		equal(t, "data", string(s.event("ODD")), `{"type":17}`)
		equal(t, "sequence", s.sequence, 2)
	}
	equal(t, "broken JSON is refused", f.Dispatch(0, "ODD", json.RawMessage(`{`)) != nil, true)
}

func TestWorldEvents(t *testing.T) {
	f := setUp(t, Options{})
	s, g := f.identified(`"intents":513`), f.general.Guild
	s.event("GUILD_CREATE")

	m := f.post(f.general, hello)
	f.call("PATCH", pathOf(m), withButton)
	f.general.DeleteMessage(m.ID)
	thread := f.general.Thread("t")
	thread.Archive()
	f.general.Delete()
	for name := range strings.FieldsSeq("MESSAGE_CREATE MESSAGE_UPDATE MESSAGE_DELETE THREAD_CREATE THREAD_UPDATE CHANNEL_DELETE") {
		s.event(name)
	}
	f.want(f.call("POST", messages(thread), hello), 404, 10003)

	g.SetOutage(true)
	equal(t, "outage", string(s.event("GUILD_DELETE")), `{"id":"`+g.ID.String()+`","unavailable":true}`)
	g.SetOutage(false)
	s.event("GUILD_CREATE")
	g.RemoveBot()
	equal(t, "removal", string(s.event("GUILD_DELETE")), `{"id":"`+g.ID.String()+`"}`)
	g.AddBot()
	s.event("GUILD_CREATE")
	equal(t, "a channel made anew has its old id", g.Channel("general").ID == f.general.ID, false)
}

func TestSyncAsksAgainAfterAStaleHeartbeat(t *testing.T) {
	f := setUp(t, Options{})
	s, synced := f.identified(hearsChat), make(chan error)
	go func() { synced <- f.Sync(f.ctx) }()
	for _, sequence := range []string{"null", "0", "1", "1"} {
		for p := s.next(); p.Op != opHeartbeat; p = s.next() {
			equal(t, "opcode", p.Op, opHeartbeatAck)
		}
		s.say(`{"op":1,"d":` + sequence + `}`)
	}
	check(<-synced)
}
