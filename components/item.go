package components

import (
	"cmp"

	"punchboard/internal/diag"
)

// An Item is one row.
type Item struct {
	ID         string
	Count      int
	Location   diag.Location
	Collection *Collection
	BoxPart    string // BoxLid or BoxBase for a part of a two-piece box, otherwise empty.

	cells           []Value
	sourceCells     []Value // The cells before interpolation. Set only while a game with a Catalog loads.
	name            string
	number          int      // The position in Collection.Items, from 1.
	generatedFields []*Field // The fields set by `generate`.
	spaceIndex      int      // The index into Board.Shapes, if the item is a space.
	payload         valuePayload
}

// Name returns the item's display name, without markup.
func (i *Item) Name() string { return cmp.Or(i.name, i.ID) }

func (i *Item) getLabel() Value {
	if i.Collection.labelField != nil {
		if v := i.getCell(i.Collection.labelField); v.kind == Text || v.kind == Number {
			return v
		}
	}
	return TextValue(i.Name()).withLocation(i.Location)
}

// GetField returns a field's value, and a blank if there is no such field.
func (i *Item) GetField(field string) Value {
	v, _ := i.lookupField(field)
	return v
}

// lookupField returns the named field, including the built-in id, name, number and count, and whether it exists.
func (i *Item) lookupField(name string) (Value, bool) {
	if field := i.Collection.GetField(name); field != nil {
		return i.getCell(field), true
	}
	switch name {
	case "id":
		return TextValue(i.ID).withLocation(i.Location), true
	case "name":
		return i.getLabel(), true
	case "number":
		return NumberValue(float64(i.number)), true
	case "count":
		return i.getCell(i.Collection.countField), true
	}
	return Value{}, false
}

// GetFieldLocation returns the source location of field's cell, or else of the item's row.
func (i *Item) GetFieldLocation(field string) diag.Location {
	return i.getValueLocation(i.GetField(field))
}

func (i *Item) getValueLocation(v Value) diag.Location {
	if v.location != nil {
		return v.location
	}
	return i.Location
}

func (i *Item) getRawCell(field *Field) Value {
	if field == nil || field.index >= len(i.cells) {
		return Value{}
	}
	return i.cells[field.index]
}

func (i *Item) setCell(field *Field, v Value) {
	if field.index >= len(i.cells) {
		i.cells = append(i.cells, make([]Value, i.Collection.columnCount-len(i.cells))...)
	}
	i.cells[field.index] = v
}
