package layout

import (
	"math"

	"punchboard/components"
	"punchboard/internal/geom"
	"punchboard/internal/scene"
	"punchboard/layout/nets"
)

// A boxPart is one net of a box: a whole tuck box, a lid or a base.
type boxPart struct {
	unfold       func(width, height, depth float64) *nets.Net
	panels       []boxPanel // in the order of the net's faces
	quarterTurns [6]int     // clockwise rotation of each face's template
}

// A boxPanel assigns a name and a template to a face of the net. All three are indexes such as nets.Front.
type boxPanel struct{ face, name, template int }

// boxParts is keyed by Item.BoxPart. A tuck box's spines read downward, and the walls of a two-piece box are upright when it
// lies lid up.
var boxParts = map[string]boxPart{
	"": {nets.UnfoldTuckBox, []boxPanel{
		{nets.Front, nets.Front, nets.Front}, {nets.Back, nets.Back, nets.Back}, {nets.Left, nets.Left, nets.Left},
		{nets.Right, nets.Right, nets.Right}, {nets.Top, nets.Top, nets.Top}, {nets.Bottom, nets.Bottom, nets.Bottom},
	}, [6]int{nets.Left: 1, nets.Right: 1}},
	components.BoxLid:  {nets.UnfoldLid, listTrayPanels(nets.Front, nets.Top), [6]int{nets.Left: 1, nets.Right: 3, nets.Top: 2}},
	components.BoxBase: {nets.UnfoldBase, listTrayPanels(nets.Back, nets.Left), [6]int{nets.Left: 3, nets.Right: 1, nets.Bottom: 2}},
}

func listTrayPanels(floor, wallTemplate int) []boxPanel {
	panels := []boxPanel{{nets.Front, floor, floor}}
	for wall := nets.Left; wall <= nets.Bottom; wall++ {
		panels = append(panels, boxPanel{wall, wall, wallTemplate})
	}
	return panels
}

type boxNetKey struct {
	geometry FaceGeometry
	part     string
}

func (k *tuckBoxBuilder) buildPiece(p *faceRenderer, d *compiledComponent, item *components.Item, piece *scene.Piece) bool {
	scope, part := components.Scope{Item: item}, boxParts[item.BoxPart]
	geometry, ok := k.resolveGeometry(p, d, scope)
	if !ok {
		return false
	}
	net := k.netCache.Get(boxNetKey{geometry, item.BoxPart}, func() *foldedNet {
		return newFoldedNet(part.unfold(geometry.Size.W, geometry.Size.H, geometry.Depth), geometry, func(i int, face nets.Face) *surface {
			return newPanelSurface(panelNames[i], face.Size, part.quarterTurns[i], geometry)
		})
	})
	background := defaultBoxColor
	for _, panel := range part.panels {
		s, target, inner := k.panels[panel.template], net.surfaces[panel.face], scope.WithLocal("panel", components.TextValue(panelNames[panel.name]))
		if s.builtIn != nil {
			inner = k.bindBoxLocals(p, inner, background).WithLocal("clearance", components.NumberValue(target.measureTopClearance()))
		}
		t, inner := s.resolveTemplate(p, target, inner, target.box, target.outline)
		if t == nil && panel.template == nets.Front {
			p.reportMissingFront(d, scope, s)
			return false
		}
		face := p.renderFace(target, inner, func(drawCtx *drawContext) []scene.Node {
			nodes := p.drawRootTemplate(t, drawCtx, nil)
			if panel.face != nets.Front {
				return nodes
			}
			// Flaps and built-in sides use the colour sampled at the first panel's left edge.
			sampler := geom.Sampler{MinStrokeWidth: math.Inf(1), SkipBitmaps: true}
			if edgeColor, isKnown := sampler.SampleColor(nodes, scene.Point{X: 0.2, Y: target.box.H / 2}, 1); isKnown {
				background = edgeColor.CompositeOver(scene.White)
			} else if p.options.InkSaver {
				background = scene.White
			}
			return nodes
		})
		piece.Panels = append(piece.Panels, scene.Panel{Name: panelNames[panel.name], Size: net.Faces[panel.face].Size, Face: face})
	}
	p.assembleNet(piece, net, background)
	return true
}

// newPanelSurface returns the surface of a panel whose template is rotated clockwise by quarterTurns × 90°. It returns nil for
// the opening of a tray.
func newPanelSurface(name string, size scene.Size, quarterTurns int, geometry FaceGeometry) *surface {
	if size.Rect().Empty() {
		return nil
	}
	box, toPanel := size.Rect(), scene.Identity
	if quarterTurns%2 == 1 {
		box = size.Transposed().Rect()
	}
	if quarterTurns > 0 {
		origin := [...]scene.Point{1: {X: size.W}, 2: {X: size.W, Y: size.H}, 3: {Y: size.H}}[quarterTurns]
		toPanel = scene.Rotate(90 * float64(quarterTurns)).Then(scene.Translate(origin.X, origin.Y))
	}
	s := newSurfaceWithCut(box, outlineShape{}, size.Rect().Path(), toPanel, geometry.Bleed, min(geometry.Safe, min(box.W, box.H)/8))
	if geometry.VendorDie != nil {
		s.obstacles = geometry.VendorDie.PanelObstacles[name]
	}
	return s
}
