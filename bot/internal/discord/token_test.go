package discord

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"parlor/bot/internal/logtest"
)

func TestSecretsNeverPrint(t *testing.T) {
	secret := newToken(interactionSecret)
	i := testInteraction()
	i.Options = []Option{{Attachment: Attachment{url: secret}}}
	client, err := NewClient(Config{Token: botSecret})
	if err != nil {
		t.Fatal(err)
	}

	var out strings.Builder
	for _, value := range []any{secret, &secret, i, *i, i.Options, client} {
		for _, verb := range "vsqxXdptTceU" {
			for _, flag := range []string{"", "+", "#"} {
				fmt.Fprintf(&out, "%"+flag+string(verb)+"\n", value)
			}
		}
		slog.New(slog.NewTextHandler(&out, nil)).Info("", "value", value)
		slog.New(slog.NewJSONHandler(&out, nil)).Info("", "value", value)
		if err := json.NewEncoder(&out).Encode(value); err != nil {
			t.Fatal(err)
		}
	}
	logtest.WantNoSecret(t, out.String())
	if strings.Contains(strings.ToLower(out.String()), hex.EncodeToString([]byte("s3cret"))) {
		t.Error("a secret shows in hexadecimal")
	}
	wantEqual(t, "printed", fmt.Sprintf("%#v", secret), redacted)
}

func TestNewClientRefusesBadSettingsWithoutQuotingThem(t *testing.T) {
	for n, config := range []Config{
		{},
		{Token: "Bot s3cret"},
		{Token: "s3cret\n"},
		{Token: "“s3cret”"},
		{Token: "t", APIURL: "localhost:8080"},
		{Token: "t", APIURL: "http://user:s3cret@localhost"},
		{Token: "t", APIURL: "http://localhost/api?s3cret"},
		{Token: "t", APIURL: "http://[s3cret"},
		{Token: "t", GlobalRate: -1},
	} {
		if _, err := NewClient(config); err == nil {
			t.Errorf("config %d was accepted", n)
		} else {
			logtest.WantNoSecret(t, err.Error())
		}
	}
}
