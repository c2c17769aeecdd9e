package spreadsheet

import (
	"encoding/csv"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"punchboard/internal/testkit"
)

// A formatCase is a value, a float64 or a string, in a format: a code or a built-in id.
type formatCase struct{ format, value any }

// createFormatWorkbook writes a header, then one row for each case, with its value in column B.
func createFormatWorkbook(t *testing.T, cases []formatCase) string {
	return createExcelizeWorkbook(t, nil, func(workbook *excelize.File) error {
		_ = workbook.SetSheetRow("Sheet1", "A1", &[]string{"name", "value"})
		for i, c := range cases {
			style := &excelize.Style{}
			if code, isCode := c.format.(string); isCode {
				style.CustomNumFmt = &code
			} else {
				style.NumFmt = c.format.(int)
			}
			styleID, err := workbook.NewStyle(style)
			if err != nil {
				return err
			}
			_ = workbook.SetSheetRow("Sheet1", fmt.Sprint("A", i+2), &[]any{fmt.Sprint("case ", i), c.value})
			_ = workbook.SetCellStyle("Sheet1", fmt.Sprint("B", i+2), fmt.Sprint("B", i+2), styleID)
		}
		return workbook.SetColWidth("Sheet1", "B", "B", 60)
	})
}

func readDisplayTexts(t *testing.T, data string) (texts []string) {
	g, diagnostic := readGrid([]byte(data), xlsxFile)
	if diagnostic != nil {
		t.Fatal(diagnostic)
	}
	for _, r := range g.rows[1:] {
		if texts = append(texts, r.getCell(1).text); r.getCell(1).isConcealed {
			texts[len(texts)-1] = ""
		}
	}
	return texts
}

func TestNumberFormatsSetTextAndPreserveValue(t *testing.T) {
	for _, c := range []struct {
		formatCase
		expected string
	}{
		{formatCase{`[=1]0" coin";0" coins"`, 3}, "3 coins[3]"},
		{formatCase{`[=1]0" coin";0" coins"`, 1}, "1 coin[1]"},
		{formatCase{`[=1]0" coin";0" coins"`, -2}, "-2 coins[-2]"},
		{formatCase{`0.`, 3}, "3.[3]"},
		{formatCase{`0"*"`, 3}, "3*[3]"},
		{formatCase{`0;-0;"-"`, 0}, "-[0]"},
		{formatCase{`0%`, 0.285}, "29%[0.285]"},
		{formatCase{`# ?/?`, 0.5}, "1/2[0.5]"},
		{formatCase{`General" gold"`, 4}, "4 gold[4]"},
		{formatCase{`"Cost "@`, "x"}, "Cost x"},
		{formatCase{`;;;`, 5}, "[5]"},
		{formatCase{`;;;`, "x"}, ""},
		{formatCase{14, 45293}, "1/2/2024"},
	} {
		assertTable(t, createFormatWorkbook(t, []formatCase{c.formatCase}), xlsxFile, "name|value / case 0|"+c.expected)
	}
}

// runLibreOffice converts the file at input to format, and returns the result.
func runLibreOffice(t *testing.T, input, format string) string {
	soffice, dir := testkit.RequireProgram(t, "soffice"), t.TempDir()
	profile := "-env:UserInstallation=file:///" + strings.TrimPrefix(filepath.ToSlash(dir), "/") + "/profile"
	convert := exec.Command(soffice, profile, "--headless", "--convert-to", format, "--outdir", dir, input)
	convert.Env = append(os.Environ(), "LC_ALL=C.UTF-8")
	output, _ := convert.CombinedOutput()
	extension, _, _ := strings.Cut(format, ":")
	data, err := os.ReadFile(filepath.Join(dir, strings.TrimSuffix(filepath.Base(input), filepath.Ext(input))+"."+extension))
	if err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return string(data)
}

func writeTemporaryWorkbook(t *testing.T, data string) string {
	file := filepath.Join(t.TempDir(), "a.xlsx")
	if err := os.WriteFile(file, []byte(data), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

func listComparedCases() (cases []formatCase) {
	for _, format := range []any{
		0, 1, 2, 3, 4, 9, 10, 11, 12, 13, 37, 38, 39, 40, 48, 49,
		`000`, `#`, `#.#`, `#.##`, `0.0#`, `.00`, `??0.0?`, `#,###`, `0,000`, `#,##0,"k"`, `0.0,,"M"`, `00-00`, `"No. "000"/120"`, `0"*"`, `0\x`, `\+0`,
		`+0;-0;0`, `+0;−0;±0`, `0;-0;"-"`, `0;;`, `0;-0;;@`, `;;;`, `0;(0)`, `"yes";"yes";"no"`, `"free"`, `0.0%`, `0" %"`, `0\%`, `+0%;-0%`,
		`[=1]0" coin";0" coins"`, `[=0]"none";[=1]"one";0`, `[>=1000]0.0,"k";0`, `[<0]"debt "0;0`, `[<1]0%;0`, `[>100]"many";[<-1]"few "0;0.0`, `[<>1]0" pts";0" pt"`, `[=1]"one";General`,
		`[Red]0;[Blue]-0`, `[Color10]0.0`, `General" gold"`, `"Lv "General`, `General;-General;"-"`, `+General;-General`, `"Cost "@`, `0;-0;0;"<"@">"`, `@" "@`,
		`# ?/?`, `# ??/??`, `# ???/???`, `?/?`, `# ?/4`, `# ??/16`, `0 ?/?`, `# ?/?\"`, `?/10`, `0.0E+0`, `0.00E-00`,
		`$#,##0.00`, `"$"#,##0_);[Red]\("$"#,##0\)`, `#,##0.00\ [$€-1]`, `[$£-809]#,##0`, `[$¥-411]#,##0;\-[$¥-411]#,##0`, `0" ⚔"`, `0"; "`, `0°`, `(0)`,
		`_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)`, `_-* #,##0_-;\-* #,##0_-;_-* "-"_-;_-@_-`,
	} {
		for _, value := range []any{0, 1, 3, -1, -7, 0.5, 0.285, 1.005, 2.5, -2.5, -0.04, 0.999, 12.75, 1234.567, 1234567, "x"} {
			cases = append(cases, formatCase{format, value})
		}
	}
	for _, format := range []any{
		14, 15, 16, 17, 18, 19, 20, 21, 45, 46, `yyyy-mm-dd`, `dd/mm/yy`, `d.m.yyyy`, `dddd, mmmm d, yyyy`, `ddd d mmm`, `mmmmm`, `m/d`, `m-d`, `yyyy\-mm\-dd\ hh:mm:ss`,
		`h"h "mm"m"`, `[h]:mm`, `[m]" min"`, `[mm]:ss`, `mm:ss.0`, `h AM/PM`, `[$-409]mmmm\ d\,\ yyyy;@`, `[$-40C]d\ mmmm\ yyyy`, `[$-407]dddd`, `yyyy"年"m"月"d"日"`, `YYYY-MM-DD`, `"Day "d`,
	} {
		for _, value := range []any{45293, 45293.5, 45657.75, 36585.0625, 45351.020833333336, 61.25, 45293.500012} {
			cases = append(cases, formatCase{format, value})
		}
	}
	// Times only: Excel and LibreOffice count the days before March 1900 differently.
	for _, format := range []any{18, 19, 20, 21, 45, 46, `[h]:mm`, `[m]" min"`, `m:ss`} {
		for _, value := range []any{0, 0.001, 0.0625, 0.5, 1.25} {
			cases = append(cases, formatCase{format, value})
		}
	}
	return cases
}

// excelResults are the cases in which LibreOffice rounds a decimal half down, as it is just below the half in binary.
var excelResults = map[formatCase]string{
	{9, 0.285}: "29%", {9, 1.005}: "101%", {`+0%;-0%`, 0.285}: "+29%", {`+0%;-0%`, 1.005}: "+101%", {`[<1]0%;0`, 0.285}: "29%", {`?/10`, 12.75}: "128/10",
}

// removePadding removes the spaces that align a column, which are not content.
func removePadding(text string) string {
	return strings.NewReplacer("- ", "-", ` "`, `"`).Replace(collapseWhitespace(text))
}

func TestNumberFormatsMatchLibreOffice(t *testing.T) {
	cases := listComparedCases()
	data := createFormatWorkbook(t, cases)
	exported := runLibreOffice(t, writeTemporaryWorkbook(t, data), "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,true")
	records, err := csv.NewReader(strings.NewReader(exported)).ReadAll()
	if err != nil || len(records) != len(cases)+1 {
		t.Fatalf("the export has %d rows for %d cases: %v", len(records), len(cases), err)
	}
	for i, actual := range readDisplayTexts(t, data) {
		expected := records[i+1][1]
		if override, found := excelResults[cases[i]]; found {
			expected = override
		} else if code, _ := cases[i].format.(string); strings.HasPrefix(code, "[=") || strings.HasPrefix(code, "[>") {
			actual, expected = strings.TrimPrefix(actual, "-"), strings.TrimPrefix(expected, "-") // LibreOffice drops the sign after a condition
		}
		if removePadding(actual) != removePadding(expected) {
			t.Errorf("%v in %v: actual %q, expected %q", cases[i].value, cases[i].format, actual, expected)
		}
	}
}

func FuzzFormatCode(f *testing.F) {
	for _, c := range listComparedCases() {
		if code, isCode := c.format.(string); isCode && c.value == 2.5 {
			f.Add(code, 2.5)
		}
	}
	f.Fuzz(func(t *testing.T, code string, number float64) {
		if _, isFinite := ParseNumber(fmt.Sprint(number)); !isFinite {
			return
		}
		styles := styleTable{styles: []cellStyle{{formatID: 164}}, codes: map[int]*formatCode{164: parseFormatCode(code)}}
		if c := styles.formatNumberCell(number, 0); c.kind == numeric && c.text == "" {
			t.Errorf("%v in %q has no text, so its value would be dropped", number, code)
		}
	})
}
