package layout

import (
	"slices"

	"punchboard/components"
	"punchboard/components/schema"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
)

// A compiledComponent is a component with its attributes and templates compiled.
type compiledComponent struct {
	*components.Collection
	kind     scene.Kind
	cut      cutAttrs
	builder  pieceBuilder
	hasError bool // the geometry is invalid, so no piece is drawn
}

// A pieceBuilder sets the geometry and faces of pieces of one kind. buildPiece returns false after an error.
type pieceBuilder interface {
	buildPiece(p *faceRenderer, d *compiledComponent, item *components.Item, piece *scene.Piece) bool
}

// pieceKindsByKey maps each kind-specific component key to the kinds that accept it.
var pieceKindsByKey = map[string][]string{
	"space": kindsWithSpaces, "overlay": kindsWithSpaces, "base": {"standee"}, "foot": {"standee"},
	"dice": {"die"}, "form": {"die", "box"}, "holds": {"box"}, "thickness": {"box"}, "depth": {"box"}, "side": {"box"}, "lid": {"box"},
	"shape": customOutlineKinds, "radius": customOutlineKinds, "outline": customOutlineKinds, "folds": customOutlineKinds, "slots": customOutlineKinds, "tabs": customOutlineKinds,
	"back": append([]string{"box"}, customOutlineKinds...),
}

// keysRequiringSpaces have no effect unless map or spaces is set.
var keysRequiringSpaces = []string{"space", "overlay", "legend", "grid", "cell", "margin"}

// customOutlineKinds are the kinds whose outline is user-defined rather than generated as a net.
var customOutlineKinds = []string{"card", "tile", "token", "board", "standee", "model"}

// kindsWithSpaces are the kinds that support the map and spaces keys.
var kindsWithSpaces = []string{"card", "tile", "token", "board", "model"}

func (c *compiler) compileComponent(collection *components.Collection) *compiledComponent {
	d := &compiledComponent{Collection: collection, kind: scene.Kind(collection.Kind)}
	for _, key := range d.PieceTree().Keys() {
		if kinds := pieceKindsByKey[key]; kinds != nil && !slices.Contains(kinds, d.Kind) {
			c.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeIneffectiveKey, d.PieceTree().KeyLocation(key), "%s does nothing for a %s", key, d.Kind).
				WithHint("it belongs to a " + schema.JoinWithOr(kinds)))
		} else if slices.Contains(keysRequiringSpaces, key) && d.PieceTree().Get("map") == nil && d.PieceTree().Get("spaces") == nil {
			c.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeIneffectiveKey, d.PieceTree().KeyLocation(key), "%s does nothing without spaces", key).WithHint("give the piece a map or spaces"))
		}
	}
	d.cut = c.compileCut(d)
	d.hasError = c.hasError
	switch {
	case d.kind == scene.Standee:
		d.builder = c.compileStandee(d)
	case d.kind == scene.Die:
		d.builder = c.compileDie(d)
	case d.kind == scene.Box:
		d.builder = c.compileTuckBox(d)
	case d.Board != nil:
		d.builder = c.compileBoard(d)
	default:
		d.builder = &flatBuilder{c.compileSide(d, "front", getDefaultFrontName(d)), c.compileSide(d, "back", "")}
	}
	return d
}

func (p *faceRenderer) renderPiece(item *components.Item) *scene.Piece {
	d := p.compiled[item.Collection]
	if d == nil || d.hasError {
		return nil
	}
	piece := &scene.Piece{Component: d.Name, Group: p.Evaluator.LocalizeTitle(item.Collection), ID: item.ID, Name: item.Collection.FindTranslatedName(item), Kind: d.kind, Count: item.Count, Location: d.cut.location}
	p.itemStack = append(p.itemStack, item)
	defer func() { p.itemStack = p.itemStack[:len(p.itemStack)-1] }()
	if len(p.itemStack) == 1 {
		p.inputHash = p.inputHash[:0]
	}
	if !d.builder.buildPiece(p, d, item, piece) {
		return nil
	}
	return piece
}

// flatBuilder builds cards, tiles, tokens, models, and boards without spaces.
type flatBuilder struct{ front, back sideTemplate }

func (k *flatBuilder) buildPiece(p *faceRenderer, d *compiledComponent, item *components.Item, piece *scene.Piece) bool {
	scope := components.Scope{Item: item}
	b := p.getPieceGeometry(d, scope)
	if b == nil {
		return false
	}
	piece.Geometry = b.Geometry
	if piece.Front = k.front.renderSide(p, b.front, scope); piece.Front == nil {
		p.reportMissingFront(d, scope, k.front)
		return false
	}
	piece.Back = p.renderBack(k.back, b, scope)
	return true
}
