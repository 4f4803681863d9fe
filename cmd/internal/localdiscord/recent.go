package localdiscord

import "github.com/hashicorp/golang-lru/v2/simplelru"

// recent is a map that keeps only the entries most recently added.
type recent[K comparable, V any] struct{ *simplelru.LRU[K, V] }

func newRecent[K comparable, V any](limit int) recent[K, V] {
	entries, err := simplelru.NewLRU[K, V](limit, nil)
	if err != nil {
		panic(err) // The limit is not positive.
	}
	return recent[K, V]{entries}
}

// get returns the zero value for a key that is absent. It does not make an entry newer.
func (r recent[K, V]) get(key K) V {
	value, _ := r.Peek(key)
	return value
}
