package order

import (
	"fmt"
	"slices"

	"punchboard/app/export/catalog"
	"punchboard/internal/diag"
)

// A LineItem is the pieces of one component that are manufactured as one product.
type LineItem struct {
	Name     string // a valid file name, unique in the order
	Title    string
	Product  *catalog.Product
	Items    []Item
	Location diag.Location
	Notes    []string
	Files    []File // set by the vendor's writer

	coverages []float64 // for each sheet of print_on pieces, the fraction of its area that they cover
}

// An Item is one design with Count copies.
type Item struct {
	ID    string
	Count int
	Sides []*Side // a front and an optional back, a die's faces, or a booklet's pages
}

// A File is one row of a line item's file table on the order sheet.
type File struct{ Name, Description string }

// PieceCount sums Count over the items.
func (l *LineItem) PieceCount() (n int) {
	for _, item := range l.Items {
		n += item.Count
	}
	return n
}

// AddNote appends a note for the order sheet, unless it is empty or a duplicate.
func (l *LineItem) AddNote(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); note != "" && !slices.Contains(l.Notes, note) {
		l.Notes = append(l.Notes, note)
	}
}

// Back is an item's back, or nil.
func (i Item) Back() *Side {
	if len(i.Sides) == 2 && i.Sides[1].Name == Back {
		return i.Sides[1]
	}
	return nil
}

// CommonBack returns the most frequent back and the number of designs that use it.
func (l *LineItem) CommonBack() (back *Side, designCount int) {
	useCounts := map[*Side]int{}
	for _, item := range l.Items {
		if side := item.Back(); side != nil {
			if useCounts[side]++; useCounts[side] > designCount {
				back, designCount = side, useCounts[side]
			}
		}
	}
	return back, designCount
}
