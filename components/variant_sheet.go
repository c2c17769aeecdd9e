package components

import (
	"fmt"
	"slices"
	"strings"

	"punchboard/components/spreadsheet"
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
)

// recordReplacedSheets keeps the settings of each collection for which overlay names another spreadsheet or tab.
func (g *Game) recordReplacedSheets(overlay *tomltree.Node) {
	for _, section := range []string{"tables", "components"} {
		for _, name := range overlay.Get(section).Keys() {
			if patch := overlay.Get(section).Get(name); patch.Get("items") != nil || patch.Get("sheet") != nil {
				g.replacedSheets[name] = g.root.Get(section).Get(name)
			}
		}
	}
}

// compareWithBaseSheet warns of the columns and items of the base game's spreadsheet that the variant's sheet lacks.
func (c *Collection) compareWithBaseSheet(sheet *spreadsheet.Table) {
	section := "components"
	if c.Kind == "" {
		section = "tables"
	}
	settings, location := c.game.replacedSheets[c.Name], c.node.Get("items")
	if settings.Get("items").Kind() != tomltree.String {
		return
	}
	base := c.readTable(settings, &diag.List{}) // Discard the diagnostics: a build of the base game reports them.
	if base == nil {
		return
	}
	const hint = "add what is missing to the variant's sheet; for an unrelated sheet, list %q under the variant's remove and declare it anew"
	warn := func(format string, args ...any) {
		c.game.diagnostics.AddDiagnostics(diag.Warnf(diag.CodeVariantIncomplete, location, "the sheet of variant %q %s", c.game.Variant, fmt.Sprintf(format, args...)).
			WithHint(fmt.Sprintf(hint, section+"."+c.Name)))
	}
	var missingColumns []string
	hasCount := slices.ContainsFunc(sheet.Headers, spreadsheet.IsCountHeader)
	for i, header := range base.Headers {
		isNote := (&Field{Header: header, isHidden: base.Columns[i].IsHidden}).IsNote()
		if isCount := spreadsheet.IsCountHeader(header); c.GetField(header) == nil && (isCount && !hasCount || !isCount && !isNote) {
			missingColumns = append(missingColumns, header)
		}
	}
	if missingColumns != nil {
		warn("lacks columns of %s: %s", settings.Get("items").Text(), quoteFirst(missingColumns))
	}
	// A translation changes the names, and then only the number of rows can be compared.
	missingItems, hasIDs := c.findMissingItems(base, sheet)
	shortfall := len(base.Rows) - len(sheet.Rows) - len(c.node.Get("add").Items())
	switch isComparable := hasIDs || len(missingItems) <= max(shortfall, 0); {
	case isComparable && len(missingItems) > 0:
		warn("lacks items of %s: %s", settings.Get("items").Text(), quoteFirst(missingItems))
	case !isComparable && shortfall > 0:
		warn("has %d rows, but %s has %d", len(sheet.Rows), settings.Get("items").Text(), len(base.Rows))
	case !isComparable && len(missingItems)*2 < len(base.Rows):
		warn("lacks or renames items of %s: %s", settings.Get("items").Text(), quoteFirst(missingItems))
	}
}

// findMissingItems returns the keys of the rows of base that sheet lacks. Keys are ids if both have them, and otherwise names.
func (c *Collection) findMissingItems(base, sheet *spreadsheet.Table) (missing []string, hasIDs bool) {
	findColumn := func(t *spreadsheet.Table, name string) int {
		return slices.IndexFunc(t.Headers, func(header string) bool { return FieldName(header) == name })
	}
	baseColumn, column := 0, 0
	for _, name := range []string{"id", "name", "title", FieldName(base.Headers[0])} {
		if i, j := findColumn(base, name), findColumn(sheet, name); i >= 0 && j >= 0 {
			baseColumn, column, hasIDs = i, j, name == "id"
			break
		}
	}
	remaining := map[string]int{}
	for _, row := range sheet.Rows {
		remaining[MakeSlug(row[column].Text)]++
	}
	for _, row := range base.Rows {
		key := row[baseColumn].Text
		if remaining[MakeSlug(key)]--; remaining[MakeSlug(key)] < 0 {
			missing = append(missing, key)
		}
	}
	return missing, hasIDs
}

// quoteFirst lists the first few of names for a message.
func quoteFirst(names []string) string {
	const maxListed = 5
	var quoted []string
	for _, name := range names[:min(len(names), maxListed)] {
		quoted = append(quoted, fmt.Sprintf("%.40q", name))
	}
	if len(names) > maxListed {
		return fmt.Sprintf("%s and %d more", strings.Join(quoted, ", "), len(names)-maxListed)
	}
	return strings.Join(quoted, ", ")
}
