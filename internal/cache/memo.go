// Package cache stores computed values: unbounded (Map, Once) or bounded by size (LRU, Generational).
package cache

import "sync"

// A Map returns the same value for a key to every goroutine. Concurrent misses may each call create, and the first result is
// stored, so create may call Get without deadlock. The zero value is usable.
type Map[K comparable, V any] struct{ entries sync.Map }

// Get returns the value for key, and calls create on a miss.
func (m *Map[K, V]) Get(key K, create func() V) V {
	stored, ok := m.entries.Load(key)
	if !ok {
		stored, _ = m.entries.LoadOrStore(key, create())
	}
	value, _ := stored.(V) // fails only for a nil interface
	return value
}

// A Once is a Map that calls create once per key while other goroutines block. create must not request its own key.
type Once[K comparable, V any] struct{ initializers Map[K, func() V] }

// Get returns the value for key. Only the first call for a key runs create.
func (o *Once[K, V]) Get(key K, create func() V) V {
	return o.initializers.Get(key, func() func() V { return sync.OnceValue(create) })()
}
