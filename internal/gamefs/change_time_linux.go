package gamefs

import (
	"io/fs"
	"syscall"
	"time"
)

// getChangeTime returns the inode's change time, which even a copy that preserves the modification time updates.
func getChangeTime(info fs.FileInfo) time.Time {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		return time.Unix(stat.Ctim.Unix())
	}
	return info.ModTime()
}
