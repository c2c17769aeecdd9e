package catalog

import (
	"cmp"
	"math"

	"punchboard/components/config"
	"punchboard/components/schema"
	"punchboard/internal/diag"
	"punchboard/internal/geom"
	"punchboard/internal/limits"
	"punchboard/internal/scene"
)

// A productParser records the first error in a product table.
type productParser struct{ firstError *diag.Diagnostic }

func (r *productParser) recordError(diagnostic *diag.Diagnostic) {
	r.firstError = cmp.Or(r.firstError, diagnostic)
}

// parseProduct returns nil after adding an error to diagnostics.
func (v *Vendor) parseProduct(name string, n config.Product, diagnostics *diag.List) *Product {
	if !n.Size.IsSet() && (Kind(n.Kind.Text()) != Image || !n.Pixels.IsSet()) {
		diagnostics.AddDiagnostics(diag.Errorf(diag.CodeMissingKey, n.Location(), "the product %q needs a size", name).WithHint(diag.SuggestName(name, v.ProductNames())))
		return nil
	}
	var r productParser
	p := &Product{
		Name: name, Note: n.Note.Text(),
		Kind:        Kind(cmp.Or(n.Kind.Text(), string(scene.Card))),
		OutlineKind: scene.OutlineKind(cmp.Or(n.Shape.Text(), string(scene.Rectangle))),
		Safe:        r.parseLength(n.Safe, v.Safe),
		Depth:       r.parseLength(n.Depth, 0),
		IsOneSided:  r.parseInteger(n.Sides, 2) == 1,
		MaxCount:    r.parseInteger(n.MaxCount, limits.MaxCopies),
	}
	p.IsExplicitOnly, p.FlipsTopToBottom = n.ByName.IsTrue() || p.Kind == Image, n.Flip.Text() == "horizontal"
	p.PerSheet = r.parseInteger(n.PerSheet, limits.MaxCopies)
	const cubeFaceCount, maxFaceCount = 6, 20
	p.FaceCount = cmp.Or(r.parseInteger(n.Faces, maxFaceCount), cubeFaceCount)
	for _, bracket := range n.Brackets.Items() {
		p.DeckSizes = append(p.DeckSizes, r.parseInteger(bracket, limits.MaxCopies))
	}
	if p.Kind == Image && n.Pixels.IsSet() {
		sides := r.parsePixelList(n.Pixels, 2)
		p.Canvas = scene.Size{W: max(1, sides[0]), H: max(1, sides[1])}
		p.Trim, p.Safe = p.Canvas.Rect(), 0
	} else {
		r.parseCanvas(p, n, v.Bleed)
	}
	r.parseObstacles(p, n)
	r.parseOutline(p, n)
	r.parsePanels(p, n)
	if r.firstError != nil {
		diagnostics.AddDiagnostics(r.firstError)
		return nil
	}
	return p
}

func (r *productParser) parseCanvas(p *Product, n config.Product, bleed float64) {
	w, h, diagnostic := n.Size.Millimetres(string(p.OutlineKind))
	r.recordError(diagnostic)
	p.Canvas = scene.Size{W: w + 2*bleed, H: h + 2*bleed}
	if pixels := n.Pixels; pixels.IsSet() {
		sides := r.parsePixelList(pixels, 2)
		p.Canvas = scene.Size{W: sides[0], H: sides[1]}
		const minCanvasRatio = 0.9 // a die's print area is smaller than its face
		if p.Canvas.W < minCanvasRatio*w || p.Canvas.H < minCanvasRatio*h {
			r.recordError(diag.Errorf(diag.CodeLowResolution, pixels.Location(), "these pixels are too few for %s", FormatDimensions(scene.Size{W: w, H: h}, 0)).
				WithHint("give the width and then the height of the vendor's template, at 300 DPI and with its bleed"))
		}
	}
	p.Trim = scene.Rect{X: (p.Canvas.W - w) / 2, Y: (p.Canvas.H - h) / 2, W: w, H: h}
	if n.Offset.IsSet() {
		offset := r.parsePixelList(n.Offset, 2)
		p.Trim.X, p.Trim.Y = offset[0], offset[1]
		if !p.Canvas.Rect().ContainsRect(p.Trim) {
			r.recordError(diag.Errorf(diag.CodeProductMismatch, n.Offset.Location(), "at this offset, the product extends outside its image"))
		}
	}
}

func (r *productParser) parseObstacles(p *Product, n config.Product) {
	buildRect := func(from, to scene.Point) *scene.Path { return scene.NewRectFromPoints(from, to).Path() }
	for _, key := range []struct {
		entries   config.List[config.List[config.Number]]
		kind      scene.ObstacleKind
		buildPath func(from, to scene.Point) *scene.Path
	}{
		{n.Folds, scene.FoldObstacle, func(from, to scene.Point) *scene.Path { return scene.Polyline(from, to) }},
		{n.Slots, scene.CutOutObstacle, buildRect},
		{n.Holes, scene.CutOutObstacle, func(from, to scene.Point) *scene.Path { return scene.Ellipse(scene.NewRectFromPoints(from, to)) }},
		{n.KeepOuts, scene.KeepOutObstacle, buildRect},
	} {
		for _, entry := range key.entries.Items() {
			mm := r.parsePixelList(entry, 4)
			p.Obstacles = append(p.Obstacles, scene.Obstacle{Kind: key.kind, Path: key.buildPath(scene.Point{X: mm[0], Y: mm[1]}, scene.Point{X: mm[2], Y: mm[3]})})
		}
	}
}

func (r *productParser) parseOutline(p *Product, n config.Product) {
	if !n.Outline.IsSet() {
		if p.Kind == Kind(scene.Standee) {
			p.Outline = buildArchPath(p.Trim)
		}
		return
	}
	outline, err := geom.ParsePath(n.Outline.Text())
	if err != nil {
		r.recordError(diag.FromError(diag.CodeInvalidValue, n.Outline.Location(), err))
		return
	}
	p.Outline = outline.Transform(scene.Scale(PixelSizeMM, PixelSizeMM))
	if bounds := geom.NewRegion(p.Outline, nil).Bounds; bounds.Empty() || !p.Canvas.Rect().ContainsRect(bounds) {
		r.recordError(diag.Errorf(diag.CodeProductMismatch, n.Outline.Location(), "outline must enclose an area inside the product's image"))
	}
}

func (r *productParser) parsePanels(p *Product, n config.Product) {
	if p.Kind == Kind(scene.Box) && (p.Depth == 0 || !n.Pixels.IsSet()) {
		r.recordError(diag.Errorf(diag.CodeMissingKey, n.Location(), "a box needs a depth, and the pixels of the vendor's template"))
	}
	if p.Kind != Kind(scene.Box) || !n.Panels.IsSet() {
		return
	}
	p.Panels = map[string]scene.Point{}
	for _, name := range schema.BoxPanels.Names() {
		offset := r.parsePixelList(n.Panels.Get(name), 2)
		p.Panels[name] = scene.Point{X: offset[0], Y: offset[1]}
	}
}

func (r *productParser) parseLength(n config.Length, fallback float64) float64 {
	if !n.IsSet() {
		return fallback
	}
	mm, diagnostic := n.Millimetres()
	if r.recordError(diagnostic); mm < 0 || mm > limits.MaxPieceSizeMM {
		r.recordError(diag.Errorf(diag.CodeOutOfRange, n.Location(), "this must be from 0 to %d mm", limits.MaxPieceSizeMM))
	}
	return mm
}

// parseInteger parses an integer from 1 to maxValue. It returns 0 if n is nil.
func (r *productParser) parseInteger(n config.Number, maxValue int) int {
	number, isSet := n.Number()
	if isSet && (number != math.Trunc(number) || number < 1 || number > float64(maxValue)) {
		r.recordError(diag.Errorf(diag.CodeOutOfRange, n.Location(), "this must be a whole number from 1 to %d", maxValue))
		return 0
	}
	return int(number)
}

// parsePixelList parses exactly count pixel values and converts them to millimetres.
func (r *productParser) parsePixelList(n config.List[config.Number], count int) []float64 {
	items := n.Items()
	mm, ok := make([]float64, count), len(items) == count
	for i := 0; ok && i < count; i++ {
		number, isNumber := items[i].Number()
		mm[i] = number * PixelSizeMM
		ok = isNumber && mm[i] >= 0 && mm[i] <= limits.MaxPieceSizeMM
	}
	if !ok {
		r.recordError(diag.Errorf(diag.CodeOutOfRange, n.Location(), "this must be %d counts of pixels, each from 0 to %.0f", count, limits.MaxPieceSizeMM/PixelSizeMM))
	}
	return mm
}
