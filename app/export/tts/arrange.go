package tts

import (
	"math"
	"slices"

	"punchboard/app/export/sprite"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
)

const (
	maxUngroupedObjects = 24 // per component; more go into a bag
	maxUngroupedCopies  = 6  // per token; more go into a bag
	rowWidth            = 36.0
	gap                 = 0.5
	dropHeight          = 1.5 // spawn height above the table
)

// convertComponent converts one component's pieces to decks, single objects and bags.
func (t *saveBuilder) convertComponent(pieces []*scene.Piece) []*object {
	var decks, ungrouped, all []*object
	var cards []*scene.Piece
	kind := pieces[0].Kind
	for _, piece := range pieces {
		var o *object
		switch _, isSupported := findBuiltInShape(piece); {
		case kind == scene.Card && isSupported:
			cards = append(cards, piece)
			continue
		case kind == scene.Card:
			t.diagnostics.AddDiagnostics(diag.Warnf(diag.CodeExportSubstituted, piece.Location, "the cards %q become tokens, as Tabletop Simulator has no cards of their shape", piece.Component).
				WithHint("its cards are rectangles, circles and regular hexes").WithPiece(piece.Ref()))
			o = t.buildFlatObject(piece)
		case kind == scene.Standee:
			o = t.buildStandee(piece)
		case kind == scene.Die:
			o = t.buildDie(piece)
		default:
			o = t.buildFlatObject(piece)
		}
		copies := o.makeCopies(piece.Count)
		if all = append(all, copies...); kind == scene.Token && piece.Count > maxUngroupedCopies {
			copies = []*object{newBag(piece.Name, copies)}
		}
		ungrouped = append(ungrouped, copies...)
	}
	for _, sameShapeCards := range sprite.GroupBy(cards, func(card *scene.Piece) builtInShape { s, _ := findBuiltInShape(card); return s }) {
		decks = append(decks, t.buildDeck(sameShapeCards))
	}
	if len(ungrouped) > maxUngroupedObjects {
		slices.Reverse(all) // a bag is last in, first out
		ungrouped = []*object{newBag(pieces[0].Component, all)}
	}
	return append(decks, ungrouped...)
}

// arrangeObjects positions objects in rows centred on the table, the deepest farthest from the first seat.
func arrangeObjects(objects []*object) {
	objects = slices.Clone(objects)
	slices.SortStableFunc(objects, func(a, b *object) int { return int(math.Ceil(b.depth) - math.Ceil(a.depth)) })
	var x, top, width, depth float64
	for _, o := range objects {
		if x > 0 && x+o.width > rowWidth {
			x, top = 0, depth+gap
		}
		o.Transform.PosX, o.Transform.PosZ = x+o.width/2, top+o.depth/2
		width, depth = max(width, x+o.width), max(depth, top+o.depth)
		x += o.width + gap
	}
	for _, o := range objects {
		objectTransform := &o.Transform
		objectTransform.PosX, objectTransform.PosY, objectTransform.PosZ = roundCoordinate(objectTransform.PosX-width/2), dropHeight, roundCoordinate(depth/2-objectTransform.PosZ)
	}
}
