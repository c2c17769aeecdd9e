package spreadsheet

import (
	"archive/zip"
	"bytes"
	"path"
	"strings"

	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
	"punchboard/internal/limits"
)

// A Cell is one value. Text is always the displayed text, even for a number, because "1,2" may later be parsed as a list.
type Cell struct {
	Text     string
	Number   float64
	IsNumber bool
	IsError  bool // a formula with no value; see Column.Errors
}

// A Table is a sheet without its title, its empty rows and its empty columns.
type Table struct {
	Headers []string
	Columns []Column
	Rows    [][]Cell // each as long as Headers

	Images map[string]*zip.File // a workbook's images, by the file names that their cells hold

	HeaderStatus  HeaderStatus
	HeaderWarning *diag.Diagnostic // set unless HeaderPresent; the caller reports it, because a reference to a column confirms the header

	locator locator
	columns []int // sheet column index of each header
	sources []row // the header, then each of Rows
}

// GetCellLocation returns the source location of a cell. Row -1 is the header.
func (t *Table) GetCellLocation(row, column int) diag.Location {
	if t.locator == nil || row < -1 || row >= len(t.Rows) {
		return nil
	}
	source := &t.sources[row+1]
	if column < 0 || column >= len(t.columns) {
		return t.locator.getLocation(source, 0)
	}
	return t.locator.getLocation(source, t.columns[column])
}

// GetMarkup returns a cell's text with tags for its formatting, or "" if it has none or the Request did not ask for it.
func (t *Table) GetMarkup(row, column int) string {
	if c := t.sources[row+1].getCell(t.columns[column]); c.details != nil && c.text == t.Rows[row][column].Text {
		return c.details.markup
	}
	return ""
}

// A Request identifies a spreadsheet and the source locations that reference it.
type Request struct {
	File            string
	Sheet           string // the tab that the user chose, or ""
	Name            string // the component, whose name is the default tab
	Location        diag.Location
	SheetLocation   diag.Location
	Header          HeaderOptions
	ReadsFormatting bool // see Table.GetMarkup
}

// Read parses a spreadsheet in the game directory. It returns nil after an error.
func Read(files *gamefs.FS, r Request, diagnostics *diag.List) *Table {
	limit, diagnostic := GetSizeLimit(r.File, r.Location)
	if diagnostic != nil {
		diagnostics.AddDiagnostics(diagnostic)
		return nil
	}
	data, diagnostic := files.ReadFile(r.File, limit, r.Location)
	if diagnostic != nil {
		diagnostics.AddDiagnostics(diagnostic)
		return nil
	}
	t := Parse(data, r, diagnostics)
	if t != nil {
		for name, part := range t.Images {
			files.AddEmbedded(name, part)
		}
	}
	return t
}

// GetSizeLimit returns the maximum size of file in bytes, or a diagnostic if its extension is unsupported.
func GetSizeLimit(file string, location diag.Location) (int64, *diag.Diagnostic) {
	file = gamefs.CleanPath(file)
	switch getExtension(file) {
	case ".csv", ".tsv", ".txt":
		return limits.MaxTextFileBytes, nil
	case ".xlsx", ".xlsm", ".ods":
		return limits.MaxFileBytes, nil
	case ".xls", ".xlsb":
		return 0, diag.Errorf(diag.CodeFormatUnsupported, location, "%q is in one of Excel's binary formats, which Punchboard can't read", file).
			WithHint("in Excel, save it as an Excel Workbook (.xlsx)")
	case ".numbers":
		return 0, newAppleNumbersError(file, location)
	case ".gsheet":
		return 0, diag.Errorf(diag.CodeFormatUnsupported, location, "%q is only a shortcut to Google Sheets", file).
			WithHint("name a .csv file here, give the sheet's share link as url, and run `punchboard pull`")
	}
	return 0, diag.Errorf(diag.CodeFormatUnsupported, location, "%q is not a spreadsheet", file).WithHint("its name must end in .csv, .tsv, .xlsx or .ods")
}

func newAppleNumbersError(file string, location diag.Location) *diag.Diagnostic {
	return diag.Errorf(diag.CodeFormatUnsupported, location, "%q is an Apple Numbers file, which Punchboard can't read", file).
		WithHint("in Numbers, choose File > Export To > Excel")
}

func getExtension(file string) string { return strings.ToLower(path.Ext(file)) }

// Parse reads the bytes of the spreadsheet that r names. It returns nil after an error.
func Parse(data []byte, r Request, diagnostics *diag.List) *Table {
	r.File = gamefs.CleanPath(r.File)
	if r.SheetLocation == nil {
		r.SheetLocation = r.Location
	}
	g, diagnostic := readGrid(data, r)
	if diagnostic != nil {
		diagnostics.AddDiagnostics(diagnostic)
		return nil
	}
	var tableDiagnostics diag.List
	t := g.buildTable(r.Header, &tableDiagnostics)
	g.applyWorkbookContent(t, &tableDiagnostics)
	diagnostics.AddDiagnostics(tableDiagnostics.All()...)
	if tableDiagnostics.HasErrors() {
		return nil
	}
	return t
}

func readGrid(data []byte, r Request) (*grid, *diag.Diagnostic) {
	switch extension := getExtension(r.File); {
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return nil, diag.Errorf(diag.CodeFormatUnsupported, diag.NewFileLocation(r.File), "this is an old Excel file (.xls), or a workbook with a password").
			WithHint("save it as an Excel Workbook (.xlsx), without a password")
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return readWorkbook(data, r)
	case extension == ".xlsx" || extension == ".xlsm" || extension == ".ods":
		return nil, diag.Errorf(diag.CodeFormatUnsupported, diag.NewFileLocation(r.File), "this file is not a workbook, though its name ends in %s", extension).
			WithHint("open it in your spreadsheet program and use Save As: renaming a file doesn't convert it")
	}
	source, diagnostic := gamefs.DecodeText(r.File, data)
	if diagnostic != nil {
		return nil, diagnostic
	}
	return readDelimited(source, r.Header)
}
