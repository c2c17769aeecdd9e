package cache

import (
	"container/list"
	"sync"
)

// An LRU caches values up to MaxBytes, and evicts the least recently used. It always retains the newest value, even an oversized
// one. It is safe for concurrent use.
type LRU[K comparable, V any] struct {
	MaxBytes int

	mu        sync.Mutex
	usedBytes int
	entries   map[K]*list.Element
	order     list.List // of *lruEntry[K, V], newest first
}

type lruEntry[K comparable, V any] struct {
	key   K
	once  sync.Once
	value V
	size  int // 0 until the value is created
	err   error
}

// Get returns the key's value. Concurrent calls for an absent key share one call of create.
func (c *LRU[K, V]) Get(key K, create func() (value V, size int, err error)) (V, error) {
	c.mu.Lock()
	element := c.entries[key]
	if element == nil {
		if c.entries == nil {
			c.entries = map[K]*list.Element{}
		}
		element = c.order.PushFront(&lruEntry[K, V]{key: key})
		c.entries[key] = element
	}
	c.order.MoveToFront(element)
	c.mu.Unlock()
	entry := element.Value.(*lruEntry[K, V])
	entry.once.Do(func() {
		var size int
		entry.value, size, entry.err = create()
		c.recordSize(element, size)
	})
	return entry.value, entry.err
}

// recordSize sets the size of created, and evicts other entries until the total is within MaxBytes.
func (c *LRU[K, V]) recordSize(created *list.Element, size int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	created.Value.(*lruEntry[K, V]).size = size
	c.usedBytes += size
	for oldest := c.order.Back(); oldest != nil && c.usedBytes > c.MaxBytes; {
		element, entry := oldest, oldest.Value.(*lruEntry[K, V])
		oldest = oldest.Prev()
		if element != created && entry.size > 0 {
			c.usedBytes -= entry.size
			c.order.Remove(element)
			delete(c.entries, entry.key)
		}
	}
}
