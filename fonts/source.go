package fonts

import (
	"crypto/sha256"
	"sync"
	"sync/atomic"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"

	"punchboard/internal/cache"
	"punchboard/internal/diag"
)

// A fontSource is one font in a file. Each parsing stage is lazy.
type fontSource struct {
	file        string
	isGameFont  bool   // false for a built-in font
	designer    string // set for a game font that gets a credit
	style       fontStyle
	axes        []tables.VariationAxisRecord
	diagnostics *diag.List
	isUsed      atomic.Bool

	tables func() *sfnt      // nil if damaged, as are the next three
	cmap   func() font.Cmap  // sufficient for fallback coverage tests
	parsed func() *font.Font // all tables needed for shaping and outlines
	glyf   func() *glyfTable

	instances cache.Once[instanceKey, *instance]
}

func (s *fontSource) initLoaders(diagnostics *diag.List, read func() (*sfnt, error)) {
	s.diagnostics = diagnostics
	s.tables = newLazyLoader(s, read)
	s.cmap = newLazyLoader(s, s.readCmap)
	s.parsed = newLazyLoader(s, s.parseFont)
	s.glyf = newLazyLoader(s, func() (*glyfTable, error) { return readGlyf(s.tables()) })
}

// getDigest returns the hash of the font's tables.
func (s *sfnt) getDigest() [32]byte {
	s.digestOnce.Do(func() {
		hash := sha256.New()
		for _, t := range s.tables {
			hash.Write(t.content)
		}
		hash.Sum(s.digest[:0])
	})
	return s.digest
}

// newLazyLoader memoizes read. On failure, it reports a diagnostic and returns the zero value.
func newLazyLoader[T any](s *fontSource, read func() (T, error)) func() T {
	return sync.OnceValue(func() (result T) {
		runGuarded(s.file, s.diagnostics, func() (err error) {
			result, err = read()
			return err
		})
		return result
	})
}

// runGuarded calls read, and reports file as damaged if read returns an error or panics.
func runGuarded(file string, diagnostics *diag.List, read func() error) (ok bool) {
	defer func() {
		if recover() != nil || !ok {
			diagnostics.AddDiagnostics(diag.Errorf(diag.CodeFileDamaged, diag.NewFileLocation(file), "this font file is damaged, or is not a font").
				WithHint("download it again as TTF or OTF, or take it out of fonts/"))
		}
	}()
	return read() == nil
}

func (s *fontSource) readCmap() (font.Cmap, error) {
	table, _, err := tables.ParseCmap(s.tables().getTable("cmap"))
	if err != nil {
		return nil, err
	}
	os2, _, _ := tables.ParseOs2(s.tables().getTable("OS/2")) // optional
	cmap, _, err := font.ProcessCmap(table, os2.FontPage())
	return cmap, err
}

func (s *fontSource) parseFont() (*font.Font, error) {
	s.isUsed.Store(true)
	return s.tables().getParsedFont()
}

// getParsedFont caches its result in the sfnt, so that all games share a parsed built-in font.
func (s *sfnt) getParsedFont() (*font.Font, error) {
	s.parseOnce.Do(func() {
		s.parseErr = errDamaged // in case the library panics
		s.font, s.parseErr = s.parseFont()
	})
	return s.font, s.parseErr
}

func (s *sfnt) parseFont() (*font.Font, error) {
	tableNames := []string{
		"cmap", "head", "maxp", "hhea", "hmtx", "OS/2", "CFF ", "CFF2", "fvar", "avar", "gvar", "HVAR", "MVAR",
		"GDEF", "GSUB", "GPOS", "kern", "morx", "kerx", "ankr", "feat", "ltag",
	}
	// Without GPOS, the shaper positions marks using glyph outlines.
	if !s.isStaticTrueType() || !s.hasAnyTable("GPOS") {
		tableNames = append(tableNames, "glyf", "loca")
	}
	loader, err := s.newLoader(tableNames...)
	if err != nil {
		return nil, err
	}
	return font.NewFont(loader)
}

// mapsRune reports whether the font's character map has r.
func (s *fontSource) mapsRune(r rune) bool {
	cmap := s.cmap()
	if cmap == nil {
		return false
	}
	_, found := cmap.Lookup(r)
	return found
}
