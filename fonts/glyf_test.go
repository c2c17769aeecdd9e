package fonts

import (
	"bytes"
	"math"
	"testing"

	"github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"

	"punchboard/internal/scene"
)

// curveChecksum summarizes a glyph's curves independently of each contour's start point.
type curveChecksum struct {
	count    int
	sum      scene.Point
	crossSum float64
}

func (c *curveChecksum) addCurve(control, to scene.Point) {
	c.count, c.sum, c.crossSum = c.count+1, c.sum.Add(control).Add(to), c.crossSum+control.Cross(to)
}

func TestLazyOutlinesMatchGoText(t *testing.T) {
	l, diagnostics := openLibrary(t, "DejaVuSans.ttf", "NotoNaskhArabic-Regular.ttf")
	for _, name := range l.Names() {
		face := mustFindFamily(t, l, name).GetFace(false, false)
		reference, err := font.ParseTTF(bytes.NewReader(face.source.tables().file))
		if err != nil {
			t.Fatal(err)
		}
		for id := range face.source.tables().countGlyphs() {
			var actual, expected curveChecksum
			for op, points := range face.Outline(scene.GlyphID(id)).Segments() {
				if op == scene.QuadTo {
					actual.addCurve(points[0], points[1])
				}
			}
			outline, _ := reference.GlyphDataOutline(font.GID(id))
			for _, s := range outline.Segments {
				getPoint := func(i int) scene.Point {
					return scene.Point{X: float64(s.Args[i].X), Y: -float64(s.Args[i].Y)}.Mul(face.emPerUnit)
				}
				if s.Op == ot.SegmentOpQuadTo {
					expected.addCurve(getPoint(0), getPoint(1))
				}
			}
			if actual.count != expected.count || actual.sum.Sub(expected.sum).Length() > 1e-3 || math.Abs(actual.crossSum-expected.crossSum) > 1e-3 {
				t.Errorf("%s, glyph %d: %+v, expected%+v", name, id, actual, expected)
			}
		}
	}
	if diagnostics.All() != nil {
		t.Error(diagnostics.All())
	}
}
