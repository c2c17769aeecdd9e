package layout

import (
	"slices"
	"strings"

	"punchboard/components"
	"punchboard/layout/asset"
	"punchboard/layout/autodesign"
)

// roleBindings binds a collection's autodesign.Roles to one built-in template.
type roleBindings struct {
	*autodesign.Roles
	group   string
	isCard  bool // the template shows stats
	isFront bool // the template shows the item's cells
}

func (c *compiler) assignRoles(collection *components.Collection) *roleBindings {
	sheet := autodesign.Sheet{
		Name:         collection.Name,
		IsSpaces:     !slices.Contains(c.Game.Components, collection),
		RowCount:     len(collection.Items),
		GetCell:      func(row int, column string) string { return getText(collection.Items[row].GetFieldOrFallback(column)) },
		IsIcon:       func(cell string) bool { _, diagnostic := c.findIcon(cell, nil); return diagnostic == nil },
		IsColor:      func(cell string) bool { _, diagnostic := c.ParseColor(cell, nil); return diagnostic == nil },
		IsImage:      asset.HasImageExtension,
		HasImageFile: func(cell string) bool { image, _ := c.Art.FindOptional(cell, true, nil); return image != nil },
	}
	for _, field := range collection.Fields {
		if !field.IsNote() && !collection.IsCount(field) {
			sheet.Columns = append(sheet.Columns, autodesign.Column{Name: field.Name, Header: field.Header, IsNumeric: field.IsNumeric})
		}
	}
	r := &roleBindings{Roles: autodesign.AssignRoles(sheet), group: strings.ReplaceAll(collection.Name, "_", " ")}
	if title := collection.PieceTree().Get("title"); title != nil {
		r.group = title.Text()
	}
	return r
}

// getCell returns the value to draw. A faulty cell is an error in a name, cost or type column, and a stand-in elsewhere.
func (r *roleBindings) getCell(item *components.Item, column string) components.Value {
	if column == r.Title && autodesign.IsTitleColumn(column) || column == r.Cost || column == r.Kind {
		return item.GetField(column)
	}
	return item.GetFieldOrFallback(column)
}

// getText returns "" for a blank cell.
func getText(value components.Value) string {
	if !value.IsBlank() {
		return value.Text()
	}
	return ""
}
