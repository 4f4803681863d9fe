package discord

import "testing"

func TestShield(t *testing.T) {
	for payload, want := range map[string]string{
		`{"t":"MESSAGE_CREATE","s":7,"op":0,"d":{"content":"MESSAGE_CREATE"}}`: `{"t":"message_create","s":7,"op":0,"d":{"content":"MESSAGE_CREATE"}}`,
		`{"d":{"t":"READY","s":1}, "t" : "READY", "op":0, "s":2}`:              `{"d":{"t":"READY","s":1}, "t" : "ready", "op":0, "s":2}`,
		`{"t":"MESSAGE_UPDATE","s":8,"op":0,"d":{"t":"READY"}}`:                `{"op":0,"s":8,"t":"ignored"}`,
		`{"op":0,"d":null,"s":9,"t":"GUILD_UPDATE"}`:                           `{"op":0,"s":9,"t":"ignored"}`,
		`{"t":null,"s":null,"op":11,"d":null}`:                                 `{"t":null,"s":null,"op":11,"d":null}`,
		`{"t":`:                                                                `{"t":`,
		``:                                                                     ``,
	} {
		wantEqual(t, payload, string(shield([]byte(payload))), want)
	}
}
