package cache

import (
	"sync"
	"sync/atomic"
	"testing"
)

func TestMapKeepsFirstStoredValue(t *testing.T) {
	var m Map[string, int]
	actual := m.Get("a", func() int { return 1 + m.Get("a", func() int { return 7 }) })
	if other := m.Get("b", func() int { return 2 }); actual != 7 || other != 2 {
		t.Errorf("a is %d and b is %d, expected7 and 2", actual, other)
	}
}

func TestMapStoresNilInterface(t *testing.T) {
	var m Map[int, error]
	if err := m.Get(1, func() error { return nil }); err != nil {
		t.Error(err)
	}
}

func TestOnceCreatesEachValueOnce(t *testing.T) {
	var once Once[int, int32]
	var createCount atomic.Int32
	var group sync.WaitGroup
	for i := range 64 {
		group.Go(func() { once.Get(i%4, func() int32 { return createCount.Add(1) }) })
	}
	if group.Wait(); createCount.Load() != 4 {
		t.Errorf("4 keys were made %d times", createCount.Load())
	}
}
