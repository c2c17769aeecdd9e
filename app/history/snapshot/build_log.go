package snapshot

import (
	"crypto/sha256"
	"encoding/json"
	"os"
	"path/filepath"
)

// A BuildLog maps the fingerprint of a piece's inputs to the number of copies that were last built.
type BuildLog map[string]int

// GetBuildLogPath returns where the log of the game in gameDir, with the variants in selection, is stored.
// It is under cacheDir because a build must not write to gameDir, and `printed` doesn't know the output directory.
// It is "" if cacheDir is.
func GetBuildLogPath(cacheDir, gameDir, selection string) string {
	absolute, err := filepath.Abs(gameDir)
	if err == nil {
		absolute, err = filepath.EvalSymlinks(absolute)
	}
	if err != nil || cacheDir == "" {
		return ""
	}
	return filepath.Join(cacheDir, "punchboard", "builds", FormatFingerprint(sha256.Sum256([]byte(absolute+"\x00"+selection)))+".json")
}

// ReadBuildLog returns the log at path, or nil if it is missing or damaged.
func ReadBuildLog(path string) (log BuildLog) {
	if data, err := os.ReadFile(path); err != nil || json.Unmarshal(data, &log) != nil {
		return nil
	}
	return log
}

// WriteFile replaces the log at path, unless path is "". A damaged log counts as missing, so the write needs no flush to disk.
func (l BuildLog) WriteFile(path string) error {
	data, err := json.Marshal(l)
	if err != nil || path == "" {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o666)
}
