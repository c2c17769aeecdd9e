package text

// maxCacheCost limits a cache to a few megabytes, enough for the distinct words of a long book.
const maxCacheCost = 400_000

// A cache is cleared when full, so a hit needs no eviction bookkeeping.
type cache[K comparable, V any] struct {
	entries   map[K]V
	totalCost int
}

// putEntry stores value. bytes is the length of its source text and determines its cost.
func (c *cache[K, V]) putEntry(key K, value V, bytes int) {
	const overhead = 12
	if c.totalCost += bytes + overhead; c.entries == nil || c.totalCost > maxCacheCost {
		c.entries, c.totalCost = map[K]V{}, bytes+overhead
	}
	c.entries[key] = value
}
