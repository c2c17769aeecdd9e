package output

import (
	"encoding/json"
	"hash/crc32"
	"io"
	"maps"
	"os"
	"slices"

	"punchboard/internal/limits"
)

const (
	reservedPrefix = ".punchboard-"
	manifestName   = reservedPrefix + "files.json"
	// pendingName lists the files of a commit in progress. After a crash it identifies those that were already moved in.
	pendingName = reservedPrefix + "pending.json"
)

// A manifest lists the files that earlier batches wrote to a directory.
type manifest map[string]manifestEntry

type manifestEntry struct {
	fileChecksum
	IsPartial bool `json:"partial,omitempty"`
}

// A fileChecksum detects edits to an output file. Write the file's bytes to it to compute it.
type fileChecksum struct {
	Size  int64  `json:"size"`
	CRC32 uint32 `json:"crc32"`
}

func (s *fileChecksum) Write(data []byte) (int, error) {
	s.Size += int64(len(data))
	s.CRC32 = crc32.Update(s.CRC32, crc32.IEEETable, data)
	return len(data), nil
}

// readManifest treats a missing or corrupt manifest as empty, so every file counts as a user file.
func readManifest(root *os.Root, fileName string) manifest {
	info, err := root.Lstat(fileName)
	if err != nil || !info.Mode().IsRegular() || info.Size() > limits.MaxFileBytes {
		return manifest{}
	}
	var files manifest
	if data, err := root.ReadFile(fileName); err != nil || json.Unmarshal(data, &files) != nil || files == nil {
		return manifest{}
	}
	maps.DeleteFunc(files, func(name string, _ manifestEntry) bool { return !isValidName(name) })
	return files
}

func (m manifest) encodeJSON() []byte {
	data, _ := json.Marshal(m) // strings and numbers always encode; keys come sorted
	return append(data, '\n')
}

// matchesChecksum reports whether name is a regular file with the expected checksum.
func matchesChecksum(root *os.Root, name string, expected fileChecksum) bool {
	_, ok := readChecksum(root, name, expected)
	return ok
}

// readChecksum returns the checksum of the regular file name, and whether it is one of candidates.
func readChecksum(root *os.Root, name string, candidates ...fileChecksum) (actual fileChecksum, ok bool) {
	info, err := root.Lstat(name)
	if err != nil || !info.Mode().IsRegular() || !slices.ContainsFunc(candidates, func(s fileChecksum) bool { return s.Size == info.Size() }) {
		return actual, false
	}
	file, err := root.Open(name)
	if err != nil {
		return actual, false
	}
	defer file.Close()
	_, err = io.Copy(&actual, io.LimitReader(file, info.Size())) // the limit also sizes the buffer
	return actual, err == nil && slices.Contains(candidates, actual)
}
