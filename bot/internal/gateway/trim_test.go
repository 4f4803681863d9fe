package gateway

import "testing"

func TestTrim(t *testing.T) {
	for payload, want := range map[string]string{
		`{"t":"MESSAGE_CREATE","s":7,"op":0,"d":{"id":"4","content":"\"t\"","components":[]}}`:   `{"op":0,"s":7,"t":"MESSAGE_CREATE","d":{"id":"4","content":"\"t\""}}`,
		`{"d":{"t":"READY","s":1,"id":"3"}, "t" : "GUILD_CREATE", "op":0, "s":2}`:                `{"op":0,"s":2,"t":"GUILD_CREATE","d":{"id":"3"}}`,
		`{"t":"GUILD_CREATE","s":3,"op":0,"d":{}}`:                                               `{"op":0,"s":3}`,
		`{"t":"RESUMED","s":4,"op":0,"d":null}`:                                                  `{"op":0,"s":4,"t":"RESUMED","d":null}`,
		`{"t":"READY","s":1,"op":0,"d":{"guilds":[{"id":"1","channels":[null]},null,{}],"v":9}}`: `{"op":0,"s":1,"t":"READY","d":{"guilds":[{"id":"1"},{}]}}`,
		`{"t":"MESSAGE_UPDATE","s":8,"op":0,"d":{"t":"READY"}}`:                                  `{"op":0,"s":8}`,
		`{"op":0,"d":null,"s":9,"t":"GUILD_UPDATE"}`:                                             `{"op":0,"s":9}`,
		`{"t":null,"s":null,"op":11,"d":null}`:                                                   `{"t":null,"s":null,"op":11,"d":null}`,
		`{"t":`:                                                                                  `{"t":`,
		``:                                                                                       ``,
	} {
		_, got := trim([]byte(payload))
		wantEqual(t, payload, string(got), want)
	}
}
