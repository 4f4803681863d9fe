package discord

import (
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"parlor/bot/internal/logtest"
	"parlor/games/screen"

	"github.com/google/go-cmp/cmp"
)

const (
	botSecret         = "bot-s3cret"
	interactionSecret = "interaction-s3cret"
)

// newTestClient returns a client with short pauses, whose log is checked for
// secrets when the test ends.
func newTestClient(t testing.TB, server *httptest.Server) *Client {
	t.Helper()
	var log logtest.Buffer
	c, err := NewClient(Config{
		Token: botSecret, APIURL: server.URL + "/api/", GlobalRate: 1e6,
		Log: slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug})),
	})
	if err != nil {
		t.Fatal(err)
	}
	c.timing.retry = Pauses(time.Millisecond, time.Millisecond)
	t.Cleanup(func() {
		c.Close()
		logtest.WantNoSecret(t, log.String())
	})
	return c
}

func wantEqual[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	sameSecret := cmp.Comparer(func(a, b token) bool { return a.reveal() == b.reveal() })
	if diff := cmp.Diff(want, got, sameSecret, cmp.AllowUnexported(Interaction{}, Attachment{})); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// wantJSON lets got have further fields that are empty, as discordgo sends many.
func wantJSON(t testing.TB, got, want string) {
	t.Helper()
	var g, w any
	if json.Unmarshal([]byte(got), &g) != nil || json.Unmarshal([]byte(want), &w) != nil {
		t.Fatalf("got %s, want %s", got, want)
	}
	unasked := cmp.FilterPath(func(path cmp.Path) bool {
		field, ok := path.Last().(cmp.MapIndex)
		if !ok {
			return false
		}
		wanted, sent := field.Values()
		return !wanted.IsValid() && (sent.IsNil() || sent.Elem().IsZero())
	}, cmp.Ignore())
	if diff := cmp.Diff(w, g, unasked); diff != "" {
		t.Errorf("JSON (-want +got):\n%s", diff)
	}
}

// to sends a message that does not change.
func to(channel ID, m screen.Screen) Send {
	return Send{Channel: channel, Render: func() screen.Screen { return m }}
}

func testInteraction() *Interaction {
	return &Interaction{ID: 7, Kind: Command, token: newToken(interactionSecret), application: 9}
}

// A fakeAPI gives its replies in order, repeats the last, and records the calls.
type fakeAPI struct {
	mu    sync.Mutex
	calls []seenCall
}

type seenCall struct {
	line, authorization, contentType, body string
}

func newFakeAPI(t *testing.T, replies ...http.HandlerFunc) (*fakeAPI, *Client) {
	t.Helper()
	api := new(fakeAPI)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		content, _ := io.ReadAll(r.Body)
		api.mu.Lock()
		next := replies[min(len(api.calls), len(replies)-1)]
		api.calls = append(api.calls, seenCall{
			r.Method + " " + strings.TrimPrefix(r.RequestURI, "/api/v9"),
			r.Header.Get("Authorization"), r.Header.Get("Content-Type"), string(content),
		})
		api.mu.Unlock()
		next(w, r)
	}))
	t.Cleanup(server.Close)
	return api, newTestClient(t, server)
}

func (a *fakeAPI) seen() []seenCall {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.calls
}

// reply takes headers as names and values in turn.
func reply(status int, content string, headers ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for n := 0; n < len(headers); n += 2 {
			w.Header().Set(headers[n], headers[n+1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, content)
	}
}

func dropConnection(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

func neverAnswer(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }
