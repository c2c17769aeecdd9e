// Package autodesign decides what the built-in templates show: the role of each column, each item's icon and color,
// and how a card's content is arranged to fit. Its inputs are plain strings and lengths in millimetres.
package autodesign

import (
	"slices"
	"strings"
)

// A Column is one printable field. Name is its identifier in expressions, and Header is the raw header text.
type Column struct {
	Name, Header string
	IsNumeric    bool
}

// A Sheet describes a collection.
type Sheet struct {
	Name     string
	IsSpaces bool // the rows are a board's spaces
	Columns  []Column
	RowCount int
	GetCell  func(row int, column string) string

	IsIcon, IsColor func(cell string) bool
	IsImage         func(cell string) bool // by its extension
	HasImageFile    func(cell string) bool // also without an extension
}

// Roles holds the name of the column in each role, or "". Details are the remaining columns.
type Roles struct {
	Sheet
	Title, Cost, Kind, Flavor, Image, Icon, Color string
	Details                                       []Column
}

var (
	titleColumns           = []string{"name", "title", "card_name", "card", "label"}
	translatedTitleColumns = []string{"nom", "titre", "titel", "nombre", "título", "titulo", "nome", "titolo", "naam", "nazwa", "název", "namn", "название", "名前", "名称"}
	costColumns            = []string{"cost", "price", "mana", "energy"}
	kindColumns            = []string{"type", "kind", "category", "suit", "faction", "class", "terrain", "card_type", "color", "colour"}
	flavorColumns          = []string{"flavor", "flavour", "flavor_text", "flavour_text", "quote", "lore"}
	bodyColumns            = []string{"text", "rules", "rules_text", "effect", "description", "ability", "body", "card_text", "action", "question", "prompt"}
	countColumns           = []string{"id", "count", "qty", "quantity", "copies"}
	spaceColumns           = []string{"row", "column", "left", "top", "width", "height", "neighbors", "letter", "polygon", "x", "y"}
	imageHeaderWords       = []string{"art", "artwork", "image", "img", "picture", "illustration", "photo", "portrait"}
)

// IsTitleColumn reports whether a column with this name conventionally holds items' names.
func IsTitleColumn(name string) bool {
	return slices.Contains(titleColumns, name) || slices.Contains(translatedTitleColumns, name)
}

// IsKindColumn reports whether a column with this name conventionally holds items' types.
func IsKindColumn(name string) bool { return slices.Contains(kindColumns, name) }

// IsColorColumn reports whether a column with this name may hold items' colors.
func IsColorColumn(name string) bool { return name == "color" || name == "colour" || name == "fill" }

// IsBodyColumn reports whether a column with this name conventionally holds rules text.
func IsBodyColumn(name string) bool { return slices.Contains(bodyColumns, name) }

// IsImageColumn reports whether name contains one of imageHeaderWords.
func IsImageColumn(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "_"), func(word string) bool { return slices.Contains(imageHeaderWords, word) })
}

// AssignRoles gives each role to the first column that qualifies for it.
func AssignRoles(sheet Sheet) *Roles {
	r := &Roles{Sheet: sheet}
	r.Details = slices.DeleteFunc(slices.Clone(sheet.Columns), func(c Column) bool {
		return slices.Contains(countColumns, c.Name) || sheet.IsSpaces && slices.Contains(spaceColumns, c.Name)
	})
	r.Image = r.takeColumn(func(c Column) bool { return IsImageColumn(c.Name) && r.hasCell(c, r.isImageReference) })
	if r.Image == "" {
		r.Image = r.takeColumn(func(c Column) bool { return r.hasCell(c, r.IsImage) })
	}
	r.Icon = r.takeColumn(func(c Column) bool { return (c.Name == "icon" || c.Name == "symbol") && r.hasCell(c, r.IsIcon) })
	r.Color = r.takeColumn(func(c Column) bool { return IsColorColumn(c.Name) && r.hasCell(c, r.IsColor) })
	r.Title, r.Cost = r.takeNamedColumn(titleColumns), r.takeNamedColumn(costColumns)
	r.Kind, r.Flavor = r.takeNamedColumn(kindColumns), r.takeNamedColumn(flavorColumns)
	if r.Title == "" && !r.IsSpaces {
		r.Title = r.takeColumn(func(c Column) bool { return !c.IsNumeric && IsTitleColumn(c.Name) })
	}
	if i := slices.IndexFunc(r.Details, r.isTextColumn); r.Title == "" && i >= 0 && !r.IsSpaces && !IsBodyColumn(r.Details[i].Name) {
		r.Title = r.takeNamedColumn([]string{r.Details[i].Name})
	}
	if r.Title == "" && r.Kind == "" && len(r.Details) == 1 {
		r.Title = r.takeColumn(func(c Column) bool { return c.IsNumeric })
	}
	return r
}

// takeColumn removes the first matching column from Details and returns its name, or "".
func (r *Roles) takeColumn(matches func(Column) bool) string {
	index := slices.IndexFunc(r.Details, matches)
	if index < 0 {
		return ""
	}
	name := r.Details[index].Name
	r.Details = slices.Delete(r.Details, index, index+1)
	return name
}

func (r *Roles) takeNamedColumn(names []string) string {
	return r.takeColumn(func(c Column) bool { return slices.Contains(names, c.Name) })
}

func (r *Roles) hasCell(column Column, matches func(string) bool) bool {
	for row := range r.RowCount {
		if matches(r.GetCell(row, column.Name)) {
			return true
		}
	}
	return false
}

// isTextColumn reports whether column holds anything other than numbers and checkboxes.
func (r *Roles) isTextColumn(column Column) bool {
	isCheckbox := func(cell string) bool { return strings.EqualFold(cell, "true") || strings.EqualFold(cell, "false") }
	return !column.IsNumeric && (!r.hasCell(column, isCheckbox) || r.hasCell(column, func(cell string) bool { return cell != "" && !isCheckbox(cell) }))
}

func (r *Roles) isImageReference(cell string) bool {
	return r.IsImage(cell) || isURL(cell) || cell != "" && r.HasImageFile(cell)
}

func isURL(cell string) bool { return strings.Contains(cell, "://") && !strings.Contains(cell, " ") }
