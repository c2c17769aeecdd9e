package cache

import (
	"sync"
	"sync/atomic"
)

// maxIdlePasses is how many consecutive passes may leave an entry of a Recent unused before it is evicted.
const maxIdlePasses = 2

// A Recent holds the values that the last few passes of a repeated job used, so its size follows that of the job. The zero value
// is ready to use. It is safe for concurrent use.
type Recent[K comparable, V any] struct {
	mu        sync.RWMutex
	entries   map[K]*recentEntry[V]
	passIndex int64
}

type recentEntry[V any] struct {
	value         V
	lastPassIndex atomic.Int64
}

// Load returns the value of key, and marks it as used in this pass.
func (c *Recent[K, V]) Load(key K) (value V, found bool) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	entry := c.entries[key]
	if entry == nil {
		return value, false
	}
	entry.lastPassIndex.Store(c.passIndex)
	return entry.value, true
}

// Store sets the value of key.
func (c *Recent[K, V]) Store(key K, value V) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.entries == nil {
		c.entries = map[K]*recentEntry[V]{}
	}
	entry := &recentEntry[V]{value: value}
	entry.lastPassIndex.Store(c.passIndex)
	c.entries[key] = entry
}

// EndPass evicts the entries that have been idle for maxIdlePasses, and returns the number that remain.
func (c *Recent[K, V]) EndPass() (entryCount int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for key, entry := range c.entries {
		if c.passIndex-entry.lastPassIndex.Load() >= maxIdlePasses {
			delete(c.entries, key)
		}
	}
	c.passIndex++
	return len(c.entries)
}
