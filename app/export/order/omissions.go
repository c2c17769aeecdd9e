package order

import (
	"fmt"
	"strings"

	"punchboard/app/export/catalog"
	"punchboard/components"
	"punchboard/components/schema"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
)

// An Omission is a part of the game that is excluded from the order.
type Omission struct{ Subject, Reason string }

const skippedReason = "skipped in the game's settings"

// explainRejection returns why the vendor cannot manufacture piece, or "" if it can.
func (p *Plan) explainRejection(c *components.Collection, piece *scene.Piece, fit *productFit) string {
	query, explicitProduct := fit.fitted, p.configs[c.Name].product
	switch {
	case fit.product != nil:
		return ""
	case piece.Kind == scene.Die && explicitProduct != nil:
		return fmt.Sprintf("%s has %d faces, and this die has %d", explicitProduct.Name, explicitProduct.FaceCount, len(piece.Panels))
	case piece.IsTray():
		return "it is a two-piece box, and Punchboard knows no template for one at " + p.vendor.Title
	case piece.Kind == scene.Die:
		return fmt.Sprintf("%s makes no die with %d faces that Punchboard knows", p.vendor.Title, len(piece.Panels))
	case explicitProduct != nil:
		return fmt.Sprintf("%s is too small, as it needs %s", explicitProduct, catalog.FormatDimensions(query.Size, query.Depth))
	case needsAssembly(c):
		return p.vendor.Title + " makes nothing with its folds, tabs or slots"
	case len(p.vendor.FindNearestProducts(query)) == 0:
		return fmt.Sprintf("%s makes no %s that Punchboard knows", p.vendor.Title, piece.Kind)
	case piece.Kind == scene.Box:
		return "it is " + catalog.FormatDimensions(query.Size, query.Depth) + ", and fits no box at " + p.vendor.Title + " whose template Punchboard knows"
	}
	return fmt.Sprintf("%s makes no %s", p.vendor.Title, describeQuery(query))
}

var outlineNames = map[scene.OutlineKind]string{
	scene.FlatHex: "hex ", scene.PointyHex: "hex ", scene.Circle: "round ", scene.Triangle: "triangular ", scene.Custom: "custom-shaped ",
}

func describeQuery(n catalog.ProductQuery) string {
	return fmt.Sprintf("%s%s of %s", outlineNames[n.OutlineKind], n.Kind, catalog.FormatDimensions(n.Size, n.Depth))
}

func (p *Plan) omitPieces(o *Order, c *components.Collection, pieces []*scene.Piece, isWholeComponent bool, reason string) {
	var nearest, options []string
	var measureHint string
	if query := p.findFit(pieces[0]).fitted; !needsAssembly(c) && query.Kind != scene.Die && !pieces[0].IsTray() {
		for i, product := range p.vendor.FindNearestProducts(query) {
			switch nearest = append(nearest, product.String()); {
			case i > 0 || !product.SatisfiesQuery(query):
			case product.LacksTemplate():
				measureHint = "for " + product.Name + ", " + p.formatMeasureHint(product) + "; or, "
			default:
				options = []string{fmt.Sprintf("product = %q to lay it out again", product.Name)}
			}
		}
	}
	var maxSize scene.Size
	for _, piece := range pieces {
		maxSize = maxSize.Max(piece.Size)
	}
	if carrier := p.vendor.FindCarrier(maxSize, scene.CountCopies(pieces)); carrier != nil {
		options = append(options, fmt.Sprintf("print_on = %q to cut it out yourself", carrier.Name))
	}
	hint := measureHint + "under " + p.formatTableName("components."+c.Name) + ", say " + schema.JoinWithOr(append(options, "skip = true"))
	if nearest != nil {
		reason += "; the nearest is " + schema.JoinWithOr(nearest)
	}
	subject, line := c.Name, c.Title()
	if !isWholeComponent {
		var ids []string
		for _, piece := range pieces {
			ids = append(ids, piece.ID)
		}
		subject, line = "some of "+subject, line+" ("+strings.Join(ids, ", ")+")"
	}
	warning := diag.Warnf(diag.CodeExportOmitted, pieces[0].Location, "left out %s: %s", subject, reason).WithHint(hint)
	for _, piece := range pieces {
		p.diagnostics.AddDiagnostics(warning.WithPiece(piece.Ref()))
	}
	o.Omissions = append(o.Omissions, Omission{line, reason})
}
