package gateway

import (
	"encoding/json"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/logtest"
)

const (
	botSecret         = "bot-s3cret"
	interactionSecret = "interaction-s3cret"
	// stuck is how long a test waits for what should happen at once.
	stuck = 20 * time.Second
)

func wantEqual[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.IgnoreUnexported(discord.Interaction{}, discord.Attachment{}), cmpopts.IgnoreFields(ShardState{}, "Since")); diff != "" {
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
	logtest.WantNoSecret(t, fmt.Sprintf("%v %+v %#v", got, got, got))
}
