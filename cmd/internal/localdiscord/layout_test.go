package localdiscord

import (
	"fmt"
	"strings"
	"testing"
)

func v2(components ...string) string {
	return `{"flags":32768,"components":[` + strings.Join(components, ",") + `]}`
}

func holding(kind ComponentType, components ...string) string {
	return fmt.Sprintf(`{"type":%d,"components":[%s]}`, kind, strings.Join(components, ","))
}

const (
	hi      = `{"type":10,"content":"hi"}`
	section = `{"type":9,"components":[` + hi + `],"accessory":` + goButton + `}`
	fileA   = `{"type":13,"file":{"url":"attachment://a.txt"}}`
)

func TestMalformedLayouts(t *testing.T) {
	for violation, body := range map[string]string{
		"components.0.type is not allowed": `{"components":[` + hi + `]}`,
		"content must be null":             `{"flags":32768,"content":"","components":[` + hi + `]}`,
		"embeds must be empty":             `{"flags":32768,"embeds":[{"title":"t"}],"components":[` + hi + `]}`,
		"not 41":                           v2(holding(Container, section, series(37, `{"type":10,"content":"%d"}`))),
		"more than 4000":                   v2(series(2, `{"type":10,"content":"%02000d"}`), hi),
		"components.0.components.0.type is not allowed": v2(holding(Container, holding(Container, hi))),
		"components.1.type is not allowed":              v2(hi, goButton),
		"accessory is required":                         v2(holding(Section, hi)),
		"accessory.custom_id cannot be duplicated":      v2(holding(Row, goButton), holding(Container, section)),
		"id is left to Discord":                         v2(series(2, `{"type":10,"id":3,"content":"%d"}`)),
		"content is required":                           v2(`{"type":10,"content":" "}`),
		"not attached":                                  v2(fileA),
		"items must be":                                 v2(`{"type":12,"items":[]}`),
		"is not an emoji":                               v2(holding(Row, `{"type":2,"style":2,"custom_id":"x","emoji":{"name":"⌫"}}`)),
	} {
		t.Run(violation, func(t *testing.T) {
			f := setUp(t, Options{})
			f.want(f.call("POST", messages(f.general), body), 400, 50035)
			if v := f.Violations(); len(v) != 1 || !strings.Contains(v[0].Problem, violation) {
				t.Errorf("violations = %v", v)
			}
		})
	}
}

func TestLayoutsAtTheLimits(t *testing.T) {
	f := setUp(t, Options{})
	f.post(f.general, v2(holding(Container, section, series(36, `{"type":10,"content":"%d"}`))))
	f.post(f.general, v2(series(2, `{"type":10,"content":"%02000d"}`)))
	f.post(f.general, v2(holding(Row, `{"type":2,"style":2,"custom_id":"x","emoji":{"name":"1️⃣"}}`)))
}

func TestAMessageConvertsForGood(t *testing.T) {
	f := setUp(t, Options{})
	m := f.post(f.general, withButton)
	for _, edit := range []struct {
		fields string
		status int
	}{
		{`"flags":32768`, 400},
		{`"flags":32768,"content":""`, 400},
		{`"flags":32768,"content":null`, 200},
		{`"flags":4`, 400},
		{`"content":null`, 400},
		{`"flags":32772`, 200},
	} {
		equal(t, edit.fields, f.call("PATCH", pathOf(m), `{`+edit.fields+`,"components":[`+section+`]}`).status, edit.status)
	}
	f.want(f.call("PATCH", pathOf(m), hello), 400, 50035)
	equal(t, "text", f.general.Message(m.ID).Text(), "hi")
}

func TestV2IsReadLikeContent(t *testing.T) {
	f := setUp(t, Options{})
	m := f.post(f.general, v2(holding(Container, `{"type":10,"content":"<@&7>"}`, section)))
	equal(t, "text", m.Text(), "<@&7>\nhi")
	equal(t, "roles pinged", len(m.Pings.Roles), 1)

	s := f.identified(`"intents":0`)
	in := must(f.ann.Press(m, "Go"))
	contains(t, string(s.event("INTERACTION_CREATE")), `"flags":32768`, `"data":{"id":5,"custom_id":"go"`, `"accessory":{"type":2,"id":5`)
	f.want(f.answer(in, `{"type":5,"data":{"flags":32768}}`), 400, 50035)
	f.want(f.answer(in, `{"type":7,"data":`+v2(hi)+`}`), 204, 0)
	equal(t, "roles mentioned", len(f.general.Message(m.ID).Mentions.Roles), 0)

	f.SetAutoMod("HI")
	f.want(f.call("POST", messages(f.general), v2(section)), 400, 200000)
}

func TestAComponentNamesEachUpload(t *testing.T) {
	f := setUp(t, Options{})
	in := must(f.ann.RunUnchecked("play"))
	f.answer(in, `{"type":5}`)
	original := f.webhook(in) + "/messages/@original"
	f.want(f.upload("PATCH", original, v2(hi), "files[0]"), 400, 50035)
	contains(t, f.upload("PATCH", original, v2(holding(Container, fileA)), "files[0]").body, `"filename":"a.txt","size":1`)
	f.want(f.call("PATCH", original, v2(fileA)), 200, 0)
	f.want(f.upload("POST", f.webhook(in), v2(fileA), "files[0]"), 400, 50035)
}

func TestAModalOfLabels(t *testing.T) {
	f := setUp(t, Options{})
	s, in := f.identified(`"intents":0`), must(f.ann.RunUnchecked("play"))
	s.event("INTERACTION_CREATE")
	open := func(days string) reply {
		return f.answer(in, `{"type":9,"data":{"custom_id":"m","title":"T","components":[`+hi+`,
			{"type":18,"label":"Words","component":{"type":4,"custom_id":"w","style":2}},
			{"type":18,"label":"Days","component":{"type":3,"custom_id":"d","max_values":2,`+days+`
				"options":[`+series(3, `{"label":"%d","value":"v%[1]d","description":"d"}`)+`]}}]}}`)
	}
	for _, wrong := range []string{`"disabled":true,`, `"min_values":0,`, `"label":"twice",`} {
		f.want(open(wrong), 400, 50035)
	}
	f.want(open(""), 204, 0)
	modal := must(in.Wait(f.ctx)).Modal
	_, err := f.ann.Submit(modal, "a")
	equal(t, "without a pick", fmt.Sprint(err), "that menu takes 1 to 2 picks, not 0")
	must(f.ann.Submit(modal, "a\nb", "v0\nv2"))
	contains(t, string(s.event("INTERACTION_CREATE")), `[{"type":10,"id":1},`,
		`{"type":18,"id":2,"component":{"type":4,"id":3,"custom_id":"w","value":"a\nb"}}`, `"custom_id":"d","values":["v0","v2"]`)
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%s is not in %s", part, text)
		}
	}
}
