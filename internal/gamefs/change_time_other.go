//go:build !linux && !darwin

package gamefs

import (
	"io/fs"
	"time"
)

// getChangeTime returns the modification time, since info has no change time on this system.
func getChangeTime(info fs.FileInfo) time.Time { return info.ModTime() }
