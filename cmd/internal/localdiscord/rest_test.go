package localdiscord

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func rows(rows ...string) string {
	return `{"content":"x","components":[{"type":1,"components":[` + strings.Join(rows, `]},{"type":1,"components":[`) + `]}]}`
}

// series formats each number below n, with commas between.
func series(n int, format string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(items, ",")
}

const numberedButton = `{"type":2,"style":1,"label":"b","custom_id":"%d"}`

func menu(id string, options int) string {
	return `{"type":3,"custom_id":"` + id + `","options":[` + series(options, `{"label":"%d","value":"v%[1]d"}`) + `]}`
}

func TestMalformedMessages(t *testing.T) {
	for _, tc := range []struct {
		body      string
		code      int
		violation string
	}{
		{`{`, 50109, "invalid JSON"},
		{`{"content":"  "}`, 50006, "empty"},
		{`{"content":5}`, 50035, "cannot be number"},
		{`{"content":"` + strings.Repeat("é", 2001) + `"}`, 50035, "content must be"},
		{`{"content":"` + strings.Repeat("🎉", 1001) + `"}`, 50035, "not 2002"},
		{`{"content":"x","Channel":"1"}`, 50035, "Channel is not a key"},
		{`{"content":"x","message_reference":{"message_id":"1"}}`, 50035, "message_reference is not a key"},
		{`{"content":"x","flags":64}`, 50035, "flags"},
		{`{"content":"x","nonce":"` + strings.Repeat("n", 26) + `"}`, 50035, "nonce"},
		{`{"content":"x","allowed_mentions":{"parse":["users"],"users":["1"]}}`, 50035, "mutually exclusive"},
		{rows(series(6, numberedButton)), 50035, "components.0.components must be"},
		{rows(goButton, goButton), 50035, "components.1.components.0.custom_id cannot be duplicated"},
		{rows(menu("m", 26)), 50035, "options must be"},
		{rows(menu("m", 0)), 50035, "options must be"},
		{rows(menu("m", 1) + "," + goButton), 50035, "alone"},
		{rows(menu(strings.Repeat("i", 101), 1)), 50035, "custom_id must be"},
		{rows(`{"type":2,"label":"b","custom_id":"b"}`), 50035, "style"},
		{rows(`{"type":4,"style":1,"label":"b","custom_id":"b"}`), 50035, "not allowed here"},
	} {
		t.Run(tc.violation, func(t *testing.T) {
			f := setUp(t, Options{})
			f.want(f.call("POST", messages(f.general), tc.body), 400, tc.code)
			if v := f.Violations(); len(v) != 1 || !strings.Contains(v[0].Problem, tc.violation) {
				t.Errorf("violations = %v", v)
			}
			equal(t, "messages", len(f.ann.Messages()), 0)
		})
	}
}

func TestMessagesAtTheLimits(t *testing.T) {
	f := setUp(t, Options{})
	f.post(f.general, `{"content":"`+strings.Repeat("é", 2000)+`"}`)
	f.post(f.general, rows(series(5, numberedButton), menu(strings.Repeat("i", 100), 25)))
	equal(t, "violations", len(f.Violations()), 0)
}

func TestChannelRefusals(t *testing.T) {
	without := func(p Permissions) func(*Channel) {
		return func(c *Channel) { c.SetBotPermissions(DefaultPermissions &^ p) }
	}
	type result struct{ status, code int }
	ok := result{200, 0}
	for name, tc := range map[string]struct {
		change     func(thread *Channel)
		edit, post result
	}{
		"hidden":              {without(ViewChannel), result{403, 50001}, result{403, 50001}},
		"no send":             {without(SendMessages), ok, ok},
		"no send in threads":  {without(SendMessagesInThreads), ok, result{403, 50013}},
		"archived":            {(*Channel).Archive, result{400, 50083}, ok},
		"locked":              {(*Channel).Lock, result{400, 50083}, result{403, 160005}},
		"deleted":             {(*Channel).Delete, result{404, 10003}, result{404, 10003}},
		"removed":             {func(c *Channel) { c.Guild.RemoveBot() }, result{403, 50001}, result{403, 50001}},
		"AutoMod":             {func(c *Channel) { c.server.SetAutoMod("HELL") }, result{400, 200000}, result{400, 200000}},
		"the message is gone": {func(c *Channel) { c.DeleteMessage(c.server.lastID) }, result{404, 10008}, ok},
	} {
		t.Run(name, func(t *testing.T) {
			f := setUp(t, Options{})
			thread := f.general.Thread("t")
			m := f.post(thread, hello)
			tc.change(thread)
			f.want(f.call("PATCH", pathOf(m), hello), tc.edit.status, tc.edit.code)
			f.want(f.call("POST", messages(thread), hello), tc.post.status, tc.post.code)
			equal(t, "violations", len(f.Violations()), 0)
		})
	}
}

func TestEditsKeepWhatTheyLeaveOut(t *testing.T) {
	f := setUp(t, Options{})
	m := f.post(f.general, withButton)
	for _, step := range [][2]string{
		{`{"components":null}`, "board 1"},
		{`{"content":null}`, " 1"},
		{`{"content":"@everyone","components":[]}`, "@everyone 0"},
	} {
		f.want(f.call("PATCH", pathOf(m), step[0]), 200, 0)
		m = f.general.Message(m.ID)
		equal(t, "after "+step[0], fmt.Sprint(m.Content, " ", len(m.Components)), step[1])
	}
	equal(t, "an edit pinged", m.Pings.Any(), false)
	f.want(f.call("PATCH", pathOf(must(f.ann.Say("mine"))), hello), 403, 50005)
}

func TestPings(t *testing.T) {
	f := setUp(t, Options{})
	content := `{"content":"@here <@&7> ` + f.ann.User.Mention() + `"`
	describe := func(p Pings) string { return fmt.Sprint(len(p.Users), len(p.Roles), p.Everyone) }
	for allowed, want := range map[string]string{
		`null`:                "1 1 true",
		`{"parse":[]}`:        "0 0 false",
		`{"parse":["roles"]}`: "0 1 false",
		`{"users":["` + f.ann.User.ID.String() + `"]}`: "1 0 false",
	} {
		equal(t, allowed, describe(f.post(f.general, content+`,"allowed_mentions":`+allowed+`}`).Pings), want)
	}
	in := must(f.ann.RunUnchecked("play"))
	f.answer(in, `{"type":4,"data":`+content+`}}`)
	equal(t, "an answer's default", describe(must(in.Wait(f.ctx)).Message.Pings), "1 0 false")
}

func TestEnforcedNonce(t *testing.T) {
	f := setUp(t, Options{})
	const enforced = `{"content":"x","nonce":"n","enforce_nonce":true}`
	first := f.post(f.general, enforced)
	equal(t, "a repeat", f.post(f.general, enforced), first)
	elsewhere := f.Guild("other").Channel("general")
	f.want(f.call("POST", messages(elsewhere), enforced), 200, 0)
	equal(t, "messages in another server", len(elsewhere.As(f.ann.User).Messages()), 0)
	f.skip(nonceLife)
	f.post(f.general, enforced)
	f.post(f.general, `{"content":"x","nonce":"n"}`)
	equal(t, "messages", len(f.ann.Messages()), 3)
}

func TestRateLimitedChannel(t *testing.T) {
	f := setUp(t, Options{RateLimits: true})
	equal(t, "remaining", f.call("POST", messages(f.general), hello).header.Get("X-RateLimit-Remaining"), "4")
	f.mu.Lock()
	f.general.buckets["POST"].reset = time.Now().Add(time.Hour) // however slow the machine is
	f.mu.Unlock()
	for range 4 {
		f.post(f.general, hello)
	}
	r := f.call("POST", messages(f.general), hello)
	f.want(r, 429, 0)
	equal(t, "scope", r.header.Get("X-RateLimit-Scope"), "user")
	equal(t, "has retry_after", strings.Contains(r.body, `"retry_after":3`), true)
	f.post(f.general.Thread("other"), hello)
	equal(t, "invalid requests", f.Counters().Invalid, 1)
}

func TestGlobalLimitSparesInteractions(t *testing.T) {
	f := setUp(t, Options{RateLimits: true})
	f.mu.Lock()
	f.global.reset = time.Now().Add(time.Hour) // however slow the machine is
	f.mu.Unlock()
	for range GlobalLimit {
		f.want(f.call("GET", "/users/@me", ""), 200, 0)
	}
	equal(t, "global header", f.call("GET", "/users/@me", "").header.Get("X-RateLimit-Global"), "true")
	f.want(f.answer(must(f.ann.RunUnchecked("play")), `{"type":5}`), 204, 0)
	equal(t, "calls", [2]int{f.Counters().REST, f.Counters().Global}, [2]int{52, 51})
}

func TestFaults(t *testing.T) {
	for name, tc := range map[string]struct {
		fault Fault
		want  string // three statuses, then the number of messages
	}{
		"once":        {Fault{Status: 500}, "[500 200 200] 2"},
		"the second":  {Fault{Skip: 1, Status: 429}, "[200 429 200] 2"},
		"for ever":    {Fault{Times: Forever, Status: 403, Code: 50013}, "[403 403 403] 0"},
		"drop before": {Fault{Drop: true}, "[0 200 200] 2"},
		"drop after":  {Fault{Drop: true, Applied: true, Times: 2}, "[0 0 200] 3"},
		"delay":       {Fault{Delay: time.Millisecond}, "[200 200 200] 3"},
		"other path":  {Fault{Path: "/callback", Status: 500}, "[200 200 200] 3"},
		"other verb":  {Fault{Method: "PATCH", Status: 500}, "[200 200 200] 3"},
	} {
		t.Run(name, func(t *testing.T) {
			f := setUp(t, Options{})
			f.Inject(tc.fault)
			var statuses []int
			for range 3 {
				statuses = append(statuses, f.call("POST", messages(f.general), hello).status)
			}
			equal(t, "outcome", fmt.Sprint(statuses, len(f.ann.Messages())), tc.want)
			equal(t, "violations", len(f.Violations()), 0)
		})
	}
}

func TestHoldingOneChannel(t *testing.T) {
	f := setUp(t, Options{})
	hold := f.Inject(Fault{Channel: f.general, Hold: true, Times: Forever})
	in, done := must(f.ann.RunUnchecked("play")), make(chan reply)
	go func() { done <- f.answer(in, `{"type":5}`) }()
	check(f.Wait(f.ctx, func() bool { return hold.Hits() == 1 }))
	f.post(f.general.Thread("other"), hello)
	equal(t, "messages while held", len(f.ann.Messages()), 0)
	hold.Remove()
	f.want(<-done, 204, 0)
}

func TestOutage(t *testing.T) {
	f := setUp(t, Options{})
	s := f.identified(hearsChat)
	f.SetDown(true)
	equal(t, "close code", s.closeCode(), 1006)
	f.want(f.call("GET", "/gateway", ""), 503, 0)
	f.SetDown(false)
	s.resume().event("RESUMED")
}

func TestMemoryIsBounded(t *testing.T) {
	f := setUp(t, Options{History: 3})
	board := f.post(f.general, withButton)
	for range 5 {
		must(f.ann.Say("chat"))
		f.want(f.call("PATCH", pathOf(board), hello), 200, 0)
	}
	equal(t, "messages", len(f.ann.Messages()), 3)
	for range keptTokens + 10 {
		must(f.ann.Use(board, "go"))
	}
	equal(t, "tokens", f.tokens.Len(), keptTokens)
}

func TestIDs(t *testing.T) {
	f := setUp(t, Options{})
	equal(t, "a channel's id, which saved games depend on", f.general.ID.String(), "354374701588138280")
	f.skip(72 * time.Hour)
	first := must(f.ann.Say("a"))
	equal(t, "time in an id", int64(first.ID>>22)+epochMillis, first.Sent.UnixMilli())
	f.skip(-time.Hour)
	equal(t, "ids rise when the clock falls", must(f.ann.Say("b")).ID > first.ID, true)
}
