package vtt

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"punchboard/app/export/sprite"
	"punchboard/internal/scene"
)

const (
	margin       = 10
	seatHeight   = 36
	handHeight   = 175
	labelHeight  = 18
	buttonHeight = 24
	stackWidth   = 112 // the least, for two buttons
	holderBorder = 4
	stockDieSize = 50
	enlargedSize = 420 // the longer side of a piece on hover
	// A component with more designs than this is one stack, whatever its kind.
	maxLooseDesigns = 24
	maxLooseDice    = 24
)

// A tableBuilder converts a game to widgets.
type tableBuilder struct {
	game    Game
	widgets []*widget
	assets  assetSet
	blocks  []block
	seatIDs []string
	hasHand bool
}

// addWidget numbers w by its type unless it has an id, and puts it above the earlier widgets.
func (t *tableBuilder) addWidget(w widget, box scene.Rect) string {
	if w.ID == "" {
		w.ID = fmt.Sprintf("%s%d", map[bool]string{true: "piece", false: w.Type}[w.Type == ""], len(t.widgets)+1)
	}
	w.X, w.Y, w.Width, w.Height, w.Z = math.Round(box.X), math.Round(box.Y), math.Round(box.W), math.Round(box.H), len(t.widgets)+1
	t.widgets = append(t.widgets, &w)
	return w.ID
}

func (t *tableBuilder) addButton(text string, box scene.Rect, routine ...operation) {
	t.addWidget(widget{Type: "button", Text: text, CSS: "font-size: 13px; border-radius: 5px; border-width: 0", ClickRoutine: routine}, box)
}

func (t *tableBuilder) addComponent(pieces []*scene.Piece) {
	kind := pieces[0].Kind
	if kind != scene.Die && kind != scene.Board && (kind == scene.Card || kind == scene.Tile || len(pieces) > maxLooseDesigns) {
		for _, sameSize := range sprite.GroupBy(pieces, func(piece *scene.Piece) scene.Size { return sprite.ListSides(piece)[0].Size }) {
			if len(sameSize) > 1 || sameSize[0].Count > 1 {
				t.addStack(sameSize)
			} else {
				t.addLoosePiece(sameSize[0])
			}
		}
		return
	}
	for _, piece := range pieces {
		t.addLoosePiece(piece)
	}
}

func scaleSize(size scene.Size, scale float64) scene.Size {
	return scene.Size{W: max(1, math.Round(size.W*scale)), H: max(1, math.Round(size.H*scale))}
}

func computeEnlargement(size scene.Size) float64 {
	return math.Round(10*enlargedSize/max(size.W, size.H)) / 10
}

// addLoosePiece lays boards and dice out copy by copy, and heaps the copies of anything else. A click turns a piece over, or rolls it.
func (t *tableBuilder) addLoosePiece(piece *scene.Piece) {
	sides, template := sprite.ListSides(piece), widget{Movable: new(true)}
	for index, side := range sides {
		template.Faces = append(template.Faces, face{Image: t.assets.addSide(piece, side)})
		if values := t.game.DieFaces[piece.Ref()]; len(values) > 0 {
			template.Faces[index].Value = values[index%len(values)]
		}
	}
	computeSize, heapCount := func(scale float64) scene.Size { return scaleSize(sides[0].Size, scale) }, 1
	switch piece.Kind {
	case scene.Board:
		template.Layer, template.Movable, heapCount = -4, new(piece.Count > 1), piece.Count
	case scene.Die:
		template.Type, template.ImageScale, heapCount = "dice", 1, min(piece.Count, maxLooseDice)
		computeSize = func(float64) scene.Size { return scene.Size{W: stockDieSize, H: stockDieSize} }
	}
	for heap := range heapCount {
		t.blocks = append(t.blocks, block{piece.Kind == scene.Board, computeSize, func(corner scene.Point, scale float64) {
			size := computeSize(scale)
			if piece.Kind == scene.Card || piece.Kind == scene.Tile {
				template.Enlarge = computeEnlargement(size)
			}
			for copyIndex := heap; copyIndex < piece.Count; copyIndex += heapCount {
				t.addWidget(template, size.Rect().Translate(corner))
			}
		}})
	}
}

func (t *tableBuilder) addStockDice() {
	for _, sideCount := range slices.Sorted(maps.Keys(t.game.StockDice)) {
		die := widget{Type: "dice", Movable: new(true)}
		for number := 1; number <= sideCount; number++ {
			if die.Faces = append(die.Faces, face{Value: strconv.Itoa(number)}); sideCount == 6 {
				die.Faces[number-1].Pips = number
			}
		}
		size := scene.Size{W: stockDieSize, H: stockDieSize}
		for range min(t.game.StockDice[sideCount], maxLooseDice) {
			t.blocks = append(t.blocks, block{false, func(float64) scene.Size { return size }, func(corner scene.Point, _ float64) {
				t.addWidget(die, size.Rect().Translate(corner))
			}})
		}
	}
}

// addStack adds a face-down stack with its label and buttons and, for cards, a discard pile.
func (t *tableBuilder) addStack(pieces []*scene.Piece) {
	cardTypes, pieceSize, hasDiscard := map[string]cardType{}, sprite.ListSides(pieces[0])[0].Size, pieces[0].Kind == scene.Card
	for index, piece := range pieces {
		sides := sprite.ListSides(piece)
		sides = append(sides, sprite.Side{Size: pieceSize, Outline: sides[0].Outline}) // a piece without a back is white behind
		cardTypes[strconv.Itoa(index+1)] = cardType{t.assets.addSide(piece, sides[0]), t.assets.addSide(piece, sides[1])}
	}
	t.hasHand = true
	computeHolderSize := func(scale float64) scene.Size {
		size := scaleSize(pieceSize, scale)
		return scene.Size{W: size.W + 2*holderBorder, H: size.H + 2*holderBorder}
	}
	computeSize := func(scale float64) scene.Size {
		size := computeHolderSize(scale)
		if hasDiscard {
			size.W += size.W + holderBorder
		}
		return scene.Size{W: max(size.W, stackWidth), H: labelHeight + size.H + 2*(holderBorder+buttonHeight)}
	}
	t.blocks = append(t.blocks, block{false, computeSize, func(corner scene.Point, scale float64) {
		box := computeSize(scale).Rect().Translate(corner)
		t.addWidget(widget{Type: "label", Text: pieces[0].Group, CSS: "font-size: 13px; text-align: left; white-space: nowrap"}, scene.Rect{X: box.X, Y: box.Y, W: box.W, H: labelHeight})
		holderBox := computeHolderSize(scale).Rect().Translate(scene.Point{X: box.X, Y: box.Y + labelHeight})
		holder := t.addWidget(widget{Type: "holder", OnEnter: &cardState{0}, OnLeave: &cardState{1}}, holderBox)
		if hasDiscard {
			t.addWidget(widget{Type: "holder", Text: "Discard", OnEnter: &cardState{1}}, holderBox.Translate(scene.Point{X: holderBox.W + holderBorder}))
		}
		t.addCards(holder, pieces, cardTypes, scaleSize(pieceSize, scale))
		row := scene.Rect{X: box.X, Y: holderBox.Bottom() + holderBorder, W: (box.W - holderBorder) / 2, H: buttonHeight}
		shuffle := operation{Func: "SHUFFLE", Holder: holder}
		t.addButton("Shuffle", row, shuffle)
		t.addButton("Deal", row.Translate(scene.Point{X: row.W + holderBorder}), operation{Func: "MOVE", From: holder, To: t.seatIDs, Count: 1})
		row.W, row.Y = box.W, row.Bottom()+holderBorder
		t.addButton("Recall all", row, operation{Func: "RECALL", Holder: holder}, shuffle)
	}})
}

func (t *tableBuilder) addCards(holder string, pieces []*scene.Piece, cardTypes map[string]cardType, size scene.Size) {
	deck := widget{Type: "deck", Parent: holder, CardTypes: cardTypes, CardDefaults: &cardDefaults{size.W, size.H, computeEnlargement(size)}}
	for _, property := range []string{"back", "front"} {
		deck.FaceTemplates = append(deck.FaceTemplates, faceTemplate{[]faceObject{{"image", size.W, size.H, "transparent", map[string]string{"value": property}}}})
	}
	deckID := t.addWidget(deck, scene.Rect{})
	pile := t.addWidget(widget{Type: "pile", Parent: holder}, size.Rect().Translate(scene.Point{X: holderBorder, Y: holderBorder}))
	for index, piece := range slices.Backward(pieces) { // the first row is on top
		for range piece.Count {
			t.addWidget(widget{Type: "card", Parent: pile, Deck: deckID, CardType: strconv.Itoa(index + 1)}, scene.Rect{})
		}
	}
}

// addSeats returns the area that is left for the pieces.
func (t *tableBuilder) addSeats() scene.Rect {
	const maxSeatWidth, rollButtonWidth = 150, 100
	area := scene.Rect{W: tableWidth, H: tableHeight}.Inset(margin)
	pitch := min(maxSeatWidth+margin, (area.W-rollButtonWidth)/float64(t.game.SeatCount))
	for index := range t.game.SeatCount {
		t.seatIDs = append(t.seatIDs, t.addWidget(widget{Type: "seat", Index: index + 1}, scene.Rect{X: area.X + float64(index)*pitch, Y: area.Y, W: pitch - 2*margin, H: seatHeight}))
	}
	area.Y, area.H = area.Y+seatHeight+2*margin, area.H-seatHeight-2*margin
	if t.hasHand {
		area.H -= handHeight + margin
		hand := widget{ID: "hand", Type: "holder", Text: "Your hand", ChildrenPerOwner: true, StackOffsetX: 60, OnEnter: &cardState{1}}
		t.addWidget(hand, scene.Rect{X: area.X, Y: area.Bottom() + margin, W: area.W, H: handHeight})
	}
	return area
}

func (t *tableBuilder) addRollButton() {
	var diceIDs []string
	for _, w := range t.widgets {
		if w.Type == "dice" {
			diceIDs = append(diceIDs, w.ID)
		}
	}
	if len(diceIDs) > 1 {
		t.addButton("Roll all", scene.Rect{X: tableWidth - 100, Y: margin, W: 100 - margin, H: seatHeight}, operation{Func: "CLICK", Collection: diceIDs})
	}
}
