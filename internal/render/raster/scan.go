package raster

import (
	"cmp"
	"image"
	"math"
	"math/bits"
	"slices"

	"punchboard/internal/scene"
)

// A span is a run of pixels in one row with equal coverage.
type span struct {
	y, left, right int32
	alpha          uint8
}

// A coverage holds a shape's per-pixel alpha, as spans in row-major order.
type coverage []span

// A pixel is sampled along 16 lines, each measured to 1/256 of its width.
const (
	lineBits, widthBits           = 4, 8
	scanlinesPerPixel, widthSteps = 1 << lineBits, 1 << widthBits
)

// An edge crosses the scanlines in [top, bottom), and the current one at x.
type edge struct {
	x, slope    float64
	top, bottom int32
	winding     int32
}

// A scanner turns polygons into coverage. It counts windings along each sample line, so overlapping
// contours come out right under both fill rules, which summing signed areas (x/image/vector) can't do.
type scanner struct {
	edges, active []edge
	steps         []int32  // the coverage delta between adjacent pixels of the row
	touched       []uint64 // a bit for each step that may not be zero
	spans         coverage
}

// scanPolygons returns the coverage of polygons, transformed by m and clipped to window.
func (s *scanner) scanPolygons(polygons [][]scene.Point, m scene.Matrix, evenOdd bool, window image.Rectangle) coverage {
	s.collectEdges(polygons, m.Then(scene.Translate(float64(-window.Min.X), float64(-window.Min.Y))), window.Dy())
	if width := window.Dx() + 2; len(s.steps) < width {
		s.steps, s.touched = make([]int32, width), make([]uint64, width/64+1)
	}
	insideBits := int32(-1)
	if evenOdd {
		insideBits = 1
	}
	s.active, s.spans = s.active[:0], s.spans[:0]
	pending := s.edges
	for line := int32(0); len(pending)+len(s.active) > 0; {
		if len(s.active) == 0 {
			line = pending[0].top
		}
		row := line / scanlinesPerPixel
		for rowEnd := (row + 1) * scanlinesPerPixel; line < rowEnd; {
			for len(pending) > 0 && pending[0].top == line {
				s.active, pending = append(s.active, pending[0]), pending[1:]
			}
			until := rowEnd
			if len(pending) > 0 {
				until = min(until, pending[0].top)
			}
			line = s.sampleScanlines(line, until, insideBits, float64(window.Dx()))
		}
		s.flushRow(row+int32(window.Min.Y), window)
	}
	return slices.Clone(s.spans)
}

func (s *scanner) collectEdges(polygons [][]scene.Point, m scene.Matrix, height int) {
	s.edges = s.edges[:0]
	for _, polygon := range polygons {
		from := m.Apply(polygon[len(polygon)-1])
		for _, point := range polygon {
			a, b, winding := from, m.Apply(point), int32(1)
			from = b
			if a.Y > b.Y {
				a, b, winding = b, a, -1
			}
			top, bottom := max(math.Ceil(a.Y*scanlinesPerPixel-0.5), 0), min(math.Ceil(b.Y*scanlinesPerPixel-0.5), float64(height*scanlinesPerPixel))
			slope := (b.X - a.X) / (b.Y - a.Y) / scanlinesPerPixel
			if x := a.X + (top+0.5-a.Y*scanlinesPerPixel)*slope; top < bottom && !math.IsNaN(x) && !math.IsInf(x, 0) {
				s.edges = append(s.edges, edge{x, slope, int32(top), int32(bottom), winding})
			}
		}
	}
	slices.SortFunc(s.edges, func(a, b edge) int { return int(a.top - b.top) })
}

// sampleScanlines accumulates line, and any identical scanlines before until. It returns the next scanline.
func (s *scanner) sampleScanlines(line, until, insideBits int32, width float64) int32 {
	sorted := true
	for i, e := range s.active {
		sorted = sorted && (i == 0 || s.active[i-1].x <= e.x)
		until = min(until, e.bottom)
		if e.slope != 0 {
			until = line + 1
		}
	}
	if !sorted {
		slices.SortFunc(s.active, func(a, b edge) int { return cmp.Compare(a.x, b.x) })
	}
	weight, winding, activeCount := until-line, int32(0), 0
	for _, e := range s.active {
		wasInside := winding&insideBits != 0
		winding += e.winding
		if wasInside != (winding&insideBits != 0) {
			s.addCrossing(e.x, width, weight)
			weight = -weight
		}
		if e.bottom > until {
			e.x += e.slope
			s.active[activeCount] = e
			activeCount++
		}
	}
	s.active = s.active[:activeCount]
	return until
}

func (s *scanner) addCrossing(x, width float64, weight int32) {
	fixedX := uint(0)
	if x >= width {
		fixedX = uint(width * widthSteps)
	} else if x > 0 {
		fixedX = uint(int(x*widthSteps + 0.5))
	}
	pixel, part := fixedX>>widthBits, int32(fixedX%widthSteps)
	s.steps[pixel] += weight * (widthSteps - part)
	s.steps[pixel+1] += weight * part
	s.touched[pixel/64] |= 1 << (pixel % 64)
	s.touched[(pixel+1)/64] |= 1 << ((pixel + 1) % 64)
}

// flushRow turns the row's steps into spans, and clears them.
func (s *scanner) flushRow(y int32, window image.Rectangle) {
	open, sum := span{y: y}, int32(0)
	for i, word := range s.touched[:(window.Dx()+2)/64+1] {
		for s.touched[i] = 0; word != 0; word &= word - 1 {
			pixel := i*64 + bits.TrailingZeros64(word)
			sum, s.steps[pixel] = sum+s.steps[pixel], 0
			alpha := uint8((sum*255 + scanlinesPerPixel*widthSteps/2) >> (lineBits + widthBits))
			if alpha == open.alpha {
				continue
			}
			open.right = int32(window.Min.X + pixel)
			if open.alpha != 0 {
				s.spans = append(s.spans, open)
			}
			open.left, open.alpha = open.right, alpha
		}
	}
}
