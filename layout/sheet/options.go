// Package sheet lays pieces out on paper for printing at home: imposition, backs, split boards and marks.
package sheet

import (
	"cmp"
	"math"

	"punchboard/fonts"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
	"punchboard/internal/locale"
	"punchboard/internal/scene"
	"punchboard/internal/units"
)

// Backs selects where the backs of pieces are printed.
type Backs uint8

// Duplex and Manual print backs on the other side of the paper, Manual from a separate document. Fold prints them beside the
// fronts, across a fold.
const (
	Duplex Backs = iota
	Fold
	NoBacks
	Manual
)

// Flip is the paper edge about which the printer flips the sheet.
type Flip uint8

// The two settings of a printer's dialog.
const (
	LongEdge Flip = iota
	ShortEdge
)

// Options are the print settings. Only Paper is required.
type Options struct {
	Paper  scene.Size
	Backs  Backs
	Flip   Flip
	Offset scene.Point // translates duplex backs right and down, in back-page coordinates
	// Margin and Gap (between pieces) have a length for each page axis. They and Bleed are in millimetres; nil selects the default.
	Margin, Gap    *scene.Point
	Bleed          *float64
	HidesCutMarks  bool
	HasBlankBacks  bool                   // with Duplex, a blank page follows each one-sided sheet but the last
	Labels         map[string]*LabelStock // by component name, for the components on pre-cut sheets
	MinimizeSheets bool                   // minimize sheets and printed sides, even if that fragments components
	Locale         *locale.Locale         // of the labels; nil for English
	Fonts          *fonts.Library         // for labels; passing the game's library avoids embedding a font twice. May be nil.
}

const (
	defaultMargin     = units.Inch / 4 // the maximum that fits nine poker cards on Letter
	unprintableMargin = 4.0            // border that home printers cannot print
	frontBleed        = 2.0            // less than the back's, since cuts are made from the front
	foldGutter        = 3.0            // between a gutter fold and the pieces
	minCutAreaSize    = 10.0
	maxOffset         = 25.0
	epsilon           = 1e-6 // rounding tolerance for blocks that fit exactly
)

func getValueOrDefault(setting *float64, fallback float64) float64 {
	if setting == nil {
		return fallback
	}
	return *setting
}

// NewUniformLengths returns a Margin or a Gap with the same length on both axes.
func NewUniformLengths(length float64) *scene.Point { return &scene.Point{X: length, Y: length} }

func getLengthsOrDefault(setting *scene.Point, fallback float64) scene.Point {
	return *cmp.Or(setting, NewUniformLengths(fallback))
}

// Check returns an error for the first invalid option.
func (o Options) Check() *diag.Diagnostic {
	margin, gap := getLengthsOrDefault(o.Margin, defaultMargin), getLengthsOrDefault(o.Gap, 0)
	for _, setting := range []struct {
		name  string
		value float64
	}{{"margin", margin.X}, {"margin", margin.Y}, {"gap", gap.X}, {"gap", gap.Y}, {"bleed", getValueOrDefault(o.Bleed, 0)}} {
		if v := setting.value; !(v >= 0 && v <= limits.MaxLengthMM) {
			return diag.Errorf(diag.CodeOutOfRange, nil, "the %s is %s mm, but it must be from 0 to %d", setting.name, units.FormatLength(v), limits.MaxLengthMM)
		}
	}
	if !(max(math.Abs(o.Offset.X), math.Abs(o.Offset.Y)) <= maxOffset) {
		return diag.Errorf(diag.CodeOutOfRange, nil, "the offset %s,%s moves the backs by more than %s mm",
			units.FormatLength(o.Offset.X), units.FormatLength(o.Offset.Y), units.FormatLength(maxOffset)).
			WithHint("`punchboard calibrate` prints a sheet that measures your printer's offset")
	}
	if availableArea := o.computeCutArea(); !(min(availableArea.W, availableArea.H) >= minCutAreaSize) {
		cause := "a margin of " + units.FormatLength(margin.X) + " mm"
		if margin.X != margin.Y {
			cause = "a margin of " + units.FormatSize(margin.X, margin.Y)
		}
		if getValueOrDefault(o.Bleed, 0) > 0 {
			cause += " with a bleed of " + units.FormatLength(*o.Bleed) + " mm"
		}
		return diag.Errorf(diag.CodePaperTooSmall, nil, "%s leaves no room on paper of %s", cause, o.Paper.Text()).
			WithHint("lengths are millimetres, and most printers need a margin of 4 to 7")
	}
	return nil
}

// computeInkBounds returns the printable area. The default margin limits only cuts, so bleed and marks may extend into it.
func (o Options) computeInkBounds() scene.Rect {
	return insetByAxis(o.Paper.Rect(), getLengthsOrDefault(o.Margin, unprintableMargin))
}

// computeCutArea returns the area that may contain cuts.
func (o Options) computeCutArea() scene.Rect {
	margin, ink, bleed := getLengthsOrDefault(o.Margin, defaultMargin), o.computeInkBounds(), getValueOrDefault(o.Bleed, 0)
	return insetByAxis(o.Paper.Rect(), scene.Point{X: max(margin.X, ink.X+bleed), Y: max(margin.Y, ink.Y+bleed)})
}

func insetByAxis(area scene.Rect, inset scene.Point) scene.Rect {
	return scene.Rect{X: area.X + inset.X, Y: area.Y + inset.Y, W: area.W - 2*inset.X, H: area.H - 2*inset.Y}
}

// computeAxisSpacing returns the minimum distance between two cuts, along each page axis.
func (o Options) computeAxisSpacing() scene.Point {
	return getLengthsOrDefault(o.Gap, 0).Add(*NewUniformLengths(2 * getValueOrDefault(o.Bleed, 0)))
}

// computeSpacing returns the minimum distance between two cuts, in any direction.
func (o Options) computeSpacing() float64 {
	spacing := o.computeAxisSpacing()
	return min(spacing.X, spacing.Y)
}

// computeBleed returns the maximum distance that a face extends past its cut.
func (o Options) computeBleed(piece *scene.Piece, back bool) float64 {
	requested := getValueOrDefault(o.Bleed, min(piece.Bleed, frontBleed))
	if back && requested > 0 {
		return max(requested, piece.Bleed)
	}
	return requested
}

func (o Options) printsBack(piece *scene.Piece) bool { return piece.Back != nil && o.Backs != NoBacks }

// An axis is a centre line of the page, about which the paper is flipped or folded.
type axis uint8

const (
	noAxis axis = iota
	verticalAxis
	horizontalAxis
)

func (o Options) getFlipAxis() axis {
	if (o.Paper.W <= o.Paper.H) == (o.Flip == LongEdge) {
		return verticalAxis
	}
	return horizontalAxis
}

// computeMirror returns the reflection about a.
func (a axis) computeMirror(paper scene.Size) scene.Matrix {
	if a == verticalAxis {
		return scene.Matrix{A: -1, D: 1, E: paper.W}
	}
	return scene.Matrix{A: 1, D: -1, F: paper.H}
}

// clipToFrontHalf returns the half of area on the fronts' side of the fold, less clearance.
func (a axis) clipToFrontHalf(area scene.Rect, clearance float64) scene.Rect {
	switch a {
	case verticalAxis:
		area.W = area.W/2 - clearance
	case horizontalAxis:
		area.H = area.H/2 - clearance
	}
	return area
}

// listFoldAxes returns the possible fold axes of piece's sheet.
func (o Options) listFoldAxes(piece *scene.Piece) []axis {
	if o.Backs == Fold && piece.Back != nil {
		return []axis{verticalAxis, horizontalAxis}
	}
	return []axis{noAxis}
}

// computeFrontArea returns the cut area for fronts on a sheet with the given fold.
func (o Options) computeFrontArea(fold axis) scene.Rect {
	return fold.clipToFrontHalf(o.computeCutArea(), max(foldGutter, getValueOrDefault(o.Bleed, 0)))
}
