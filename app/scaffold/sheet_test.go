package scaffold_test

import (
	"archive/zip"
	"fmt"
	"image/color"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/app/scaffold"
	"punchboard/internal/diag"
)

const circleSVG = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9"/></svg>`

// createGame creates a game from sheet, which is one of files, and checks it.
func createGame(t *testing.T, files pipelinetest.Files, sheet string) (game scaffold.SheetGame, diagnostics []*diag.Diagnostic, result *pipeline.Result) {
	t.Helper()
	root, list := files.WriteTempDir(t), &diag.List{}
	dir := filepath.Join(root, "mine")
	game, err := scaffold.NewFromSheet(dir, filepath.Join(root, sheet), nil, list)
	if err != nil || list.HasErrors() {
		t.Fatal(err, list.All())
	}
	if _, err := scaffold.Create(dir, game.Files); err != nil {
		t.Fatal(err)
	}
	return game, list.All(), pipelinetest.CheckGame(t, os.DirFS(dir), pipeline.Options{NoSheets: true})
}

func assertCleanBuild(t *testing.T, result *pipeline.Result, expectedCount int) {
	t.Helper()
	if actual := pipelinetest.FormatDiagnostics(result); actual != "" || len(result.Pieces) != expectedCount {
		t.Fatalf("%d pieces, expected %d; diagnostics: %s", len(result.Pieces), expectedCount, actual)
	}
}

// encodeODS returns a workbook. Each tab is its name on one line, followed by comma-separated rows.
func encodeODS(t *testing.T, tabs ...string) string {
	t.Helper()
	content := `<office:document-content xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0" xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0" xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"><office:body><office:spreadsheet>`
	for _, tab := range tabs {
		lines := strings.Split(tab, "\n")
		content += fmt.Sprintf(`<table:table table:name=%q>`, lines[0])
		for _, line := range lines[1:] {
			const start, end = `<table:table-cell office:value-type="string"><text:p>`, `</text:p></table:table-cell>`
			content += "<table:table-row>" + start + strings.ReplaceAll(line, ",", end+start) + end + "</table:table-row>"
		}
		content += "</table:table>"
	}
	var data strings.Builder
	archive := zip.NewWriter(&data)
	part, err := archive.Create("content.xml")
	if err != nil {
		t.Fatal(err)
	}
	fmt.Fprint(part, content, "</office:spreadsheet></office:body></office:document-content>")
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func TestNewFromSheetSelectsItemTabs(t *testing.T) {
	const cards = "Cards\nName,Type,Cost\nFox,Beast,1\nOwl,Beast,2\nZap,Spell,1"
	for _, test := range []struct {
		tab        string
		isSelected bool
	}{
		{"Notes\nRemember to nerf the fox.\nAsk about the box.", false},
		{"Sheet2\nRemember to nerf the fox.\nAsk about the box.", false},
		{"Sheet2\nTotal cards,3\nAverage cost,1.33", false},
		{"Sheet2\nType,Count\nBeast,2\nSpell,1", false},
		{"Types\nName,Colour\nBeast,red\nSpell,blue", false},
		{"Stats\nName,Value\nCards,#REF!", false},
		{"Playtests v2\nName,Score\nFirst,3", false},
		{"Empty\nName,Text", false},
		{"Heroes\nName,HP\nAda,3", true},
		{"Questions\nQuestion\nWhy?", true},
		{"History\nName,Effect\nFlood,Discard a card.", true},
		{"Ereignisse\nEreignis,Wirkung,Kosten\nFlut,Wirf eine Karte ab,1\nSturm,Ziehe eine Karte,2", true},
	} {
		t.Run(test.tab, func(t *testing.T) {
			game, _, result := createGame(t, pipelinetest.Files{"game.ods": encodeODS(t, test.tab, cards)}, "game.ods")
			name, _, _ := strings.Cut(test.tab, "\n")
			expectedTabs, expectedCount := []string{"Cards"}, 3
			if test.isSelected {
				expectedTabs, expectedCount = []string{name, "Cards"}, 2+strings.Count(test.tab, "\n")
			} else if len(game.OmittedTabs) != 1 || game.OmittedTabs[0].Name != name {
				t.Errorf("omitted %v, expected %s", game.OmittedTabs, name)
			}
			if !slices.Equal(game.Tabs, expectedTabs) {
				t.Errorf("selected %v, expected %v", game.Tabs, expectedTabs)
			}
			assertCleanBuild(t, result, expectedCount)
		})
	}
}

func TestNewFromSheetCopiesNamedImages(t *testing.T) {
	for _, test := range []struct{ cell, source, expected string }{
		{"imp.svg", "data/imp.svg", "imp.svg"},
		{"Imp.SVG", "data/img/monsters/imp.svg", "img/monsters/imp.svg"},
		{`img\imp.svg`, "data/img/imp.svg", "img/imp.svg"},
		{"imp", "data/img/imp.svg", "img/imp.svg"},
		{"imp.svg", "img/imp.svg", "img/imp.svg"},
		{"drawn/imp.svg", "drawn/imp.svg", "drawn/imp.svg"},
		{"../drawn/imp.svg", "drawn/imp.svg", "drawn/imp.svg"},
		{"../imp.svg", "imp.svg", "imp.svg"},
		{`C:\game\img\imp.svg`, "data/img/imp.svg", "img/imp.svg"},
	} {
		t.Run(test.cell+" in "+test.source, func(t *testing.T) {
			files := pipelinetest.Files{"data/cards.csv": "Name,Picture\nImp," + test.cell, test.source: circleSVG, "data/unused.svg": circleSVG, "private/imp.svg": "unrelated"}
			game, _, result := createGame(t, files, "data/cards.csv")
			if actual := slices.Sorted(maps.Keys(game.Files)); len(actual) != 3 || !slices.Contains(actual, test.expected) {
				t.Errorf("files are %v, expected the image at %s", actual, test.expected)
			}
			assertCleanBuild(t, result, 1)
			if extent := pipelinetest.RenderFace(t, result.Pieces[0], result.Pieces[0].Front).FindColorBounds(color.RGBA{A: 255}); extent.W < 30 {
				t.Errorf("the image covers %v", extent)
			}
		})
	}
}

func TestNewFromSheetWarnsOnlyOfDifferingMatches(t *testing.T) {
	for content, expectedCount := range map[string]int{circleSVG: 0, circleSVG + "\n": 1} {
		_, diagnostics, result := createGame(t, pipelinetest.Files{"cards.csv": "Name,Art\nImp,imp.svg", "img/imp.svg": circleSVG, "old/img/imp.svg": content}, "cards.csv")
		if len(diagnostics) != expectedCount {
			t.Errorf("diagnostics are %v, expected %d", diagnostics, expectedCount)
		}
		assertCleanBuild(t, result, 1)
	}
}

func TestNewFromSheetCopiesInlineIcons(t *testing.T) {
	game, _, result := createGame(t, pipelinetest.Files{"cards.csv": "Name,Text\nImp,Gain :zorkmid: now.", "img/zorkmid.svg": circleSVG}, "cards.csv")
	if game.Files["icons/zorkmid.svg"] == nil {
		t.Error("icons/zorkmid.svg was not copied")
	}
	assertCleanBuild(t, result, 1)
}

func TestNewFromSheetNamesColumnsOfHeaderlessSheet(t *testing.T) {
	for _, sheet := range []string{"Fox,Takes a coin\nOwl,Draws", "Fox,1,Takes a coin\nOwl,2,Draws a card"} {
		game, diagnostics, result := createGame(t, pipelinetest.Files{"cards.csv": sheet}, "cards.csv")
		if !strings.Contains(string(game.Files["game.toml"]), `columns = ["name", `) || len(diagnostics) != 1 || !strings.Contains(diagnostics[0].Message, "no header") {
			t.Errorf("diagnostics are %v, and game.toml is:\n%s", diagnostics, game.Files["game.toml"])
		}
		assertCleanBuild(t, result, 2)
	}
}

func TestNewFromSheetDisablesCellExpressionsOnlyForSymbols(t *testing.T) {
	for sheet, expected := range map[string]bool{"Name,Cost,Text\nElk,{2}{G},Add {R}.": true, "Name,Cost,Text\nElk,2,Gain {cost * 2}.": false} {
		game, _, result := createGame(t, pipelinetest.Files{"cards.csv": sheet}, "cards.csv")
		if actual := strings.Contains(string(game.Files["game.toml"]), "cell_expressions = false"); actual != expected {
			t.Errorf("%q: cell_expressions = false is %t, expected %t", sheet, actual, expected)
		}
		assertCleanBuild(t, result, 1)
	}
}

func TestNewFromSheetAssignsDistinctTypeColors(t *testing.T) {
	_, _, result := createGame(t, pipelinetest.Files{"cards.csv": "Name,Type\nA,Creature\nB,Spell\nC,Item\nD,Land\nE,Trap\nF,Event\nG,Hero\nH,Relic"}, "cards.csv")
	assertCleanBuild(t, result, 8)
	colors := map[color.RGBA]bool{}
	for _, piece := range result.Pieces {
		colors[pipelinetest.RenderFace(t, piece, piece.Front).GetColorAt(1, 40)] = true
	}
	if len(colors) != 8 {
		t.Errorf("8 types have %d colors", len(colors))
	}
}

func TestAroundSheetOmitsNumberedRowsOfEmptyBraces(t *testing.T) {
	_, diagnostics, result := createGame(t, pipelinetest.Files{"cards.csv": "Name,Cost,ID\nElk,{G},1\nOx,{R},2\n,{},3\n,{},4"}, "cards.csv")
	if len(result.Pieces) != 2 || len(diagnostics) != 1 {
		t.Errorf("%d pieces, expected 2; diagnostics: %v", len(result.Pieces), diagnostics)
	}
}

func TestAroundSheetBuildsWhereTheInferredTitleHasARepeatedHeader(t *testing.T) {
	_, _, result := createGame(t, pipelinetest.Files{"cards.csv": "Count,Animal,Animal\n1,Elk,Ox\n2,Owl,Fox"}, "cards.csv")
	if actual := pipelinetest.FormatDiagnostics(result); len(result.Pieces) != 2 || strings.Contains(actual, "error") {
		t.Errorf("%d pieces, expected 2; diagnostics: %s", len(result.Pieces), actual)
	}
}

func TestNewFromSheetOmitsAColumnOfJSON(t *testing.T) {
	cell := `"{""name"":""Owl"",""tags"":""` + strings.Repeat("a:b", 60) + `""}"`
	_, _, result := createGame(t, pipelinetest.Files{"cards.csv": "name,text,export\nOwl,Draw 1.," + cell + "\n"}, "cards.csv")
	if actual := pipelinetest.FormatDiagnostics(result); result.Diagnostics.HasErrors() || len(result.Pieces) != 1 || !strings.Contains(actual, "holds JSON") {
		t.Errorf("%d pieces, expected 1 and a warning about JSON; diagnostics: %s", len(result.Pieces), actual)
	}
}

func TestNewFromSheetKeepsAHeaderOfPhrases(t *testing.T) {
	const sheet = "Mazo,Nombre del perfil,Nivel de experiencia\nAzul,Analista,Principiante\nAzul,Auditora,Experta\n"
	if _, _, result := createGame(t, pipelinetest.Files{"cartas.csv": sheet}, "cartas.csv"); len(result.Pieces) != 2 {
		t.Errorf("%d pieces, expected 2", len(result.Pieces))
	}
}

func TestNewFromSheetWarnsOfCommentLinesAndTheFirstHeading(t *testing.T) {
	for sheet, expectedLine := range map[string]int{
		"kind,name,cost,rent,tax\n1,Mill,2,3,4\n#Goes to jail, then back\n2,Farm,3,4,5\n":    3,
		"name,text,cost\nBirds,,\nOwl,Draw 1.,2\nJay,Draw 2.,3\n,,\nFish,,\nEel,Draw 3.,4\n": 2,
	} {
		_, diagnostics, _ := createGame(t, pipelinetest.Files{"cards.csv": sheet}, "cards.csv")
		if len(diagnostics) != 1 || !strings.Contains(diagnostics[0].Message, "heading or a note") || diagnostics[0].Position().Line != expectedLine {
			t.Errorf("diagnostics of %q are %v, expected a warning at line %d", sheet, diagnostics, expectedLine)
		}
	}
}

func TestNewFromSheetBreaksALongWordWithColons(t *testing.T) {
	_, _, result := createGame(t, pipelinetest.Files{"cards.csv": "name,text\nOwl," + strings.Repeat("speed:2_", 20) + "\n"}, "cards.csv")
	assertCleanBuild(t, result, 1)
}
