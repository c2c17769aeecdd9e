package gamefs

import "time"

// maxTimestampResolution is that of the coarsest file system, FAT.
const maxTimestampResolution = 2 * time.Second

// A FileVersion identifies a file's content by its metadata.
type FileVersion struct {
	name                               string
	size, modificationTime, changeTime int64
}

// GetFileVersion returns the version of the file name. isReliable is false if a later write could leave the version unchanged,
// which is so for a file that was written within the resolution of timestamps, or has none.
func (f *FS) GetFileVersion(name string) (version FileVersion, isReliable bool) {
	info, exists := f.Stat(name)
	if _, isEmbedded := info.(embeddedInfo); !exists || isEmbedded || info.ModTime().IsZero() {
		return version, false
	}
	changeTime := getChangeTime(info)
	return FileVersion{name, info.Size(), info.ModTime().UnixNano(), changeTime.UnixNano()}, time.Since(changeTime) > maxTimestampResolution
}
