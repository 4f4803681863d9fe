package localdiscord

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestRefusalsAtTheEdge(t *testing.T) {
	for name, tc := range map[string]struct {
		fault                   Fault
		status, code            int
		contentType, retryAfter string
	}{
		"a code":        {Fault{Edge: BlockedWithCode}, 403, 40333, "application/json", ""},
		"a page":        {Fault{Edge: BlockedWithPage}, 403, 0, "text/html; charset=UTF-8", ""},
		"a ban":         {Fault{Edge: AddressBanned}, 429, 0, "application/json", ""},
		"an hour's ban": {Fault{Edge: AddressBanned, RetryAfter: time.Hour}, 429, 0, "application/json", "3600"},
	} {
		t.Run(name, func(t *testing.T) {
			f := setUp(t, Options{})
			in := must(f.ann.RunUnchecked("play"))
			tc.fault.Times = 2
			f.Inject(tc.fault)
			for _, r := range []reply{f.call("POST", messages(f.general), hello), f.answer(in, `{"type":5}`)} {
				f.want(r, tc.status, tc.code)
				equal(t, "content type", r.header.Get("Content-Type"), tc.contentType)
				equal(t, "Retry-After", r.header.Get("Retry-After"), tc.retryAfter)
				equal(t, "scope", r.header.Get("X-RateLimit-Scope"), "")
				equal(t, "has retry_after", strings.Contains(r.body, "retry_after"), false)
			}
			equal(t, "messages", len(f.ann.Messages()), 0)
			equal(t, "invalid requests", f.Counters().Invalid, 2)
			f.want(f.answer(in, `{"type":5}`), 204, 0)
		})
	}
}

func TestCallbacksCanBeRefusedInOneChannel(t *testing.T) {
	f := setUp(t, Options{})
	f.Inject(Fault{Path: "/callback", Channel: f.general, Status: 403, Code: 50013, Times: Forever})
	f.want(f.answer(must(f.ann.RunUnchecked("play")), `{"type":5}`), 403, 50013)
	f.post(f.general, hello)
	elsewhere := f.Guild("away").Channel("general").As(f.ann.User)
	f.want(f.answer(must(elsewhere.RunUnchecked("play")), `{"type":5}`), 204, 0)
}

func TestAFaultCanPickUploads(t *testing.T) {
	f := setUp(t, Options{})
	f.Inject(Fault{Upload: true, Status: 500})
	f.post(f.general, hello)
	upload := f.request("POST", f.APIURL()+"/v10"+messages(f.general), "")
	upload.Header.Set("Content-Type", "multipart/form-data; boundary=b")
	f.want(do(upload), 500, 0)
}

func TestAnAnswerStandsWhenItsLookUpFails(t *testing.T) {
	f := setUp(t, Options{})
	f.Inject(Fault{Method: "GET", Path: "/@original", Status: 404, Code: 10015})
	in := must(f.ann.RunUnchecked("play"))
	f.want(f.answer(in, `{"type":4,"data":`+hello+`}`), 204, 0)
	f.want(f.call("GET", f.webhook(in)+"/messages/@original", ""), 404, 10015)
	equal(t, "the answer", f.call("GET", f.webhook(in)+"/messages/@original", "").ID, f.ann.Messages()[0].ID)
}

func TestAnEntryPointCannotBeDropped(t *testing.T) {
	const play = `{"name":"play","description":"d"}`
	f := setUp(t, Options{})
	f.want(f.register(`[{"name":"launch","description":"d","type":4,"handler":2}]`), 400, 50035)
	f.EnableActivities()
	f.want(f.register(`[`+play+`]`), 400, 50240)
	f.want(f.register(`[{"name":"launch","description":"d","type":4}]`), 400, 50035)
	equal(t, "registrations", f.Counters().Registrations, 0)
	f.want(f.call("PUT", fmt.Sprintf("/applications/%d/guilds/%d/commands", f.Bot().ID, f.Guild("away").ID), `[`+play+`]`), 200, 0)

	listed := f.call("GET", "/applications/"+f.Bot().ID.String()+"/commands", "").body
	f.want(f.register(`[`+play+`,`+listed[1:]), 200, 0)
	kept, _ := f.EntryPoint()
	equal(t, "its handler", kept.Handler, 2)
	equal(t, "slash commands", len(f.general.Commands()), 1)
}

func TestAnInteractionMayLackChannelID(t *testing.T) {
	for _, lacks := range []bool{false, true} {
		f := setUp(t, Options{NoChannelID: lacks})
		s := f.identified(hearsChat)
		must(f.ann.RunUnchecked("play"))
		var in struct {
			ChannelID *ID `json:"channel_id"`
			Channel   struct{ ID ID }
		}
		check(json.Unmarshal(s.event("INTERACTION_CREATE"), &in))
		equal(t, "channel_id is left out", in.ChannelID == nil, lacks)
		equal(t, "channel.id", in.Channel.ID, f.general.ID)
	}
}

func TestSystemMessagesComeInAMembersName(t *testing.T) {
	f := setUp(t, Options{MessageContent: true})
	board := f.post(f.general, hello)
	s := f.identified(`"intents":37376`)
	must(f.ann.Pin(board))
	must(f.ann.Boost(2))
	must(f.ann.StartThread("e"))
	for _, want := range []string{fmt.Sprint(`6 "" `, board.ID), `8 "2" 0`, `18 "e" 0`} {
		var m struct {
			Type      int
			Content   string
			Author    struct{ ID ID }
			Reference wireReference `json:"message_reference"`
		}
		check(json.Unmarshal(s.event("MESSAGE_CREATE"), &m))
		equal(t, "type, content and reference", fmt.Sprintf("%d %q %d", m.Type, m.Content, m.Reference.MessageID), want)
		equal(t, "author", m.Author.ID, f.ann.User.ID)
	}
}

func TestVoiceAndStageChatNeedConnect(t *testing.T) {
	for _, kind := range []ChannelType{VoiceChannel, StageChannel} {
		f := setUp(t, Options{})
		chat := f.general.Guild.ChannelOfType("lounge", kind)
		f.post(chat, hello)
		chat.SetBotPermissions(DefaultPermissions &^ Connect)
		f.want(f.call("POST", messages(chat), hello), 403, 50001)

		s := f.identified(hearsChat)
		f.want(f.answer(must(chat.As(f.ann.User).RunUnchecked("play")), `{"type":4,"data":`+hello+`}`), 204, 0)
		var in struct{ Channel struct{ Type ChannelType } }
		check(json.Unmarshal(s.event("INTERACTION_CREATE"), &in))
		equal(t, "channel.type", in.Channel.Type, kind)
	}
}

func TestAMediaChannelHoldsOnlyThreads(t *testing.T) {
	f := setUp(t, Options{})
	media := f.general.Guild.ChannelOfType("gallery", MediaChannel)
	f.want(f.call("POST", messages(media), hello), 400, 50008)
	_, err := media.As(f.ann.User).Say("hello")
	equal(t, "a member may not post there", err != nil, true)
	f.post(media.Thread("post"), hello)

	for types, allowed := range map[string]bool{"[0,15]": false, "[0,16]": true} {
		f.want(f.register(`[{"name":"c","description":"d","options":[{"name":"in","description":"d","type":7,"channel_types":`+types+`}]}]`), 200, 0)
		_, err := f.ann.Run("c", Arg{Name: "in", Channel: media})
		equal(t, "it can be chosen among "+types, err == nil, allowed)
	}
}

func TestTwoProcessesOnOneTokenRaceToAnswer(t *testing.T) {
	f := setUp(t, Options{})
	first, second := f.identified(hearsChat), f.identified(hearsChat)
	in := must(f.ann.RunUnchecked("play"))
	equal(t, "the second's event", string(second.event("INTERACTION_CREATE")), string(first.event("INTERACTION_CREATE")))
	f.want(f.answer(in, `{"type":5}`), 204, 0)
	f.want(f.answer(in, `{"type":5}`), 400, 40060)
	equal(t, "repeated callbacks", f.Counters().Repeated, 1)
}
