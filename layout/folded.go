package layout

import (
	"punchboard/components"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
	"punchboard/internal/scene"
	"punchboard/internal/units"
	"punchboard/layout/nets"
	"punchboard/layout/text"
)

var (
	glueFillColor  = scene.Color{R: 0xdd, G: 0xe0, B: 0xe4, A: 255}
	glueLabelColor = scene.Color{R: 0x60, G: 0x66, B: 0x70, A: 255}
)

// A foldedNet is the net of a die or box, with one surface per face.
type foldedNet struct {
	*nets.Net
	scene.Geometry
	surfaces []*surface
}

func newFoldedNet(net *nets.Net, geometry FaceGeometry, createSurface func(i int, face nets.Face) *surface) *foldedNet {
	folded := &foldedNet{Net: net, Geometry: scene.Geometry{Size: net.Size, OutlineKind: scene.Custom, Outline: net.Outline, Bleed: geometry.Bleed, Safe: geometry.Safe}}
	for _, fold := range net.Folds {
		folded.Lines = append(folded.Lines, scene.Line{Kind: scene.MountainFold, Path: fold})
	}
	for i, face := range net.Faces {
		folded.surfaces = append(folded.surfaces, createSurface(i, face))
	}
	return folded
}

// resolvePanelGeometry adds margins to the geometry of a die face or box front, and applies Options.Refit. It returns false after
// an error.
func (p *faceRenderer) resolvePanelGeometry(d *compiledComponent, s components.Scope, geometry FaceGeometry) (FaceGeometry, bool) {
	const minSizeMM = 5
	size := geometry.Size
	minSide := min(size.W, size.H)
	geometry.Bleed = max(StandardBleed, p.options.Bleed)
	geometry.Safe = p.resolveLength(d.cut.safeMargin, s, minSide, min(defaultSafeMargins[d.kind], minSide/12))
	if minSide < minSizeMM || max(size.W, size.H) > limits.MaxPieceSizeMM {
		return geometry, p.reportIfError(diag.Errorf(diag.CodeOutOfRange, d.cut.location, "a face of a %s can't be %s: each side must be from %d to %d mm", d.kind, size.Text(), minSizeMM, limits.MaxPieceSizeMM))
	}
	if p.options.Refit != nil {
		geometry = p.options.Refit(d.Collection, geometry)
	}
	return geometry, true
}

// assembleNet composes piece's panels onto net. Glued flaps get glue marks; other flaps are filled with flapColor.
func (p *faceRenderer) assembleNet(piece *scene.Piece, net *foldedNet, flapColor scene.Color) {
	var plainFlaps, gluedFlaps, faces []scene.Node
	for _, flap := range net.Flaps {
		if flap.IsGlued {
			gluedFlaps = append(gluedFlaps, scene.NewTransformGroup(flap.Transform, p.drawGlueMarks(flap, net.FlapBleed)...))
			continue
		}
		paint := scene.NewSolidPaint(flapColor)
		plainFlaps = append(plainFlaps, &scene.Shape{Path: flap.Outline.Transform(flap.Transform), Fill: paint, Stroke: &scene.Stroke{Paint: paint, Width: net.Bleed, Join: scene.RoundJoin}})
	}
	var parts []*scene.Face
	for _, face := range net.Faces {
		if face.Clip != nil { // nil for the opening of a tray
			part := piece.Panels[len(parts)].Face
			parts, faces = append(parts, part), append(faces, &scene.Group{Transform: face.Transform, Clip: face.Clip, Children: part.Nodes})
		}
	}
	piece.Geometry = net.Geometry
	piece.Front = composeFace(append(append(plainFlaps, gluedFlaps...), faces...), net.Geometry.Size, parts...)
}

// drawGlueMarks fills flap, and labels it if the label fits outside flapBleed.
func (p *faceRenderer) drawGlueMarks(flap nets.Flap, flapBleed float64) []scene.Node {
	nodes, box := []scene.Node{scene.NewFilledShape(flap.Outline, glueFillColor)}, flap.Outline.Bounds()
	label := text.Paragraph{Runs: []text.Run{{Text: p.Game.Locale.Format("glue"), Color: glueLabelColor}}, Size: 7 * units.Point, Align: text.Center}
	availableSize := scene.Size{W: box.W / 3, H: max(box.H-flapBleed, 0)}
	if block, fits := p.typesetter.FitParagraph(label, availableSize, 4*units.Point); fits {
		nodes = append(nodes, block.Nodes(scene.Point{X: (box.W - availableSize.W) / 2, Y: box.Y + (availableSize.H-block.Height)/2})...)
	}
	return nodes
}
