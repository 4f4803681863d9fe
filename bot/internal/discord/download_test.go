package discord

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"
)

func TestMayDownload(t *testing.T) {
	api, _ := url.Parse("http://127.0.0.1:8080/api")
	for link, want := range map[string]bool{
		"https://cdn.discordapp.com/attachments/1/2/a.txt?ex=1": true,
		"https://media.discordapp.net:443/a":                    true,
		"http://127.0.0.1:8080/files/a":                         true,
		"http://cdn.discordapp.com/a":                           false,
		"https://cdn.discordapp.com:8443/a":                     false,
		"https://cdn.discordapp.com.example.com/a":              false,
		"https://cdn.discordapp.com@example.com/a":              false,
		"https://user@cdn.discordapp.com/a":                     false,
		"http://127.0.0.1:8081/a":                               false,
		"https://127.0.0.1:8080/a":                              false,
		"file:///a":                                             false,
		"":                                                      false,
	} {
		parsed, err := url.Parse(link)
		if err != nil {
			t.Fatal(err)
		}
		wantEqual(t, link, mayDownload(parsed, api), want)
	}
}

func TestDownload(t *testing.T) {
	other, otherClient := newFakeAPI(t, reply(http.StatusOK, "other"))
	file := reply(http.StatusOK, "12345")
	redirect := func(to string) http.HandlerFunc { return reply(http.StatusFound, "", "Location", to+"?hm=s3cret") }
	endless := func(w http.ResponseWriter, _ *http.Request) {
		for {
			if _, err := w.Write([]byte(strings.Repeat("x", 4096))); err != nil {
				return
			}
		}
	}
	for name, test := range map[string]struct {
		replies []http.HandlerFunc
		want    error
	}{
		"at the limit":         {[]http.HandlerFunc{file}, nil},
		"redirected":           {[]http.HandlerFunc{redirect("/b"), file}, nil},
		"redirected elsewhere": {[]http.HandlerFunc{redirect(otherClient.base)}, ErrRejected},
		"redirected for ever":  {[]http.HandlerFunc{redirect("/b")}, ErrRejected},
		"redirected to junk":   {[]http.HandlerFunc{redirect("http://[")}, ErrUnavailable},
		"over the limit":       {[]http.HandlerFunc{reply(http.StatusOK, "123456")}, ErrTooLarge},
		"endless":              {[]http.HandlerFunc{endless}, ErrTooLarge},
		"expired":              {[]http.HandlerFunc{reply(http.StatusNotFound, "s3cret")}, ErrExpired},
		"dropped":              {[]http.HandlerFunc{dropConnection}, ErrUnavailable},
	} {
		t.Run(name, func(t *testing.T) {
			api, c := newFakeAPI(t, test.replies...)
			data, err := c.Download(t.Context(), Attachment{url: newToken(c.base + "/a?hm=s3cret")}, 5)
			wantError(t, err, test.want)
			if err == nil {
				wantEqual(t, "data", string(data), "12345")
			}
			wantEqual(t, "authorization", api.seen()[0].authorization, "")
		})
	}

	_, c := newFakeAPI(t, neverAnswer)
	c.timing.download = 5 * time.Millisecond
	_, err := c.Download(t.Context(), Attachment{url: newToken(c.base + "/a?hm=s3cret")}, 5)
	wantError(t, err, ErrUnavailable)
	_, err = c.Download(t.Context(), Attachment{url: newToken(otherClient.base + "?hm=s3cret")}, 5)
	wantError(t, err, ErrRejected)
	_, err = otherClient.Download(t.Context(), Attachment{Size: 6, url: newToken(otherClient.base)}, 5)
	wantError(t, err, ErrTooLarge)
	wantEqual(t, "calls to the other server", len(other.seen()), 0)
}
