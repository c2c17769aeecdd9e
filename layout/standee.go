package layout

import (
	"cmp"

	"punchboard/components"
	"punchboard/components/size"
	"punchboard/internal/cache"
	"punchboard/internal/diag"
	"punchboard/internal/geom"
	"punchboard/internal/scene"
)

// minHingeWidth is the shortest fold that does not tear, in millimetres.
const minHingeWidth = 1.5

// If the flat edge at a fold is shorter than preferredHingeWidth, a neck rectangle widens it to the outline's width at
// neckDepth.
const preferredHingeWidth, neckDepth = 4.0, 1.0

// A standeeBuilder builds a folded net: from top to bottom, a foot, the back rotated by 180°, the front, and a foot.
type standeeBuilder struct {
	front, back, foot sideTemplate
	base              *lengthAttr
	netCache          cache.Map[standeeKey, *standeeNet]
}

type standeeKey struct {
	geometry   *pieceGeometry
	baseHeight float64
}

type standeeNet struct {
	scene.Geometry
	front, back, foot *surface
	upright, inverted scene.Matrix // face coordinates to net coordinates
	halfClip          *scene.Path  // clip of one half, in face coordinates
	err               error        // from computing the outline
}

func (c *compiler) compileStandee(d *compiledComponent) *standeeBuilder {
	return &standeeBuilder{
		front: c.compileSide(d, "front", getDefaultFrontName(d)), back: c.compileSide(d, "back", ""), foot: c.compileSide(d, "foot", ""),
		base: compileAttr(c, d.PieceTree().Get("base"), parseExtent),
	}
}

func (k *standeeBuilder) buildPiece(p *faceRenderer, d *compiledComponent, item *components.Item, piece *scene.Piece) bool {
	scope := components.Scope{Item: item}
	b := p.getPieceGeometry(d, scope)
	if b == nil {
		return false
	}
	baseHeight := p.resolveLength(k.base, scope, b.Size.W, size.DefaultBaseRatio*b.Size.W)
	net := k.netCache.Get(standeeKey{b, baseHeight}, func() *standeeNet { return newStandeeNet(b, baseHeight) })
	if net.err != nil {
		return p.reportIfError(diag.Errorf(diag.CodeGeometryFailed, d.cut.location, "can't unfold this standee: %v", net.err))
	}
	if net.Lines[0].Path.Bounds().W < minHingeWidth || baseHeight > 0 && net.Lines[1].Path.Bounds().W < minHingeWidth {
		return p.reportIfError(diag.Errorf(diag.CodePieceGeometry, d.cut.location, "this standee's outline is too narrow at a fold").
			WithHint("its outline needs a flat edge at the top, where it folds, and one at the bottom, for its feet"))
	}
	front := k.front.renderSide(p, net.front, scope)
	if front == nil {
		p.reportMissingFront(d, scope, k.front)
		return false
	}
	back := k.back.renderSide(p, net.back, scope)
	if back == nil {
		back = k.front.renderSide(p, net.back, scope)
	}
	var foot *scene.Face
	if baseHeight > 0 {
		foot = k.foot.renderSide(p, net.foot, scope)
	}
	piece.Geometry, piece.Front = net.Geometry, net.composeFaces(front, back, foot)
	piece.Panels = []scene.Panel{
		{Name: "front", Size: b.Size, Outline: b.Outline, Face: front},
		{Name: "back", Size: b.Size, Outline: b.Outline.Transform(b.Mirror()), Face: back},
	}
	return true
}

func newStandeeNet(b *pieceGeometry, baseHeight float64) *standeeNet {
	w, h := b.Size.W, b.Size.H
	foldY := h + baseHeight
	net := &standeeNet{
		Geometry: scene.Geometry{Size: scene.Size{W: w, H: 2 * foldY}, OutlineKind: scene.Rectangle, Bleed: b.Bleed, Safe: b.Safe},
		upright:  scene.Translate(0, foldY),
		inverted: scene.Rotate(180).Then(scene.Translate(w, foldY)),
		halfClip: scene.Rect{X: -b.Bleed, W: w + 2*b.Bleed, H: foldY + b.Bleed}.Path(),
	}
	// Increase the bleed by baseHeight so that the faces extend over the feet.
	front, back := *b.front, *b.back
	front.bleed, back.bleed = b.Bleed+baseHeight, b.Bleed+baseHeight
	net.front, net.back = &front, &back
	net.foot = newSurface(scene.Rect{W: w, H: max(baseHeight, 1)}, outlineShape{}, b.Bleed, min(b.Safe, baseHeight/8))
	reflected := scene.Matrix{A: 1, D: -1, F: foldY}
	top, bottom := computeNeckRect(b.Outline, 0, 1), computeNeckRect(b.Outline, h, -1)
	if net.Outline = net.Size.Rect().Path(); b.OutlineKind != scene.Rectangle {
		computeUnion := func(p, q *scene.Path) *scene.Path {
			union, err := geom.Union(p, q)
			net.err = cmp.Or(net.err, err)
			return union
		}
		halfOutline := b.Outline
		if top.H > 0 {
			halfOutline = computeUnion(halfOutline, top.Path())
		}
		if baseHeight > 0 && bottom.H > 0 {
			halfOutline = computeUnion(halfOutline, bottom.Path())
		}
		if baseHeight > 0 {
			halfOutline = computeUnion(halfOutline, scene.Rect{Y: h - toleranceMM, W: w, H: baseHeight + toleranceMM}.Path())
		}
		net.OutlineKind = scene.Custom
		net.Outline = computeUnion(halfOutline.Transform(scene.Translate(0, foldY-toleranceMM/10)), halfOutline.Transform(reflected))
	}
	newFoldLine := func(span scene.Rect, y float64) *scene.Path {
		return scene.Polyline(scene.Point{X: span.X, Y: y}, scene.Point{X: span.Right(), Y: y})
	}
	net.Lines = []scene.Line{{Kind: scene.MountainFold, Path: newFoldLine(top, foldY)}}
	if baseHeight > 0 {
		net.Lines = append(net.Lines, scene.Line{Kind: scene.ValleyFold, Path: newFoldLine(bottom, foldY+h)}, scene.Line{Kind: scene.ValleyFold, Path: newFoldLine(bottom, baseHeight)})
	}
	for _, line := range b.Lines {
		net.Lines = append(net.Lines, scene.Line{Kind: line.Kind, Path: line.Path.Transform(net.upright)},
			scene.Line{Kind: mirroredLineKinds[line.Kind], Path: line.Path.Transform(reflected)})
	}
	return net
}

// mirroredLineKinds swaps mountain and valley folds, because faces glued back to back bend together.
var mirroredLineKinds = [...]scene.LineKind{scene.MountainFold: scene.ValleyFold, scene.ValleyFold: scene.MountainFold, scene.Slot: scene.Slot}

// computeNeckRect returns the rectangle that joins outline to the fold at edgeY. Its height is 0 if the outline's edge is wide
// enough.
func computeNeckRect(outline *scene.Path, edgeY, inwardSign float64) scene.Rect {
	if span := computeHorizontalSpan(outline, edgeY+inwardSign*toleranceMM); span.W >= preferredHingeWidth {
		return span
	}
	span := computeHorizontalSpan(outline, edgeY+inwardSign*neckDepth)
	return scene.Rect{X: span.X, Y: min(edgeY, span.Y), W: span.W, H: neckDepth}
}

// computeHorizontalSpan returns the bounds of outline's intersections with the horizontal line at y.
func computeHorizontalSpan(outline *scene.Path, y float64) scene.Rect {
	var intersections []scene.Point
	for _, ring := range outline.Flatten(0.01) {
		for i, b := range ring[1:] {
			if a := ring[i]; (a.Y <= y) != (b.Y <= y) {
				intersections = append(intersections, scene.Point{X: a.X + (b.X-a.X)*(y-a.Y)/(b.Y-a.Y), Y: y})
			}
		}
	}
	return scene.NewRectFromPoints(intersections...)
}

func (net *standeeNet) composeFaces(front, back, foot *scene.Face) *scene.Face {
	var nodes []scene.Node
	faces := []*scene.Face{front, back}
	for i, transform := range []scene.Matrix{net.upright, net.inverted} {
		nodes = append(nodes, &scene.Group{Transform: transform, Clip: net.halfClip, Children: faces[i].Nodes})
		if foot != nil {
			box, bleed := net.foot.box, net.Bleed
			nodes = append(nodes, &scene.Group{
				Transform: scene.Translate(0, net.Size.H/2-box.H).Then(transform),
				Clip:      scene.Rect{X: -bleed, W: box.W + 2*bleed, H: box.H + bleed}.Path(), Children: foot.Nodes,
			})
		}
	}
	return composeFace(nodes, net.Size, front, back, foot)
}
