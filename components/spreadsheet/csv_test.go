package spreadsheet

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
	"punchboard/internal/limits"
)

func readTestTable(data string, r Request) (*Table, []*diag.Diagnostic) {
	var diagnostics diag.List
	t := Read(gamefs.New(fstest.MapFS{r.File: {Data: []byte(data)}}, "."), r, &diagnostics)
	return t, diagnostics.All()
}

// formatResult formats t on one line, with numeric values in brackets, followed by diagnostics.
func formatResult(t *Table, diagnostics []*diag.Diagnostic) string {
	var lines []string
	if t != nil {
		lines = append(lines, strings.Join(t.Headers, "|"))
		for _, r := range t.Rows {
			cells := make([]string, len(r))
			for i, c := range r {
				if cells[i] = c.Text; c.IsNumber {
					cells[i] += fmt.Sprintf("[%v]", c.Number)
				}
			}
			lines = append(lines, strings.Join(cells, "|"))
		}
	}
	for i := 0; t != nil && i < len(t.Columns); i++ {
		diagnostics = append(diagnostics, t.Columns[i].Warnings...)
	}
	for _, diagnostic := range diagnostics {
		lines = append(lines, diagnostic.Error())
	}
	return strings.Join(lines, " / ")
}

// assertTable compares the formatted table with expected: exactly, or by prefix if expected ends in "…".
func assertTable(t *testing.T, data string, r Request, expected string) {
	t.Helper()
	actual := formatResult(readTestTable(data, r))
	if prefix, isPrefix := strings.CutSuffix(expected, "…"); actual != expected && (!isPrefix || !strings.HasPrefix(actual, prefix)) {
		t.Errorf("%.60q\nactual   %.300s\nexpected %s", data, actual, expected)
	}
}

var csvFile = Request{File: "a.csv"}

func TestCSVDialectsParseIdentically(t *testing.T) {
	for _, first := range []string{"name", "Tribe"} {
		for _, content := range []string{
			"@,cost\nCrab,2\nGull,\n",
			"\ufeff@,cost\r\nCrab,2\r\nGull,\r\n",
			"\ufeff\"@\",\"cost\"\r\"Crab\",\"2\"\r\"Gull\",\"\"",
			"@;cost\nCrab;2\nGull;", "@\tcost\nCrab\t2\nGull", "sep=:\n@:cost\nCrab:2\nGull",
			"Reef Raid\n@,cost\nCrab,2\nGull",
			"Reef Raid, draft 2;\nby us;\n;\n@;cost\nCrab;2\nGull;",
			"\n,,,\n,@,,cost,\n,Crab,,2,\n,,,,\n\n,Gull,,,\n",
			" @ , cost\n \"Crab\" , 2\u00a0\nGull,,,",
			"```csv\n@,cost\nCrab,2\nGull,\n```\n", "| @ | cost |\n|:--|---|\n| Crab | 2 |\n| Gull | |\n",
			"@,cost\nCrab,2\n@,cost\nGull,",
		} {
			assertTable(t, strings.ReplaceAll(content, "@", first), csvFile, first+"|cost / Crab|2[2] / Gull|")
		}
	}
}

var csvCases = [][2]string{
	{"name,\"Victory\nPoints\"\n\"a,\n\"\"b\"\"\",+1", "name|Victory Points / a,\n\"b\"|+1[1]"},
	{"name,text\n6\" nail,\"Run!\" she said", `name|text / 6" nail|"Run!" she said`},
	{"text\nSun, sea\nA, b\n", "text / Sun, sea / A, b"},
	{"Clue\nCrab\nSun, sea; sand\nEel", "Clue / Crab / Sun, sea; sand / Eel"},
	{"name,1,2\nCrab,007,inf", "name|1|2 / Crab|007[7]|inf"},
	{"name;w\na;1,5\nb;1.000\nc;2,125", "name|w / a|1,5[1.5] / b|1.000[1000] / c|2,125[2.125]"},
	{"name,w\na,\"1,000\"\nb,\"1,200.5\"", "name|w / a|1,000[1000] / b|1,200.5[1200.5]"},
	{"name,w\na,1.000", "name|w / a|1.000[1]"},
	{"name,w\na,\"1,2\"\nb,\"1,2,3\"", "name|w / a|1,2 / b|1,2,3"},
	{"name,w\na,\"1,000\"", `name|w / a|1,000 / a.csv:2:4: warning: "1,000" could mean 1000 or 1…`},
	{"name;w\na;1.000", `name|w / a|1.000 / a.csv:2:3: warning: "1.000" could mean…`},
	{"name,w\na,１２", "name|w / a|１２[12]"},
	{"Who,Stats,\nTribe,Power,Speed\na,1,2", "Tribe|Power|Speed / a|1[1]|2[2]"},
	{"Clue,\na,\nb,note\nc,", "Clue / a / b / c / a.csv:3:3: warning: column B has no header…"},
	{"name,count\na,1\nb,2\nTotal,3", "name|count / a|1[1] / b|2[2] / a.csv:4:1: warning: this row adds up…"},
	{"name,count\na,1\nTotal,3", "name|count / a|1[1] / Total|3[3]"},
	{",name\n0,a", "name / a / a.csv:2:1: warning: column A has no header, so it is left out"},
	{"name,text\na,Draw, then go\nb,c", "a.csv:2:9: error: this row has 3 cells, but the header has only 2"},
	{"name,text\na,\"open\nb,c", "a.csv:2:3: error: this quote is never closed"},
	{"name,text\na,\"open\nb,\"c\"", "a.csv:2:3: error: this cell starts with a quote…"},
	{"name,cost,Cost \na,1,2", `name|cost|Cost 2 / a|1[1]|2[2] / a.csv:1:11: warning: columns B and C both have the header "Cost"…`},
	{"Crab,2\nGull,3", "a.csv:1:1: error: row 1 (\"Crab\", \"2\") is not a header: cell B1 is the number 2"},
	{"name,w\na,#REF!\nb,#N/A", "name|w / a|#REF! / b|#N/A / a.csv:2:3: warning: this cell's formula gives the error #REF! (and 1 more in this column)"},
	{"name\nSe\xf1or", "a.csv:2:3: error: this file is not saved as UTF-8…"},
	{"```\nword\nCrab\n```", "word / Crab"},
	{"```\nword\nCrab\n```\nEnjoy!", "a.csv:4:1: error: this line ends a Markdown code block…"},
	{"name,cost,w\n,$,(kg)\na,1,2", "name|cost|w / a|1[1]|2[2] / a.csv:2:4: warning: this row gives the units…"},
	{"name;w\n(text);kg\na;1,5", "name|w / a|1,5[1.5] / a.csv:2:8: warning: this row gives the units…"},
	{"name,cost\nFireball,X\na,1", "name|cost / Fireball|X / a|1[1]"},
	{"# Exported today\n# by us\nword\nCrab", "word / Crab"},
	{"Party words\n\nword\nCrab", "word / Crab"},
	{"Party\nword\nCrab", `a.csv:1:1: error: it is unclear whether "Party" is a title or the header of this column`},
	{"Party words\n\nClue\nCrab", "a.csv:1:1: error: it is unclear whether…"},
	{"Clue\nCrab\nName\nEel", "Clue / Crab / Name / Eel"},
	{",\n", "a.csv: error: this sheet is empty"},
}

func TestCSV(t *testing.T) {
	for _, c := range csvCases {
		assertTable(t, c[0], csvFile, c[1])
	}
}

func TestLocationWithinCell(t *testing.T) {
	table, _ := readTestTable("Title\nname,text\nñ,\"\"\"a\"\"\nb {x}\"\nshort", csvFile)
	innerLocation := diag.OffsetLocation(table.GetCellLocation(0, 1), strings.Index(table.Rows[0][1].Text, "{"))
	if actual := fmt.Sprint(table.GetCellLocation(-1, 1).Position(), innerLocation.Position(), table.GetCellLocation(1, 1).Position()); actual != "a.csv:2:6 a.csv:4:3 a.csv:5:6" {
		t.Error(actual)
	}
}

func TestCSVLimits(t *testing.T) {
	assertTable(t, "name\n"+strings.Repeat("a\n", limits.MaxRows+1), csvFile, "a.csv: error: this sheet has more rows…")
	assertTable(t, strings.Repeat("a,", limits.MaxColumns+1), csvFile, "a.csv: error: this sheet has more columns…")
}

// assertTableInvariants checks that any input yields a diagnostic, or a table with full-width rows and cell locations.
func assertTableInvariants(t *testing.T, data string, r Request) {
	table, diagnostics := readTestTable(data, r)
	if table == nil {
		if len(diagnostics) == 0 {
			t.Fatal("no table and no diagnostic")
		}
		return
	}
	for i, cells := range table.Rows[:min(len(table.Rows), 20)] {
		if len(cells) != len(table.Headers) || table.GetCellLocation(i, len(cells)-1).Position().File != r.File {
			t.Fatalf("row %d is %v, under %q", i, cells, table.Headers)
		}
	}
}

func FuzzCSV(f *testing.F) {
	for _, c := range csvCases {
		f.Add(c[0])
	}
	f.Fuzz(func(t *testing.T, data string) { assertTableInvariants(t, data, csvFile) })
}
