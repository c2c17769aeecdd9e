package order

import (
	"fmt"
	"slices"
	"strings"

	"punchboard/app/export/catalog"
	"punchboard/components"
	"punchboard/fonts"
	"punchboard/internal/output"
	"punchboard/internal/scene"
)

// An Order lists the products to request from one vendor.
type Order struct {
	Vendor         *catalog.Vendor
	Game           *components.Game
	LineItems      []*LineItem
	Omissions      []Omission
	Changes        []string // descriptions of size, outline or material changes
	PlayerSupplies []string // required items that the order does not include
	Steps          []string // upload instructions, set by the vendor's writer

	fonts *fonts.Library
}

// BuildOrder groups pieces into line items, and warns about those that the vendor cannot manufacture.
func (p *Plan) BuildOrder(pieces []*scene.Piece, rulebook *Rulebook, fonts *fonts.Library) *Order {
	o := &Order{Vendor: p.vendor, Game: p.game, fonts: fonts}
	byComponent := map[string][]*scene.Piece{}
	for _, piece := range pieces {
		byComponent[piece.Component] = append(byComponent[piece.Component], piece)
	}
	var manualCut []*manualCutSet
	for _, c := range p.game.Components {
		switch componentPieces, config := byComponent[c.Name], p.configs[c.Name]; {
		case len(componentPieces) == 0:
		case config.isSkipped:
			reason := skippedReason
			if skipNode := config.config.Skip.String; skipNode.IsString() && skipNode.Text() != "" {
				reason = skipNode.Text()
			}
			o.Omissions = append(o.Omissions, Omission{c.Title(), reason})
		case config.printOn != nil:
			manualCut = addManualCutJobs(manualCut, c, config, componentPieces)
			o.recordChanges(c, p.findFit(componentPieces[0]))
		default:
			p.addComponent(o, c, componentPieces)
		}
	}
	for _, set := range manualCut {
		p.addSheets(o, set)
	}
	if rulebook != nil {
		p.addRulebook(o, rulebook)
	}
	for _, lineItem := range o.LineItems {
		lineItem.AddNote("%s", lineItem.Product.Note)
		if len(lineItem.Product.ImageNames) > 2 {
			lineItem.AddNote("The vendor also needs an image for %s, which is not exported.", strings.Join(lineItem.Product.ImageNames[2:], " and "))
		}
		if lineItem.Product.Source.Confidence == catalog.Unverified {
			lineItem.AddNote("That %s offers this size could not be confirmed: check before you order.", p.vendor.Title)
		}
	}
	return o
}

// A batch is the grouping key for pieces with the same line item or the same rejection reason.
type batch struct {
	product         *catalog.Product
	size            scene.Size // set only if product is nil
	rejectionReason string
}

func (p *Plan) addComponent(o *Order, c *components.Collection, pieces []*scene.Piece) {
	var batches []batch
	members := map[batch][]*scene.Piece{}
	for _, piece := range pieces {
		fit := p.findFit(piece)
		o.recordChanges(c, fit)
		b := batch{product: fit.product}
		if p.vendor.IsCustomSize {
			b.size = piece.Size
		} else if b.rejectionReason = p.explainRejection(c, piece, fit); b.rejectionReason != "" {
			b.product = nil
		}
		if members[b] == nil {
			batches = append(batches, b)
		}
		members[b] = append(members[b], piece)
	}
	for _, b := range batches {
		if b.rejectionReason != "" {
			p.omitPieces(o, c, members[b], len(batches) == 1, b.rejectionReason)
			continue
		}
		lineItem := &LineItem{Name: output.SanitizeFileName(c.Name), Title: c.Title(), Product: b.product, Location: members[b][0].Location}
		if b.product == nil {
			lineItem.Product = p.vendor.NewCustomProduct(b.size)
		}
		if len(batches) > 2 || len(batches) == 2 && !members[b][0].IsTray() {
			lineItem.Name += "." + output.SanitizeFileName(lineItem.Product.Name)
		}
		if first := members[b][0]; first.IsTray() {
			part := map[string]string{Front: components.BoxLid, Back: components.BoxBase}[first.Panels[0].Name]
			lineItem.Name, lineItem.Title = lineItem.Name+"."+part, lineItem.Title+" ("+part+")"
		}
		p.addItems(lineItem, members[b])
		o.LineItems = append(o.LineItems, lineItem)
	}
}

func (o *Order) recordChanges(c *components.Collection, fit *productFit) {
	var changes []string
	for _, declared := range fit.declared {
		to := catalog.FormatDimensions(fit.fitted.Size, fit.fitted.Depth)
		if fit.product != nil {
			to = fit.product.Name + ", " + to
		}
		changes = append(changes, fmt.Sprintf("%s: laid out again for %s, from a %s", c.Title(), to, describeQuery(declared)))
	}
	slices.Sort(changes)
	if fit.product != nil && fit.product.Kind != catalog.Image && fit.product.IsSubstituteFor(fit.fitted.Kind) {
		changes = append(changes, fmt.Sprintf("%s: made as %s, which is a %s and not a %s", c.Title(), fit.product.Name, fit.product.Kind, fit.fitted.Kind))
	}
	for _, change := range changes {
		if !slices.Contains(o.Changes, change) {
			o.Changes = append(o.Changes, change)
		}
	}
}
