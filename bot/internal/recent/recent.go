// Package recent is a map whose memory is bounded.
package recent

import "sync"

// A Map forgets the keys that have gone longest unused. It is safe for
// concurrent use.
type Map[K comparable, V any] struct {
	size int

	mu           sync.Mutex
	newer, older map[K]V
}

// New returns a map that remembers at least size keys, and at most twice as many.
func New[K comparable, V any](size int) *Map[K, V] {
	return &Map[K, V]{size: size, newer: map[K]V{}}
}

// Change lets edit change the value of a key, which starts as the zero V. It
// returns the value as it was before.
func (m *Map[K, V]) Change(key K, edit func(V) V) V {
	m.mu.Lock()
	defer m.mu.Unlock()
	value, fresh := m.newer[key]
	if !fresh {
		value = m.older[key]
		if len(m.newer) >= m.size {
			m.newer, m.older = map[K]V{}, m.newer
		}
	}
	m.newer[key] = edit(value)
	return value
}

// Get returns the value of a key, or the zero V.
func (m *Map[K, V]) Get(key K) V { return m.Change(key, func(value V) V { return value }) }

// Swap sets the value of a key, and returns the one before.
func (m *Map[K, V]) Swap(key K, value V) V { return m.Change(key, func(V) V { return value }) }
