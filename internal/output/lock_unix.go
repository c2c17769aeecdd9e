//go:build unix

package output

import (
	"errors"
	"os"
	"syscall"
)

// lockFile locks file until it is closed or the process exits. It is a no-op on file systems without locks.
func lockFile(file *os.File) { _ = syscall.Flock(int(file.Fd()), syscall.LOCK_EX) }

func isLocked(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return true
	}
	defer file.Close()
	return errors.Is(syscall.Flock(int(file.Fd()), syscall.LOCK_SH|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}

// lockDirectory blocks until no other process is committing to dir.
func lockDirectory(dir string) (unlock func()) {
	file, err := os.Open(dir)
	if err != nil {
		return func() {} // the commit reports why dir is not accessible
	}
	lockFile(file)
	return func() { file.Close() }
}

// isSharingViolation is always false: an open file can be renamed.
func isSharingViolation(error) bool { return false }
