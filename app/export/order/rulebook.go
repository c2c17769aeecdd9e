package order

import (
	"cmp"
	"fmt"
	"strconv"

	"punchboard/app/export/catalog"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
)

// A Rulebook is the game's rules, which can be paginated at any page size.
type Rulebook struct {
	Size     scene.Size // page size of the home-printed booklet
	Location diag.Location
	// Paginate returns the pages of a stapled booklet with the given trim size, minimum margin and bleed.
	Paginate func(size scene.Size, margin, bleed float64, diagnostics *diag.List) []scene.Page
}

// Above maxThinBookletPages, trimming removes more, so content must be twice as far from the image edges.
const maxThinBookletPages = 20

func (p *Plan) resolveBooklet() *catalog.Product {
	name := p.settings.Rulebook.String
	product := p.resolveProduct(name)
	if product != nil && product.Kind != catalog.Booklet {
		p.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeProductMismatch, name.Location(), "%s is a %s, and the rulebook needs a booklet", product.Name, product.Kind))
		return nil
	}
	return product
}

func (p *Plan) addRulebook(o *Order, rulebook *Rulebook) {
	setting := p.settings.Rulebook
	if setting.Bool.IsFalse() {
		o.Omissions = append(o.Omissions, Omission{"The rulebook", skippedReason})
		return
	}
	candidates := p.vendor.ListBooklets(rulebook.Size)
	if p.vendor.IsCustomSize {
		candidates = []*catalog.Product{p.vendor.NewCustomProduct(rulebook.Size)}
		candidates[0].Kind = catalog.Booklet
	} else if explicitProduct := p.resolveBooklet(); explicitProduct != nil {
		candidates = []*catalog.Product{explicitProduct}
	} else if setting.String.IsString() {
		return
	}
	reason := p.vendor.Title + " makes no booklet that Punchboard knows"
	for _, product := range candidates {
		candidateDiagnostics := &diag.List{} // reported only if this pagination is selected
		pages := rulebook.Paginate(product.Trim.Size(), product.Safe, product.Bleed(), candidateDiagnostics)
		if len(pages) > maxThinBookletPages && product.Binding == "" {
			candidateDiagnostics = &diag.List{}
			pages = rulebook.Paginate(product.Trim.Size(), 2*product.Safe+product.Bleed(), product.Bleed(), candidateDiagnostics)
		}
		if product.MaxCount == 0 || len(pages) <= product.MaxCount {
			p.diagnostics.AddDiagnostics(candidateDiagnostics.All()...)
			o.addBooklet(product, rulebook, pages)
			return
		}
		reason = fmt.Sprintf("it takes %d pages as %s, which holds %d", len(pages), product, product.MaxCount)
	}
	o.Omissions = append(o.Omissions, Omission{"The rulebook", reason})
	p.diagnostics.AddDiagnostics(diag.Warnf(diag.CodeExportOmitted, rulebook.Location, "left out the rulebook: %s", reason).
		WithHint("print rulebook-booklet.pdf at home, and say rulebook = false under [export." + p.vendor.Name + "]"))
}

func (o *Order) addBooklet(product *catalog.Product, rulebook *Rulebook, pages []scene.Page) {
	if len(pages) == 0 {
		return
	}
	lineItem := &LineItem{Name: "rules.booklet", Title: "The rulebook", Product: product, Location: rulebook.Location}
	lineItem.AddNote("It has %d pages in reading order, with the cover first, and is %s.", len(pages), cmp.Or(product.Binding, "stapled"))
	builder, item := newSideBuilder(product), Item{ID: "page", Count: 1}
	guides := &Guides{Cuts: []*scene.Path{product.Trim.Path()}, Safe: product.Safe}
	for i, page := range pages {
		item.Sides = append(item.Sides, builder.buildSide(strconv.Itoa(i+1), &scene.Face{Nodes: page.Nodes}, computeTransform(product, page.Size, 0), guides))
	}
	lineItem.Items = []Item{item}
	o.LineItems = append(o.LineItems, lineItem)
	if product.Trim.Size() != rulebook.Size {
		o.Changes = append(o.Changes, "The rulebook: set again for "+product.String())
	}
}
