package output

import (
	"fmt"
	"os"
	"path/filepath"
)

// AcquireLock excludes other holders of the lock for operation in dir, until release is called or the process exits. It does not
// wait.
func AcquireLock(dir, operation string) (release func(), _ error) {
	path := filepath.Join(dir, reservedPrefix+operation+".lock")
	if info, err := os.Lstat(path); err == nil {
		if info.Mode().IsRegular() && isLocked(path) {
			return nil, fmt.Errorf("another %s of %s is running", operation, dir)
		}
		_ = os.Remove(path) // OpenFile reports a failure
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, newWriteError(path, err)
	}
	lockFile(file)
	return func() {
		file.Close()
		_ = os.Remove(path) // the next holder removes a stale file
	}, nil
}
