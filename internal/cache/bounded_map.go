package cache

// GetOrCreate returns the value of key in a map that one goroutine owns. A map with maxCount entries is emptied before it grows.
func GetOrCreate[K comparable, V any](entries *map[K]V, key K, maxCount int, create func() V) V {
	value, found := (*entries)[key]
	if !found {
		if value = create(); *entries == nil || len(*entries) >= maxCount {
			*entries = map[K]V{}
		}
		(*entries)[key] = value
	}
	return value
}
