package cutter

import (
	"fmt"
	"slices"

	"punchboard/internal/scene"
	"punchboard/layout/sheet"
)

// A MarkStyle defines registration marks, in millimetres. Only three corners are marked, so the sheet's orientation is
// unambiguous.
type MarkStyle struct {
	inset      float64 // distance from the paper's edges to the centre of the lines
	armLength  float64
	squareSize float64   // side of the square that replaces the top left mark; 0 for none
	clearance  float64   // minimum distance from a mark to a cut
	margins    []float64 // fallback margins, tried in order until the marks fit
}

const markWidth = 0.3

// minPrintableMargin is the smallest margin, in millimetres, at which home printers print reliably.
const minPrintableMargin = 4.5

// ParseMarkStyle accepts "corners", which fits the default margin, and "silhouette" (Silhouette type 1).
func ParseMarkStyle(name string) (MarkStyle, error) {
	switch name {
	case "corners":
		return MarkStyle{inset: minPrintableMargin, armLength: 10, clearance: 1.5, margins: []float64{6.35}}, nil
	case "silhouette":
		return MarkStyle{inset: 10, armLength: 20, squareSize: 5, clearance: 2, margins: []float64{12.5, 15, 17.5}}, nil
	}
	return MarkStyle{}, fmt.Errorf("%q is not corners or silhouette", name)
}

// computeBars returns the rectangles that form the marks.
func (s MarkStyle) computeBars(paper scene.Size) []scene.Rect {
	var bars []scene.Rect
	addBracket := func(corner scene.Point, right, isSubpathOpen float64) {
		outer := corner.Sub(scene.Point{X: right, Y: isSubpathOpen}.Mul(markWidth / 2))
		bars = append(bars,
			scene.NewRectFromPoints(outer, corner.Add(scene.Point{X: right * s.armLength, Y: isSubpathOpen * markWidth / 2})),
			scene.NewRectFromPoints(outer, corner.Add(scene.Point{X: right * markWidth / 2, Y: isSubpathOpen * s.armLength})))
	}
	corners := paper.Rect().Inset(s.inset).Corners()
	if s.squareSize > 0 {
		bars = append(bars, scene.Rect{X: s.inset, Y: s.inset, W: s.squareSize, H: s.squareSize})
	} else {
		addBracket(corners[0], 1, 1)
	}
	addBracket(corners[1], -1, 1)
	addBracket(corners[3], 1, -1)
	return bars
}

func (s MarkStyle) buildPath(paper scene.Size, outset float64) *scene.Path {
	var builder scene.PathBuilder
	for _, bar := range s.computeBars(paper) {
		builder.AppendPath(bar.Inset(-outset).Path())
	}
	return builder.Path()
}

// fitsPlan reports whether every cut is between the marks and at least s.clearance from them.
func (s MarkStyle) fitsPlan(plan *sheet.Plan) bool {
	for i := range plan.Sheets {
		if plan.Sheets[i].Labels != nil {
			continue
		}
		paper, outlines := plan.Sheets[i].Size, plan.ComputeCuts(&plan.Sheets[i]).Outlines
		for _, outline := range outlines {
			if !paper.Rect().Inset(s.inset).ContainsRect(outline.Bounds()) {
				return false
			}
		}
		for _, bar := range s.computeBars(paper) {
			if intersectsAny(outlines, bar.Inset(-s.clearance)) {
				return false
			}
		}
	}
	return true
}

func intersectsAny(outlines []*scene.Path, area scene.Rect) bool {
	return slices.ContainsFunc(outlines, func(p *scene.Path) bool { return !p.Bounds().Intersect(area).Empty() })
}

// drawMarks draws the marks on white, since bleed may overlap them, and the caption name if it fits.
func (s MarkStyle) drawMarks(plan *sheet.Plan, target *sheet.Sheet, name string) []scene.Node {
	const captionHeight, captionLength = 3.2, 18.0
	clearance := 2.0 // for bleed
	if slices.ContainsFunc(target.Placements, func(placement sheet.Placement) bool { return placement.PartCount > 1 }) {
		clearance = 5 // for the caption beside a part of a board
	}
	nodes := []scene.Node{scene.NewFilledShape(s.buildPath(target.Size, s.clearance/2), scene.White), scene.NewFilledShape(s.buildPath(target.Size, 0), scene.Black)}
	outlines, captionOffset := plan.ComputeCuts(target).Outlines, s.inset+s.armLength+10
	for _, box := range []scene.Rect{
		{X: captionOffset, Y: minPrintableMargin, W: captionLength, H: captionHeight},
		{X: minPrintableMargin, Y: captionOffset, W: captionHeight, H: captionLength},
	} {
		if !intersectsAny(outlines, box.Inset(-clearance)) && box.Right() < target.Size.W-captionOffset && box.Bottom() < target.Size.H-captionOffset {
			return append(nodes, scene.NewFilledShape(box.Path(), scene.White), plan.DrawCaption(name, box))
		}
	}
	return nodes
}
