package cache

import "testing"

func TestLRUEvictsTheLeastRecentlyUsed(t *testing.T) {
	lru, created := LRU[rune, rune]{MaxBytes: 20}, ""
	for _, key := range "abacabXXa" {
		actual, _ := lru.Get(key, func() (rune, int, error) {
			created += string(key)
			if key == 'X' {
				return key, 99, nil
			}
			return key, 10, nil
		})
		if actual != key {
			t.Errorf("key %c has the value %c", key, actual)
		}
	}
	if expected := "abcbXa"; created != expected {
		t.Errorf("created %s, expected %s", created, expected)
	}
}
