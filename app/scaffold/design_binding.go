package scaffold

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"punchboard/components"
	"punchboard/layout/autodesign"
)

// Lengths of text are in runes.
const (
	maxFigureLength      = 5
	maxFigureLabelLength = 12
	maxCategoryLength    = 36
	maxInlineNoteLength  = 20 // the designs join notes up to this length into one paragraph
	maxWordLength        = 42
	lineLength           = 40 // what a paragraph adds to countLetters; a line break in a cell adds twice that
)

var (
	metadataWords = strings.Fields("version revision url uuid guid todo")
	rankColumns   = strings.Fields("rank numeral number value no num roll")
	// Of the columns that qualify as figures, these come first.
	figureColumns = strings.Fields(`attack atk power strength damage defense defence def toughness health hp life move movement speed
		range points vp victory_points coins gold`)
)

// A binding assigns the columns of a collection to the roles of a design.
type binding struct {
	design  designEntry
	hasRole map[string]bool
	roles   *autodesign.Roles

	collectionNames []string // of the whole game; a column with such a name is ambiguous without its owner

	columnByRole   map[string]string
	rules          []string
	figures, notes []autodesign.Column
	omitted        []autodesign.Column

	letterCounts []int // by row
}

// bindColumns gives each column a role of its own, or else makes it a figure or a note, or else lists it as omitted.
func bindColumns(design designEntry, collection *components.Collection, roles *autodesign.Roles) *binding {
	b := &binding{design: design, hasRole: design.listRoles(), roles: roles, columnByRole: map[string]string{}, letterCounts: make([]int, roles.RowCount)}
	var remaining []autodesign.Column
	for _, column := range roles.Columns {
		switch {
		case column.Name == "id":
		case slices.ContainsFunc(collection.Items, func(item *components.Item) bool { return hasCellError(item, column.Name) }):
			b.omitted = append(b.omitted, column)
		case b.bindRole(column):
		case b.isMetadata(column):
			b.omitted = append(b.omitted, column)
		default:
			remaining = append(remaining, column)
		}
	}
	remaining = slices.DeleteFunc(remaining, b.bindRules)
	remaining = slices.DeleteFunc(remaining, func(column autodesign.Column) bool {
		return b.isFlavor(column) && b.hasRole["quote"] && b.columnByRole["quote"] == "" && b.reserveLetters(column.Name, 0, design.MaxLetters) && b.setRole("quote", column)
	})
	remaining = slices.DeleteFunc(remaining, func(column autodesign.Column) bool { return column.Name == roles.Cost && b.bindFigure(column) })
	remaining = slices.DeleteFunc(remaining, func(column autodesign.Column) bool {
		return slices.Contains(figureColumns, column.Name) && b.bindFigure(column)
	})
	remaining = slices.DeleteFunc(remaining, func(column autodesign.Column) bool { return column.IsNumeric && b.bindFigure(column) })
	b.omitted = append(b.omitted, slices.DeleteFunc(remaining, b.bindNote)...)
	for _, columns := range [][]autodesign.Column{b.figures, b.omitted} {
		slices.SortFunc(columns, func(first, second autodesign.Column) int {
			return slices.Index(roles.Columns, first) - slices.Index(roles.Columns, second)
		})
	}
	return b
}

func hasCellError(item *components.Item, column string) bool {
	_, diagnostic := item.GetField(column).ParseMarkup()
	return diagnostic != nil
}

// isMetadata reports whether column holds revision data or file names, which are not text for players.
func (b *binding) isMetadata(column autodesign.Column) bool {
	isMetadataWord := func(word string) bool { return slices.Contains(metadataWords, word) }
	return column.Name == b.roles.Image || b.hasCell(column.Name, b.roles.IsImage) ||
		column.Name != b.roles.Title && slices.ContainsFunc(strings.Split(column.Name, "_"), isMetadataWord)
}

func (b *binding) isFlavor(column autodesign.Column) bool {
	return column.Name == b.roles.Flavor || strings.HasPrefix(column.Name, "flavo")
}

// bindRole binds column to the single-column role that it qualifies for, if the design has that role and the cells fit it.
func (b *binding) bindRole(column autodesign.Column) bool {
	name, length := column.Name, b.getMaxLength(column.Name)
	switch {
	case slices.Contains(rankColumns, name) && length <= maxFigureLength && b.setRole("rank", column):
		return true
	case name == b.roles.Image || b.roles.Image == "" && length == 0 && autodesign.IsImageColumn(name):
		return b.setRole("art", column)
	case name == b.roles.Icon:
		return b.setRole("symbol", column)
	case name == b.roles.Color:
		return !b.hasCell(name, func(cell string) bool { return !b.roles.IsColor(cell) }) && b.setRole("accent", column)
	case name == b.roles.Title:
		return length <= b.design.MaxTitle && b.setRole("heading", column)
	case name == b.roles.Cost:
		return length <= maxFigureLength && b.setRole("price", column)
	case name == b.roles.Kind:
		return length <= maxCategoryLength && b.setRole("category", column)
	}
	return false
}

func (b *binding) setRole(role string, column autodesign.Column) bool {
	if !b.hasRole[role] || b.columnByRole[role] != "" {
		return false
	}
	b.columnByRole[role] = column.Name
	return true
}

// bindRules accepts the columns of rules text, and a title that is too long for the design's title.
func (b *binding) bindRules(column autodesign.Column) bool {
	isRules := autodesign.IsBodyColumn(column.Name) || column.Name == b.roles.Title ||
		len(b.rules) == 0 && !b.isFlavor(column) && slices.ContainsFunc(strings.Split(column.Name, "_"), autodesign.IsBodyColumn) && b.getMaxLength(column.Name) > lineLength
	if !isRules || column.IsNumeric || !b.hasRole["rules"] || !b.reserveLetters(column.Name, 0, b.design.MaxLetters) {
		return false
	}
	b.rules = append(b.rules, column.Name)
	return true
}

func (b *binding) bindFigure(column autodesign.Column) bool {
	length := b.getMaxLength(column.Name)
	if length == 0 && len(b.figures) >= b.design.MaxFigures { // the column's future cells would not fit
		return false
	}
	if length > cmp.Or(b.design.MaxFigureLength, maxFigureLength) || utf8.RuneCountInString(column.Header) > maxFigureLabelLength && !slices.Contains(figureColumns, column.Name) {
		return false
	}
	figures := append(slices.Clone(b.figures), column)
	for row := range b.roles.RowCount {
		filledCount := 0
		for _, figure := range figures {
			if b.roles.GetCell(row, figure.Name) != "" {
				filledCount++
			}
		}
		if filledCount > b.design.MaxFigures {
			return false
		}
	}
	b.figures = figures
	return true
}

// bindNote has a lower limit on the mean length than bindRules, so that notes don't shrink the text of every piece.
func (b *binding) bindNote(column autodesign.Column) bool {
	if !b.hasRole["notes"] || !b.reserveLetters(column.Name, len(column.Header), b.design.MaxLetters/3) {
		return false
	}
	b.notes = append(b.notes, column)
	return true
}

// reserveLetters adds the cells of column to letterCounts, unless a row would exceed MaxLetters or the mean would exceed maxMean.
func (b *binding) reserveLetters(column string, labelLength, maxMean int) bool {
	counts, total := slices.Clone(b.letterCounts), 0
	for row := range counts {
		if cell := b.roles.GetCell(row, column); cell != "" {
			counts[row] += labelLength + countLetters(cell)
			if labelLength > 0 && utf8.RuneCountInString(cell) <= maxInlineNoteLength {
				counts[row] -= lineLength * 3 / 4
			}
		}
		if total += counts[row]; counts[row] > b.design.MaxLetters {
			return false
		}
	}
	hasLongWord := func(cell string) bool {
		return slices.ContainsFunc(strings.Fields(cell), func(word string) bool { return utf8.RuneCountInString(word) > maxWordLength })
	}
	if total > maxMean*len(counts) || labelLength > 0 && b.hasCell(column, hasLongWord) {
		return false
	}
	b.letterCounts = counts
	return true
}

// countLetters estimates the space that text takes, in runes.
func countLetters(text string) int {
	return utf8.RuneCountInString(text) + lineLength*(1+2*strings.Count(text, "\n"))
}

// hasCell reports whether a non-empty cell of column matches.
func (b *binding) hasCell(column string, matches func(cell string) bool) bool {
	return slices.ContainsFunc(b.listCells(column), matches)
}

// listCells returns the non-empty cells of column.
func (b *binding) listCells(column string) (cells []string) {
	for row := range b.roles.RowCount {
		if cell := b.roles.GetCell(row, column); cell != "" {
			cells = append(cells, cell)
		}
	}
	return cells
}

func (b *binding) getMaxLength(column string) (length int) {
	for _, cell := range b.listCells(column) {
		length = max(length, utf8.RuneCountInString(cell))
	}
	return length
}
