package edit

import (
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"punchboard/internal/testkit"
)

const workbookTOML = "[components.cards]\nitems = 'cards.xlsx'\n[tables.summary]\nitems = 'cards.xlsx'\n"

// encodeWorkbook returns a workbook with a shared formula, a bold cell, and a second tab with summaryFormula.
func encodeWorkbook(t *testing.T, summaryFormula string) string {
	book := excelize.NewFile()
	assertNoError(t, book.SetSheetName("Sheet1", "Cards"))
	_, err := book.NewSheet("Summary")
	assertNoError(t, err)
	for i, row := range [][]any{{"name", "cost", "text"}, {"Owl", 1}, {"Fox", 2}, {"Bat", 3}} {
		assertNoError(t, book.SetSheetRow("Cards", formatCellName(0, i+1), &row))
	}
	assertNoError(t, book.SetCellFormula("Cards", "C2", `"Pay "&B2*2`, excelize.FormulaOpts{Type: new(excelize.STCellFormulaTypeShared), Ref: new("C2:C4")}))
	bold, err := book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	assertNoError(t, err)
	assertNoError(t, book.SetCellStyle("Cards", "A4", "A4", bold))
	assertNoError(t, book.SetSheetCol("Summary", "A1", &[]string{"name", "All"}))
	assertNoError(t, book.SetCellStr("Summary", "B1", "value"))
	assertNoError(t, book.SetCellFormula("Summary", "B2", summaryFormula))
	encoded, err := book.WriteToBuffer()
	assertNoError(t, err)
	return encoded.String()
}

func checkWorkbookEdits(t *testing.T, game testGame) {
	original := game.readFiles()
	for _, c := range []struct{ operation, expected string }{
		{`"paste","row":0,"column":1,"rows":[["5"],["6"],["7"]]`, "[[Owl 5 Pay 10] [Fox 6 Pay 12] [Bat 7 Pay 14]] [[All 18]]"},
		{`"insertRows","row":1,"rows":[["=A1","10"]]`, "[[Owl 5 Pay 10] [=A1 10 Pay 20] [Fox 6 Pay 12] [Bat 7 Pay 14]] [[All 28]]"},
		{`"deleteRows","indexes":[0]`, "[[=A1 10 Pay 20] [Fox 6 Pay 12] [Bat 7 Pay 14]] [[All 23]]"},
		{`"reorderRows","indexes":[2,0,1]`, "[[Bat 7 Pay 14] [=A1 10 Pay 20] [Fox 6 Pay 12]] [[All 23]]"},
		{`"addColumn","text":"art"`, "[[Bat 7 Pay 14 ] [=A1 10 Pay 20 ] [Fox 6 Pay 12 ]] [[All 23]]"},
		{`"insertRows","row":3,"rows":[["Elk","4","","elk.png"]]`, "[[Bat 7 Pay 14 ] [=A1 10 Pay 20 ] [Fox 6 Pay 12 ] [Elk 4 Pay 8 elk.png]] [[All 23]]"},
	} {
		assertNoError(t, game.applyJSON(`{"table":"cards","type":`+c.operation+`}`))
		if actual := fmt.Sprint(listCells(game.readGrid("cards")), listCells(game.readGrid("summary"))); actual != c.expected {
			t.Fatalf("%s:\nactual   %s\nexpected %s", c.operation, actual, c.expected)
		}
	}
	_ = assertErrorCode(t, game.applyJSON(`{"table":"cards","type":"paste","row":0,"column":2,"text":"x"}`), CodeReadOnly)
	game.saveFile("edited.xlsx", game.readFiles()["cards.xlsx"])
	book, err := excelize.OpenFile(filepath.Join(game.directory, "edited.xlsx"))
	assertNoError(t, err)
	defer book.Close()
	styleID, _ := book.GetCellStyle("Cards", "A2")
	style, _ := book.GetStyle(styleID)
	if formula, _ := book.GetCellFormula("Summary", "B2"); formula != "SUM(Cards!B2:B4)" || style.Font == nil || !style.Font.Bold {
		t.Errorf("formula = %q, font = %+v", formula, style.Font)
	}
	if game.undoAll(); game.readFiles()["cards.xlsx"] != original["cards.xlsx"] {
		t.Error("undo did not restore the workbook")
	}
}

func TestWorkbookKeepsFormulasAndStylesAndRecalculates(t *testing.T) {
	checkWorkbookEdits(t, newTestGame(t, map[string]string{"game.toml": workbookTOML, "cards.xlsx": encodeWorkbook(t, "SUM(Cards!B2:B4)")}))
}

func TestWorkbookSavedByLibreOffice(t *testing.T) {
	program, profile := testkit.RequireProgram(t, "soffice"), t.TempDir()
	game := newTestGame(t, map[string]string{"game.toml": workbookTOML + "[tables.t]\nitems = 'edited.ods'\nsheet = 'Cards'\n", "source/cards.xlsx": encodeWorkbook(t, "SUM(Cards!B2:B4)")})
	convertFile := func(name, format string) {
		output, err := exec.Command(program, "-env:UserInstallation=file:///"+strings.TrimPrefix(filepath.ToSlash(profile), "/"), "--headless", "--convert-to", format, "--outdir", game.directory, filepath.Join(game.directory, name)).CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, output)
		}
	}
	convertFile("source/cards.xlsx", "xlsx")
	checkWorkbookEdits(t, game)
	convertFile("edited.xlsx", "ods")
	grid := game.readGrid("t")
	if actual := fmt.Sprint(listCells(grid)); actual != "[[Bat 7 Pay 14 ] [=A1 10 Pay 20 ] [Fox 6 Pay 12 ] [Elk 4 Pay 8 elk.png]]" || !strings.Contains(grid.ReadOnlyReason, "ODS") {
		t.Errorf("LibreOffice read %s; read-only reason = %q", actual, grid.ReadOnlyReason)
	}
}

func TestWorkbookEditThatWouldBreakAFormulaIsRefused(t *testing.T) {
	for formula, operation := range map[string]string{"UNKNOWNFUNCTION(Cards!B2)": `"paste","row":0,"column":1,"text":"9"`, "Cards!B3": `"deleteRows","indexes":[1]`} {
		files := map[string]string{"game.toml": workbookTOML, "cards.xlsx": encodeWorkbook(t, formula)}
		game := newTestGame(t, files)
		if err := assertErrorCode(t, game.applyJSON(`{"table":"cards","type":`+operation+`}`), CodeReadOnly); !strings.Contains(err.Message, "Summary!B2") || !maps.Equal(game.readFiles(), files) {
			t.Errorf("%s: %v", formula, err)
		}
		assertNoError(t, game.applyJSON(`{"table":"cards","type":"paste","row":2,"column":1,"text":"9"}`))
	}
}
