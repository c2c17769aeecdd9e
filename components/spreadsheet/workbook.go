package spreadsheet

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
	"punchboard/internal/limits"
)

// A tab is one lazily parsed sheet of a workbook.
type tab struct {
	name     string
	isHidden bool
	read     func() (*grid, error)
}

func readWorkbook(data []byte, r Request) (*grid, *diag.Diagnostic) {
	var g *grid
	tabs, err := readTabs(data, r.File, r.ReadsFormatting)
	if err == nil {
		g, err = chooseTab(tabs, r)
	}
	if diagnostic, ok := errors.AsType[*diag.Diagnostic](err); ok {
		return nil, diagnostic
	} else if err != nil {
		return nil, diag.Errorf(diag.CodeFileDamaged, diag.NewFileLocation(r.File), "this workbook is damaged, or has a password").
			WithHint("open it in your spreadsheet program, and save it again as .xlsx or .ods without a password")
	}
	return g, nil
}

// ListTabs returns the names of a workbook's visible, non-empty tabs, or nil for any other file.
func ListTabs(data []byte, file string) (names []string) {
	tabs, _ := readTabs(data, file, false) // Parse reports a damaged file
	for _, t := range tabs {
		if g, err := t.read(); !t.isHidden && (err != nil || len(g.rows) > 0) {
			names = append(names, t.name)
		}
	}
	return names
}

func readTabs(data []byte, file string, readsFormatting bool) ([]tab, error) {
	zipReader, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	a := &archive{file: file, parts: map[string]*zip.File{}, readsFormatting: readsFormatting}
	for _, part := range zipReader.File {
		a.parts[normalizePartName(part.Name)] = part
	}
	switch {
	case a.hasPart("content.xml"):
		return readODSTabs(a)
	case a.hasPart("Index/Document.iwa"):
		return nil, newAppleNumbersError(file, diag.NewFileLocation(file))
	}
	return readXLSXTabs(a)
}

// chooseTab reads the tab r.Sheet, or else the tab r.Name, or else the only visible non-empty tab.
func chooseTab(tabs []tab, r Request) (*grid, error) {
	requestedName := r.Sheet
	if requestedName == "" {
		requestedName = r.Name
	}
	var names []string
	for _, t := range tabs {
		if t.name == r.Sheet {
			return t.read()
		}
		names = append(names, t.name)
	}
	for _, t := range tabs {
		if normalizeTabName(t.name) == normalizeTabName(requestedName) && (r.Sheet != "" || !t.isHidden) {
			return t.read()
		}
	}
	if r.Sheet != "" {
		return nil, diag.Errorf(diag.CodeUnknownName, r.SheetLocation, "%s has no tab %q", r.File, r.Sheet).
			WithHint("its tabs are " + formatQuotedList(names)).WithHint(diag.SuggestName(r.Sheet, names))
	}
	var selectedGrid *grid
	for _, t := range tabs {
		if t.isHidden {
			continue
		}
		g, err := t.read()
		switch {
		case err != nil:
			return nil, err
		case len(g.rows) == 0:
		case selectedGrid == nil:
			selectedGrid = g
		default:
			return nil, diag.Errorf(diag.CodeColumnAmbiguous, r.Location, "%s has several tabs, and none that shows is called %q", r.File, r.Name).
				WithHint(fmt.Sprintf("choose one of %s, as in: sheet = %q", formatQuotedList(names), selectedGrid.locator.(workbookTab).name))
		}
	}
	if selectedGrid == nil {
		return &grid{locator: workbookTab{file: r.File}}, nil
	}
	return selectedGrid, nil
}

// normalizeTabName makes the tab "Event Cards" match the component event_cards.
func normalizeTabName(name string) string {
	return collapseWhitespace(strings.NewReplacer("_", " ", "-", " ").Replace(gamefs.FoldCase(name)))
}

func formatQuotedList(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = fmt.Sprintf("%q", name)
	}
	return strings.Join(quoted, ", ")
}

func newTabLimitError(file string) error {
	return diag.Errorf(diag.CodeLimitExceeded, diag.NewFileLocation(file), "this workbook has more tabs than the limit of %d", limits.MaxTabs)
}

// normalizeCellText converts line endings to "
// " and trims padding, as for delimited files.
func normalizeCellText(text string) string {
	return strings.TrimFunc(strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"), isPadding)
}

type workbookTab struct{ file, name string }

func (t workbookTab) getLocation(r *row, column int) diag.Location {
	if r == nil {
		return diag.Position{File: t.file, Cell: t.name}
	}
	return workbookCell{t, r, column}
}

type workbookCell struct {
	tab    workbookTab
	row    *row
	column int
}

func (c workbookCell) Position() diag.Position {
	position := c.PositionAt(0)
	position.EndColumn = utf8.RuneCountInString(position.Source) + 1
	return position
}

// PositionAt shows the line of the cell that holds offset.
func (c workbookCell) PositionAt(offset int) diag.Position {
	text := diag.Source{Name: c.tab.file, Text: c.row.getCell(c.column).text}
	position := text.PositionAt(offset)
	position.Line, position.Cell = c.row.number, fmt.Sprintf("%s!%s%d", c.tab.name, formatColumnName(c.column), c.row.number)
	position.EndLine = position.Line
	return position
}
