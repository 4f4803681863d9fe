package localdiscord

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"
)

const testCommands = `[
{"name":"play","description":"d","contexts":[0],"options":[
	{"type":4,"name":"level","description":"d","required":true,"choices":[{"name":"Easy","value":1}]},
	{"type":3,"name":"theme","description":"d","autocomplete":true,"max_length":5},
	{"type":4,"name":"rounds","description":"d","min_value":2},
	{"type":5,"name":"solo","description":"d"}]},
{"name":"admin","description":"d","default_member_permissions":"32","options":[
	{"type":2,"name":"pack","description":"d","options":[{"type":1,"name":"add","description":"d","options":[
		{"type":11,"name":"file","description":"d"},
		{"type":6,"name":"owner","description":"d"},
		{"type":7,"name":"where","description":"d"}]}]}]}]`

func TestWhichAnswerIsAllowed(t *testing.T) {
	f := setUp(t, Options{})
	f.want(f.register(testCommands), 200, 0)
	f.general.Guild.SetPermissions(f.ann.User, Administrator)
	board := f.post(f.general, withButton)
	command := func() *Interaction { return must(f.ann.Run("admin pack add")) }
	button := func() *Interaction { return must(f.ann.Press(board, "go")) }
	modalAfter := func(open func() *Interaction) func() *Interaction {
		return func() *Interaction {
			in := open()
			f.answer(in, `{"type":9,"data":`+modalData+`}`)
			return must(f.ann.Submit(must(in.Wait(f.ctx)).Modal, "word"))
		}
	}
	for want, start := range map[string]func() *Interaction{
		"459":   command,
		"45679": button,
		"8":     func() *Interaction { return must(f.ann.Suggest("play", Arg{Name: "theme"})) },
		"45":    modalAfter(command),
		"4567":  modalAfter(button),
	} {
		got := ""
		for kind := 1; kind <= 10; kind++ {
			data := hello
			if kind == 9 {
				data = modalData
			}
			if f.answer(start(), fmt.Sprintf(`{"type":%d,"data":%s}`, kind, data)).status == 204 {
				got += fmt.Sprint(kind)
			}
		}
		equal(t, "allowed types", got, want)
	}
}

func TestLifeOfAToken(t *testing.T) {
	f := setUp(t, Options{})
	in := must(f.ann.RunUnchecked("play"))
	original := f.webhook(in) + "/messages/@original"
	f.want(f.call("PATCH", original, hello), 404, 10015)
	r := f.call("POST", "/interactions/"+in.ID.String()+"/"+in.Token+"/callback?with_response=true", `{"type":5,"data":{"flags":64}}`)
	placeholder := must(in.Wait(f.ctx)).Message
	equal(t, "names the message", strings.Contains(r.body, `"response_message_id":"`+placeholder.ID.String()), true)
	f.want(f.answer(in, `{"type":5}`), 400, 40060)

	equal(t, "the first follow-up", f.call("POST", f.webhook(in), hello).ID, placeholder.ID)
	f.want(f.call("POST", f.webhook(in), hello), 200, 0)
	equal(t, "messages that ann sees", len(f.ann.Messages()), 2)
	equal(t, "messages that bob sees", len(f.general.As(f.User("bob")).Messages()), 1)
	f.want(f.call("PATCH", pathOf(placeholder), hello), 404, 10008)
	f.want(f.call("GET", f.webhook(in)+"/messages/"+f.post(f.general, hello).ID.String(), ""), 404, 10008)

	f.skip(tokenLife - time.Second)
	f.want(f.call("PATCH", original, withButton), 200, 0)
	f.skip(time.Second)
	f.want(f.call("GET", original, ""), 401, 50027)
}

func TestOriginalOfAControlIsItsMessage(t *testing.T) {
	f := setUp(t, Options{})
	board := f.post(f.general, withButton)
	in := must(f.ann.Use(board, "stale"))
	f.answer(in, `{"type":6}`)
	edited := make(chan reply)
	go func() { edited <- f.call("PATCH", f.webhook(in)+"/messages/@original", hello) }()
	must(f.general.WaitMessage(f.ctx, board.ID, func(m *Message) bool { return m.Content == "hello" }))
	f.want(<-edited, 200, 0)
	f.ExpireTokens()
	f.want(f.call("POST", f.webhook(in), hello), 401, 50027)
}

func TestLateCallback(t *testing.T) {
	f := setUp(t, Options{CallbackDeadline: time.Millisecond})
	in := must(f.ann.RunUnchecked("play"))
	if _, err := in.Wait(f.ctx); !errors.Is(err, ErrUnanswered) {
		t.Fatalf("Wait: %v", err)
	}
	f.want(f.answer(in, `{"type":5}`), 404, 10062)
	equal(t, "counters", f.Counters(), Counters{REST: 1, Interactions: 1, Unanswered: 1})
}

func TestViolationsHoldNoToken(t *testing.T) {
	f := setUp(t, Options{})
	in := must(f.ann.RunUnchecked("play"))
	f.answer(in, `{"type":9,"data":{}}`)
	f.call("PUT", f.webhook(in), "")
	equal(t, "violations", len(f.Violations()), 2)
	equal(t, "a token shows", strings.Contains(fmt.Sprint(f.Violations()), in.Token), false)
}

func TestMalformedCommands(t *testing.T) {
	const option = `{"name":"a","description":"d","type":3`
	with := func(options string) string { return `[{"name":"c","description":"d","options":[` + options + `]}]` }
	for problem, commands := range map[string]string{
		"lower-case":          `[{"name":"Play","description":"d"}]`,
		"description must be": `[{"name":"play"}]`,
		"already used":        with(option + `},` + option + `}`),
		"must come first":     with(option + `},{"name":"b","description":"d","type":3,"required":true}`),
		"mixes subcommands":   with(option + `},{"name":"b","description":"d","type":1}`),
		"cannot go with":      with(option + `,"autocomplete":true,"choices":[{"name":"n","value":"v"}]}`),
		"option's type":       with(option + `,"choices":[{"name":"n","value":1}]}`),
		"choices must be":     with(option + `,"choices":[` + series(26, `{"name":"n","value":"%d"}`) + `]}`),
		"0 and 100":           `[` + series(101, `{"name":"c%d","description":"d"}`) + `]`,
	} {
		t.Run(problem, func(t *testing.T) {
			f := setUp(t, Options{})
			f.want(f.register(commands), 400, 50035)
			equal(t, fmt.Sprint(f.Violations()), strings.Contains(fmt.Sprint(f.Violations()), problem), true)
		})
	}
}

func TestTheClientChecksCommands(t *testing.T) {
	f := setUp(t, Options{})
	f.register(testCommands)
	f.general.Guild.SetPermissions(f.ann.User, Administrator)
	easy := Arg{Name: "level", Text: "easy"}
	for _, tc := range []struct {
		command string
		args    []Arg
		want    string
	}{
		{"nope", nil, "there is no /nope here"},
		{"admin pack", nil, "/admin pack goes on with one of: add"},
		{"play", nil, `/play needs "level": 1`},
		{"play", []Arg{{Name: "level", Text: "9"}}, `"level" must be one of its choices: 1`},
		{"play", []Arg{easy, easy}, `"level" is given twice`},
		{"play", []Arg{easy, {Name: "theme", Text: "animals"}}, `"theme" takes 1 to 5 characters, not 7`},
		{"play", []Arg{easy, {Name: "rounds", Text: "1"}}, `"rounds" must be at least 2`},
		{"play", []Arg{easy, {Name: "rounds", Text: "2.5"}}, `"rounds" takes a whole number`},
		{"play", []Arg{easy, {Name: "solo", Text: "maybe"}}, `"solo" takes true or false`},
		{"admin pack add", []Arg{{Name: "owner", Text: "bob"}}, `"owner" takes a user`},
	} {
		_, err := f.ann.Run(tc.command, tc.args...)
		equal(t, "error", fmt.Sprint(err), tc.want)
	}
	_, err := f.DM(f.ann.User).As(f.ann.User).Run("play", easy)
	equal(t, "in a DM", fmt.Sprint(err), "there is no /play here")

	s := f.identified(`"intents":0`)
	must(f.ann.RunUnchecked("play", Arg{Name: "level", Text: "9"}, Arg{Name: "rounds", Text: "many"}))
	var in struct {
		Data struct{ Options json.RawMessage }
	}
	check(json.Unmarshal(s.event("INTERACTION_CREATE"), &in))
	equal(t, "unchecked options", string(in.Data.Options), `[{"name":"level","type":4,"value":9},{"name":"rounds","type":3,"value":"many"}]`)
}
