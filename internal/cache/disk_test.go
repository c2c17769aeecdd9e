package cache

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

// getValue requests a value that depends on key, and reports whether it was stored.
func getValue(t *testing.T, d *Disk, key string) (isHit bool) {
	t.Helper()
	expected, isHit := bytes.Repeat([]byte(key), 1000/len(key)), true
	actual, err := d.Get(key, func() ([]byte, error) { isHit = false; return expected, nil })
	if err != nil || !bytes.Equal(actual, expected) {
		t.Errorf("key %q: wrong value, or error %v", key, err)
	}
	return isHit
}

func listEntries(dir string) []string {
	paths, _ := filepath.Glob(filepath.Join(dir, "*", "*"))
	return paths
}

func TestDiskSharesEntriesWithinVersion(t *testing.T) {
	dir := t.TempDir()
	if getValue(t, NewDisk(dir, "1", 1<<20), "a") || !getValue(t, NewDisk(dir, "1", 1<<20), "a") || getValue(t, NewDisk(dir, "2", 1<<20), "a") {
		t.Error("expected a miss, a hit, and a miss for the other version")
	}
}

func TestDiskReplacesDamagedEntries(t *testing.T) {
	dir, otherDir := t.TempDir(), t.TempDir()
	d := NewDisk(dir, "", 1<<20)
	getValue(t, d, "a")
	getValue(t, NewDisk(otherDir, "", 1<<20), "b")
	path := listEntries(dir)[0]
	valid, _ := os.ReadFile(path)
	otherEntry, _ := os.ReadFile(listEntries(otherDir)[0])
	for i, damaged := range [][]byte{nil, valid[:500], append([]byte("x"), valid[1:]...), otherEntry} {
		if err := os.WriteFile(path, damaged, 0o600); err != nil {
			t.Fatal(err)
		}
		if getValue(t, d, "a") || !getValue(t, d, "a") {
			t.Errorf("damage %d: expected a miss, then a hit", i)
		}
	}
}

func TestDiskToleratesErrors(t *testing.T) {
	dir, expectedErr := t.TempDir(), errors.New("decoding failed")
	if _, err := NewDisk(dir, "", 1<<20).Get("a", func() ([]byte, error) { return nil, expectedErr }); !errors.Is(err, expectedErr) || listEntries(dir) != nil {
		t.Errorf("error is %v and entries are %v; expected create's error and none", err, listEntries(dir))
	}
	file := filepath.Join(dir, "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, d := range []*Disk{nil, NewDisk(file, "", 1<<20)} {
		if first, second := getValue(t, d, "a"), getValue(t, d, "a"); first || second {
			t.Error("a cache without a directory had a hit")
		}
	}
}

func TestDiskEvictsOldEntriesUnderConcurrentUse(t *testing.T) {
	const maxBytes = shardCount * 9000
	dir := t.TempDir()
	getValue(t, NewDisk(dir, "", maxBytes), "old")
	if err := os.Chtimes(listEntries(dir)[0], time.Time{}, time.Now().Add(-time.Minute)); err != nil {
		t.Fatal(err)
	}
	var group sync.WaitGroup
	for range 2 { // as two processes
		d := NewDisk(dir, "", maxBytes)
		group.Go(func() {
			for i := range 400 {
				getValue(t, d, fmt.Sprint(i))
			}
		})
	}
	group.Wait()
	if size := 1000 * len(listEntries(dir)); size > maxBytes*9/8 || size < maxBytes/2 {
		t.Errorf("the cache holds about %d bytes, expected nearly %d", size, maxBytes)
	}
	if getValue(t, NewDisk(dir, "", maxBytes), "old") {
		t.Error("the oldest entry was not evicted")
	}
}
