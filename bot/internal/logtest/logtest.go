// Package logtest lets tests read a log that is still being written.
package logtest

import (
	"bytes"
	"strings"
	"sync"
	"testing"
)

// A Buffer is safe for concurrent use.
type Buffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (b *Buffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Write(p)
}

func (b *Buffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.String()
}

// WantNoSecret fails if text holds "s3cret", as every test's tokens do.
func WantNoSecret(t testing.TB, text string) {
	t.Helper()
	if strings.Contains(text, "s3cret") {
		t.Errorf("a secret shows in %q", text)
	}
}
