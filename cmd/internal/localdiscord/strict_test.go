package localdiscord

import (
	"strings"
	"testing"
	"time"
)

func TestAnEditTakesOnlyItsOwnKeysAndFlags(t *testing.T) {
	f := setUp(t, Options{})
	m, in := f.post(f.general, hello), must(f.ann.RunUnchecked("play"))
	f.answer(in, `{"type":4,"data":`+hello+`}`)
	for _, stray := range []string{`"ID":""`, `"Channel":""`, `"nonce":"n"`, `"flags":64`, `"flags":4096`} {
		f.want(f.call("PATCH", pathOf(m), `{"content":"x",`+stray+`}`), 400, 50035)
		f.want(f.call("PATCH", f.webhook(in)+"/messages/@original", `{"content":"x",`+stray+`}`), 400, 50035)
	}
}

func TestAnEditWorksMentionsOutAfresh(t *testing.T) {
	f := setUp(t, Options{})
	m := f.post(f.general, `{"content":"<@&7>"}`)
	for edit, want := range map[string]int{
		`{"content":"gone"}`: 0,
		`{"content":"<@&7>","allowed_mentions":{"parse":[]}}`:    0,
		`{"content":"<@&7>","allowed_mentions":{"roles":["7"]}}`: 1,
	} {
		f.want(f.call("PATCH", pathOf(m), edit), 200, 0)
		equal(t, edit, len(f.general.Message(m.ID).Mentions.Roles), want)
	}
}

func TestUploadsByToken(t *testing.T) {
	f := setUp(t, Options{})
	in := must(f.ann.RunUnchecked("play"))
	f.answer(in, `{"type":5}`)
	fill := func(payload, part string) reply {
		return f.upload("PATCH", f.webhook(in)+"/messages/@original", payload, part)
	}
	const listed = `{"attachments":[{"id":0}]}`
	f.want(fill(listed, "files[0]"), 200, 0)
	f.want(fill(listed, "file"), 400, 50035)
	f.want(fill(`{"attachments":[]}`, "files[0]"), 400, 50035)
	f.general.SetBotPermissions(DefaultPermissions &^ AttachFiles)
	f.want(fill(listed, "files[0]"), 403, 50013)
}

func TestAChannelsFollowUpsShareALimit(t *testing.T) {
	f := setUp(t, Options{RateLimits: true})
	f.mu.Lock()
	f.general.followUps.reset = time.Now().Add(time.Hour) // however slow the machine is
	f.mu.Unlock()
	followUp := func(s Seat) reply {
		in := must(s.RunUnchecked("play"))
		f.want(f.answer(in, `{"type":4,"data":`+hello+`}`), 204, 0)
		return f.call("POST", f.webhook(in), `{"content":"x","flags":64}`)
	}
	for range followUpsInMinute {
		f.want(followUp(f.ann), 200, 0)
	}
	f.want(followUp(f.ann), 429, 0)
	f.want(followUp(f.general.Guild.Channel("other").As(f.ann.User)), 200, 0)
	equal(t, "follow-ups", f.Counters().FollowUps, followUpsInMinute+2)
}

func TestTranslationsObeyTheRulesOfCommands(t *testing.T) {
	f := setUp(t, Options{})
	option := `{"type":3,"name":"o%d","description":"d","choices":[` + series(25, `{"name":"c","value":"%d","name_localizations":{"de":"`+strings.Repeat("x", 100)+`"}}`) + `]}`
	for fields, status := range map[string]int{
		`"description_localizations":{"pt-BR":"d"}`:                             200,
		`"description_localizations":{"pt":"d"}`:                                400,
		`"description_localizations":{"de":"` + strings.Repeat("x", 101) + `"}`: 400,
		`"name_localizations":{"de":"Spiel"}`:                                   400,
		`"options":[` + series(3, option) + `]`:                                 200,
		`"options":[` + series(4, option) + `]`:                                 400,
	} {
		equal(t, fields[:35], f.register(`[{"name":"play","description":"d",`+fields+`}]`).status, status)
	}
}

func TestACallNeedsABotsUserAgent(t *testing.T) {
	f := setUp(t, Options{})
	req := f.request("GET", f.APIURL()+"/v10/users/@me", "")
	req.Header.Del("User-Agent")
	f.want(do(req), 403, 40333)
}
