package sheet

import (
	"math"

	"punchboard/internal/scene"
)

const (
	inkWidth      = 0.15
	haloWidth     = 0.45
	tickLength    = 6.0
	tickClearance = 0.5 // between a tick and any piece
	crossArm      = 1.2
)

// A lineStyle is a black stroke on a white halo, for contrast on any art.
type lineStyle struct {
	name   string
	width  float64
	dashes []float64
}

var (
	cutStyle   = lineStyle{"Cut", inkWidth, nil}
	lineStyles = [...]lineStyle{
		scene.MountainFold: {"Mountain fold", 0.22, []float64{3, 0.9, 0.4, 0.9}},
		scene.ValleyFold:   {"Valley fold", 0.22, []float64{1.2, 1.2}},
		scene.Slot:         {"Slot", 0.6, nil},
	}
)

func (s lineStyle) strokePath(path *scene.Path) []scene.Node {
	if path.Len() == 0 {
		return nil
	}
	stroke := func(c scene.Color, width float64, dashes []float64) scene.Node {
		return &scene.Shape{Path: path, Stroke: &scene.Stroke{Paint: scene.NewSolidPaint(c), Width: width, Join: scene.RoundJoin, Dashes: dashes}}
	}
	return []scene.Node{stroke(scene.White, max(haloWidth, 2.3*s.width), s.dashes), stroke(scene.Black, s.width, s.dashes)}
}

// LegendEntry shows one kind of line, for a legend.
type LegendEntry struct {
	Name    string
	Meaning string
	IsCut   bool           // true for the outline style
	Kind    scene.LineKind // valid only if IsCut is false
	Nodes   []scene.Node   // drawn from the origin along +x
}

// BuildLegend returns a sample of each line style, length millimetres long.
func BuildLegend(length float64) []LegendEntry {
	path := scene.Polyline(scene.Point{}, scene.Point{X: length})
	all := []LegendEntry{{Name: cutStyle.name, Meaning: "along the line, or from mark to mark", IsCut: true, Nodes: cutStyle.strokePath(path)}}
	for kind, meaning := range [...]string{
		scene.MountainFold: "the printed side ends up outside",
		scene.ValleyFold:   "the printed side ends up inside",
		scene.Slot:         "slit with a knife",
	} {
		style := lineStyles[kind]
		all = append(all, LegendEntry{Name: style.name, Meaning: meaning, Kind: scene.LineKind(kind), Nodes: style.strokePath(path)})
	}
	return all
}

// drawInnerLines draws a piece's folds and slots, in front-face coordinates.
func drawInnerLines(g *scene.Geometry) []scene.Node {
	var nodes []scene.Node
	for _, line := range g.Lines {
		nodes = append(nodes, lineStyles[line.Kind].strokePath(line.Path)...)
	}
	return nodes
}

// A cutMarkBuilder collects a page's cut marks in one path, so no halo covers another mark.
type cutMarkBuilder struct {
	builder scene.PathBuilder
	seen    map[[4]int]bool
}

func (m *cutMarkBuilder) addLine(from, to scene.Point) {
	box := scene.NewRectFromPoints(from, to)
	round := func(v float64) int { return int(math.Round(v * 100)) }
	if key := [4]int{round(box.X), round(box.Y), round(box.Right()), round(box.Bottom())}; !m.seen[key] {
		m.seen[key] = true
		m.builder.MoveTo(from)
		m.builder.LineTo(to)
	}
}

// addCornerMarks marks the corners of rectangle i with ticks, or with crosses where ticks do not fit.
func (m *cutMarkBuilder) addCornerMarks(spatial *spatialIndex, i int, inkBounds scene.Rect) {
	box := spatial.boxes[i]
	for _, corner := range box.Corners() {
		out := corner.Sub(box.Center())
		directions := [2]scene.Point{{X: math.Copysign(1, out.X)}, {Y: math.Copysign(1, out.Y)}}
		isObstructed := false
		for _, axisDirection := range directions {
			if run := spatial.measureFreeDistance(i, corner, axisDirection, tickLength, inkBounds.Inset(-tickClearance)); run >= 2*tickClearance+1 {
				m.addLine(corner.Add(axisDirection.Mul(tickClearance)), corner.Add(axisDirection.Mul(run-tickClearance)))
			} else {
				isObstructed = true
			}
		}
		if isObstructed {
			for _, axisDirection := range directions {
				distance := newRectHull(inkBounds).computeExtent(axisDirection) - corner.Dot(axisDirection)
				m.addLine(corner.Sub(axisDirection.Mul(crossArm)), corner.Add(axisDirection.Mul(max(0, min(crossArm, distance)))))
			}
		}
	}
}

// drawCutMarks draws the cut and fold marks on the front of s. With hidesCuts, it draws only folds and slots.
func drawCutMarks(s *Sheet, spatial *spatialIndex, inkBounds scene.Rect, hidesCuts bool) []scene.Node {
	var nodes []scene.Node
	m := cutMarkBuilder{seen: map[[4]int]bool{}}
	for i, placement := range s.Placements {
		piece := placement.Piece
		switch {
		case placement.part != nil:
			continue
		case hidesCuts:
		case piece.OutlineKind != scene.Rectangle:
			m.builder.AppendPath(piece.Outline.Transform(placement.Transform))
		case len(piece.Lines) > 0: // a piece with fold lines needs a full outline to distinguish its cuts
			m.builder.AppendPath(spatial.boxes[i].Path())
		default:
			m.addCornerMarks(spatial, i, inkBounds)
		}
		if len(piece.Lines) > 0 {
			nodes = append(nodes, scene.NewTransformGroup(placement.Transform, drawInnerLines(&piece.Geometry)...))
		}
	}
	if s.IsFolded {
		from := scene.Point{X: inkBounds.Right(), Y: inkBounds.Y}
		if s.fold == horizontalAxis {
			from = scene.Point{X: inkBounds.X, Y: inkBounds.Bottom()}
		}
		nodes = append(nodes, lineStyles[scene.MountainFold].strokePath(scene.Polyline(from, inkBounds.Corners()[2]))...)
	}
	return append(nodes, cutStyle.strokePath(m.builder.Path())...)
}
