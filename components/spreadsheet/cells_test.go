package spreadsheet

import (
	"archive/zip"
	"bytes"
	"errors"
	"image"
	"image/png"
	"io"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"

	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
	"punchboard/internal/limits"
)

// replaceParts returns the workbook data with parts added or replaced.
func replaceParts(t *testing.T, data string, parts map[string]string) string {
	reader, err := zip.NewReader(strings.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range reader.File {
		if _, isReplaced := parts[file.Name]; !isReplaced {
			part, _ := file.Open()
			content, _ := io.ReadAll(part)
			parts[file.Name] = string(content)
		}
	}
	return createZip(parts)
}

func TestEscapedSurrogatePairsAreDecoded(t *testing.T) {
	assertTable(t, createXLSX(`<row><c t="inlineStr"><is><t>_xD83D__xDD25_ _x005F_x0041_</t></is></c></row>`, ""), xlsxFile, "name / 🔥 _x0041_")
}

func TestUTF16PartsAreDecoded(t *testing.T) {
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		part, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(`<?xml version="1.0" encoding="UTF-16"?><si><t>name</t></si><si><t>Señor 🔥</t></si>`)
		assertTable(t, replaceParts(t, createXLSX(`<row><c t="s"><v>1</v></c></row>`, ""), map[string]string{"xl/s.xml": part}), xlsxFile, "name / Señor 🔥")
	}
}

func TestEastAsianBuiltInDatesFollowTheDefaultFont(t *testing.T) {
	for charset, expected := range map[string]string{"134": "2024年1月2日 / 2024年1月", "128": "2024年1月2日 / R6.1.2"} {
		styles := `<font><charset val="` + charset + `"/></font><xf/><xf numFmtId="31"/><xf numFmtId="57"/>`
		data := createXLSX(`<row><c s="1"><v>45293</v></c></row><row><c s="2"><v>45293</v></c></row>`, "")
		assertTable(t, replaceParts(t, data, map[string]string{"xl/f.xml": styles}), xlsxFile, "name / "+expected)
	}
}

func TestISODatesUseCellFormat(t *testing.T) {
	assertTable(t, createXLSX(`<row><c s="1" t="d"><v>2024-01-02T00:00:00Z</v></c></row>`, "d mmm yyyy"), xlsxFile, "name / 2 Jan 2024")
}

func encodePNG(width int) []byte {
	var data bytes.Buffer
	_ = png.Encode(&data, image.NewGray(image.Rect(0, 0, width, 8)))
	return data.Bytes()
}

// readImageWidths returns the width of the image that each cell of column B names, or 0.
func readImageWidths(t *testing.T, file, data string) (widths [3]int) {
	files := gamefs.New(fstest.MapFS{file: {Data: []byte(data)}}, ".")
	var diagnostics diag.List
	sheet := Read(files, Request{File: file}, &diagnostics)
	if len(diagnostics.All()) > 0 || len(sheet.Rows) != len(widths) {
		t.Fatalf("%s: table %v, diagnostics %v", file, sheet, diagnostics.All())
	}
	for i, cells := range sheet.Rows {
		content, _ := files.ReadFile(cells[1].Text, limits.MaxFileBytes, nil)
		config, _ := png.DecodeConfig(bytes.NewReader(content))
		widths[i] = config.Width
	}
	return widths
}

func TestInCellImagesBecomeFileReferences(t *testing.T) {
	nameCell := `<c t="inlineStr"><is><t>Imp</t></is></c>`
	data := replaceParts(t, createXLSX("", ""), map[string]string{
		"xl/_rels/w.xml.rels": `<R Id="1" Type="x/worksheet" Target="1.xml"/><R Id="2" Type="x/sheetMetadata" Target="m.xml"/><R Id="3" Type="x/rdRichValue" Target="v.xml"/>` +
			`<R Id="4" Type="x/rdRichValueStructure" Target="k.xml"/><R Id="5" Type="x/richValueRel" Target="r.xml"/>`,
		"xl/1.xml": `<row><c t="str"><v>name</v></c><c t="str"><v>art</v></c></row><row>` + nameCell + `<c t="e" vm="1"><v>#VALUE!</v></c></row>` +
			`<row>` + nameCell + `</row><row>` + nameCell + `<c t="e" vm="2"><v>#VALUE!</v></c></row>`,
		"xl/m.xml": `<futureMetadata name="XLRICHVALUE"><bk><extLst><ext><xlrd:rvb i="1"/></ext></extLst></bk><bk><extLst><ext><xlrd:rvb i="0"/></ext></extLst></bk></futureMetadata>` +
			`<valueMetadata><bk><rc t="1" v="0"/></bk><bk><rc t="1" v="1"/></bk></valueMetadata>`,
		"xl/v.xml":            `<rv s="0"><v>0</v><v>5</v></rv><rv s="0"><v>1</v><v>5</v></rv>`,
		"xl/k.xml":            `<s t="_localImage"><k n="_rvRel:LocalImageIdentifier" t="i"/><k n="CalcOrigin" t="i"/></s>`,
		"xl/r.xml":            `<rel r:id="a"/><rel r:id="b"/>`,
		"xl/_rels/r.xml.rels": `<R Id="a" Target="media/1.png"/><R Id="b" Target="media/2.png"/>`,
		"xl/media/1.png":      string(encodePNG(10)),
		"xl/media/2.png":      string(encodePNG(12)),
	})
	if actual, expected := readImageWidths(t, "a.xlsx", data), [3]int{12, 0, 10}; actual != expected {
		t.Errorf("image widths are %v, expected %v", actual, expected)
	}
}

// assertInEachFormat runs assert on an XLSX workbook, and on LibreOffice's copies of it in XLSX and ODS.
func assertInEachFormat(t *testing.T, data string, assert func(t *testing.T, file, data string)) {
	assert(t, "a.xlsx", data)
	input := writeTemporaryWorkbook(t, data)
	for _, format := range []string{"xlsx", "ods"} {
		t.Run("LibreOffice "+format, func(t *testing.T) { assert(t, "a."+format, runLibreOffice(t, input, format)) })
	}
}

func TestAnchoredImagesBecomeFileReferences(t *testing.T) {
	data := createExcelizeWorkbook(t, map[string][][]string{"Sheet1": {{"name", "art"}, {"Imp"}, {"Elk"}, {"Owl"}}}, func(workbook *excelize.File) error {
		for cellName, width := range map[string]int{"B2": 10, "B4": 12, "F2": 14, "B20": 16} { // the last two are outside the table
			if err := workbook.AddPictureFromBytes("Sheet1", cellName, &excelize.Picture{Extension: ".png", File: encodePNG(width), Format: &excelize.GraphicOptions{}}); err != nil {
				return err
			}
		}
		return nil
	})
	assertInEachFormat(t, data, func(t *testing.T, file, data string) {
		if actual, expected := readImageWidths(t, file, data), [3]int{10, 0, 12}; actual != expected {
			t.Errorf("image widths are %v, expected %v", actual, expected)
		}
	})
}

func TestIgnoredCellImagesAreReported(t *testing.T) {
	for _, c := range []struct {
		cellNames []string
		expected  string
	}{
		{[]string{"C2", "C3"}, "a.xlsx:Sheet1!C2: warning: column C has no header…"},
		{[]string{"B2", "B3"}, "a.xlsx:Sheet1!B2: warning: the image over this cell is ignored…"},
	} {
		data := createExcelizeWorkbook(t, map[string][][]string{"Sheet1": {{"name", "art"}, {"Imp", "a.png"}, {"Elk", "b.png"}}}, func(workbook *excelize.File) error {
			cellImage := &excelize.Picture{Extension: ".png", File: encodePNG(10), Format: &excelize.GraphicOptions{}}
			return errors.Join(workbook.AddPictureFromBytes("Sheet1", c.cellNames[0], cellImage), workbook.AddPictureFromBytes("Sheet1", c.cellNames[1], cellImage))
		})
		assertTable(t, data, xlsxFile, "name|art / Imp|a.png / Elk|b.png / "+c.expected)
	}
}

func TestStrikethroughAndBlankFormatOmitText(t *testing.T) {
	data := createExcelizeWorkbook(t, map[string][][]string{"Sheet1": {{"name", "text"}, {"Imp"}, {"Elk"}, {"Owl", "Cut"}, {"Bat"}}}, func(workbook *excelize.File) error {
		strikethrough := &excelize.Font{Strike: true}
		struckStyle, _ := workbook.NewStyle(&excelize.Style{Font: strikethrough})
		concealedStyle, _ := workbook.NewStyle(&excelize.Style{CustomNumFmt: new(";;;")})
		_, _ = workbook.SetCellStyle("Sheet1", "B4", "B4", struckStyle), workbook.SetCellStyle("Sheet1", "B5", "B5", concealedStyle)
		_ = workbook.SetCellInt("Sheet1", "B5", 5)
		_ = workbook.SetCellRichText("Sheet1", "B3", []excelize.RichTextRun{{Text: "Draw "}, {Text: "two", Font: strikethrough}, {Text: " one"}})
		return workbook.SetCellRichText("Sheet1", "B2", []excelize.RichTextRun{{Text: "Deal "}, {Text: "2", Font: strikethrough}, {Text: "3 damage"}})
	})
	assertInEachFormat(t, data, func(t *testing.T, file, data string) {
		assertTable(t, data, Request{File: file}, "name|text / Imp|Deal 3 damage / Elk|Draw one / Owl| / Bat|[5] / "+
			file+":Sheet1!B2: warning: struck-through text in this cell is left out (and 2 more in this column)")
	})
}
