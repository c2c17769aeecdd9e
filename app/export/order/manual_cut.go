package order

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"punchboard/app/export/catalog"
	"punchboard/components"
	"punchboard/internal/diag"
	"punchboard/internal/output"
	"punchboard/internal/scene"
	"punchboard/layout/sheet"
)

// A manualCutSet is the pieces imposed on one print_on product.
type manualCutSet struct {
	product  *catalog.Product
	location diag.Location
	titles   []string
	jobs     []sheet.Job
}

func addManualCutJobs(sets []*manualCutSet, c *components.Collection, config componentConfig, pieces []*scene.Piece) []*manualCutSet {
	i := slices.IndexFunc(sets, func(set *manualCutSet) bool { return set.product == config.printOn })
	if i < 0 {
		i, sets = len(sets), append(sets, &manualCutSet{product: config.printOn, location: config.config.PrintOn.Location()})
	}
	sets[i].titles = append(sets[i].titles, c.Title())
	for _, piece := range pieces {
		sets[i].jobs = append(sets[i].jobs, sheet.Job{Piece: piece, Copies: piece.Count})
	}
	return sets
}

// addSheets imposes set on the product's packing areas, each as one sheet of paper, so that no piece crosses an obstacle.
func (p *Plan) addSheets(o *Order, set *manualCutSet) {
	product, areas := set.product, set.product.ListPackingAreas()
	options := sheet.Options{Paper: areas[0].Size(), Margin: sheet.NewUniformLengths(product.Safe), MinimizeSheets: true, Fonts: o.fonts}
	if options.Paper.W > options.Paper.H {
		options.Flip = sheet.ShortEdge // the vertical axis, as for a piece
	}
	if product.IsOneSided {
		options.Backs = sheet.Fold
	}
	if options.Check() != nil {
		p.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeProductMismatch, set.location, "%s is too small to print other pieces on", product))
		return
	}
	for i, job := range set.jobs {
		set.jobs[i].Piece = rotateToFit(job.Piece, options.Paper.Rect().Inset(product.Safe).Size())
	}
	var imposeDiagnostics diag.List
	plan := sheet.Impose(set.jobs, options, &imposeDiagnostics)
	for _, diagnostic := range imposeDiagnostics.All() {
		diagnostic.Location, diagnostic.Hint = set.location, "the paper here is "+product.String()+": name a larger product"
		if len(product.Obstacles) > 0 {
			diagnostic.Hint = "the paper here is the part of " + product.String() + " that is clear of its folds and cut-outs: name a product with a larger flat area"
		}
		p.diagnostics.AddDiagnostics(diagnostic)
	}
	if plan == nil {
		return
	}
	lineItem := &LineItem{Name: "by-hand." + output.SanitizeFileName(product.Name), Title: strings.Join(set.titles, ", "), Product: product, Location: set.location}
	lineItem.AddNote("These are sheets of pieces: cut them out yourself, along the printed lines.")
	builder, size := newSideBuilder(product), product.Trim.Size()
	geometry := scene.Geometry{Size: size, OutlineKind: scene.Rectangle, Outline: size.Rect().Path(), Safe: product.Safe}
	for sheets := range slices.Chunk(plan.Sheets, len(areas)) {
		piece, usedArea := &scene.Piece{Geometry: geometry, Front: &scene.Face{}}, 0.0
		for i, s := range sheets {
			area := areas[i].Translate(scene.Point{X: -product.Trim.X, Y: -product.Trim.Y})
			piece.Front.Nodes = append(piece.Front.Nodes, scene.NewTransformGroup(scene.Translate(area.X, area.Y), plan.DrawPage(s.FrontPage).Nodes...))
			if s.IsTwoSided {
				piece.Back = cmp.Or(piece.Back, &scene.Face{})
				piece.Back.Nodes = append(piece.Back.Nodes, scene.NewTransformGroup(scene.Translate(size.W-area.Right(), area.Y), plan.DrawPage(s.BackPage).Nodes...))
			}
			usedArea += measureCutArea(plan.ComputeCuts(&s))
		}
		lineItem.Items = append(lineItem.Items, Item{"sheet-" + strconv.Itoa(len(lineItem.Items)+1), 1, builder.buildFlatSides(piece, !product.IsOneSided)})
		lineItem.coverages = append(lineItem.coverages, usedArea/(size.W*size.H))
	}
	o.LineItems = append(o.LineItems, lineItem)
	o.Changes = append(o.Changes, lineItem.Title+": printed on "+product.Name+", to be cut out by hand")
}

// measureCutArea returns the area inside the outlines of cuts, in square millimetres.
func measureCutArea(cuts sheet.Cuts) (total float64) {
	for _, outline := range cuts.Outlines {
		area := 0.0
		for _, ring := range outline.Flatten(0.1) {
			area += scene.SignedArea(ring)
		}
		total += math.Abs(area)
	}
	return total
}
