package pipeline_test

// Regression tests for bugs that users have reported in other card tools.

import (
	"bytes"
	"fmt"
	"image/color"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/render/pdf/pdftest"
	"punchboard/internal/scene"
	"punchboard/internal/testkit"
)

// newDeckGame returns a game with one spreadsheet. If layers is "", it uses the built-in design.
func newDeckGame(file, data, layers string) pipelinetest.Files {
	toml := "[components.cards]\nitems = '" + file + "'\n"
	if layers != "" {
		toml += "front = 'card'\n[templates.card]\nlayers = [" + layers + "]\n"
	}
	return pipelinetest.Files{"game.toml": toml, file: data}
}

func buildKitPDF(t *testing.T, files pipelinetest.Files, flags ...pipeline.Flag) []byte {
	t.Helper()
	return pipelinetest.EncodePDF(t, pipelinetest.CheckWithoutDiagnostics(t, files.FS(), pipeline.Options{Flags: flags}).Documents()[0])
}

// assertOneDiagnostic asserts that there is exactly one diagnostic, and that it contains each of substrings.
func assertOneDiagnostic(t *testing.T, files pipelinetest.Files, substrings ...string) {
	t.Helper()
	result := pipelinetest.CheckGame(t, files.FS(), pipeline.Options{})
	diagnostics, message := result.Diagnostics.All(), pipelinetest.FormatDiagnostics(result)
	if len(diagnostics) != 1 {
		t.Fatalf("expected one diagnostic:\n%s", message)
	}
	message += fmt.Sprint(diagnostics[0].Pieces)
	for _, text := range substrings {
		if !strings.Contains(message, text) {
			t.Errorf("%q is not in %s", text, message)
		}
	}
}

var black = color.RGBA{A: 255}

const referenceCSV = "name,cost,count,text\nSeñor Crab,2,2,\"Draw 2, then **discard**.\"\nGull,1.5,1,\"Fly\n\"\"far\"\".\"\nEel,,3,\n"

func TestExcelCSVProducesIdenticalPDF(t *testing.T) {
	expected, crlfText := buildKitPDF(t, newDeckGame("c.csv", referenceCSV, "")), strings.ReplaceAll(referenceCSV, "\n", "\r\n")
	for _, content := range []string{"\ufeff" + crlfText, "\ufeff\"name\"" + crlfText[len("name"):]} {
		if !bytes.Equal(buildKitPDF(t, newDeckGame("c.csv", content, "")), expected) {
			t.Errorf("%q prints differently", content)
		}
	}
}

func TestLibreOfficeWorkbooksProduceIdenticalPDF(t *testing.T) {
	t.Parallel()
	soffice, files := testkit.RequireProgram(t, "soffice"), newDeckGame("c.csv", referenceCSV, "")
	dir, expected := files.WriteTempDir(t), buildKitPDF(t, files)
	profile := "-env:UserInstallation=file:///" + strings.TrimPrefix(filepath.ToSlash(t.TempDir()), "/")
	for _, format := range []string{"xlsx", "ods"} {
		command := exec.Command(soffice, profile, "--headless", "--infilter=CSV:44,34,76", "--convert-to", format, "c.csv")
		command.Dir, command.Env = dir, append(os.Environ(), "LC_ALL=C.UTF-8")
		output, _ := command.CombinedOutput()
		data, err := os.ReadFile(filepath.Join(dir, "c."+format))
		if err != nil {
			t.Fatalf("%v: %s", err, output)
		}
		if !bytes.Equal(buildKitPDF(t, newDeckGame("c."+format, string(data), "")), expected) {
			t.Errorf("the %s prints differently", format)
		}
	}
}

func TestLegacyEncodingIsReported(t *testing.T) {
	assertOneDiagnostic(t, newDeckGame("c.csv", "name\nGull\nSe\xf1or\n", ""), "c.csv:3:3: error", "save as CSV UTF-8")
}

func TestCountsMatchInSheetsGuideAndExpressions(t *testing.T) {
	files := newDeckGame("c.csv", "name,Count\nAnt,2\nBee,0\nCow,\nDoe,x3\nEel,2 ×\n", `{ text = "{name}/{total(cards)}", inset = 6 }`)
	result := pipelinetest.CheckWithoutDiagnostics(t, files.FS(), pipeline.Options{})
	sheets, guide := pdftest.Read(t, pipelinetest.EncodePDF(t, result.Documents()[0])).ExtractText(0), pdftest.Read(t, pipelinetest.EncodePDF(t, result.Documents()[1])).ExtractText(0)
	for name, copies := range map[string]int{"Ant/8": 2, "Bee": 0, "Cow/8": 1, "Doe/8": 3, "Eel/8": 2} {
		if strings.Count(sheets, name) != copies {
			t.Errorf("%s is not %d times in %q", name, copies, sheets)
		}
	}
	if !slices.Contains(strings.Fields(guide), "8") {
		t.Errorf("the guide doesn't count 8 cards: %s", guide)
	}
}

func TestFormulaUsesCachedValueOrReportsError(t *testing.T) {
	createWorkbook := func(hasCachedValue bool) pipelinetest.Files {
		book := excelize.NewFile()
		_ = book.SetSheetCol("Sheet1", "A1", &[]string{"name", "Crab"})
		_ = book.SetCellStr("Sheet1", "B1", "cost")
		if hasCachedValue {
			_ = book.SetCellInt("Sheet1", "B2", 47)
		}
		_ = book.SetCellFormula("Sheet1", "B2", `SWITCH(A2,"Crab",47)`)
		data, err := book.WriteToBuffer()
		if err != nil {
			t.Fatal(err)
		}
		return newDeckGame("c.xlsx", data.String(), "")
	}
	if text := pdftest.Read(t, buildKitPDF(t, createWorkbook(true))).ExtractText(0); !strings.Contains(text, "47") {
		t.Error(text)
	}
	assertOneDiagnostic(t, createWorkbook(false), "c.xlsx:Sheet1!B2: error", "no saved value")
}

func TestInlineIconsDoNotOverflowTextBox(t *testing.T) {
	sheet := "text,width,side\n"
	for width := 16; width < 50; width += 3 {
		for _, side := range []string{"left", "center", "right"} {
			sheet += fmt.Sprintf("Pay :crab: and 2:hearts: then draw :crab::crab: again,%d,%s\n:crab:,%[1]d,%[2]s\n", width, side)
		}
	}
	files := newDeckGame("c.csv", sheet, `{ text = "{text}", left = 6, top = 6, width = "{width}", height = 40, align = "{side}", color = "#000" }`)
	result := pipelinetest.CheckWithoutDiagnostics(t, files.FS(), pipeline.Options{})
	for i, piece := range result.Pieces {
		width, _ := result.Game.Components[0].Items[i].GetField("width").Number()
		box := scene.Rect{X: 6, Y: 6, W: width, H: 40}
		if extent := pipelinetest.RenderFace(t, piece, piece.Front).FindColorBounds(black); extent.Empty() || !box.Inset(-0.2).ContainsRect(extent) {
			t.Errorf("%s: the drawn extent is %+v, and the box at %+v", piece.ID, extent, box)
		}
	}
}

func TestTextShrinksToFitOrReportsPiece(t *testing.T) {
	const layer = `{ text = "{text}", left = 6, top = 6, width = 50, height = 20, font_size = 16, color = "#000" }`
	sheet := "name,text\nTall,\"1\n2\n3\n4\n5\n6\"\nWide,Donaudampfschifffahrtsgesellschaft\n"
	box := scene.Rect{X: 6, Y: 6, W: 50, H: 20}
	for _, piece := range pipelinetest.CheckWithoutDiagnostics(t, newDeckGame("c.csv", sheet, layer).FS(), pipeline.Options{}).Pieces {
		if extent := pipelinetest.RenderFace(t, piece, piece.Front).FindColorBounds(black); extent.Empty() || !box.Inset(-0.2).ContainsRect(extent) {
			t.Errorf("%s: the drawn extent is %+v", piece.ID, extent)
		}
	}
	assertOneDiagnostic(t, newDeckGame("c.csv", sheet+"Taller,\""+strings.Repeat("a\n", 20)+"\"\n", layer), "error", "cards/taller")
	assertOneDiagnostic(t, newDeckGame("c.csv", sheet+"Wider,"+strings.Repeat("w", 80)+"\n", layer), "error", "cards/wider")
}

func TestDuplexBacksAlignWithFronts(t *testing.T) {
	files := pipelinetest.NewGame(`[components.cards]
items = ["A", "B"]
front = "side"
back = "side"
[templates.side]
align = "center"
layers = [{ text = "top{name}", top = 10, height = 8 }, { text = "foot{name}", bottom = 10, height = 8 }]`)
	for _, paper := range []string{"210x297", "297x210"} {
		for _, flip := range []string{"long", "short"} {
			pdf := pdftest.Read(t, buildKitPDF(t, files, pipeline.Flag{Key: "paper", Value: paper}, pipeline.Flag{Key: "flip", Value: flip}))
			size, backPositions := pdf.GetPageSize(0), map[string]scene.Point{}
			for _, word := range pdf.ExtractWords(1) {
				position := word.Box.Center()
				if isMirroredInX := (size.H > size.W) == (flip == "long"); isMirroredInX {
					position.X = size.W - position.X
				} else {
					position.Y = size.H - position.Y
				}
				backPositions[word.Text] = position
			}
			alignedCount := 0
			for _, word := range pdf.ExtractWords(0) {
				if offset := backPositions[word.Text].Sub(word.Box.Center()); math.Hypot(offset.X, offset.Y) < 1 && strings.ContainsAny(word.Text, "AB") && len(word.Text) > 3 {
					alignedCount++
				}
			}
			if alignedCount != 4 {
				t.Errorf("%s, %s edge: %d of 4 words align with the back", paper, flip, alignedCount)
			}
		}
	}
}

func TestFullSheetAddsNoBlankPage(t *testing.T) {
	for copies, pages := range map[int]int{9: 1, 10: 2, 18: 2} {
		files := newDeckGame("c.csv", fmt.Sprintf("name,count\nCrab,%d\n", copies), `{ text = "{name}", inset = 6 }`)
		pdf := pdftest.Read(t, buildKitPDF(t, files, pipeline.Flag{Key: "paper", Value: "letter"}))
		if lastPageCount := strings.Count(pdf.ExtractText(pdf.PageCount()-1), "Crab"); pdf.PageCount() != pages || lastPageCount != copies-9*(pages-1) {
			t.Errorf("%d cards take %d pages, with %d on the last", copies, pdf.PageCount(), lastPageCount)
		}
	}
}

func TestCollidingFileNamesAreDisambiguated(t *testing.T) {
	dir := t.TempDir()
	files := newDeckGame("c.csv", "id,name\n,Big Crab\n,big crab\n,Big/Crab\n,big-crab-2\na/b,x\na:b,x\nc,x\nc.back,x\n", "")
	files["game.toml"] += "back = 'default'\n"
	if _, err := pipelinetest.CheckWithoutDiagnostics(t, files.FS(), pipeline.Options{}).WriteFiles(t.Context(), dir, nil); err != nil {
		t.Fatal(err)
	}
	if faces, _ := os.ReadDir(filepath.Join(dir, "svg", "cards")); len(faces) != 16 {
		t.Errorf("8 cards with backs became %v", faces)
	}
	assertOneDiagnostic(t, newDeckGame("c.csv", "id,name\ncrab,A\nCRAB,B\n", ""), "c.csv:3:1: error", "c.csv:2:1")
}
