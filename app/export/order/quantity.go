package order

import (
	"fmt"
	"slices"
	"strings"

	"punchboard/app/export/catalog"
	"punchboard/internal/scene"
	"punchboard/internal/units"
)

// A Quantity is one entry in the vendor's basket.
type Quantity struct {
	Amount string // such as "1 deck of 18 cards"
	Title  string
}

// IsSet reports whether the vendor sells all of l's items as one deck or set. Otherwise each item is ordered separately.
func (l *LineItem) IsSet() bool {
	if path := l.Product.APIPath; path != "" {
		return path == "/deck" || strings.HasSuffix(path, "set")
	}
	return !slices.Contains([]catalog.Kind{catalog.Kind(scene.Die), catalog.Kind(scene.Box), catalog.Booklet, catalog.Image}, l.Product.Kind)
}

// ListQuantities returns one entry for a deck or set, and otherwise one for each design.
func (l *LineItem) ListQuantities() (quantities []Quantity) {
	if l.IsSet() {
		return []Quantity{{l.formatAmount(), l.Title}}
	}
	for _, item := range l.Items {
		quantity := Quantity{units.FormatCount(item.Count, l.getNoun()), l.Title}
		if len(l.Items) > 1 {
			quantity.Title += " (" + item.ID + ")"
		}
		quantities = append(quantities, quantity)
	}
	return quantities
}

// formatAmount formats the total of l's items.
func (l *LineItem) formatAmount() string {
	pieces := units.FormatCount(l.PieceCount(), l.getNoun())
	switch {
	case !l.IsSet() || l.Product.Kind == catalog.Custom:
		return pieces
	case l.Product.Kind == "card":
		return "1 deck of " + pieces
	}
	return "1 set of " + pieces
}

func (l *LineItem) getNoun() string {
	if kind := l.Product.Kind; kind != catalog.Custom && kind != catalog.Image {
		return string(kind)
	}
	return "piece"
}

// describeSheetUsage says how full l's sheets are. It returns "" if their capacity is unknown.
func (l *LineItem) describeSheetUsage() string {
	if l.coverages != nil {
		var percentages []string
		for i, coverage := range l.coverages {
			percentages = append(percentages, fmt.Sprintf("%.0f%% of %s", 100*coverage, l.Items[i].ID))
		}
		return "the pieces cover " + strings.Join(percentages, ", ") + "."
	}
	capacity, count := l.Product.PerSheet, l.PieceCount()
	if capacity == 0 || count == 0 {
		return ""
	}
	sheetCount := (count + capacity - 1) / capacity
	lastCount := count - (sheetCount-1)*capacity
	usage := fmt.Sprintf("%s on %s of %d", units.FormatCount(count, l.getNoun()), units.FormatCount(sheetCount, "sheet"), capacity)
	if !l.Product.IsPerSheetConfirmed {
		usage += " (unconfirmed)"
	}
	if lastCount == capacity {
		usage += ", with no space left"
	} else {
		usage += fmt.Sprintf(", with space for %d more", capacity-lastCount)
	}
	if sheetCount > 1 && lastCount <= capacity/2 {
		usage += fmt.Sprintf("; %d fewer would save a sheet", lastCount)
	}
	return usage + "."
}

// listSheetUsage returns a line for each line item whose sheet capacity is known, and a caveat if any capacity is unconfirmed.
func (o *Order) listSheetUsage() (lines []string) {
	isConfirmed := true
	for _, lineItem := range o.LineItems {
		if usage := lineItem.describeSheetUsage(); usage != "" {
			lines = append(lines, lineItem.Title+": "+usage)
			isConfirmed = isConfirmed && (lineItem.coverages != nil || lineItem.Product.IsPerSheetConfirmed)
		}
	}
	if !isConfirmed {
		lines = append(lines, "Before you rely on an unconfirmed count, check it on the product's page, and give it as per_sheet under [export."+o.Vendor.Name+".products.NAME].")
	}
	return lines
}
