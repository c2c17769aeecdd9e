// Package preflight checks a face's draw records for content that would be cut off, occluded or illegible in print.
package preflight

import (
	"slices"

	"punchboard/internal/diag"
	"punchboard/internal/geom"
	"punchboard/internal/scene"
)

// Kind selects the checks that apply to a record.
type Kind uint8

// A Shape is only a background or an occluder for other records. A Placeholder's final colours are unknown.
const (
	Shape Kind = iota
	Text
	Icon
	QRCode
	Image
	Placeholder
)

func (k Kind) String() string {
	return [...]string{"shape", "text", "icon", "QR code", "image", "placeholder"}[k]
}

// A Record describes the nodes of one drawing operation on a face.
type Record struct {
	Kind         Kind
	Nodes        []scene.Node
	Transform    scene.Matrix // from the nodes' space to the piece's
	Bounds       scene.Rect   // in the piece's space
	Opacity      float64
	Blend        scene.BlendMode
	Clip         *geom.Region // nil for none
	Color, Halo  scene.Color  // of text, an icon or a QR code
	IsDecor      bool         // exempt from checks, but still a background or an occluder
	IsLargeText  bool         // needs less contrast
	IsCurvedText bool         // its letters are shapes, which are checked as an icon is
}

// A Surface is the print geometry of a face.
type Surface struct {
	Cut        *geom.Region
	VendorCut  *geom.Region // nil unless a vendor's die removes more
	Obstacles  []scene.Obstacle
	SafeMargin float64
}

// Cause identifies the input of a record that most likely needs to change.
type Cause uint8

// The causes: the layer's settings, the text's content, or its colour.
const (
	CauseLayer Cause = iota
	CauseContent
	CauseColor
)

// A Diagnostic is one problem with a record. It has no location; the caller maps RecordIndex to its source.
type Diagnostic struct {
	*diag.Diagnostic
	RecordIndex int
	OtherIndex  int // the text that this one collides with; otherwise equal to RecordIndex
	Cause       Cause
}

// A Checker caches geometry and thumbnails between faces. The zero value is ready. Each goroutine needs its own.
type Checker struct {
	sampler   geom.Sampler
	iconCache map[iconKey]*iconSamples

	// The state of one call to Check.
	surface      Surface
	records      []Record
	index        int   // of the record being checked
	below, above []int // the records that overlap it, in drawing order
	diagnostics  []Diagnostic
}

const (
	toleranceMM = 0.05
	decorHint   = "if it is only decoration, set decor = true"
	orderHint   = "layers are drawn in order: move it further down the list, or out of the way"
	// maxPairCount bounds the quadratic cost of many overlapping records. Later records get only position checks.
	maxPairCount = 5_000_000
)

// Check returns the diagnostics for records, which are in drawing order.
func (c *Checker) Check(surface Surface, records []Record) []Diagnostic {
	c.surface, c.records, c.diagnostics = surface, records, nil
	boxes := make([]scene.Rect, len(records))
	for i := range records {
		boxes[i] = records[i].Bounds
	}
	spatialIndex := geom.NewIndex(boxes, surface.Cut.Bounds)
	overlapping, pairCount := make([]int, 0, 16), 0
	for c.index = range records {
		record := &records[c.index]
		if record.Kind == Shape || record.Kind == Placeholder || record.IsDecor || record.Opacity == 0 {
			continue
		}
		if isVisible := c.checkPosition(record); !isVisible || pairCount >= maxPairCount {
			continue
		}
		overlapping = spatialIndex.FindOverlapping(record.Bounds, overlapping)
		pairCount += len(overlapping)
		currentIndex, _ := slices.BinarySearch(overlapping, c.index)
		c.below, c.above = overlapping[:currentIndex], overlapping[min(currentIndex+1, len(overlapping)):]
		switch record.Kind {
		case Text:
			c.checkText(record)
		case Icon:
			c.checkIcon(record, record.Nodes[0])
		case QRCode:
			c.checkQRCode(record)
		case Image:
			c.checkImage(record)
		}
	}
	return c.diagnostics
}

// report adds a diagnostic for the current record.
func (c *Checker) report(cause Cause, diagnostic *diag.Diagnostic, hint string) {
	c.diagnostics = append(c.diagnostics, Diagnostic{diagnostic.WithHint(hint), c.index, c.index, cause})
}

// sampleRecords composites what the records at indexes paint at point, leaving out text and ignoredKind.
// known is false where a placeholder or an undecodable bitmap is visible.
func (c *Checker) sampleRecords(indexes []int, point scene.Point, ignoredKind Kind) (color scene.Color, isKnown bool) {
	for position, i := range slices.Backward(indexes) {
		record := &c.records[i]
		if record.Kind == Text || record.Kind == ignoredKind || !record.Bounds.Contains(point) || !record.Clip.ContainsPoint(point) {
			continue
		}
		inverse, ok := record.Transform.Inverse()
		if !ok {
			continue
		}
		sample, isKnown := c.sampler.SampleColor(record.Nodes, inverse.Apply(point), record.Transform.MaxScale())
		if !isKnown || record.Kind == Placeholder {
			return color, false
		}
		if record.Blend != scene.BlendNormal {
			if i > c.index { // it recolours the checked record, and hides nothing
				continue
			}
			backdrop, isKnown := c.sampleRecords(indexes[:position], point, ignoredKind)
			return geom.CompositeColors(color, geom.BlendColors(sample.MultiplyAlpha(record.Opacity), backdrop.CompositeOver(scene.White), record.Blend)), isKnown
		}
		if color = geom.CompositeColors(color, sample.MultiplyAlpha(record.Opacity)); color.A == 255 {
			break
		}
	}
	return color, true
}

// sampleBackground returns the opaque colour under the current record at point, on white paper.
func (c *Checker) sampleBackground(point scene.Point) (color scene.Color, isKnown bool) {
	color, isKnown = c.sampleRecords(c.below, point, Text)
	return color.CompositeOver(scene.White), isKnown
}

// isOccluded reports whether later records, other than those of ignoredKind, hide point.
func (c *Checker) isOccluded(point scene.Point, ignoredKind Kind) bool {
	const minAlpha = 241
	color, _ := c.sampleRecords(c.above, point, ignoredKind)
	return color.A >= minAlpha
}

// visitGrid calls visit with the centres of size × size cells of box until it returns false, and reports whether it never did.
func visitGrid(box scene.Rect, size int, visit func(scene.Point) bool) bool {
	for i := range size * size {
		if !visit(getGridPoint(box, size, i)) {
			return false
		}
	}
	return true
}

// getGridPoint returns the centre of the cell at index among size × size cells of box.
func getGridPoint(box scene.Rect, size, index int) scene.Point {
	column, row := float64(index%size)+0.5, float64(index/size)+0.5
	return scene.Point{X: box.X + box.W*column/float64(size), Y: box.Y + box.H*row/float64(size)}
}
