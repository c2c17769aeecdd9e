package tts

import (
	"fmt"
	"math"
	"slices"

	"punchboard/app/export/sprite"
	"punchboard/internal/scene"
	"punchboard/internal/units"
)

// cardScale is a card's scale for each inch of its height.
const cardScale = 0.32

// A builtInShape is an outline that the simulator supports natively.
type builtInShape struct {
	cardType, tileType int        // Type values, which differ between cards and tiles
	size               scene.Size // in texture orientation
	rotation           float64    // of the front, in degrees, since the simulator's hexes are flat-topped
}

// findBuiltInShape returns false for a piece whose outline must come from its texture's alpha channel.
func findBuiltInShape(piece *scene.Piece) (builtInShape, bool) {
	w, h := piece.Size.W, piece.Size.H
	isClose := func(a, b float64) bool { return math.Abs(a/b-1) < 0.02 }
	const hexHeight = 0.8660254
	switch {
	case piece.OutlineKind == scene.Rectangle && piece.Radius > 0:
		return builtInShape{cardType: 0, tileType: 3, size: piece.Size}, true
	case piece.OutlineKind == scene.Rectangle:
		return builtInShape{cardType: 1, tileType: 0, size: piece.Size}, true
	case piece.OutlineKind == scene.Circle && isClose(w, h):
		return builtInShape{cardType: 4, tileType: 2, size: piece.Size}, true
	case piece.OutlineKind == scene.FlatHex && isClose(h, w*hexHeight):
		return builtInShape{cardType: 3, tileType: 1, size: piece.Size}, true
	case piece.OutlineKind == scene.PointyHex && isClose(w, h*hexHeight):
		return builtInShape{cardType: 3, tileType: 1, size: piece.Size.Transposed(), rotation: 30}, true
	}
	return builtInShape{}, false
}

// buildSides returns the front and back with bleed, so the simulator's clipping exposes no white.
func (s builtInShape) buildSides(piece *scene.Piece) (front, back sprite.Side) {
	return sprite.Side{Size: piece.Size, Face: piece.Front, Rotation: s.rotation}, sprite.Side{Size: piece.Size, Face: piece.Back, Rotation: -s.rotation}
}

// buildDeck requires all cards to have the same builtInShape.
func (t *saveBuilder) buildDeck(cards []*scene.Piece) *object {
	s, _ := findBuiltInShape(cards[0])
	newCard := func(kind, name string) *object {
		o := newObject(kind, name, cardScale*toInches(s.size.H), toInches(s.size.W), toInches(s.size.H))
		o.Transform.RotY -= s.rotation
		o.HideWhenFaceDown, o.Hands = true, kind != "DeckCustom"
		return o
	}
	deck := newCard("DeckCustom", cards[0].Component)
	deck.CustomDeck = map[int]*customDeck{}
	deck.Transform.RotY, deck.Transform.RotZ = uprightRotation+s.rotation, 180
	isSingleCard := len(cards) == 1 && cards[0].Count == 1
	for sheetCards := range slices.Chunk(cards, sprite.ComputeSidesPerSheet(len(cards), sprite.MaxCells-1)) {
		t.sheetCount++
		sheet := t.buildCardSheet(sheetCards, s, isSingleCard)
		deck.CustomDeck[t.sheetCount] = sheet
		for cell, piece := range sheetCards {
			card := newCard("Card", piece.Name)
			card.CardID, card.CustomDeck = t.sheetCount*100+cell, map[int]*customDeck{t.sheetCount: sheet}
			if isSingleCard {
				card.Name = "CardCustom"
				return card
			}
			deck.DeckIDs = append(deck.DeckIDs, slices.Repeat([]int{card.CardID}, piece.Count)...)
			deck.ContainedObjects = append(deck.ContainedObjects, card.makeCopies(piece.Count)...)
		}
	}
	return deck
}

func (t *saveBuilder) buildCardSheet(cards []*scene.Piece, s builtInShape, isSingleCard bool) *customDeck {
	// The last cell is reserved, since the simulator may display it for a hidden card.
	grid := sprite.NewGrid(len(cards)+1, 2, s.size, dpi)
	if isSingleCard {
		grid = sprite.NewGrid(1, 1, s.size, dpi)
	}
	fronts, backs := make([]sprite.Side, grid.Columns*grid.Rows), make([]sprite.Side, len(cards))
	for i, card := range cards {
		fronts[i], backs[i] = s.buildSides(card)
	}
	sheet := &customDeck{NumWidth: grid.Columns, NumHeight: grid.Rows, BackIsHidden: true, Type: s.cardType}
	sheet.UniqueBack = slices.ContainsFunc(backs, func(back sprite.Side) bool { return back != backs[0] })
	name := fmt.Sprintf("sheet%d", t.sheetCount)
	if sheet.UniqueBack {
		sheet.BackURL = t.addTexture(cards[0], name+"-backs", grid, backs, scene.White)
	} else {
		sheet.BackURL = t.addSideTexture(cards[0], "back", backs[0], s.size, scene.White)
		if !isSingleCard {
			fronts[len(fronts)-1] = backs[0]
		}
	}
	sheet.FaceURL = t.addTexture(cards[0], name, grid, fronts, scene.White)
	return sheet
}

func toInches(mm float64) float64 { return mm / units.Inch }
