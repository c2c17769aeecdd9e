package fonts

import (
	"github.com/go-text/typesetting/font/opentype/tables"

	"punchboard/internal/scene"
)

// A glyfTable parses static TrueType outlines on demand. go-text parses all of them eagerly, which dominates font load time.
type glyfTable struct {
	data    []byte
	offsets []uint32
	metrics tables.Hmtx
}

// contourPoint is a point of a TrueType contour, in font units with y up.
type contourPoint struct {
	scene.Point
	onCurve, endsContour bool
}

func readGlyf(s *sfnt) (*glyfTable, error) {
	head, _, err := tables.ParseHead(s.getTable("head"))
	if err != nil {
		return nil, err
	}
	hhea, _, err := tables.ParseHhea(s.getTable("hhea"))
	if err != nil {
		return nil, err
	}
	count, longMetricCount := s.countGlyphs(), int(hhea.NumOfLongMetrics)
	g := &glyfTable{data: s.getTable("glyf")}
	if g.metrics, _, err = tables.ParseHmtx(s.getTable("hmtx"), longMetricCount, max(0, count-longMetricCount)); err != nil {
		return nil, err
	}
	g.offsets, err = tables.ParseLoca(s.getTable("loca"), count, head.IndexToLocFormat == 1)
	return g, err
}

// buildOutline returns the path of glyph id. em is the size of one font unit in ems.
func (g *glyfTable) buildOutline(id tables.GlyphID, em float64) (*scene.Path, error) {
	remainingComponents := 256 // bounds recursion through cyclic composite glyphs
	points, shift, err := g.readPoints(id, &remainingComponents)
	var builder scene.PathBuilder
	builder.Grow(len(points), len(points)*3/2) // implied on-curve points add up to as many again
	start := 0
	for i := range points {
		points[i].Point = scene.Point{X: (points[i].X + shift) * em, Y: -points[i].Y * em}
		if points[i].endsContour {
			drawContour(&builder, points[start:i+1])
			start = i + 1
		}
	}
	return builder.Path(), err
}

// readPoints returns the points of glyph id. Adding shift to x aligns them with the left side bearing, as PDF viewers do.
func (g *glyfTable) readPoints(id tables.GlyphID, remainingComponents *int) (points []contourPoint, shift float64, err error) {
	if *remainingComponents--; *remainingComponents < 0 || int(id)+1 >= len(g.offsets) {
		return nil, 0, errDamaged
	}
	start, end := g.offsets[id], g.offsets[int(id)+1]
	if start == end {
		return nil, 0, nil
	}
	if start > end || int64(end) > int64(len(g.data)) {
		return nil, 0, errDamaged
	}
	glyph, _, err := tables.ParseGlyph(g.data[start:end])
	if err != nil {
		return nil, 0, err
	}
	shift = float64(g.metrics.SideBearing(id)) - float64(glyph.XMin)
	switch data := glyph.Data.(type) {
	case tables.SimpleGlyph:
		points = make([]contourPoint, len(data.Points))
		for i, p := range data.Points {
			points[i] = contourPoint{Point: scene.Point{X: float64(p.X), Y: float64(p.Y)}, onCurve: p.Flag&1 != 0}
		}
		for _, last := range data.EndPtsOfContours {
			points[last].endsContour = true
		}
	case tables.CompositeGlyph:
		for _, part := range data.Glyphs {
			componentPoints, componentShift, err := g.readPoints(part.GlyphIndex, remainingComponents)
			if err != nil {
				return nil, 0, err
			}
			if part.HasUseMyMetrics() {
				shift = componentShift
			}
			points = appendComponent(points, componentPoints, &part)
		}
	}
	return points, shift, nil
}

func appendComponent(points, componentPoints []contourPoint, part *tables.CompositeGlyphPart) []contourPoint {
	scale := scene.Matrix{A: float64(part.Scale[0]), B: float64(part.Scale[1]), C: float64(part.Scale[2]), D: float64(part.Scale[3])}
	x, y := part.ArgsAsTranslation()
	offset := scene.Point{X: float64(x), Y: float64(y)}
	if part.IsAnchored() {
		to, from := part.ArgsAsIndices()
		offset = points[to].Sub(scale.Apply(componentPoints[from].Point))
	} else if part.IsScaledOffsets() {
		offset = scale.Apply(offset)
	}
	for _, point := range componentPoints {
		point.Point = scale.Apply(point.Point).Add(offset)
		points = append(points, point)
	}
	return points
}

// drawContour appends a closed contour. Consecutive off-curve points imply an on-curve point at their midpoint.
func drawContour(builder *scene.PathBuilder, points []contourPoint) {
	if len(points) < 2 {
		return // a single anchor point has no outline
	}
	getOnCurvePoint := func(from, next contourPoint) scene.Point {
		switch {
		case from.onCurve:
			return from.Point
		case next.onCurve:
			return next.Point
		default:
			return from.Midpoint(next.Point)
		}
	}
	previous := points[len(points)-1]
	builder.MoveTo(getOnCurvePoint(previous, points[0]))
	for i, point := range points {
		if !point.onCurve {
			builder.QuadTo(point.Point, getOnCurvePoint(point, points[(i+1)%len(points)]))
		} else if previous.onCurve {
			builder.LineTo(point.Point)
		}
		previous = point
	}
	builder.Close()
}
