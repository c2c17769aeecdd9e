package components

import (
	"slices"
	"strings"

	"punchboard/internal/diag"
)

// Ref returns the item's identifier for diagnostics.
func (i *Item) Ref() diag.PieceRef { return diag.PieceRef{Component: i.Collection.Name, ID: i.ID} }

// IsNote reports whether the column is hidden or its header starts with _ or #. Such columns print only when referenced
// explicitly.
func (f *Field) IsNote() bool {
	return f.isHidden || strings.HasPrefix(f.Header, "_") || strings.HasPrefix(f.Header, "#")
}

// ListIncludedItems returns the items with Count > 0.
func (c *Collection) ListIncludedItems() []*Item {
	return slices.DeleteFunc(slices.Clone(c.Items), func(item *Item) bool { return item.Count == 0 })
}
