package cache

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// shardCount subdirectories are bounded separately, so that a write lists only a part of the cache.
	shardCount    = 16
	checksumBytes = 4
	// touchInterval is how old an entry's modification time may be before a hit renews it.
	touchInterval = time.Hour
)

// A Disk stores computed bytes in files, up to a total size, and evicts the least recently used. It is safe for concurrent use,
// also by several processes. Every I/O error and damaged entry is a miss. A nil *Disk stores nothing.
type Disk struct {
	dir, version  string
	maxShardBytes int64
	shards        [shardCount]struct {
		sync.Mutex
		freeBytes int64 // how much may be written before the next eviction
	}
}

// NewDisk returns a cache in dir. It shares entries only with caches of the same version.
func NewDisk(dir, version string, maxBytes int64) *Disk {
	return &Disk{dir: dir, version: version, maxShardBytes: maxBytes / shardCount}
}

// DerivedImages is the process's cache of scaled and encoded images. It is nil unless the program sets it.
var DerivedImages atomic.Pointer[Disk]

// Get returns the bytes stored for key, and calls create on a miss. key must identify every input of create.
func (d *Disk) Get(key string, create func() ([]byte, error)) ([]byte, error) {
	if d == nil {
		return create()
	}
	digest := sha256.Sum256(fmt.Appendf(nil, "%q%s", d.version, key))
	name := hex.EncodeToString(digest[:])
	path := filepath.Join(d.dir, name[:1], name)
	computeChecksum := func(data []byte) uint32 { return crc32.Update(crc32.ChecksumIEEE(digest[:]), crc32.IEEETable, data) }
	if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() && info.Size() <= d.maxShardBytes {
		entry, _ := os.ReadFile(path)
		if end := len(entry) - checksumBytes; end >= 0 && binary.BigEndian.Uint32(entry[end:]) == computeChecksum(entry[:end]) {
			if now := time.Now(); now.Sub(info.ModTime()) > touchInterval {
				_ = os.Chtimes(path, now, now)
			}
			return entry[:end:end], nil
		}
	}
	data, err := create()
	if err == nil && d.reserveBytes(int(digest[0]>>4), filepath.Dir(path), int64(len(data)+checksumBytes)) {
		writeEntry(path, data, computeChecksum(data))
	}
	return data, err
}

// reserveBytes evicts entries from the shard in dir so that size more bytes fit, and reports whether they do.
func (d *Disk) reserveBytes(shardIndex int, dir string, size int64) bool {
	if size > d.maxShardBytes/2 {
		return false
	}
	shard := &d.shards[shardIndex]
	shard.Lock()
	defer shard.Unlock()
	if size > shard.freeBytes {
		if os.MkdirAll(dir, 0o700) != nil {
			return false
		}
		// Reserving only a fraction limits the excess when other processes write too.
		shard.freeBytes = max(size, d.maxShardBytes/8)
		evictOldest(dir, d.maxShardBytes-shard.freeBytes)
	}
	shard.freeBytes -= size
	return true
}

// evictOldest removes files from dir until at most maxBytes remain.
func evictOldest(dir string, maxBytes int64) {
	entries, _ := os.ReadDir(dir)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, file := range files {
		if maxBytes -= file.Size(); maxBytes < 0 {
			_ = os.Remove(filepath.Join(dir, file.Name()))
		}
	}
}

// writeEntry renames a complete file to path, so that no reader sees a partial entry.
func writeEntry(path string, data []byte, checksum uint32) {
	file, err := os.CreateTemp(filepath.Dir(path), "partial-")
	if err != nil {
		return
	}
	_, _ = file.Write(data) // the checksum detects a failed write
	_, err = file.Write(binary.BigEndian.AppendUint32(nil, checksum))
	if file.Close() != nil || err != nil || os.Rename(file.Name(), path) != nil {
		_ = os.Remove(file.Name())
	}
}
