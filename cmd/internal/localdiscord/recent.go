package localdiscord

import (
	"container/list"
	"iter"
)

// recent is a map that keeps only the entries most recently put.
type recent[K comparable, V any] struct {
	limit int
	index map[K]*list.Element
	order list.List // of *entry, oldest first
}

type entry[K comparable, V any] struct {
	key   K
	value V
}

func newRecent[K comparable, V any](limit int) *recent[K, V] {
	return &recent[K, V]{limit: limit, index: map[K]*list.Element{}}
}

// get returns the zero value for a key that is absent.
func (r *recent[K, V]) get(key K) (value V) {
	if e := r.index[key]; e != nil {
		value = e.Value.(*entry[K, V]).value
	}
	return value
}

func (r *recent[K, V]) put(key K, value V) {
	if e := r.index[key]; e != nil {
		e.Value.(*entry[K, V]).value = value
		r.order.MoveToBack(e)
		return
	}
	r.index[key] = r.order.PushBack(&entry[K, V]{key, value})
	if len(r.index) > r.limit {
		r.remove(r.order.Front().Value.(*entry[K, V]).key)
	}
}

func (r *recent[K, V]) remove(key K) {
	if e := r.index[key]; e != nil {
		r.order.Remove(e)
		delete(r.index, key)
	}
}

func (r *recent[K, V]) values() iter.Seq[V] {
	return func(yield func(V) bool) {
		for e := r.order.Front(); e != nil; e = e.Next() {
			if !yield(e.Value.(*entry[K, V]).value) {
				return
			}
		}
	}
}
