package cache

import "testing"

func TestGenerationalEvictsOnlyUnusedKeys(t *testing.T) {
	cache, buildCounts := Generational[int, int]{MaxBytes: 10_000}, map[int]int{}
	assertValue := func(key int) {
		if actual := cache.Get(key, func() (int, int) { buildCounts[key]++; return -key, 1000 }); actual != -key {
			t.Fatalf("key %d gives %d", key, actual)
		}
	}
	for key := 1; key <= 100; key++ {
		assertValue(0)
		assertValue(key)
	}
	assertValue(1)
	if buildCounts[0] != 1 || buildCounts[1] != 2 {
		t.Errorf("the recurring value was built %d times, and the stale one %d times", buildCounts[0], buildCounts[1])
	}
}
