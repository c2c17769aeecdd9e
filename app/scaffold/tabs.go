package scaffold

import (
	"fmt"
	"slices"
	"strings"

	"punchboard/components"
	"punchboard/components/spreadsheet"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
	"punchboard/layout/asset"
	"punchboard/layout/autodesign"
)

// A parsedTab is one tab of a workbook, or a whole text file.
type parsedTab struct {
	name        string // "" in a text file
	columns     []string
	rows        *spreadsheet.Table // nil after an error
	diagnostics *diag.List
}

// An OmittedTab is a tab that did not become a component.
type OmittedTab struct{ Name, Reason string }

// parseTab reads a tab, with suggested columns if it has no header.
func parseTab(content []byte, file, name string) *parsedTab {
	request := spreadsheet.Request{File: file, Sheet: name, Location: diag.NewFileLocation(file)}
	tab := &parsedTab{name: name, diagnostics: &diag.List{}}
	if tab.rows = spreadsheet.Parse(content, request, tab.diagnostics); tab.rows != nil && tab.rows.HeaderStatus != spreadsheet.HeaderMissing {
		return tab
	}
	if tab.columns = spreadsheet.SuggestColumns(content, request); tab.columns == nil {
		return tab
	}
	request.Header.Columns, tab.diagnostics = tab.columns, &diag.List{}
	if tab.rows = spreadsheet.Parse(content, request, tab.diagnostics); tab.rows != nil {
		tab.diagnostics.AddDiagnostics(diag.Warnf(diag.CodeHeaderAmbiguous, tab.rows.GetCellLocation(0, 0), "this sheet has no header row, so every row is an item and game.toml names the columns").
			WithHint("edit columns = " + formatList(tab.columns) + " there; if this row is the header, replace that line with header_row and the row's number"))
	}
	return tab
}

// listCells returns the non-empty cells of a column.
func (t *parsedTab) listCells(column int) (cells []string) {
	for _, row := range t.rows.Rows {
		if row[column].Text != "" {
			cells = append(cells, row[column].Text)
		}
	}
	return cells
}

// findColumn returns the index of the first column whose field name matches, or -1.
func (t *parsedTab) findColumn(matches func(name string) bool) int {
	return slices.IndexFunc(t.rows.Headers, func(header string) bool { return matches(components.FieldName(header)) })
}

// hasItemContent reports whether t has rules text or art, which neither a summary nor a lookup table has.
func (t *parsedTab) hasItemContent() bool {
	return t.columns == nil && t.findColumn(autodesign.IsBodyColumn) >= 0 || len(t.rows.Rows) > 0 &&
		slices.ContainsFunc(t.rows.Rows[0], func(cell spreadsheet.Cell) bool { return asset.HasImageExtension(cell.Text) })
}

// hasItemHeader reports whether t has a column for items' names or text.
func (t *parsedTab) hasItemHeader() bool {
	return t.columns == nil && (t.findColumn(autodesign.IsTitleColumn) >= 0 || t.findColumn(func(name string) bool { return name == "word" }) >= 0) || t.hasItemContent()
}

// auxiliaryWords end the names of tabs that are about a game and not part of it.
var auxiliaryWords = strings.Fields(`note notes readme instructions changelog changes log history todo ideas scratch scratchpad
	stats statistics summary totals sums analysis balance balancing math maths calc calcs calculations pivot chart charts overview
	settings config options lookup lookups lists legend glossary credits playtest playtests feedback budget archive old backup
	notizen statistik listen notas resumen résumé statistiques`)

func (t *parsedTab) hasAuxiliaryName() bool {
	words := slices.DeleteFunc(strings.Split(components.FieldName(t.name), "_"), func(word string) bool { return strings.Trim(word, "v0123456789") == "" })
	name := strings.Join(words, "")
	return len(words) > 0 && slices.Contains(auxiliaryWords, words[len(words)-1]) || name == "todo" || name == "readme"
}

// isKeyedBy reports whether t's first column lists the values of a grouping column of other, as a lookup table or a summary does.
func (t *parsedTab) isKeyedBy(other *parsedTab) bool {
	keys, keyName := t.listCells(0), components.FieldName(t.rows.Headers[0])
	for column, header := range other.rows.Headers {
		name := components.FieldName(header)
		if !autodesign.IsKindColumn(name) && (name != keyName || autodesign.IsTitleColumn(name) || name == "id") {
			continue
		}
		values, matchCount := map[string]bool{}, 0
		for _, cell := range other.listCells(column) {
			values[gamefs.FoldCase(cell)] = true
		}
		isDistinct := len(slices.Compact(slices.Sorted(slices.Values(keys)))) == len(keys)
		for _, key := range keys {
			if values[gamefs.FoldCase(key)] {
				matchCount++
			}
		}
		if isDistinct && matchCount*2 > len(keys) && (name != keyName || !t.hasItemHeader()) {
			return true
		}
	}
	return false
}

// isRegularTable reports whether t has an evident header, no gaps in its first column, and text in at least two columns.
func (t *parsedTab) isRegularTable() bool {
	textColumnCount := 0
	for column := range t.rows.Headers {
		if slices.ContainsFunc(t.rows.Rows, func(row []spreadsheet.Cell) bool { return row[column].Text != "" && !row[column].IsNumber }) {
			textColumnCount++
		}
	}
	return t.columns == nil && len(t.diagnostics.All()) == 0 && textColumnCount > 1 && len(t.rows.Rows) > 1 && len(t.listCells(0)) == len(t.rows.Rows)
}

// explainOmission returns why t is not a tab of items, or "".
func (t *parsedTab) explainOmission(tabs []*parsedTab) string {
	switch {
	case t.hasAuxiliaryName() && (t.rows == nil || !t.hasItemContent() || t.findColumn(autodesign.IsTitleColumn) < 0):
		return "its name suggests notes or calculations"
	case t.rows == nil:
		first := t.diagnostics.All()[slices.IndexFunc(t.diagnostics.All(), func(diagnostic *diag.Diagnostic) bool { return diagnostic.Severity == diag.Error })]
		return fmt.Sprintf("it has an error at %s: %s", first.Position(), first.Message)
	case len(t.rows.Rows) == 0:
		return "it has no rows below its header"
	case t.hasItemContent():
		return ""
	}
	for _, other := range tabs {
		if other != t && other.rows != nil && other.hasItemHeader() && t.isKeyedBy(other) {
			return fmt.Sprintf("it is a summary or lookup table for the tab %q", other.name)
		}
	}
	if !t.hasItemHeader() && !t.isRegularTable() {
		return "none of its headers is one such as name or text"
	}
	return ""
}

// selectItemTabs returns the tabs that hold items. If none evidently does, it falls back to the largest one.
func selectItemTabs(tabs []*parsedTab) (selected []*parsedTab, omitted []OmittedTab) {
	for _, tab := range tabs {
		if reason := tab.explainOmission(tabs); reason == "" {
			selected = append(selected, tab)
		} else {
			omitted = append(omitted, OmittedTab{tab.name, reason})
		}
	}
	if selected != nil {
		return selected, omitted
	}
	// An unreadable tab outranks a tab of notes, so that its error is reported.
	computeRank := func(tab *parsedTab) int {
		switch {
		case tab.hasAuxiliaryName():
			return 0
		case tab.rows == nil:
			return 1
		}
		return 1 + len(tab.rows.Rows)*len(tab.rows.Headers)
	}
	best := slices.MaxFunc(tabs, func(a, b *parsedTab) int { return computeRank(a) - computeRank(b) })
	return []*parsedTab{best}, slices.DeleteFunc(omitted, func(tab OmittedTab) bool { return tab.Name == best.name })
}
