package layout

import (
	"slices"

	"punchboard/components"
	spaces "punchboard/components/board"
	"punchboard/internal/scene"
)

// A boardBuilder draws the front, then each space, then the overlay.
type boardBuilder struct{ front, space, overlay, back sideTemplate }

func (c *compiler) compileBoard(d *compiledComponent) *boardBuilder {
	b := &boardBuilder{front: c.compileSide(d, "front", ""), overlay: c.compileSide(d, "overlay", ""), back: c.compileSide(d, "back", "")}
	fallback := "space"
	if b.front.isSet && (b.front.mayShowSpaces() || b.overlay.mayShowSpaces()) {
		fallback = ""
	}
	c.context.Collection = d.Board.Spaces
	b.space = c.compileSide(d, "space", fallback)
	c.context.Collection = d.Collection
	return b
}

// mayShowSpaces reports whether the template may draw spaces itself. It is false for one with only a fill, text and icons, which
// needs the built-in space template.
func (s sideTemplate) mayShowSpaces() bool {
	if s.named == nil || s.named.literal == nil {
		return s.isSet
	}
	layers := s.named.literal.layers
	if s.named.literal.node.Get("fill") != nil {
		layers = layers[1:]
	}
	return slices.ContainsFunc(layers, func(l *layer) bool {
		_, isText := l.content.(*textLayer)
		_, isIcon := l.content.(*iconLayer)
		return !isText && !isIcon || l.repeat != nil
	})
}

func (k *boardBuilder) buildPiece(p *faceRenderer, d *compiledComponent, item *components.Item, piece *scene.Piece) bool {
	scope := components.Scope{Item: item}
	b := p.getPieceGeometry(d, scope)
	if b == nil {
		return false
	}
	piece.Geometry = b.Geometry
	// Options.Refit may change the board's size. The spaces are then scaled uniformly and centred.
	transform := scene.FitRect(scene.Rect{W: d.Board.Width, H: d.Board.Height}, b.front.box)
	boardToPiece := transform.Then(b.front.toPiece)
	for _, x := range d.Board.SeamsX {
		piece.SeamsX = append(piece.SeamsX, boardToPiece.Apply(scene.Point{X: x}).X)
	}
	for _, y := range d.Board.SeamsY {
		piece.SeamsY = append(piece.SeamsY, boardToPiece.Apply(scene.Point{Y: y}).Y)
	}
	piece.Front = p.renderFace(b.front, scope, func(drawCtx *drawContext) []scene.Node {
		drawCtx.spaces = transformSpaceCorners(d.Board, transform)
		drawSide := func(s sideTemplate, out []scene.Node) []scene.Node {
			inner := *drawCtx
			var t *template
			t, inner.scope = s.resolveTemplate(p, b.front, scope, drawCtx.box, drawCtx.outline)
			return p.drawRootTemplate(t, &inner, out)
		}
		return drawSide(k.overlay, k.drawSpaces(p, d.Board, transform, drawCtx, drawSide(k.front, nil)))
	})
	piece.Back = p.renderBack(k.back, b, scope)
	return true
}

func (k *boardBuilder) drawSpaces(p *faceRenderer, b *components.Board, transform scene.Matrix, outer *drawContext, out []scene.Node) []scene.Node {
	for i, item := range b.Spaces.Items {
		shape, drawCtx := b.Shapes[i], *outer
		drawCtx.box, drawCtx.outline = transformSpace(shape, transform)
		p.inputHash.writePoint(scene.Point{X: shape.X, Y: shape.Y})
		p.inputHash.writePoint(scene.Point{X: shape.W, Y: shape.H})
		for _, corner := range convertSpaceCorners(shape) {
			p.inputHash.writePoint(corner)
		}
		var t *template
		if t, drawCtx.scope = k.space.resolveTemplate(p, p.surface, components.Scope{Item: item}, drawCtx.box, drawCtx.outline); t != nil {
			drawCtx = p.enterTemplate(t, drawCtx)
			out = p.drawLayers(t.layers, &drawCtx, out)
		}
	}
	return out
}

func transformSpace(shape spaces.Shape, transform scene.Matrix) (box scene.Rect, outline outlineShape) {
	outline.corners = transform.MapPoints(convertSpaceCorners(shape))
	return transform.MapRect(scene.Rect{X: shape.X, Y: shape.Y, W: shape.W, H: shape.H}), outline
}
