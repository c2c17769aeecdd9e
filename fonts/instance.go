package fonts

import (
	"fmt"
	"strings"
	"sync"

	"github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"

	"punchboard/internal/cache"
	"punchboard/internal/scene"
)

type instanceKey struct {
	variations string
	synthesis  syntheticStyle
}

// An instance is a fontSource with fixed variation coordinates. It supplies glyphs to the output writers.
type instance struct {
	source              *fontSource
	variations          []font.Variation
	synthesis           syntheticStyle
	font                *scene.Font
	emPerUnit           float64 // the size of a font unit
	hasNonOutlineGlyphs bool    // some glyphs may have no outline
	capMiddle           func() float64

	outlines cache.Map[scene.GlyphID, *scene.Path]
	mu       sync.Mutex
	face     *font.Face
}

func (s *fontSource) getInstance(variations []font.Variation, synthesis syntheticStyle) *instance {
	var suffix strings.Builder
	for _, v := range variations {
		fmt.Fprintf(&suffix, "_%g%s", v.Value, v.Tag)
	}
	key := instanceKey{suffix.String(), synthesis}
	return s.instances.Get(key, func() *instance {
		file := s.tables()
		in := &instance{source: s, variations: variations, synthesis: synthesis, emPerUnit: 1 / float64(s.parsed().Upem())}
		in.hasNonOutlineGlyphs = file.hasAnyTable("COLR", "SVG ", "CBDT", "sbix") || !file.hasAnyTable("glyf", "CFF ", "CFF2")
		in.face = in.newFace()
		in.capMiddle = sync.OnceValue(in.measureCapMiddle)
		names, _, _ := tables.ParseName(file.getTable("name")) // a font may have none
		in.font = &scene.Font{Name: sanitizePostScriptName(names.Name(postScriptID) + key.variations + synthesis.getNameSuffix()), Glyphs: in}
		return in
	})
}

// sanitizePostScriptName removes characters that would need escaping in any output format.
func sanitizePostScriptName(name string) string {
	name = strings.Map(func(r rune) rune {
		if r >= '0' && r <= '9' || r >= 'A' && r <= 'Z' || r >= 'a' && r <= 'z' || r == '-' || r == '_' {
			return r
		}
		return -1
	}, name)
	if name == "" {
		return "Font"
	}
	return name
}

func (in *instance) newFace() *font.Face {
	face := font.NewFace(in.source.parsed())
	if len(in.variations) > 0 {
		in.accessFace(func() { face.SetVariations(in.variations) })
	}
	return face
}

// accessFace calls use with the mutex held and panics recovered: a go-text face is not goroutine-safe and can panic on corrupt
// files.
func (in *instance) accessFace(use func()) {
	in.mu.Lock()
	defer in.mu.Unlock()
	runGuarded(in.source.file, in.source.diagnostics, func() error { use(); return nil })
}

// Outline returns the path of glyph id in ems.
func (in *instance) Outline(id scene.GlyphID) *scene.Path {
	return in.outlines.Get(id, func() *scene.Path {
		path := &scene.Path{}
		runGuarded(in.source.file, in.source.diagnostics, func() error {
			outline, err := in.buildOutline(id)
			if err == nil {
				path = in.synthesis.transformGlyph(outline)
			}
			return err
		})
		return path
	})
}

func (in *instance) buildOutline(id scene.GlyphID) (*scene.Path, error) {
	file := in.source.tables()
	switch {
	case int(id) >= file.countGlyphs() || !file.hasAnyTable("glyf", "CFF ", "CFF2"):
		return &scene.Path{}, nil
	case file.isStaticTrueType():
		return in.source.glyf().buildOutline(tables.GlyphID(id), in.emPerUnit)
	}
	var outline font.GlyphOutline
	var found bool
	if in.accessFace(func() { outline, found = in.face.GlyphDataOutline(font.GID(id)) }); !found {
		return nil, errDamaged
	}
	var builder scene.PathBuilder
	for _, segment := range outline.Segments {
		getPoint := func(i int) scene.Point {
			return scene.Point{X: float64(segment.Args[i].X) * in.emPerUnit, Y: -float64(segment.Args[i].Y) * in.emPerUnit}
		}
		switch segment.Op {
		case ot.SegmentOpMoveTo:
			builder.Close()
			builder.MoveTo(getPoint(0))
		case ot.SegmentOpLineTo:
			builder.LineTo(getPoint(0))
		case ot.SegmentOpQuadTo:
			builder.QuadTo(getPoint(0), getPoint(1))
		case ot.SegmentOpCubeTo:
			builder.CubeTo(getPoint(0), getPoint(1), getPoint(2))
		}
	}
	builder.Close()
	return builder.Path(), nil
}

// Advance returns the unshaped advance width of glyph id in ems.
func (in *instance) Advance(id scene.GlyphID) (advance float64) {
	in.accessFace(func() { advance = float64(in.face.HorizontalAdvance(font.GID(id))) * in.emPerUnit })
	if advance > 0 {
		advance += in.synthesis.getExtraAdvance()
	}
	return advance
}

// Extent returns the font's ascent and descent in ems.
func (in *instance) Extent() (ascent, descent float64) {
	ascent, descent = 0.8, 0.2
	in.accessFace(func() {
		if e, ok := in.face.FontHExtents(); ok && e.Ascender > 0 && e.Descender < 0 {
			ascent, descent = float64(e.Ascender)*in.emPerUnit, -float64(e.Descender)*in.emPerUnit
		}
	})
	return ascent, descent
}

// measureCapMiddle measures glyph bounds, because display fonts often declare wrong metrics. It uses the shortest of several
// flat-topped glyphs, as any one may be ornamented.
func (in *instance) measureCapMiddle() float64 {
	const defaultCapMiddle = 0.35
	var shortestBounds scene.Rect
	for _, r := range "HE7" {
		if id, found := in.source.parsed().NominalGlyph(r); found && (r != '7' || shortestBounds.Empty()) {
			if glyphBounds := in.Outline(scene.GlyphID(id)).Bounds(); shortestBounds.Empty() || !glyphBounds.Empty() && glyphBounds.H < shortestBounds.H {
				shortestBounds = glyphBounds
			}
		}
	}
	if shortestBounds.Empty() {
		return defaultCapMiddle
	}
	return -shortestBounds.Center().Y
}
