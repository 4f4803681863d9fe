package gateway

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"parlor/bot/internal/discord"
)

const (
	botSecret         = "bot-s3cret"
	interactionSecret = "interaction-s3cret"
	// stuck is how long a test waits for what should happen at once.
	stuck = 20 * time.Second
)

type lockedBuffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.String()
}

func wantNoSecret(t testing.TB, text string) {
	t.Helper()
	if strings.Contains(text, "s3cret") {
		t.Errorf("a secret shows in %q", text)
	}
}

func wantEqual[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.IgnoreUnexported(discord.Interaction{}, discord.Attachment{})); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func wantJSON(t testing.TB, got, want string) {
	t.Helper()
	var g, w any
	if json.Unmarshal([]byte(got), &g) != nil || json.Unmarshal([]byte(want), &w) != nil {
		t.Fatalf("got %s, want %s", got, want)
	}
	wantEqual(t, "JSON", g, w)
}

func receive[T any](t testing.TB, from <-chan T) T {
	t.Helper()
	select {
	case value := <-from:
		return value
	case <-time.After(stuck):
		t.Fatalf("no %T arrived", *new(T))
		panic("unreachable")
	}
}

func wantError(t testing.TB, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Fatalf("got error %v, want %v", got, want)
	}
	wantNoSecret(t, fmt.Sprintf("%v %+v %#v", got, got, got))
}
