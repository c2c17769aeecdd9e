package gamefs

import (
	"archive/zip"
	"io"
	"io/fs"
)

// AddEmbedded makes a part of a workbook, such as a cell's image, readable under name.
func (f *FS) AddEmbedded(name string, part *zip.File) { f.embedded.Store(CleanPath(name), part) }

// resolveFile finds name among the embedded files, or else in the directory.
func (f *FS) resolveFile(name string) (open func() (io.ReadCloser, error), info fs.FileInfo, err error) {
	value, _ := f.embedded.Load(CleanPath(name))
	if part, isEmbedded := value.(*zip.File); isEmbedded {
		return part.Open, embeddedInfo{part.FileInfo()}, nil
	}
	resolved, info, err := f.resolveName(name)
	return func() (io.ReadCloser, error) { return f.fsys.Open(resolved) }, info, err
}

// embeddedInfo has a size that is safe to allocate: one that overflows is the largest.
type embeddedInfo struct{ fs.FileInfo }

func (i embeddedInfo) Size() int64 { return int64(min(uint64(i.FileInfo.Size()), 1<<62)) }

func (i embeddedInfo) Mode() fs.FileMode { return 0o444 }
