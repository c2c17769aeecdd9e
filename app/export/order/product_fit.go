package order

import (
	"math"
	"slices"

	"punchboard/app/export/catalog"
	"punchboard/components"
	"punchboard/internal/scene"
	"punchboard/layout"
)

// A productFitKey distinguishes laid-out pieces whose products may differ.
type productFitKey struct {
	component            string
	outlineKind          scene.OutlineKind
	width, height, depth int // hundredths of a millimetre
}

// A productFit records the product for which some pieces of a component were laid out.
type productFit struct {
	product  *catalog.Product // nil if there is none
	fitted   catalog.ProductQuery
	declared []catalog.ProductQuery // declared geometries that differ from fitted
}

// AdjustGeometry implements the geometry hook of layout.Options.
func (p *Plan) AdjustGeometry(c *components.Collection, fit layout.FaceGeometry) layout.FaceGeometry {
	config := p.configs[c.Name]
	if config.isSkipped {
		return fit
	}
	declared := catalog.ProductQuery{Kind: scene.Kind(c.Kind), OutlineKind: fit.Form, Size: fit.Size, Depth: fit.Depth, FaceCount: fit.FaceCount, CardCount: p.countBoxCards(c)}
	query, product := config.applySizeOverride(declared), config.product
	if product == nil && config.printOn == nil && !needsAssembly(c) {
		product = p.vendor.MatchProduct(query)
	}
	if product != nil && product.SatisfiesQuery(query) {
		query = product.FitQuery(query)
		fit.Bleed, fit.Safe = max(fit.Bleed, product.Bleed()), max(fit.Safe, product.Safe)
		if query.Kind == scene.Standee {
			query.Size = product.ComputeFaceBounds().Size()
		}
		fit.VendorDie = buildVendorDie(product, query)
	} else if product = nil; p.vendor.IsCustomSize {
		fit.Bleed, fit.Safe = max(fit.Bleed, p.vendor.Bleed), max(fit.Safe, p.vendor.Safe)
	}
	p.recordFit(c.Name, product, declared, query)
	fit.Form, fit.Size, fit.Depth = query.OutlineKind, query.Size, query.Depth
	return fit
}

// buildVendorDie maps product's outline and obstacles from its canvas to the faces of a piece. It returns nil if it has neither.
func buildVendorDie(product *catalog.Product, fitted catalog.ProductQuery) *layout.VendorDie {
	if product.Outline == nil && product.Obstacles == nil {
		return nil
	}
	die := &layout.VendorDie{PanelObstacles: map[string][]scene.Obstacle{}}
	for name, position := range product.Panels {
		die.PanelObstacles[name] = scene.TransformObstacles(product.Obstacles, scene.Translate(-position.X, -position.Y))
	}
	toPiece, _ := computeTransform(product, fitted.Size, computeRotation(product, fitted.OutlineKind, fitted.Size)).Inverse()
	if die.Obstacles = scene.TransformObstacles(product.Obstacles, toPiece); product.Outline != nil {
		die.Outline = product.Outline.Transform(toPiece)
	}
	return die
}

// countBoxCards returns the number of cards in box c, or 0 if it contains other pieces.
func (p *Plan) countBoxCards(c *components.Collection) (cards int) {
	for _, name := range c.Config().Holds.Entries() {
		contained := p.game.GetCollection(name.Text())
		if contained == nil || scene.Kind(contained.Kind) != scene.Card {
			return 0
		}
		cards += contained.PieceCount()
	}
	return cards
}

// applySizeOverride applies the size key to query, preserving a rectangle's orientation.
func (config componentConfig) applySizeOverride(query catalog.ProductQuery) catalog.ProductQuery {
	if !config.config.Size.IsSet() {
		return query
	}
	w, h, diagnostic := config.config.Size.Millimetres(string(query.OutlineKind))
	if diagnostic != nil {
		return query
	}
	if query.OutlineKind == scene.Rectangle && (w-h)*(query.Size.W-query.Size.H) < 0 {
		w, h = h, w
	}
	query.Size = scene.Size{W: w, H: h}
	return query
}

// needsAssembly reports whether c has tabs, slots or folds that no catalog product provides.
func needsAssembly(c *components.Collection) bool {
	settings := c.Config()
	return settings.Tabs.IsSet() || settings.Slots.IsSet() || settings.Folds.IsSet() && scene.Kind(c.Kind) != scene.Board
}

func newFitKey(component string, n catalog.ProductQuery) productFitKey {
	toHundredths := func(mm float64) int { return int(math.Round(100 * mm)) }
	if n.Kind == scene.Die || n.Kind == scene.Box || n.Kind == scene.Standee && n.OutlineKind != scene.Rectangle {
		n.OutlineKind = scene.Custom // matches the outline kind of their nets
	}
	if n.Kind == scene.Die {
		n.Size.H = float64(n.FaceCount) // a face's height follows from its width and the face count
	}
	return productFitKey{component, n.OutlineKind, toHundredths(n.Size.W), toHundredths(n.Size.H), toHundredths(n.Depth)}
}

func (p *Plan) recordFit(component string, product *catalog.Product, declared, fitted catalog.ProductQuery) {
	p.mu.Lock()
	defer p.mu.Unlock()
	key := newFitKey(component, fitted)
	record := p.fits[key]
	if record == nil {
		record = &productFit{product: product, fitted: fitted}
		p.fits[key] = record
	}
	if newFitKey(component, declared) != key && !slices.Contains(record.declared, declared) {
		record.declared = append(record.declared, declared)
	}
}

// findFit returns the productFit recorded for piece.
func (p *Plan) findFit(piece *scene.Piece) *productFit {
	query := catalog.ProductQuery{Kind: piece.Kind, OutlineKind: piece.OutlineKind, Size: piece.Size, FaceCount: len(piece.Panels)}
	for i, panel := range piece.Panels {
		if i == 0 || panel.Name == "front" {
			query.Size = panel.Size
		}
		if panel.Name == "left" {
			query.Depth = panel.Size.W
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if record := p.fits[newFitKey(piece.Component, query)]; record != nil {
		return record
	}
	return &productFit{fitted: query} // tabs changed its size, so no key matches
}
