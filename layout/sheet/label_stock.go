package sheet

import (
	"cmp"
	"slices"

	"punchboard/internal/diag"
	"punchboard/internal/scene"
)

// labelTolerance is the length in millimetres by which a piece may exceed its label, since makers round their dimensions.
const labelTolerance = 0.1

// A LabelStock is a sheet with a grid of pre-cut stickers or perforated cards. Lengths are in millimetres.
type LabelStock struct {
	Name                  string
	Paper                 scene.Size
	Origin                scene.Point // top left corner of the first label
	Pitch                 scene.Size
	ColumnCount, RowCount int
	Size                  scene.Size // of one label; if zero, each label has its piece's size
	IsRound               bool
	IsAdhesive            bool // only one side is printable
}

// ComputeMaxLabelSize returns the largest label that overlaps neither its neighbours nor the paper's edge.
func (l *LabelStock) ComputeMaxLabelSize() scene.Size {
	last := l.computeLabelCorner(l.ColumnCount*l.RowCount - 1)
	size := scene.Size{W: l.Paper.W - last.X, H: l.Paper.H - last.Y}
	if l.ColumnCount > 1 {
		size.W = min(size.W, l.Pitch.W)
	}
	if l.RowCount > 1 {
		size.H = min(size.H, l.Pitch.H)
	}
	return size
}

// HasValidGrid reports whether the labels lie on the paper without overlapping.
func (l *LabelStock) HasValidGrid() bool {
	return min(l.Origin.X, l.Origin.Y) >= 0 && fitsOnLabel(l.Size.Max(scene.Size{W: minSideLength, H: minSideLength}), l.ComputeMaxLabelSize())
}

func fitsOnLabel(size, label scene.Size) bool {
	return size.W <= label.W+labelTolerance && size.H <= label.H+labelTolerance
}

// computeLabelCorner returns the top left corner of the label at index, in reading order.
func (l *LabelStock) computeLabelCorner(index int) scene.Point {
	return l.Origin.Add(scene.Point{X: float64(index%l.ColumnCount) * l.Pitch.W, Y: float64(index/l.ColumnCount) * l.Pitch.H})
}

// computeCell returns the area around label, at index, that is nearer to it than to any other label, used or not.
func (l *LabelStock) computeCell(label scene.Rect, index int) scene.Rect {
	from, to, center := scene.Point{}, scene.Point{X: l.Paper.W, Y: l.Paper.H}, label.Center()
	column, row := index%l.ColumnCount, index/l.ColumnCount
	if column > 0 {
		from.X = center.X - l.Pitch.W/2
	}
	if column < l.ColumnCount-1 {
		to.X = center.X + l.Pitch.W/2
	}
	if row > 0 {
		from.Y = center.Y - l.Pitch.H/2
	}
	if row < l.RowCount-1 {
		to.Y = center.Y + l.Pitch.H/2
	}
	return scene.NewRectFromPoints(from, to)
}

// fitPiece returns the label's size, and the transform that centres piece on a label at the origin. It rotates the piece only if
// it doesn't fit upright.
func (l *LabelStock) fitPiece(piece *scene.Piece) (labelSize scene.Size, transform scene.Matrix, diagnostic *diag.Diagnostic) {
	box, maxSize := piece.Size.Rect(), cmp.Or(l.Size, l.ComputeMaxLabelSize())
	if !l.IsRound || l.Size == (scene.Size{}) || l.containsInEllipse(piece) {
		for _, degrees := range []float64{0, 90} {
			rotation := rotateToOrigin(box, degrees)
			if size := rotation.MapRect(box).Size(); fitsOnLabel(size, maxSize) {
				labelSize = cmp.Or(l.Size, size)
				return labelSize, rotation.Then(scene.Translate((labelSize.W-size.W)/2, (labelSize.H-size.H)/2)), nil
			}
		}
	}
	format := "a piece of %q is %s, but a label of %q has room for %s"
	if l.IsRound {
		format = "a piece of %q is %s, and reaches outside a round label of %q, which is %s"
	}
	return labelSize, transform, diag.Errorf(diag.CodePaperTooSmall, piece.Location, format, piece.Component, piece.Size.Text(), l.Name, maxSize.Text()).
		WithHint("give the component the label's size and shape, or use larger labels").WithPiece(piece.Ref())
}

// containsInEllipse reports whether piece's outline, centred on a round label, lies inside it.
func (l *LabelStock) containsInEllipse(piece *scene.Piece) bool {
	center := piece.Size.Rect().Center()
	return !slices.ContainsFunc(slices.Concat(piece.DieLine().Flatten(0.01)...), func(p scene.Point) bool {
		return scene.Point{X: (p.X - center.X) / (l.Size.W + labelTolerance), Y: (p.Y - center.Y) / (l.Size.H + labelTolerance)}.Length() > 0.5
	})
}
