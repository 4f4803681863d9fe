package openapi

import (
	"errors"
	"os"
	"strings"
	"testing"
)

type request struct {
	method, path, contentType, body string
	problem                         string // a part of the error; empty if it is valid
}

func multipartWith(payload string) string {
	return "--b\r\nContent-Disposition: form-data; name=\"payload_json\"\r\n\r\n" + payload + "\r\n--b--\r\n"
}

const form = mediaForm + "; boundary=b"

func validate(t *testing.T, spec *Spec, requests []request) {
	t.Helper()
	for _, r := range requests {
		err := spec.Validate(r.method, r.path, r.contentType, []byte(r.body))
		if (err == nil) != (r.problem == "") || err != nil && (!strings.Contains(err.Error(), r.problem) || strings.Contains(err.Error(), "SECRET")) {
			t.Errorf("%s %s %.60s: got %v, want %q", r.method, r.path, r.body, err, r.problem)
		}
	}
}

func TestSmallSpec(t *testing.T) {
	spec, err := Load("testdata/small.json")
	if err != nil {
		t.Fatal(err)
	}
	validate(t, spec, []request{
		{"GET", "/api/v9/notes/@mine?x=1", "", "", ""},
		{"GET", "/notes/@mine", mediaJSON, "{}", "takes no body"},
		{"GET", "/notes/SECRET", "", "", "no such route"},
		{"POST", "/notes/SECRET", mediaJSON, `{"text":"abc","default_member_permissions":"32"}`, ""},
		{"POST", "/notes/SECRET", mediaJSON, `{"default_member_permissions":"all"}`, "pattern"},
		{"POST", "/notes/SECRET", mediaJSON, `{"text":"abcd"}`, "maxLength"},
		{"POST", "/notes/SECRET", mediaJSON, `{`, "not JSON"},
		{"POST", "/notes/SECRET", "text/plain", `{}`, "text/plain"},
		{"POST", "/notes/SECRET", form, multipartWith(`{"text":"abc"}`), ""},
		{"POST", "/notes/SECRET", form, multipartWith(`{"text":"abcd"}`), "maxLength"},
	})
}

func TestDiscordsSpec(t *testing.T) {
	spec, err := Load("../../../../../shared/discord/openapi.json")
	if errors.Is(err, os.ErrNotExist) {
		t.Skip("Discord's OpenAPI description is not beside the repository")
	}
	if err != nil {
		t.Fatal(err)
	}
	long := `{"content":"` + strings.Repeat("x", 4001) + `"}`
	validate(t, spec, []request{
		{"GET", "/gateway/bot", "", "", ""},
		{"GET", "/oauth2/applications/@me", "", "", ""},
		{"POST", "/channels/1/messages", mediaJSON, `{"content":"x","nonce":"n","enforce_nonce":true}`, ""},
		{"PATCH", "/channels/1/messages/2", mediaJSON, long, "maxLength"},
		{"PUT", "/applications/1/commands", mediaJSON, `[{"name":"a","description":"d","default_member_permissions":"32"}]`, ""},
		{"POST", "/interactions/1/SECRET/callback", form, multipartWith(`{"type":4,"data":{"content":"x"}}`), ""},
		{"POST", "/interactions/1/SECRET/callback", mediaJSON, `{"type":9,"data":{}}`, "custom_id"},
		{"PATCH", "/webhooks/1/SECRET/messages/@original", mediaJSON, long, "@original"},
	})
}
