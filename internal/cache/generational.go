package cache

// Generational caches recently used values. Each value must be a pure function of its key, so that the cache's contents never
// affect a result. It is not safe for concurrent use.
type Generational[K comparable, V any] struct {
	// MaxBytes is the capacity of each of the two generations.
	MaxBytes   int
	usedBytes  int
	young, old map[K]sizedValue[V]
}

type sizedValue[V any] struct {
	value V
	bytes int
}

// entryOverheadBytes estimates the size of a key and its map slot.
const entryOverheadBytes = 256

// Get returns the value for key, and calls build on a miss. build may call Get.
func (c *Generational[K, V]) Get(key K, build func() (value V, bytes int)) V {
	if entry, ok := c.young[key]; ok {
		return entry.value
	}
	entry, ok := c.old[key]
	if !ok {
		entry.value, entry.bytes = build()
	}
	if entry.bytes > c.MaxBytes {
		return entry.value
	}
	if c.young == nil || c.usedBytes+entry.bytes > c.MaxBytes {
		c.young, c.old, c.usedBytes = map[K]sizedValue[V]{}, c.young, 0
	}
	c.young[key] = entry
	c.usedBytes += entry.bytes + entryOverheadBytes
	return entry.value
}

// Clear removes all entries.
func (c *Generational[K, V]) Clear() { c.young, c.old = nil, nil }
