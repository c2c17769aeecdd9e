package layout

import (
	"math"
	"slices"

	"punchboard/components"
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
	"punchboard/internal/geom"
	"punchboard/internal/scene"
)

// An areaLayer draws the union of several board spaces as one outline.
type areaLayer struct {
	spaces            *components.Expr
	spread, roughness *lengthAttr
}

// spaceCorners maps each space of the current board to its clockwise polygon.
type spaceCorners map[*components.Item][]scene.Point

const (
	overlapMM     = 0.005 // adjacent polygons overlap by this distance, so rounding leaves no gap
	roughStepMM   = 2.5   // distance between the vertices of a rough edge
	maxRoughSteps = 2000  // per polygon edge, regardless of its length
)

func (c *compiler) compileArea(n *tomltree.Node) *areaLayer {
	return &areaLayer{c.compileExpression(n.Get("area")), compileAttr(c, n.Get("spread"), parseLength), compileAttr(c, n.Get("rough"), parseExtent)}
}

func (*areaLayer) drawContent(_ *faceRenderer, _ *layer, _ *drawContext, out []scene.Node) []scene.Node {
	return out
}

func (a *areaLayer) isBlank(p *faceRenderer, s components.Scope) bool {
	return a.spaces == nil || len(p.evalExpression(a.spaces, s).List()) == 0
}

func (a *areaLayer) computeOutline(p *faceRenderer, l *layer, _, drawCtx *drawContext) outlineShape {
	var spacePolygons scene.PathBuilder
	for _, space := range p.evalExpression(a.spaces, drawCtx.scope).List() {
		corners := drawCtx.spaces[space.Item()]
		if corners == nil {
			p.reportLayerError(l, nil, diag.Errorf(diag.CodeTypeMismatch, nil, "an area is made of the spaces of the board that it is drawn on, and %s is not one", space.Describe()).
				WithHint(`in a board's front or overlay, write area = "filter(valley, .lake)"`))
			return outlineShape{}
		}
		for _, corner := range corners {
			p.inputHash.writePoint(corner)
		}
		spacePolygons.AppendPath(scene.Polygon(p.insetOutline(outlineShape{corners: corners}, -overlapMM).corners...))
	}
	minSide := min(drawCtx.box.W, drawCtx.box.H)
	spread, radius := p.resolveLength(a.spread, drawCtx.scope, minSide, 0), p.resolveLength(l.fillStroke.radius, drawCtx.scope, minSide, 0)
	var boundary scene.PathBuilder
	polygons := spacePolygons.Path()
	union, err := geom.Union(polygons, polygons)
	if err != nil {
		p.reportLayerError(l, nil, diag.Errorf(diag.CodeGeometryFailed, nil, "can't merge the spaces of this area: %v", err))
		return outlineShape{}
	}
	for _, corners := range extractOrientedLoops(union) {
		boundary.AppendPath(scene.RoundedPolygon(p.insetOutline(outlineShape{corners: corners}, overlapMM-spread).corners, radius))
	}
	path := boundary.Path()
	drawCtx.box = path.Bounds()
	if roughness := p.resolveLength(a.roughness, drawCtx.scope, minSide, 0); roughness > 0 {
		path = roughenPath(path, roughness)
	}
	return outlineShape{curve: path}
}

// extractOrientedLoops returns the loops of union: outer boundaries clockwise, holes counterclockwise.
func extractOrientedLoops(union *scene.Path) (loops [][]scene.Point) {
	signedArea := 0.0
	for _, points := range union.Flatten(overlapMM) {
		if corners := simplifyCorners(points); len(corners) > 2 {
			loops, signedArea = append(loops, corners), signedArea+scene.SignedArea(corners)
		}
	}
	if signedArea < 0 {
		for _, corners := range loops {
			slices.Reverse(corners)
		}
	}
	return loops
}

// simplifyCorners removes near-duplicate and collinear points from a closed loop.
func simplifyCorners(points []scene.Point) (corners []scene.Point) {
	var distinctPoints []scene.Point
	for i, point := range points {
		if point.Sub(points[(i+1)%len(points)]).Length() > 10*overlapMM {
			distinctPoints = append(distinctPoints, point)
		}
	}
	for i, point := range distinctPoints {
		previous, next := distinctPoints[(i+len(distinctPoints)-1)%len(distinctPoints)], distinctPoints[(i+1)%len(distinctPoints)]
		if math.Abs(point.Sub(previous).Unit().Cross(next.Sub(point).Unit())) > 0.01 {
			corners = append(corners, point)
		}
	}
	return corners
}

// roughenPath displaces the points of closed subpaths by at most amplitude. Displacement is a function of position only, so
// adjacent areas stay adjacent and concentric outlines stay parallel.
func roughenPath(path *scene.Path, amplitude float64) *scene.Path {
	computeNoise := func(u, v float64) float64 {
		return 0.5*math.Sin(u/7.3+v/19) + 0.3*math.Sin(u/3.1-v/11+1) + 0.2*math.Sin(u/1.7+v/13+2)
	}
	var builder scene.PathBuilder
	for _, loop := range path.Flatten(0.1) {
		var points []scene.Point
		for i, from := range loop {
			edgeVector := loop[(i+1)%len(loop)].Sub(from)
			stepCount := min(math.Ceil(edgeVector.Length()/roughStepMM), maxRoughSteps)
			for step := range int(stepCount) {
				point := from.Add(edgeVector.Mul(float64(step) / stepCount))
				points = append(points, point.Add(scene.Point{X: computeNoise(point.Y, point.X), Y: computeNoise(point.X, point.Y)}.Mul(amplitude/math.Sqrt2)))
			}
		}
		if len(points) >= 3 {
			builder.AddSmoothLoop(points)
		}
	}
	return builder.Path()
}

func transformSpaceCorners(b *components.Board, transform scene.Matrix) spaceCorners {
	cornersBySpace := spaceCorners{}
	for i, shape := range b.Shapes {
		box, outline := transformSpace(shape, transform)
		corners := slices.Clone(outline.getPolygon(box))
		if scene.SignedArea(corners) < 0 {
			slices.Reverse(corners)
		}
		cornersBySpace[b.Spaces.Items[i]] = corners
	}
	return cornersBySpace
}
