package discord

import (
	"fmt"
	"log/slog"
	"strings"
)

const redacted = "[redacted]"

// A token is a secret that cannot be printed by accident. The text is behind a
// pointer because fmt ignores the methods of unexported fields: there it shows
// only an address.
type token struct{ text *string }

func newToken(text string) token { return token{&text} }

func (t token) reveal() string {
	if t.text == nil {
		return ""
	}
	return *t.text
}

// scrub removes the secret from text that came from elsewhere.
func (t token) scrub(text string) string {
	if t.reveal() == "" {
		return text
	}
	return strings.ReplaceAll(text, t.reveal(), redacted)
}

// Format implements [fmt.Formatter].
func (token) Format(f fmt.State, _ rune) { fmt.Fprint(f, redacted) }

// LogValue implements [slog.LogValuer].
func (token) LogValue() slog.Value { return slog.StringValue(redacted) }

// MarshalText implements [encoding.TextMarshaler], which JSON also uses.
func (token) MarshalText() ([]byte, error) { return []byte(redacted), nil }
