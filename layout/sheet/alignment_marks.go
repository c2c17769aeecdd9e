package sheet

import (
	"fmt"

	"punchboard/internal/locale"
	"punchboard/internal/scene"
)

const (
	captionSize         = 2.6
	captionClearance    = 1.0 // bleed between a part and its caption
	flapArtWidth        = 1.5 // art kept on a flap, so an imprecise join exposes no white
	alignmentMarkLength = 2.0 // extent of a mark on each side of a join
)

func (boardPart *part) hasRight() bool {
	return boardPart.index%boardPart.columns < boardPart.columns-1
}
func (boardPart *part) hasBelow() bool { return boardPart.index/boardPart.columns < boardPart.rows-1 }

// computePaintBounds returns the window plus bleed, excluding the caption. Flap edges have no bleed.
func (boardPart *part) computePaintBounds(bleed float64) scene.Rect {
	w := boardPart.window
	from, to := scene.Point{X: w.X - bleed, Y: w.Y - bleed}, scene.Point{X: w.Right(), Y: w.Bottom()}
	if boardPart.caption.X < w.X {
		from.X = w.X - min(bleed, captionClearance)
	} else {
		from.Y = w.Y - min(bleed, captionClearance)
	}
	if !boardPart.hasRight() {
		to.X += bleed
	}
	if !boardPart.hasBelow() {
		to.Y += bleed
	}
	return scene.NewRectFromPoints(from, to)
}

// formatCaption omits directions, since a part may be rotated on its page. The flap labels identify the neighbours.
func (boardPart *part) formatCaption(piece *scene.Piece, l *locale.Locale) string {
	var joins []string
	for _, side := range []struct {
		exists bool
		step   int
	}{{boardPart.index >= boardPart.columns, -boardPart.columns}, {boardPart.index%boardPart.columns > 0, -1}, {boardPart.hasRight(), 1}, {boardPart.hasBelow(), boardPart.columns}} {
		if side.exists {
			joins = append(joins, fmt.Sprint(boardPart.index+side.step+1))
		}
	}
	return l.Format("{name}, part {number} of {total}. Joins {parts}.", piece.Name, fmt.Sprint(boardPart.index+1), fmt.Sprint(boardPart.columns*boardPart.rows), l.JoinList(joins))
}

// drawAlignmentMarks draws a board part's cut lines, flaps, alignment marks and caption.
func (a *renderCache) drawAlignmentMarks(piece *scene.Piece, boardPart *part, hidesCuts bool) []scene.Node {
	var nodes []scene.Node
	var builder scene.PathBuilder
	core, window := boardPart.core, boardPart.window
	drawFlap := func(area scene.Rect, covering int) {
		if area.Empty() {
			return
		}
		nodes = append(nodes,
			scene.NewFilledShape(area.Path(), scene.White.MultiplyAlpha(0.8)),
			a.labels.drawRotatedLine(a.labels.locale.Format("Glue part {number} over this strip, and match the marks", fmt.Sprint(covering+1)), captionSize, area.Inset(0.5)))
	}
	// Both parts of a join print the marks at the same board coordinates.
	addMarkPair := func(from, to, across scene.Point) {
		for _, fraction := range []float64{0.15, 0.85} {
			position := from.Add(to.Sub(from).Mul(fraction))
			builder.MoveTo(position.Sub(across))
			builder.LineTo(position.Add(across))
		}
	}
	corners := core.Corners()
	if boardPart.index%boardPart.columns > 0 {
		addMarkPair(corners[0], corners[3], scene.Point{X: alignmentMarkLength})
	}
	if boardPart.index >= boardPart.columns {
		addMarkPair(corners[0], corners[1], scene.Point{Y: alignmentMarkLength})
	}
	if boardPart.hasRight() {
		addMarkPair(corners[1], corners[2], scene.Point{X: alignmentMarkLength})
		drawFlap(scene.Rect{X: core.Right() + flapArtWidth, Y: window.Y, W: window.W - core.W - flapArtWidth, H: window.H}, boardPart.index+1)
	}
	if boardPart.hasBelow() {
		addMarkPair(corners[3], corners[2], scene.Point{Y: alignmentMarkLength})
		drawFlap(scene.Rect{X: window.X, Y: core.Bottom() + flapArtWidth, W: min(window.W, core.W+flapArtWidth), H: window.H - core.H - flapArtWidth}, boardPart.index+boardPart.columns)
	}
	inside := append(drawInnerLines(&piece.Geometry), cutStyle.strokePath(builder.Path())...)
	if piece.OutlineKind != scene.Rectangle && !hidesCuts {
		inside = append(inside, cutStyle.strokePath(piece.Outline)...)
	}
	nodes = append(nodes, scene.NewClipGroup(window.Path(), inside...))
	if !hidesCuts {
		// The stroke is outside the window, so none remains at a join after cutting.
		nodes = append(nodes, scene.NewStrokedShape(window.Inset(-haloWidth/2).Path(), scene.White, haloWidth),
			scene.NewStrokedShape(window.Inset(-inkWidth/2).Path(), scene.Black, inkWidth))
	}
	caption := boardPart.caption
	if caption.X < window.X {
		caption.W -= captionClearance
	} else {
		caption.H -= captionClearance
	}
	return append(nodes, a.labels.drawRotatedLine(boardPart.formatCaption(piece, a.labels.locale), captionSize, caption))
}
