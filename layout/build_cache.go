package layout

import (
	"slices"

	"punchboard/fonts"
	"punchboard/internal/cache"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
	"punchboard/layout/asset"
	"punchboard/layout/text"
)

// A BuildCache holds the costly parts of layout between builds of one game: parsed fonts and images, fitted text, and which
// faces passed the print checks. Every expression is still evaluated in every build, so diagnostics, credits and the record of
// printed data never come from it. The zero value is ready to use. Builds must not overlap.
type BuildCache struct{ stores *cacheStores }

type cacheStores struct {
	fontFiles   fonts.FileCache
	imageFiles  asset.FileCache
	texts       text.FitCache
	passedFaces cache.Recent[cache.ContentKey, struct{}]
	entryCount  int
}

// getStores returns nil if c is nil.
func (c *BuildCache) getStores() *cacheStores {
	if c == nil {
		return nil
	}
	if c.stores == nil {
		c.stores = &cacheStores{}
	}
	return c.stores
}

// EndBuild evicts what recent builds did not use, if this one isComplete. A damaged file empties the cache, because damage is
// reported only when the file is decoded.
func (c *BuildCache) EndBuild(diagnostics *diag.List, isComplete bool) {
	switch s := c.getStores(); {
	case s == nil:
	case slices.ContainsFunc(diagnostics.All(), func(d *diag.Diagnostic) bool { return d.Code == diag.CodeFileDamaged && d.Severity == diag.Error }):
		c.stores = nil
	case isComplete:
		s.entryCount = s.fontFiles.EndPass() + s.imageFiles.EndPass() + s.texts.EndPass() + s.passedFaces.EndPass()
	}
}

// EntryCount returns the size of the cache after the last complete build.
func (c *BuildCache) EntryCount() int { return c.getStores().entryCount }

// newCachingRenderer returns a renderer that uses Options.Cache. Only LayOutPieces may, since it precedes EndBuild.
func (e *Engine) newCachingRenderer() *faceRenderer {
	p := e.newFaceRenderer()
	if p.stores = e.cacheStores; p.stores != nil {
		p.fitCache = &p.stores.texts
	}
	return p
}

// checkFace runs the print checks on face, the current one, unless an identical face passed them in a recent build.
func (p *faceRenderer) checkFace(face *scene.Face) {
	if p.stores == nil {
		p.runPreflight()
		return
	}
	key := p.computePreflightKey(face)
	if _, hasPassed := p.stores.passedFaces.Load(key); hasPassed {
		return
	}
	diagnosticCount := len(p.pendingDiagnostics)
	if p.runPreflight(); len(p.pendingDiagnostics) == diagnosticCount {
		p.stores.passedFaces.Store(key, struct{}{})
	}
}

// computePreflightKey adds to face's key what that omits: print settings, fallback fonts and unrounded geometry.
func (p *faceRenderer) computePreflightKey(face *scene.Face) cache.ContentKey {
	if p.fontsDigest == [32]byte{} && p.Fonts.HasReadGameFonts() { // reading them here could add diagnostics
		p.fontsDigest = p.Fonts.Digest()
	}
	key := &p.keyBuilder
	for _, digest := range [...][32]byte{face.ComputeCacheKey(), p.surface.outputDigest, p.fontsDigest} {
		key.WriteBytes(digest[:]...)
	}
	key.WriteFlags(p.options.InkSaver)
	key.WriteNumbers(p.surface.safeMargin)
	for i := range p.drawRecords {
		r := &p.drawRecords[i]
		m := r.toPiece
		key.WriteNumbers(m.A, m.B, m.C, m.D, m.E, m.F, r.bounds.X, r.bounds.Y, r.bounds.W, r.bounds.H, r.opacity)
		key.WriteBytes(byte(r.kind), byte(r.blend), r.color.R, r.color.G, r.color.B, r.color.A, r.halo.R, r.halo.G, r.halo.B, r.halo.A)
		key.WriteFlags(r.isDecor, r.isLargeText, r.clip != nil)
	}
	return key.TakeKey()
}
