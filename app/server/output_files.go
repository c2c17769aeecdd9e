package server

import (
	"archive/zip"
	"crypto/rand"
	"fmt"
	"io"
	"io/fs"
	"mime"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"punchboard/app/edit"
	"punchboard/components/translation"
	"punchboard/internal/gamefs"
	"punchboard/internal/output"
)

const outputDirectoryName = "out"

type outputFile struct {
	Path string `json:"path"`
	Size int64  `json:"size"` // in bytes
}

// A publishedOutput holds the files of one job. A link can't send the token, so a random key grants access to these files alone.
type publishedOutput struct {
	directory string
	files     []outputFile
}

func (o publishedOutput) hasFile(name string) bool {
	return slices.ContainsFunc(o.files, func(file outputFile) bool { return file.Path == name })
}

// rejectOutputLinks fails if a job could write outside gameDirectory through a link among its outputs, translations or print records.
func rejectOutputLinks(gameDirectory string) error {
	return fs.WalkDir(os.DirFS(gameDirectory), ".", func(name string, entry fs.DirEntry, err error) error {
		topName, _, _ := strings.Cut(gamefs.FoldCase(name), "/")
		isOutput := topName == outputDirectoryName || topName == translation.Directory || strings.HasPrefix(strings.TrimPrefix(topName, "."), "printed")
		switch {
		case err != nil || name == ".":
			return err
		case !isOutput && entry.IsDir():
			return fs.SkipDir
		case isOutput && entry.Type()&fs.ModeSymlink != 0:
			return fmt.Errorf("%s is a link, and the editor writes only inside the game's directory; remove the link", name)
		}
		return nil
	})
}

func (s *server) publishOutput(out jobOutput) (key string, files []outputFile, err error) {
	for _, root := range out.paths {
		err := fs.WalkDir(os.DirFS(out.directory), root, func(name string, entry fs.DirEntry, err error) error {
			isHidden := name != "." && (path.Base(name)[0] == '.' || name == output.DisplacedDirectory)
			switch {
			case err == nil && isHidden && entry.IsDir():
				return fs.SkipDir
			case err != nil || isHidden || !entry.Type().IsRegular():
				return err
			}
			info, err := entry.Info()
			if err == nil {
				files = append(files, outputFile{name, info.Size()})
			}
			return err
		})
		if err != nil {
			return "", nil, err
		}
	}
	key = rand.Text()
	s.outputs.Store(key, publishedOutput{out.directory, files})
	return key, files, nil
}

func (s *server) findOutput(key string) publishedOutput {
	value, _ := s.outputs.Load(key)
	published, _ := value.(publishedOutput) // the zero value has no files
	return published
}

// inlineTypes are the files that a browser may display. All others, such as HTML and JavaScript, are opaque downloads.
var inlineTypes = map[string]string{".pdf": "application/pdf", ".png": "image/png", ".jpg": "image/jpeg", ".svg": "image/svg+xml", ".txt": "text/plain; charset=utf-8"}

func setDownloadHeaders(w http.ResponseWriter, name string) {
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}

func (s *server) handleOutputFile(w http.ResponseWriter, r *http.Request) {
	published, name := s.findOutput(r.PathValue("key")), r.PathValue("path")
	file, err := os.OpenInRoot(published.directory, name)
	if err == nil {
		defer file.Close()
	}
	if err != nil || !published.hasFile(name) {
		http.NotFound(w, r)
		return
	}
	policy := "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; frame-ancestors 'none'"
	if path.Ext(name) == ".pdf" { // a sandbox disables the browser's PDF viewer, which has an origin of its own
		policy = "script-src 'none'; frame-ancestors 'none'"
	}
	w.Header().Set("Content-Security-Policy", policy)
	if contentType := inlineTypes[path.Ext(name)]; contentType != "" {
		w.Header().Set("Content-Type", contentType)
	} else {
		setDownloadHeaders(w, path.Base(name))
	}
	http.ServeContent(w, r, "", time.Time{}, file)
}

func (s *server) handleOutputArchive(w http.ResponseWriter, r *http.Request) {
	published := s.findOutput(r.PathValue("key"))
	if published.files == nil {
		http.NotFound(w, r)
		return
	}
	setDownloadHeaders(w, filepath.Base(published.directory)+".zip")
	archive := zip.NewWriter(w)
	for _, file := range published.files {
		if addArchiveFile(archive, published.directory, file.Path) != nil {
			panic(http.ErrAbortHandler) // the browser reports a failed download
		}
	}
	_ = archive.Close() // fails only if the client disconnected
}

func addArchiveFile(archive *zip.Writer, directory, name string) error {
	source, err := os.OpenInRoot(directory, name)
	if err != nil {
		return err
	}
	defer source.Close()
	destination, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()})
	if err == nil {
		_, err = io.Copy(destination, source)
	}
	return err
}

type openOutputRequest struct {
	Key    string `json:"key"`
	IsSite bool   `json:"isSite,omitempty"` // opens index.html as a file, outside the editor's origin
}

// handleOpenOutput opens a job's directory, or its site, on the desktop.
func (s *server) handleOpenOutput(_ *edit.Workspace, request openOutputRequest) (bool, error) {
	const siteFile = "index.html"
	published := s.findOutput(request.Key)
	switch {
	case s.OpenPath == nil || published.files == nil || request.IsSite && !published.hasFile(siteFile):
		return false, &edit.Error{Code: edit.CodeNotFound, Message: "there is no such output; write the files again"}
	case request.IsSite:
		return true, s.OpenPath(filepath.Join(published.directory, siteFile))
	}
	return true, s.OpenPath(published.directory)
}
