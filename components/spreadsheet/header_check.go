package spreadsheet

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
)

// A HeaderStatus is the confidence that the selected row is a header.
type HeaderStatus uint8

// The header is declared or evident, could also be an item, or looks like an item.
const (
	HeaderPresent HeaderStatus = iota
	HeaderUncertain
	HeaderMissing
)

// SuggestColumns returns a value for the columns key if the sheet that r names has no header, and otherwise nil.
func SuggestColumns(data []byte, r Request) []string {
	g, diagnostic := readGrid(data, r)
	if diagnostic != nil || len(g.rows) == 0 {
		return nil
	}
	if status, _ := g.classifyHeader(g.findHeaderRow()); status != HeaderMissing {
		return nil
	}
	return g.suggestColumns()
}

// suggestColumns names the columns by their content: name, text, image, or else column_b.
func (g *grid) suggestColumns() []string {
	const maxNameLength = 30
	_, end := g.getColumnRange()
	names := make([]string, end)
	textColumn, maxLength := -1, 0
	for column := range names {
		cells, length := sampleColumn(g.rows, column), 0
		for _, c := range cells {
			length += utf8.RuneCountInString(c.text)
		}
		if len(cells) > 0 {
			names[column] = "column_" + strings.ToLower(formatColumnName(column))
		}
		switch {
		case len(cells) == 0 || allCellsMatch(cells, cell.isNumericInAnyNotation) || allCellsMatch(cells, cell.isCheckbox):
		case allCellsMatch(cells, cell.isImageFile) && !slices.Contains(names, "image"):
			names[column] = "image"
		case length <= maxNameLength*len(cells) && textColumn < 0 && !slices.Contains(names, "name"):
			names[column] = "name"
		case length > maxLength:
			textColumn, maxLength = column, length
		}
	}
	if textColumn >= 0 {
		names[textColumn] = "text"
	}
	return names
}

// getColumnRange returns the half-open range of the columns that hold anything.
func (g *grid) getColumnRange() (start, end int) {
	start = -1
	for _, r := range g.rows {
		for column, c := range r.cells {
			if c.text != "" {
				if end = max(end, column+1); start < 0 || column < start {
					start = column
				}
			}
		}
	}
	return start, end
}

// sampleColumn returns the filled cells of column in the first maxSampleRows of rows.
func sampleColumn(rows []row, column int) (cells []cell) {
	for i := range min(len(rows), maxSampleRows) {
		if c := rows[i].getCell(column); c.text != "" {
			cells = append(cells, c)
		}
	}
	return cells
}

func allCellsMatch(cells []cell, predicate func(cell) bool) bool {
	return len(cells) > 0 && !slices.ContainsFunc(cells, func(c cell) bool { return !predicate(c) })
}

var (
	imageExtensions = newWordSet(".png .jpg .jpeg .svg .webp .gif")
	uncheckedWords  = newWordSet("false falsch faux falso onwaar falskt falsk usann epätosi fałsz nepravda hamis yanlış ложь ☐ ⬜ □")
	checkedWords    = newWordSet("true wahr vrai verdadero vero verdadeiro waar sant sand sann tosi prawda pravda igaz doğru истина ☑ ☒ ✅")
)

// isIn looks up a cell of one word.
func (c cell) isIn(set wordSet) bool {
	return len(c.text) <= maxLabelBytes && !strings.Contains(c.text, " ") && set[gamefs.FoldCase(c.text)]
}

func (c cell) isImageFile() bool { return imageExtensions[strings.ToLower(path.Ext(c.text))] }

func (c cell) isCheckbox() bool { return c.isIn(uncheckedWords) || c.isIn(checkedWords) }

// isData reports whether c is implausible as a header: a number, an amount such as "$5", a checkbox, a file name or a URL.
func (c cell) isData() bool {
	hasDigit := strings.ContainsFunc(c.text, unicode.IsDigit)
	return c.isNumericInAnyNotation() || hasDigit && !strings.ContainsFunc(strings.Trim(c.text, "xX"), unicode.IsLetter) ||
		c.isCheckbox() || c.isImageFile() || strings.Contains(c.text, "://")
}

// isSentence reports a cell that reads like rules text.
func (c cell) isSentence() bool {
	words := strings.Fields(c.text)
	last, _ := utf8.DecodeLastRuneInString(c.text)
	return len(words) >= 3 || len(words) == 2 && (strings.ContainsRune(".!", last) || cell{text: words[1]}.isData()) || strings.ContainsRune("。！", last)
}

// classifyHeader classifies g.rows[index]. For HeaderMissing, reason describes the evidence.
func (g *grid) classifyHeader(index int) (status HeaderStatus, reason string) {
	header := &g.rows[index]
	body := slices.DeleteFunc(slices.Clone(g.rows[index+1:min(len(g.rows), index+maxSampleRows)]), func(r row) bool { return r.repeatsHeader(header) || r.isHorizontalRule() })
	headerOnlyCount, knownCount := header.countHeaderWords()
	// "Question" is a usual header, but also a type of card.
	commonHeaderIndex := slices.IndexFunc(header.cells, func(c cell) bool { return IsCommonHeader(c.text) })
	isValue := commonHeaderIndex >= 0 && headerOnlyCount == 0 && knownCount == 1 &&
		slices.ContainsFunc(body, func(r row) bool { return r.getCell(commonHeaderIndex).text == header.cells[commonHeaderIndex].text })
	if hasKnownHeaders(header) && !isValue {
		return HeaderPresent, ""
	}
	describe := func(column int, predicate string) string {
		return fmt.Sprintf("cell %s%d %s", formatColumnName(column), header.number, predicate)
	}
	if column := slices.IndexFunc(header.cells, cell.isNumber); column >= 0 {
		return HeaderMissing, describe(column, "is the number "+header.cells[column].text)
	}
	isHeaderLike, sentence := headerOnlyCount > 0 || knownCount*2 > header.countNonEmptyCells(), ""
	for column, c := range header.cells {
		cells := sampleColumn(body, column)
		switch {
		case c.text == "":
		case c.isData() && slices.ContainsFunc(cells, cell.isData):
			reason = describe(column, "is a value like those below it")
		case slices.ContainsFunc(cells, func(below cell) bool { return below.text == c.text }):
			reason = describe(column, "recurs in its column")
		case isMajorityData(cells) && strings.ContainsFunc(c.text, unicode.IsLetter) && !c.isIn(placeholderWords):
			isHeaderLike = true
		case c.isSentence() && knownCount*2 <= header.countNonEmptyCells():
			sentence = describe(column, "is a phrase")
		}
	}
	switch {
	case isHeaderLike && (reason == "" || headerOnlyCount > 0 && knownCount > 1):
		return HeaderPresent, ""
	case isHeaderLike, reason == "" && sentence == "", slices.ContainsFunc(header.cells, cell.isNamePhrase):
		return HeaderUncertain, ""
	case reason == "":
		reason = sentence
	}
	return HeaderMissing, reason
}

// placeholderWords stand for a missing number in an item.
var placeholderWords = newWordSet("x n n/a na none free tbd varies")

func isMajorityData(cells []cell) bool {
	dataCount := 0
	for _, c := range cells {
		if c.isData() {
			dataCount++
		}
	}
	return dataCount*2 > len(cells)
}

func (c cell) isNumber() bool {
	_, ok := c.getNumber()
	return ok
}

// repeatsHeader reports whether r has header's text in every column that header names.
func (r *row) repeatsHeader(header *row) bool {
	for column, c := range header.cells {
		if c.text != "" && !strings.EqualFold(r.getCell(column).text, c.text) {
			return false
		}
	}
	return true
}

// checkHeader judges the detected header g.rows[index], and sets t.HeaderStatus and t.HeaderWarning.
// It returns an error if the row holds numbers, or a warning for a skipped title row that looks like an item.
func (g *grid) checkHeader(t *Table, index int) *diag.Diagnostic {
	header := &g.rows[index]
	status, reason := g.classifyHeader(index)
	if t.HeaderStatus = status; status == HeaderPresent {
		return cmp.Or(g.checkTitleLength(index), g.checkTitle(index))
	}
	location := g.locator.getLocation(header, slices.IndexFunc(header.cells, func(c cell) bool { return c.text != "" }))
	hint := fmt.Sprintf("if the sheet has no header, set columns = [%s]; otherwise set header_row to the header's row, as in header_row = %d",
		formatQuotedList(g.suggestColumns()), header.number)
	subject, skipped := fmt.Sprintf("row %d (%s)", header.number, header.formatSummary()), ""
	if index == 1 {
		skipped = fmt.Sprintf("; row %d (%s) above it is skipped as a title", g.rows[0].number, g.rows[0].formatSummary())
	} else if index > 1 {
		skipped = fmt.Sprintf("; rows %d to %d (from %s) above it are skipped as a title", g.rows[0].number, g.rows[index-1].number, g.rows[0].formatSummary())
	}
	if header.countNumbers() > 0 {
		return diag.Errorf(diag.CodeHeaderAmbiguous, location, "%s is not a header: %s%s", subject, reason, skipped).WithHint(hint)
	}
	if reason != "" {
		reason = ", but looks like an item: " + reason
	}
	t.HeaderWarning = diag.Warnf(diag.CodeHeaderAmbiguous, location, "%s is taken as the header and is not printed%s%s", subject, reason, skipped).WithHint(hint)
	return g.checkTitleLength(index) // HeaderWarning is suppressed once the game reads a column by name
}

// checkTitleLength warns if more filled rows precede the header g.rows[index] than a title and a subtitle.
func (g *grid) checkTitleLength(index int) *diag.Diagnostic {
	const maxTitleRowCount = 2
	if index <= maxTitleRowCount {
		return nil
	}
	first, header := &g.rows[0], &g.rows[index]
	location := g.locator.getLocation(first, slices.IndexFunc(first.cells, func(c cell) bool { return c.text != "" }))
	return diag.Warnf(diag.CodeRowSkipped, location, "rows %d to %d (from %s) are skipped because they are above the header in row %d", first.number, g.rows[index-1].number, first.formatSummary(), header.number).
		WithHint(fmt.Sprintf("if they are items, move them below the header; otherwise set header_row = %d", header.number))
}

// checkTitle warns if the row directly above the header g.rows[index] looks like an item: it fills most columns,
// with a number above numbers, or its text recurs in its column.
func (g *grid) checkTitle(index int) *diag.Diagnostic {
	if index == 0 {
		return nil
	}
	above, header := &g.rows[index-1], &g.rows[index]
	if above.number+1 < header.number || above.countNumbers() == above.countNonEmptyCells() {
		return nil
	}
	for column, c := range above.cells {
		cells := sampleColumn(g.rows[index+1:], column)
		isFigure := above.countNonEmptyCells()*2 > header.countNonEmptyCells() && c.isNumber() && allCellsMatch(cells, cell.isNumericInAnyNotation)
		isRecurring := !c.isNumber() && slices.ContainsFunc(append(cells, sampleColumn(g.rows[:index-1], column)...), func(other cell) bool { return other.text == c.text })
		if isFigure || isRecurring {
			return diag.Warnf(diag.CodeRowSkipped, g.locator.getLocation(above, column), "row %d (%s) is skipped because it is above the header in row %d", above.number, above.formatSummary(), header.number).
				WithHint(fmt.Sprintf("if it is an item, move it below the header; otherwise set header_row = %d", header.number))
		}
	}
	return nil
}

// formatSummary quotes the first filled cells of r for a message.
func (r *row) formatSummary() string {
	const maxCells = 3
	var parts []string
	for _, c := range r.cells {
		if c.text != "" && len(parts) == maxCells {
			return strings.Join(parts, ", ") + ", …"
		} else if c.text != "" {
			parts = append(parts, fmt.Sprintf("%.40q", c.text))
		}
	}
	return strings.Join(parts, ", ")
}
