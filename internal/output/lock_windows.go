package output

import (
	"errors"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/windows"
)

// lockFile has nothing to do: Windows refuses to remove a file that is open.
func lockFile(*os.File) {}

func isLocked(path string) bool { return os.Remove(path) != nil }

// lockDirectory blocks until no other process is committing to dir. The lock is an unshared file, deleted when its handle closes.
func lockDirectory(dir string) (unlock func()) {
	name, err := windows.UTF16PtrFromString(filepath.Join(dir, reservedPrefix+"lock"))
	if err != nil {
		return func() {}
	}
	for {
		var handle windows.Handle
		err := retryWhile(isSharingViolation, func() (err error) {
			handle, err = windows.CreateFile(name, windows.GENERIC_WRITE, 0, nil, windows.OPEN_ALWAYS, windows.FILE_FLAG_DELETE_ON_CLOSE, 0)
			return err
		}, time.Sleep)
		if err == nil {
			return func() { _ = windows.CloseHandle(handle) }
		}
		if !errors.Is(err, windows.ERROR_SHARING_VIOLATION) {
			return func() {} // the commit reports why dir is not writable
		}
	}
}

// isSharingViolation reports the errors caused by a virus scanner, an indexer or a sync client that has the file open.
func isSharingViolation(err error) bool {
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_LOCK_VIOLATION) || errors.Is(err, windows.ERROR_ACCESS_DENIED)
}
