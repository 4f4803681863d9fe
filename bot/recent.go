package bot

import "sync"

// generation is how many keys a recent is sure to remember.
const generation = 20_000

// A recent is a map that forgets the keys that have gone longest unused, so that
// its memory is bounded. It is safe for concurrent use.
type recent[K comparable, V any] struct {
	mu           sync.Mutex
	newer, older map[K]V
}

func newRecent[K comparable, V any]() *recent[K, V] { return &recent[K, V]{newer: map[K]V{}} }

// change lets edit change the value of a key, which starts as the zero V. It
// returns the value as it was before.
func (r *recent[K, V]) change(key K, edit func(V) V) V {
	r.mu.Lock()
	defer r.mu.Unlock()
	value, fresh := r.newer[key]
	if !fresh {
		value = r.older[key]
		if len(r.newer) >= generation {
			r.newer, r.older = map[K]V{}, r.newer
		}
	}
	r.newer[key] = edit(value)
	return value
}

func (r *recent[K, V]) get(key K) V { return r.change(key, func(value V) V { return value }) }
