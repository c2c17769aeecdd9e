// Package order converts a game's pieces into an order for one vendor: products, upload sides and omissions. It also generates
// the order sheet and the proof.
package order

import (
	"slices"
	"sync"

	"punchboard/app/export/catalog"
	"punchboard/components"
	"punchboard/components/config"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
)

// A Plan matches pieces to products during layout, and records each match.
type Plan struct {
	vendor      *catalog.Vendor
	game        *components.Game
	settings    config.ExportTarget
	diagnostics *diag.List
	configs     map[string]componentConfig

	mu   sync.Mutex
	fits map[productFitKey]*productFit
}

// A componentConfig is one component's settings for this vendor.
type componentConfig struct {
	config           config.VendorComponent
	product, printOn *catalog.Product
	isSkipped        bool
}

// NewPlan reads a vendor's table under [export].
func NewPlan(vendor *catalog.Vendor, game *components.Game, settings config.ExportTarget, diagnostics *diag.List) *Plan {
	p := &Plan{vendor: vendor, game: game, settings: settings, diagnostics: diagnostics, configs: map[string]componentConfig{}, fits: map[productFitKey]*productFit{}}
	var names []string
	for _, c := range game.Components {
		names = append(names, c.Name)
		p.configs[c.Name] = p.parseComponentConfig(c, settings.Components.Get(c.Name))
	}
	for _, name := range settings.Components.Keys() {
		if !slices.Contains(names, name) { // only a warning, since a variant may have removed it
			diagnostics.AddDiagnostics(diag.Warnf(diag.CodeIneffectiveKey, settings.Components.KeyLocation(name), "component %q not found, so this table has no effect", name).
				WithHint(diag.SuggestName(name, names)))
		}
	}
	p.resolveBooklet()
	return p
}

func (p *Plan) parseComponentConfig(c *components.Collection, settings config.VendorComponent) componentConfig {
	config := componentConfig{config: settings, product: p.resolveProduct(settings.Product), printOn: p.resolveProduct(settings.PrintOn)}
	config.isSkipped = settings.Skip.Bool.IsTrue() || settings.Skip.String.IsString()
	if settings.Size.IsSet() {
		_, _, diagnostic := settings.Size.Millimetres("")
		p.diagnostics.AddDiagnostics(diagnostic)
	}
	const manualCut = "to print it as it is and cut it out yourself, name a mat or a card as print_on"
	switch productNode := settings.Product.Location(); {
	case config.printOn != nil && !config.printOn.CanCarryPieces():
		p.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeProductMismatch, settings.PrintOn.Location(), "pieces can't be printed on %s", config.printOn.Name).WithHint("name a rectangular mat, board or card"))
	case config.product == nil:
	case settings.PrintOn.IsSet() || settings.Size.IsSet():
		p.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeConflictingKeys, productNode, "a product has its own size, so it can't stand beside size or print_on"))
	case config.product.Kind == catalog.Image && !config.product.AcceptsKind(scene.Kind(c.Kind)):
		p.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeProductMismatch, productNode, "a %s can't be made as %s, whose template is not known", c.Kind, config.product.Name).
			WithHint("name it for a board whose front is a full-size image of the vendor's template"))
	case !config.product.AcceptsKind(scene.Kind(c.Kind)):
		p.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeProductMismatch, productNode, "a %s can't be made as %s, which is a %s", c.Kind, config.product.Name, config.product.Kind).WithHint(manualCut))
	case c.Config().Tabs.IsSet() || c.Config().Slots.IsSet():
		p.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeProductMismatch, productNode, "%s has no tabs or slots, and %s needs them", config.product.Name, c.Name).WithHint(manualCut))
	case config.product.LacksTemplate():
		p.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeProductMismatch, productNode, "where the sides of %s lie on the vendor's template is not known", config.product.Name).
			WithHint(p.formatMeasureHint(config.product)))
	default:
		return config
	}
	config.product = nil
	return config
}

func (p *Plan) formatMeasureHint(box *catalog.Product) string {
	return "measure its size, depth and panels on the vendor's template, and give them under " + p.formatTableName("products."+box.Name)
}

func (p *Plan) formatTableName(path string) string {
	return "[export." + p.vendor.Name + "." + path + "]"
}

func (p *Plan) resolveProduct(name config.Text) *catalog.Product {
	if !name.IsString() {
		return nil
	}
	product := p.vendor.FindProduct(name.Text())
	if product == nil {
		p.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeUnknownName, name.Location(), "%s has no product called %q", p.vendor.Title, name.Text()).
			WithHint("`punchboard export " + p.vendor.Name + " --products` lists them").WithHint(diag.SuggestName(name.Text(), p.vendor.ProductNames())))
	}
	return product
}
