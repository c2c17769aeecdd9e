package pipeline_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/render/pdf/pdftest"
)

const redTokenTOML = "[templates.red]\nfill = '#ff0000'\n[components.coins]\nkind = 'token'\nfront = 'red'\n"

func TestBuiltInLabelsAreValidAndDocumented(t *testing.T) {
	data, _ := os.ReadFile("label_stocks.toml")
	manual, _ := os.ReadFile("../../docs/printing.md")
	matches := regexp.MustCompile(`(?m)^\[(.+)\]$`).FindAllStringSubmatch(string(data), -1)
	if len(matches) == 0 {
		t.Fatal("label_stocks.toml has no entries")
	}
	for _, match := range matches {
		result := pipelinetest.CheckWithoutDiagnostics(t, pipelinetest.NewGame(redTokenTOML+"size = 10\nlabels = '"+match[1]+"'").FS(), pipeline.Options{})
		if result.Plan.Sheets[0].Labels == nil || !strings.Contains(string(manual), "`"+match[1]+"`") {
			t.Errorf("%s is unused or undocumented", match[1])
		}
	}
}

func TestLabelDiagnostics(t *testing.T) {
	const stock = "labels = 'own'\n[labels.own]\norigin = [10, 10]\n"
	for toml, expected := range map[string]string{
		"labels = 'avery-5161'":                                           `label sheet "avery-5161" not found`,
		"size = 30\nlabels = 'Avery 5160'":                                `a label of "avery-5160" has room for`,
		"shape = 'square'\nsize = 20\nlabels = 'rayfilm-2525k'":           "reaches outside a round label",
		"size = 22\n" + stock + "pitch = [21, 21]\ncolumns = 2\nrows = 2": "has room for 21 × 21 mm",
		stock + "pitch = [30, 30]\ncolumns = 8\nrows = 2":                 "leave their paper",
		stock + "pitch = [0, 30]\ncolumns = 2\nrows = 2":                  "overlap",
		stock + "pitch = [30]\ncolumns = 2\nrows = 2":                     "pitch must be two lengths",
		stock + "pitch = [30, 30]\ncolumns = 0\nrows = 2":                 "whole numbers",
		stock + "columns = 2\nrows = 2":                                   "neither pitch nor size",
		stock + "pitch = [30, 30]\nrows = 2":                              `"columns" is missing`,
	} {
		result := pipelinetest.CheckGame(t, pipelinetest.NewGame(redTokenTOML+toml).FS(), pipeline.Options{})
		if actual := pipelinetest.FormatDiagnostics(result); len(result.Diagnostics.All()) != 1 || !strings.Contains(actual, expected) {
			t.Errorf("%s\ngives %q, expected one error with %q", toml, actual, expected)
		}
	}
}

func TestLabelBleedStopsHalfwayToUnusedLabels(t *testing.T) {
	game := redTokenTOML + "shape = 'square'\nsize = 20\nlabels = 'own'\n[labels.own]\npaper = 'a6'\norigin = [10, 10]\npitch = [22, 30]\ncolumns = 2\nrows = 2"
	documents := pipelinetest.CheckWithoutDiagnostics(t, pipelinetest.NewGame(game).FS(), pipeline.Options{}).Documents()
	page := pdftest.Read(t, pipelinetest.EncodePDF(t, documents[0])).RenderPage(0, 127)
	for x := range 200 {
		position, pixel := float64(x)/5, page.RGBAAt(x, 50) // along the label's top edge, where cut marks would be
		if pixel.R < 250 || position > 7.3 && position < 30.6 && pixel.G > 5 || position > 31.3 && pixel.G < 250 {
			t.Fatalf("the pixel at %.1f mm is %v", position, pixel)
		}
	}
}

func TestGuideListsStockAndManualSteps(t *testing.T) {
	game := allKindsGame + "[components.coins]\nkind = 'token'\nshape = 'circle'\nsize = 25\ncount = 40\nfront = 'plain'\nback = 'plain'\nlabels = 'rayfilm-2525k'\n" +
		"[components.faces]\nkind = 'die'\ndice = 'luck'\nform = 'stickers'\nlabels = 'rayfilm-2525k'\n"
	_, text := readGuide(t, game, pipeline.Flag{Key: "backs", Value: "manual"})
	for _, expected := range []string{"40 tokens", "Card Pages 1–", "Use 2 sheets of rayfilm-2525k (A4)", "Backs Pages 1–2.", "on the long edge", "Print kit-backs.pdf"} {
		if !strings.Contains(text, expected) {
			t.Errorf("the guide lacks %q: %s", expected, text)
		}
	}
	if _, text = readGuide(t, "[templates.f]\nfill = 'red'\n[components.sea]\nkind = 'board'\nsize = [300, 250]\nfront = 'f'"); !strings.Contains(text, "Paper Pages 1–2.") {
		t.Errorf("the board is not listed for paper: %s", text)
	}
}

func TestTrimmedFacesAreTransparentOutsideTheCut(t *testing.T) {
	game := "print = { trim = true, format = 'png', dpi = 254 }\n" + redTokenTOML + "outline = [[0, 0], [20, 0], [0, 10]]\nback = 'blank'\n[templates.blank]\nlayers = []"
	dir := t.TempDir()
	if _, err := pipelinetest.CheckGame(t, pipelinetest.NewGame(game).FS(), pipeline.Options{}).WriteFiles(t.Context(), dir, nil); err != nil {
		t.Fatal(err)
	}
	for name, insideX := range map[string]int{"coins.png": 10, "coins.back.png": 190} {
		img := pipelinetest.ReadPNG(t, filepath.Join(dir, "png", "coins", name))
		_, _, _, inside := img.At(insideX, 80).RGBA()
		_, _, _, outside := img.At(200-insideX, 80).RGBA()
		if img.Bounds().Dx() != 200 || img.Bounds().Dy() != 100 || inside != 0xffff || outside != 0 {
			t.Errorf("%s is %v, with alpha %d inside and %d outside", name, img.Bounds(), inside, outside)
		}
	}
}
