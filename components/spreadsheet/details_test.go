package spreadsheet

import "testing"

func TestWorkbookGridRecordsFormulasAndVisibility(t *testing.T) {
	for file, data := range map[string]string{
		"a.xlsx": createXLSX(`<col min="2" max="3" hidden="1"/><row hidden="1"><c><f t="shared" si="0">SUM(1)</f><v>1</v></c><c><f t="shared" si="0"/><v>1</v></c></row>`, ""),
		"a.ods": createODS(`<table-column/><table-column visibility="collapse" number-columns-repeated="2"/>` +
			`<table-row visibility="collapse"><table-cell formula="of:=SUM(1)" number-columns-repeated="2"><p>1</p></table-cell></table-row>`),
	} {
		g, diagnostic := readGrid([]byte(data), Request{File: file})
		if diagnostic != nil {
			t.Fatal(diagnostic)
		}
		if header, actual := g.rows[0].getCell(0).getFormula(), g.rows[1].getCell(1).getFormula(); header != "" || actual != "=SUM(1)" {
			t.Errorf("%s: formulas of A1 and B2 are %q and %q", file, header, actual)
		}
		if g.isRowHidden(1) || !g.isRowHidden(2) || g.isColumnHidden(0) || !g.isColumnHidden(1) || !g.isColumnHidden(2) || g.isColumnHidden(3) {
			t.Errorf("%s: visibility is %v, expected row 2 and columns B and C hidden", file, g.visibility)
		}
	}
}
