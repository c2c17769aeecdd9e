package output

import (
	"crypto/rand"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

const stagingPrefix = reservedPrefix + "staging-"

// A stagingArea is a hidden directory inside the output directory, so that renames never cross file systems. Its lock
// distinguishes a running process from a killed one.
type stagingArea struct {
	root *os.Root
	name string
	lock *os.File
}

func newStaging(root *os.Root) (*stagingArea, error) {
	removeAbandonedStaging(root)
	s := &stagingArea{root: root, name: stagingPrefix + rand.Text()}
	err := root.MkdirAll(s.getStagedPath("."), 0o777)
	if err == nil {
		s.lock, err = os.Create(s.getLockPath())
	}
	if err != nil {
		s.removeAll()
		return nil, err
	}
	lockFile(s.lock)
	return s, nil
}

func (s *stagingArea) getStagedPath(name string) string { return path.Join(s.name, "new", name) }
func (s *stagingArea) getBackupPath(n int) string       { return path.Join(s.name, strconv.Itoa(n)) }
func (s *stagingArea) getLockPath() string              { return filepath.Join(s.root.Name(), s.name, "lock") }

func (s *stagingArea) removeAll() {
	if s.lock != nil {
		s.lock.Close()
	}
	_ = s.root.RemoveAll(s.name) // the next run removes any remainder
}

func removeAbandonedStaging(root *os.Root) {
	entries, _ := fs.ReadDir(root.FS(), ".")
	for _, entry := range entries {
		if s := (stagingArea{root: root, name: entry.Name()}); entry.IsDir() && strings.HasPrefix(s.name, stagingPrefix) && s.isAbandoned() {
			s.removeAll()
		}
	}
}

func (s *stagingArea) isAbandoned() bool {
	if lock, err := os.Lstat(s.getLockPath()); err == nil {
		return !lock.Mode().IsRegular() || !isLocked(s.getLockPath())
	}
	// Another process may not have created its lock yet.
	info, err := s.root.Lstat(s.name)
	return err == nil && time.Since(info.ModTime()) > time.Minute
}
