package server

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"strconv"
	"sync"

	"punchboard/app/history"
	"punchboard/app/history/fingerprint"
	"punchboard/app/pipeline"
	"punchboard/internal/render/svg"
	"punchboard/internal/scene"
	"punchboard/internal/units"
)

// A buildView is one build with its cached views. Images are rendered on demand.
type buildView struct {
	*pipeline.Result
	ctx        context.Context
	source     pipeline.Source
	flags      []pipeline.Flag
	instanceID string
	languages  []string
	isValid    bool
	views      map[string]view
	faceKeys   map[faceInputs]string // image keys of faces, reused by the next build
	baseline   *history.Baseline

	activeRenders sync.WaitGroup
	mu            sync.Mutex
	renderers     map[string]renderFunc // by key
}

// A renderFunc returns an image's page, or nil if it is unavailable.
type renderFunc func(guides bool) *scene.Page

func (s *buildView) getView(name string) view {
	v, isCached := s.views[name]
	if !isCached {
		v = viewBuilders[name](s)
		s.views[name] = v
	}
	return v
}

// computeImageKey hashes everything that determines an image, so the browser can cache it as immutable.
func (s *buildView) computeImageKey(digest fingerprint.Digest, details string) string {
	sum := sha256.Sum256(append(append(digest[:], s.instanceID...), details...))
	return hex.EncodeToString(sum[:10])
}

func (s *buildView) registerImage(key string, d renderFunc) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.renderers == nil {
		s.renderers = make(map[string]renderFunc, len(s.Pieces))
	}
	s.renderers[key] = d
	return key
}

func (s *buildView) serveImage(w http.ResponseWriter, key string, guides bool) bool {
	s.mu.Lock()
	d := s.renderers[key]
	s.mu.Unlock()
	if d != nil {
		writeImage(w, d(guides))
	}
	return d != nil
}

// releaseFiles closes the game's files after active renders, which read them, finish.
func (s *buildView) releaseFiles() {
	s.activeRenders.Wait()
	s.Game.Files.Close()
	if s.baseline != nil {
		s.baseline.Close()
	}
}

// maxBitmapPixels limits bitmap resolution along an image's longer side.
const maxBitmapPixels = 2400

func writeImage(w http.ResponseWriter, page *scene.Page) {
	if page == nil {
		http.Error(w, "No image was stored for this face.", http.StatusGone)
		return
	}
	writer := svg.NewWriter()
	writer.DPI = min(writer.DPI, maxBitmapPixels*units.Inch/max(page.Size.W, page.Size.H))
	var img bytes.Buffer
	if err := writer.WritePage(&img, scene.Page{Size: page.Size, Nodes: outlineText(page.Nodes)}, ""); err != nil {
		http.Error(w, err.Error(), http.StatusUnprocessableEntity)
		return
	}
	w.Header().Set("Content-Type", "image/svg+xml")
	w.Header().Set("Content-Length", strconv.Itoa(img.Len()))
	w.Header().Set("Cache-Control", "private, max-age=86400, immutable")
	_, _ = img.WriteTo(w) // fails only if the client disconnected
}
