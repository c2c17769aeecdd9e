package spreadsheet

import (
	"archive/zip"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"punchboard/internal/limits"
)

var xlsxFile, odsFile = Request{File: "a.xlsx"}, Request{File: "a.ods"}

func TestWorkbooksThatLibreOfficeSaves(t *testing.T) {
	for _, format := range []string{"xlsx", "ods"} {
		file, data := "cards."+format, runLibreOffice(t, "testdata/cards.fods", format)
		assertTable(t, data, Request{File: file, Name: "broken"},
			"Card|Tribe|Value / Señor  &\nCo|crab|50%[0.5] / 007[7]|crab|1,200.00[1200] / two||0.3[0.3] / 2024-03-14|4[4]|4[4]")
		assertTable(t, data, Request{File: file, Sheet: "broken"}, "name / #DIV/0! / "+file+":Broken!A2: warning: this cell's formula gives the error #DIV/0!")
	}
}

func createZip(parts map[string]string) string {
	var data strings.Builder
	w := zip.NewWriter(&data)
	for name, content := range parts {
		part, _ := w.CreateHeader(&zip.FileHeader{Name: name})
		_, _ = io.WriteString(part, content)
	}
	w.Close()
	return data.String()
}

func createXLSX(rows, format string) string {
	return createZip(map[string]string{
		"_rels/.rels":         `<R Id="1" Type="x/officeDocument" Target="xl/w.xml"/>`,
		"xl/_rels/w.xml.rels": `<R Id="1" Type="x/worksheet" Target="/xl/1.xml"/><R Id="2" Type="x/sharedStrings" Target="s.xml"/><R Id="3" Type="x/styles" Target="f.xml"/>`,
		"xl/w.xml":            `<sheet name="T" r:id="1"/><calcPr fullCalcOnLoad="1"/>`,
		"xl/s.xml":            `<si><r><t>na</t></r><r><t>me</t></r><rPh><t>guide</t></rPh></si><si><t>a_x000D_` + "\n" + `b</t></si>`,
		"xl/f.xml":            `<numFmt numFmtId="164" formatCode="` + format + `"/><xf/><xf numFmtId="164"/>`,
		"xl/1.xml":            `<row><c t="s"><v>0</v></c></row>` + rows,
	})
}

var xlsxCases = [][2]string{
	{`<row><c t="s"><v>1</v></c></row><row><c t="b"><v>1</v></c></row><row><c s="1"><v>2</v></c></row>`, "name / a\nb / TRUE / +2[2]"},
	{`<row r="7"><c r="A7"><f>SWITCH(1,1,2)</f><v/></c></row>`, "name / = / a.xlsx:T!A7: warning: this formula has no saved value"},
	{`<row><c><f>1+1</f><v>0</v></c></row>`, "name / 0 / a.xlsx:T!A2: warning: this formula has no saved value"},
	{`<row><c><f>1-1</f><v>0</v></c></row><row><c><f>1</f><v>1</v></c></row>`, "name / 0[0] / 1[1]"},
	{`<row><c t="e"><v>#REF!</v></c></row>`, "name / #REF! / a.xlsx:T!A2: warning: this cell's formula gives the error #REF!"},
	{`<row><c r="XFD2"><v>1</v></c></row>`, "a.xlsx:T: error: this sheet has more columns…"},
	{`<row><f></c>`, "a.xlsx: error: this workbook is damaged…"},
	{`<row><c t="s"><v>9</v></c></row>`, "a.xlsx: error: this workbook is damaged…"},
	{`<row><c><v>1</v></c></row><mergeCell ref="A2:A1048576"/>`, "name / 1[1]"},
}

func createODS(rows string) string {
	return createZip(map[string]string{"content.xml": `<table name="T"><table-row><table-cell><p>name</p></table-cell></table-row>` + rows + `</table>`})
}

var odsCases = [][2]string{
	{`<table-row number-rows-repeated="2"><table-cell><p>a</p></table-cell><table-cell number-columns-repeated="16383"/></table-row>` +
		`<table-row number-rows-repeated="1048570"><table-cell/></table-row>`, "name / a / a"},
	{`<table-row number-rows-repeated="99999999999999999999"><table-cell><p>a</p></table-cell></table-row>`, "a.ods:T: error: this sheet has more rows…"},
	{`<table-row><table-cell number-columns-repeated="999999999"><p>a</p></table-cell></table-row>`, "a.ods:T: error: this sheet has more columns…"},
	{`<table-row><table-cell formula="of:=1"/></table-row>`, "name / = / a.ods:T!A2: warning: this formula has no saved value"},
}

func TestWorkbookCells(t *testing.T) {
	for _, c := range xlsxCases {
		assertTable(t, createXLSX(c[0], `\+0`), xlsxFile, c[1])
	}
	for _, c := range odsCases {
		assertTable(t, createODS(c[0]), odsFile, c[1])
	}
}

func TestWorkbookLimits(t *testing.T) {
	assertTable(t, createODS(`<table-row number-rows-repeated="90000"><table-cell number-columns-repeated="900"><p>a</p></table-cell></table-row>`),
		odsFile, "a.ods:T: error: this spreadsheet has more cells…")
	assertTable(t, createODS(strings.Repeat("a", 2*limits.MaxCellBytes)), odsFile, "a.ods: error: a cell in this workbook is longer…")
	var oversizedArchive strings.Builder
	w := zip.NewWriter(&oversizedArchive)
	_, _ = w.CreateRaw(&zip.FileHeader{Name: "content.xml", UncompressedSize64: limits.MaxWorkbookBytes + 1})
	w.Close()
	assertTable(t, oversizedArchive.String(), odsFile, "a.ods: error: this workbook unpacks to more…")
}

func TestUnsupportedFormatErrorsNameTheFormat(t *testing.T) {
	assertTable(t, "", Request{File: "a.xls"}, `error: "a.xls" is in one of Excel's binary formats…`)
	assertTable(t, "", Request{File: "a.numbers"}, `error: "a.numbers" is an Apple Numbers file…`)
	assertTable(t, "\xd0\xcf\x11\xe0", xlsxFile, "a.xlsx: error: this is an old Excel file…")
	assertTable(t, "name\nCrab", xlsxFile, "a.xlsx: error: this file is not a workbook…")
}

// createExcelizeWorkbook writes the rows of each tab with excelize, calls finish, and returns the XLSX data.
func createExcelizeWorkbook(t testing.TB, tabs map[string][][]string, finish func(*excelize.File) error) string {
	workbook := excelize.NewFile()
	for name, rows := range tabs {
		_, _ = workbook.NewSheet(name)
		for i := range rows {
			_ = workbook.SetSheetRow(name, fmt.Sprint("A", i+1), &rows[i])
		}
	}
	var data strings.Builder
	if err := finish(workbook); err != nil || workbook.Write(&data) != nil {
		t.Fatal("can't write the workbook", err)
	}
	return data.String()
}

func TestTabSelection(t *testing.T) {
	data := createExcelizeWorkbook(t, map[string][][]string{"Event Cards": {{"name"}, {"Storm"}}, "Loot": {{"name"}, {"Gold"}}}, func(*excelize.File) error { return nil })
	assertTable(t, data, Request{File: "a.xlsx", Name: "event_cards"}, "name / Storm")
	assertTable(t, data, Request{File: "a.xlsx", Name: "event_cards", Sheet: "loot"}, "name / Gold")
	assertTable(t, data, Request{File: "a.xlsx", Name: "cards"}, "error: a.xlsx has several tabs…")
	assertTable(t, data, Request{File: "a.xlsx", Sheet: "Lot"}, `error: a.xlsx has no tab "Lot"`)
}

func TestMergedHeadersAndHeadings(t *testing.T) {
	rows := [][]string{{"Name", "Stats"}, {"", "Attack", "Defence"}, {"Monsters"}, {"Crab", "3"}}
	data := createExcelizeWorkbook(t, map[string][][]string{"T": rows}, func(workbook *excelize.File) error {
		_, _, _ = workbook.MergeCell("T", "A1", "A2"), workbook.MergeCell("T", "B1", "C1"), workbook.MergeCell("T", "A3", "C3")
		return workbook.MergeCell("T", "B4", "C4")
	})
	assertTable(t, data, xlsxFile, "Name|Attack|Defence / Crab|3[3]|3[3] / a.xlsx:T!A3: warning: this row is merged across…")
}

func FuzzXLSX(f *testing.F) {
	for _, c := range xlsxCases {
		f.Add(c[0], `#,##0.00;[Red]\-0%;yyyy-mm-dd`)
	}
	f.Fuzz(func(t *testing.T, rows, format string) { assertTableInvariants(t, createXLSX(rows, format), xlsxFile) })
}

func FuzzODS(f *testing.F) {
	for _, c := range odsCases {
		f.Add(c[0])
	}
	f.Fuzz(func(t *testing.T, rows string) { assertTableInvariants(t, createODS(rows), odsFile) })
}

func BenchmarkTenThousandRows(b *testing.B) {
	csv, rows := "name,count,cost,tribe,text\n", [][]string{{"name", "count", "cost", "tribe", "text"}}
	for i := range 10_000 {
		rows = append(rows, []string{fmt.Sprint("Card ", i), "2", fmt.Sprint(i % 9), "crab", fmt.Sprint("Draw a card and gain ", i)})
		csv += strings.Join(rows[i+1], ",") + "\n"
	}
	xlsx := createExcelizeWorkbook(b, map[string][][]string{"T": rows}, func(*excelize.File) error { return nil })
	for file, data := range map[string]string{"a.csv": csv, "a.xlsx": xlsx} {
		b.Run(file, func(b *testing.B) {
			for b.Loop() {
				readTestTable(data, Request{File: file})
			}
		})
	}
}
