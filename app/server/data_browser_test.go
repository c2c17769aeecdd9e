package server_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/xuri/excelize/v2"

	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/testkit"
)

const (
	dataGameTOML = "[game]\nname = \"Woods\"\n\n[components.cards]\nitems = \"cards.csv\"\n"
	dataCardsCSV = "Name,Cost,Text\nOwl,3,Draw a card.\nFox,10,Steal.\nElk,2,<img src=x onerror=alert(1)>\n"
	lastCardCSV  = "Elk,2,<img src=x onerror=alert(1)>\n"
)

func formatCellSelector(row, column int) string {
	return fmt.Sprintf(`[data-position="%d"] [data-column="%d"]`, row, column)
}

func (p browserTab) waitForCell(row, column int, expected string) {
	p.Helper()
	p.waitUntil(fmt.Sprintf(`$(%q)?.textContent === %q`, formatCellSelector(row, column), expected))
}

// pasteText pastes through the browser's clipboard, which it fills by a copy from a temporary field.
func (p browserTab) pasteText(text string) {
	p.Helper()
	p.runScript(fmt.Sprintf(`window.copied = document.body.appendChild(document.createElement("textarea")); copied.value = %q; copied.focus(); copied.select()`, text))
	p.pressKeys("c", chromedp.ModifierCtrl)
	p.runScript(`copied.remove(); $(".data-input").focus()`)
	p.pressKeys("v", chromedp.ModifierCtrl)
}

func (p browserTab) dropImageFile(path string, position point) {
	p.Helper()
	for _, eventType := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		data := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{path}, DragOperationsMask: 1}
		_, err := chromedp.Call(p.ctx, input.DispatchDragEvent, input.DispatchDragEventParams{Type: eventType, X: position.X, Y: position.Y, Data: data})
		assertNoError(p.T, err)
	}
}

func TestDataViewEditsCellsRowsAndColumns(t *testing.T) {
	p := openEditorTab(t, pipelinetest.Files{"game.toml": dataGameTOML, "cards.csv": dataCardsCSV}, "view=data")
	p.waitForCell(2, 2, "<img src=x onerror=alert(1)>")
	p.clickElement(formatCellSelector(1, 1))
	p.waitUntil(`text(".data-panel h2") == "Fox" && loaded(".data-piece")`)
	p.pressKeys("4" + kb.Tab + kb.Enter + " Run, too.")
	p.saveScreenshot("data-editing")
	p.pressKeys(kb.Enter + "9" + kb.Escape + kb.ArrowDown + kb.Home + "Bat" + kb.Tab + "1" + kb.Enter)
	edited := "Name,Cost,Text\nOwl,3,Draw a card.\nFox,4,\"Steal. Run, too.\"\n" + lastCardCSV + "Bat,1,\n"
	p.waitForFile("cards.csv", edited)

	p.dragMouse(p.findCenter(formatCellSelector(1, 0), ""), p.findCenter(formatCellSelector(2, 1), ""))
	p.waitUntil(`text(".data-status").includes("sum 6")`)
	p.pressKeys(kb.Delete, chromedp.ModifierCtrl)
	p.waitForFile("cards.csv", "Name,Cost,Text\nOwl,3,Draw a card.\nBat,1,\n")
	p.clickText("button", "Add column")
	p.waitUntil(`$("dialog:modal")`)
	p.pressKeys("Attack" + kb.Enter)
	p.waitUntil(`text(".data-header").includes("Attack")`)
	p.pressKeys("7" + kb.Enter)
	p.waitForCell(1, 3, "7")
	p.waitUntil(`$("#undo").title.includes("Edit Attack")`)
	p.pressKeys("zzz", chromedp.ModifierCtrl)
	p.waitForFile("cards.csv", edited)
	p.waitForCell(1, 0, "Fox")

	p.clickElement(formatCellSelector(0, 0), chromedp.ButtonRight)
	p.saveScreenshot("data-menu")
	p.clickText(".popover button", "Insert row above")
	p.pressKeys("Ant" + kb.Enter)
	p.waitForFile("cards.csv", strings.Replace(edited, "Owl", "Ant,,\nOwl", 1))
}

func TestDataViewCopiesAndPastesInSortedAndFilteredRows(t *testing.T) {
	p := openEditorTab(t, pipelinetest.Files{"game.toml": dataGameTOML, "cards.csv": dataCardsCSV}, "view=data")
	p.clickElement(`[aria-label="Sort by Cost"]`)
	p.waitForCell(2, 0, "Fox")
	p.pressKeys(kb.ArrowDown)
	p.pasteText("5\t\"Two\nlines\"\n6\t=1+1\n")
	p.waitForFile("cards.csv", "Name,Cost,Text\nOwl,5,\"Two\nlines\"\nFox,6,=1+1\n"+lastCardCSV)
	p.pressKeys("c", chromedp.ModifierCtrl)
	p.clickElement(formatCellSelector(3, 1))
	p.pressKeys("v", chromedp.ModifierCtrl)
	p.waitForFile("cards.csv", "Name,Cost,Text\nOwl,5,\"Two\nlines\"\nFox,6,=1+1\n"+lastCardCSV+",5,\"Two\nlines\"\n,6,=1+1\n")
	p.pressKeys("z", chromedp.ModifierCtrl)
	p.waitUntil(`text(".data-status").includes("3 rows")`)
	p.clickText("button", "Save this order")
	p.searchFor("fox")
	p.waitForCell(0, 0, "Fox")
	p.pressKeys(kb.Enter + "8" + kb.Enter)
	p.waitForFile("cards.csv", "Name,Cost,Text\n"+lastCardCSV+"Owl,5,\"Two\nlines\"\nFox,8,=1+1\n")
	p.pasteText("1\t2\t3\n")
	p.waitUntil(`text(".toasts").includes("Nothing was pasted")`)
}

func TestDataViewFollowsOutsideEditsAndShowsDiagnostics(t *testing.T) {
	p := openEditorTab(t, pipelinetest.Files{"game.toml": dataGameTOML, "cards.csv": "Name,Count\nOwl,1\nFox,2\n"}, "view=data")
	p.clickElement(formatCellSelector(1, 1))
	p.pressKeys("5")
	p.writeFile("cards.csv", "Name,Count\nAnt,1\nOwl,1\nFox,2\n")
	p.waitForCell(0, 0, "Ant")
	p.pressKeys(kb.Enter)
	p.waitForFile("cards.csv", "Name,Count\nAnt,1\nOwl,1\nFox,5\n")

	p.pressKeys(kb.ArrowUp + "lots" + kb.ArrowUp + kb.ArrowDown)
	p.waitUntil(fmt.Sprintf(`$(%q).dataset.severity == "error" && text(".data-diagnostics").includes("lots")`, formatCellSelector(2, 1)))
	p.runScript(`document.documentElement.dataset.theme = "dark"`)
	p.saveScreenshot("data-diagnostic")

	const outsideEdit = "Name,Count\nAnt,1\nOwl,1\nFox,9\n"
	p.pressKeys("3")
	p.writeFile("cards.csv", outsideEdit)
	p.pressKeys(kb.Enter)
	p.waitUntil(`text("dialog").includes("Fox,9") && text("dialog").includes("Fox,3")`)
	p.waitForFile("cards.csv", outsideEdit)
}

func TestDataViewEditsAWorkbookThatLibreOfficeSavesMeanwhile(t *testing.T) {
	program, scratchDirectory := testkit.RequireProgram(t, "soffice"), t.TempDir()
	saveWorkbook := func(csv, directory string) {
		source := filepath.Join(scratchDirectory, "cards.csv")
		assertNoError(t, os.WriteFile(source, []byte(csv), 0o600))
		profile := "-env:UserInstallation=file:///" + strings.TrimPrefix(filepath.ToSlash(scratchDirectory), "/") + "/profile"
		if output, err := exec.Command(program, profile, "--headless", "--convert-to", "xlsx", "--outdir", directory, source).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
	}
	initial := excelize.NewFile()
	assertNoError(t, initial.SetSheetCol("Sheet1", "A1", &[]string{"Name", "Owl"}))
	content, err := initial.WriteToBuffer()
	assertNoError(t, err)
	p := openEditorTab(t, pipelinetest.Files{"game.toml": strings.Replace(dataGameTOML, ".csv", ".xlsx", 1), "cards.xlsx": content.String()}, "view=data")
	p.waitForCell(0, 0, "Owl")
	saveWorkbook("Name,Cost,Attack\nOwl,3,=B2*2\nFox,4,=B3*2\n", p.dir)
	p.waitForCell(1, 2, "8")
	p.clickElement(formatCellSelector(1, 1))
	p.pressKeys("6" + kb.Tab)
	p.waitForCell(1, 2, "12")
	p.pressKeys("1")
	p.waitUntil(`text(".toasts").includes("Read-only") && text(".data-details").includes("formula")`)
	p.saveScreenshot("data-workbook")
	saved, err := excelize.OpenFile(p.getPath("cards.xlsx"))
	assertNoError(t, err)
	defer saved.Close()
	rows, err := saved.GetRows("cards")
	assertNoError(t, err)
	if formula, _ := saved.GetCellFormula("cards", "C3"); fmt.Sprint(rows) != "[[Name Cost Attack] [Owl 3 6] [Fox 6 12]]" || formula != "B3*2" {
		t.Errorf("rows = %v, and the formula of C3 = %q", rows, formula)
	}
}

// writeWideImage writes a PNG that is red in its left third and blue elsewhere.
func writeWideImage(t *testing.T) (path, content string) {
	wide := image.NewPaletted(image.Rect(0, 0, 1800, 600), color.Palette{color.RGBA{B: 255, A: 255}, color.RGBA{R: 255, A: 255}})
	for index := range wide.Pix {
		if index%wide.Stride < wide.Stride/3 {
			wide.Pix[index] = 1
		}
	}
	var encoded bytes.Buffer
	assertNoError(t, png.Encode(&encoded, wide))
	path = filepath.Join(t.TempDir(), "wide.png")
	assertNoError(t, os.WriteFile(path, encoded.Bytes(), 0o600))
	return path, encoded.String()
}

func TestDataViewSetsArtAndFocus(t *testing.T) {
	const template = "front = \"card\"\n[components.extras]\nitems = [{ art = \"\" }]\nfront = \"card\"\n[templates.card]\nlayers = [{ image = \"{art}\", fit = \"cover\", inset = 10%s }]\n"
	path, content := writeWideImage(t)
	p := openEditorTab(t, pipelinetest.Files{"game.toml": dataGameTOML + fmt.Sprintf(template, ""), "cards.csv": "Name,Art\nOwl,\nFox,\n"}, "view=data")
	p.clickElement(formatCellSelector(1, 0))
	p.waitUntil(`text(".data-panel h2") == "Fox" && text(".data-hint").includes("Drop an image")`)
	p.dropImageFile(path, p.findCenter(".data-piece", ""))
	p.waitForFile("art/wide.png", content)
	p.waitForFile("cards.csv", "Name,Art\nOwl,\nFox,art/wide.png\n")
	p.waitUntil(`color(".data-piece") == "0,0,255"`)
	center := p.findCenter(".data-crop", "")
	p.dragMouse(point{center.X - 70, center.Y}, point{center.X + 400, center.Y})
	p.waitForFile("cards.csv", "Name,Art,focus_x,focus_y\nOwl,,,\nFox,art/wide.png,0,50\n")
	p.waitUntil(`color(".data-piece") == "255,0,0"`)
	p.saveScreenshot("data-art")
	p.dropImageFile(path, p.findCenter(formatCellSelector(0, 1), ""))
	p.waitUntil(`text(".data-panel h2") == "Owl" && color(".data-piece") == "0,0,255" && !$("[data-severity=error]")`)
}

func TestDataViewAddsAnArtColumnForABuiltInDesign(t *testing.T) {
	path, _ := writeWideImage(t)
	p := openEditorTab(t, pipelinetest.Files{"game.toml": dataGameTOML, "cards.csv": "Name,Cost\nOwl,1\n"}, "view=data")
	p.waitUntil(`text(".data-hint").includes("Drop an image")`)
	p.dropImageFile(path, p.findCenter(".data-piece", ""))
	p.waitForFile("cards.csv", "Name,Cost,art\nOwl,1,art/wide.png\n")
	p.waitUntil(`(request => (request.open("GET", $(".data-piece img").src, false), request.send(), request.response.includes("<image")))(new XMLHttpRequest())`)
}

func TestDataViewPaintsAMap(t *testing.T) {
	const game = "[components.island]\nkind = \"board\"\ngrid = \"hex\"\ncell = 25\nmap = \"\"\"\n%s\n\"\"\" # the shore\nlegend = { \".\" = \"Plain\", w = \"Water\", x = false }\n"
	p := openEditorTab(t, pipelinetest.Files{"game.toml": fmt.Sprintf(game, ". . . .\n. . . .\n. . . x")}, "view=data")
	p.clickText(".map-palette button", "Water")
	p.dragMouse(p.findCenter(`[data-row="0"][data-column="1"]`, ""), p.findCenter(`[data-row="2"][data-column="1"]`, ""))
	stroked := fmt.Sprintf(game, ". w . .\n. w . .\n. w . x")
	p.waitForFile("game.toml", stroked)
	p.pressKeys(kb.ArrowLeft + "x")
	p.waitForFile("game.toml", fmt.Sprintf(game, ". w . .\n. w . .\nx w . x"))
	p.pressKeys("z", chromedp.ModifierCtrl)
	p.waitForFile("game.toml", stroked)
	p.waitUntil(`$('[data-row="2"][data-column="0"]').textContent == "." && loaded(".data-piece") && $(".map-painter").style.length == 2`)
	p.saveScreenshot("data-map")
}

func TestDataViewKeepsItsPositionInALongTable(t *testing.T) {
	var rows strings.Builder
	for index := range 3000 {
		fmt.Fprintf(&rows, "Row %d\n", index)
	}
	p := openEditorTab(t, pipelinetest.Files{"game.toml": "[tables.rows]\nitems = \"rows.csv\"\n", "rows.csv": "Name\n" + rows.String()}, "view=data")
	waitForActiveCell := func(expected string) {
		p.Helper()
		p.waitUntil(fmt.Sprintf(`(cell => cell?.textContent == %q && (({ x, y }) => document.elementFromPoint(x + 9, y + 15))(cell.getBoundingClientRect()) == cell)($(".tabulator-cell.active"))`, expected))
	}
	p.clickElement(formatCellSelector(0, 0))
	p.pressKeys(kb.ArrowDown, chromedp.ModifierCtrl)
	waitForActiveCell("Row 2999")
	p.pressKeys(kb.ArrowDown + "New" + kb.Enter + kb.ArrowUp)
	waitForActiveCell("New")
	p.pressKeys(strings.Repeat(kb.PageUp, 5))
	waitForActiveCell("Row 2905")
	p.pressKeys(kb.Delete, chromedp.ModifierCtrl)
	p.waitForFile("rows.csv", "Name\n"+strings.Replace(rows.String(), "Row 2905\n", "", 1)+"New\n")
	waitForActiveCell("Row 2906")
	p.openView("numbers")
	p.openView("data")
	waitForActiveCell("Row 2906")
}
