package layout

import (
	"cmp"
	"slices"
	"strconv"

	"punchboard/components"
	"punchboard/internal/cache"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
	"punchboard/layout/nets"
)

// Default face sizes in millimetres, by side count. Nets are large enough to glue by hand; stickers fit standard blank dice.
var (
	defaultNetFaceSizes = map[int]float64{4: 30, 6: 20, 8: 25, 10: 30, 12: 26, 20: 22}
	defaultStickerSizes = map[int]float64{4: 15, 6: 13, 8: 13, 10: 13, 12: 11, 20: 11}
)

// A dieBuilder draws the faces of a [dice] entry as a net or as stickers.
type dieBuilder struct {
	dice     *attr[*components.Die]
	form     *attr[string]
	front    sideTemplate
	netCache cache.Map[dieKey, *foldedNet]
}

type dieKey struct {
	FaceGeometry
	sideCount  int
	isStickers bool
}

func (c *compiler) compileDie(d *compiledComponent) *dieBuilder {
	k := &dieBuilder{dice: compileAttr(c, d.PieceTree().Get("dice"), c.findDie), form: c.compileEnum(pieceKeys, d.PieceTree(), "form")}
	if form := d.PieceTree().Get("form"); slices.Contains(boxForms, form.Text()) {
		c.reportIfError(diag.Errorf(diag.CodeInvalidValue, form, `a die's form is "net" or "stickers", not %q`, form.Text()))
	}
	if d.PieceTree().Get("dice").Text() == "" {
		c.reportIfError(diag.Errorf(diag.CodeMissingKey, d.PieceTree(), "this die has no dice key").
			WithHint(`give it dice = "NAME", and list the faces under [dice.NAME]`))
	}
	names := []string{"face", "n"}
	if c.usesBuiltIn(d, "front") {
		names = append(names, dieLocalNames...)
	}
	d.hasError = c.hasError
	c.compileWithLocals(names, func() { k.front = c.compileSide(d, "front", "die") })
	return k
}

func (e *Engine) findDie(name string, location diag.Location) (*components.Die, *diag.Diagnostic) {
	if definition := e.Game.GetDie(name); definition != nil {
		return definition, nil
	}
	return nil, diag.Errorf(diag.CodeNameNotFound, location, "die %q not found under [dice]", name).
		WithHint("add it as [dice." + name + "]").WithHint(diag.SuggestName(name, e.Game.Config.Dice.Keys()))
}

// chooseSideCount returns a supported side count that is a multiple of faceCount, preferring 6, or 0 if there is none.
func chooseSideCount(faceCount int) int {
	for _, sideCount := range slices.Concat([]int{6}, nets.DieSideCounts) {
		if sideCount%faceCount == 0 {
			return sideCount
		}
	}
	return 0
}

func (k *dieBuilder) buildPiece(p *faceRenderer, d *compiledComponent, item *components.Item, piece *scene.Piece) bool {
	scope, diagnosticCount := components.Scope{Item: item}, len(p.pendingDiagnostics)
	definition, isStickers := k.dice.resolveOrDefault(p, scope, nil), k.form.resolveOrDefault(p, scope, "net") == "stickers"
	if definition == nil && len(p.pendingDiagnostics) == diagnosticCount {
		p.reportIfError(diag.Errorf(diag.CodeMissingFace, item.Location, "this die has no faces: %s is blank for it", d.PieceTree().Get("dice").Text()))
	}
	if definition == nil || definition.HasError {
		return false
	}
	net := k.getNet(p, d, scope, len(definition.Faces), isStickers)
	if net == nil || len(p.pendingDiagnostics) > diagnosticCount {
		return false
	}
	usePips := len(net.Faces) == 6 && !slices.ContainsFunc(definition.Faces, func(v components.Value) bool { return !v.IsBlank() && getPipCells(v) == nil })
	for i, face := range net.Faces {
		n := i % len(definition.Faces)
		faceScope := scope.WithLocal("face", definition.Faces[n]).WithLocal("n", components.NumberValue(float64(n+1)))
		if k.front.builtIn != nil {
			faceScope = p.bindDieLocals(faceScope, definition.Faces[n], face, net.Safe, usePips)
		}
		panel := scene.Panel{Name: strconv.Itoa(i + 1), Size: face.Size, Face: k.front.renderSide(p, net.surfaces[i], faceScope)}
		if panel.Face == nil {
			p.reportMissingFront(d, scope, k.front)
			return false
		}
		if !net.surfaces[i].cut.IsRect {
			panel.Outline = scene.Polygon(face.Corners...)
		}
		piece.Panels = append(piece.Panels, panel)
	}
	p.assembleNet(piece, net, scene.White)
	return true
}

// getNet returns the cached net for the die, or nil after an error.
func (k *dieBuilder) getNet(p *faceRenderer, d *compiledComponent, s components.Scope, faceCount int, isStickers bool) *foldedNet {
	sideCount, sizes := chooseSideCount(faceCount), defaultNetFaceSizes
	if isStickers {
		sideCount, sizes = cmp.Or(sideCount, faceCount), defaultStickerSizes
	} else if sideCount == 0 {
		p.reportIfError(diag.Errorf(diag.CodePieceGeometry, d.PieceTree().Get("dice"), "no fair die with %d faces can be folded", faceCount).
			WithHint(`a net has 4, 6, 8, 10, 12 or 20 sides, and repeats 2, 3 or 5 faces; form = "stickers" takes any number`))
		return nil
	}
	defaultSize, diagnosticCount := cmp.Or(sizes[sideCount], sizes[6]), len(p.pendingDiagnostics)
	size := scene.Size{W: defaultSize, H: defaultSize}
	if d.PieceTree().Get("size") != nil {
		size = p.resolveDeclaredSize(d, s, "rect", nil)
	}
	if size.W != size.H {
		p.reportIfError(diag.Errorf(diag.CodeInvalidValue, d.cut.location, "a die's size is one length, across one face"))
	}
	if len(p.pendingDiagnostics) > diagnosticCount {
		return nil
	}
	form := scene.Rectangle
	if sideCount != 6 && slices.Contains(nets.DieSideCounts, sideCount) {
		form = scene.Custom
	}
	geometry, ok := p.resolvePanelGeometry(d, s, FaceGeometry{Form: form, Size: size, FaceCount: sideCount})
	if !ok {
		return nil
	}
	return k.netCache.Get(dieKey{geometry, sideCount, isStickers}, func() *foldedNet {
		unfold := nets.UnfoldDie
		if isStickers {
			unfold = nets.LayOutStickers
		}
		net := unfold(sideCount, geometry.Size.W)
		firstFace, outline := net.Faces[0], outlineShape{}
		if len(firstFace.Corners) != 4 || sideCount == 10 {
			outline.corners = firstFace.Corners
		}
		sharedSurface := newSurface(firstFace.Size.Rect(), outline, geometry.Bleed, geometry.Safe)
		return newFoldedNet(net, geometry, func(int, nets.Face) *surface { return sharedSurface })
	})
}
