package snapshot

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
	"punchboard/internal/limits"
	"punchboard/internal/output"
	"punchboard/layout/asset/bitmap"
)

// ThumbnailDir holds thumbnails of the recorded faces. Because of their size, they are excluded from the record and from git.
const ThumbnailDir = ".punchboard"

const maxThumbnailBytes = 4 << 20

func getThumbnailArchivePath(variant string) string {
	return path.Join(ThumbnailDir, getFileStem(variant)+".zip")
}

// WriteThumbnails stores a variant's JPEG thumbnails, which are keyed by Look.
func WriteThumbnails(dir, variant string, thumbnails map[string][]byte) error {
	thumbnailDir := filepath.Join(dir, ThumbnailDir)
	if info, err := os.Lstat(thumbnailDir); err == nil && !info.IsDir() { // a symlink could point outside the game directory
		return fmt.Errorf("%s exists and is not a directory", thumbnailDir)
	}
	const entryOverheadBytes = 200
	size := entryOverheadBytes
	for _, thumbnail := range thumbnails {
		size += len(thumbnail) + entryOverheadBytes
	}
	buffer := bytes.NewBuffer(make([]byte, 0, min(size, limits.MaxFileBytes)))
	archive := zip.NewWriter(buffer)
	for _, look := range slices.Sorted(maps.Keys(thumbnails)) {
		if buffer.Len() > limits.MaxFileBytes-2*maxThumbnailBytes {
			break
		}
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: look + ".jpg", Method: zip.Store})
		if err == nil {
			_, err = entry.Write(thumbnails[look])
		}
		if err != nil {
			return err
		}
	}
	if err := archive.Close(); err != nil {
		return err
	}
	if err := output.WriteFile(filepath.Join(thumbnailDir, ".gitignore"), []byte("*\n")); err != nil {
		return err
	}
	return output.WriteFile(filepath.Join(dir, filepath.FromSlash(getThumbnailArchivePath(variant))), buffer.Bytes())
}

// A ThumbnailStore reads the archive that WriteThumbnails wrote. It is safe for concurrent use.
type ThumbnailStore struct {
	archive *zip.Reader
	cache   *bitmap.Cache
}

// OpenThumbnailStore returns nil, a valid empty store, if the archive is missing or corrupt: comparisons do not depend on it.
func OpenThumbnailStore(files *gamefs.FS, variant string) *ThumbnailStore {
	data, _ := files.ReadFile(getThumbnailArchivePath(variant), limits.MaxFileBytes, nil)
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil
	}
	return &ThumbnailStore{archive, bitmap.NewCache()}
}

// ReadJPEG returns the encoded thumbnail of face, or nil if there is none.
func (a *ThumbnailStore) ReadJPEG(face *Face) []byte {
	if a == nil {
		return nil
	}
	entry, err := a.archive.Open(face.Look + ".jpg")
	if err != nil {
		return nil
	}
	defer entry.Close()
	data, err := io.ReadAll(io.LimitReader(entry, maxThumbnailBytes))
	if err != nil {
		return nil
	}
	return data
}

// OpenBitmap returns the thumbnail of face, or nil if there is none.
func (a *ThumbnailStore) OpenBitmap(face *Face) *bitmap.Bitmap {
	data := a.ReadJPEG(face)
	if data == nil {
		return nil
	}
	thumbnail, _ := a.cache.OpenBitmap(data, bitmap.Source{Name: "a thumbnail in " + ThumbnailDir, Read: func() ([]byte, *diag.Diagnostic) { return data, nil }})
	return thumbnail
}
