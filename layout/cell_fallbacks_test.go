package layout_test

import (
	"reflect"
	"strings"
	"testing"

	"punchboard/app/export"
	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/gamefs"
)

func createBuiltInDeck(sheet string) pipelinetest.Files {
	return pipelinetest.Files{"cards.csv": sheet, "game.toml": "[components.cards]\nitems = 'cards.csv'\n"}
}

func TestBlankedFormulaErrorFailsOnlyVendorExportsOfItsPiece(t *testing.T) {
	for sheet, isPrinted := range map[string]bool{
		"Name,Power\nA,1\nB,#REF!":      true,
		"Name,Text\nA,\nB,#REF!":        true,
		"Name,Flavor\nA,Once.\nB,#REF!": true,
		"Name,_Ratio\nA,1\nB,#REF!":     false,
	} {
		for _, target := range export.ListTargets() {
			for only, isSelected := range map[string]bool{"cards": true, "cards/a": false} {
				result, err := target.CheckGame(t.Context(), gamefs.New(createBuiltInDeck(sheet).FS(), "."), pipeline.Options{Only: []string{only}}, nil)
				if err != nil {
					t.Fatal(err)
				}
				expected := isPrinted && isSelected && (target.ListProducts != nil || target.Name == "press")
				if actual := pipelinetest.FormatDiagnostics(result.Result); strings.Contains(actual, "error: this cell's formula gives the error #REF!") != expected {
					t.Errorf("%q, %s --only %s: diagnostics are %q, expected an error: %v", sheet, target.Name, only, actual, expected)
				}
			}
		}
	}
}

func TestUnknownIconInCellPrintsAsTyped(t *testing.T) {
	files := createBuiltInDeck("Name,Text\nA,Pay :zorblax: now.\nB,Gain :zorblax: :zorblax:")
	assertSingleDiagnostic(t, files, `cards.csv:2:8: warning: there is no icon "zorblax", so :zorblax: prints as typed`)
	piece := pipelinetest.CheckGame(t, files.FS(), pipeline.Options{}).Pieces[0]
	if !reflect.DeepEqual(pipelinetest.RenderFace(t, piece, piece.Front), renderFirstFront(t, createBuiltInDeck("Name,Text\nA,Pay \\:zorblax: now."))) {
		t.Error("the face differs from that of the escaped text")
	}
	assertSingleDiagnostic(t, createBuiltInDeck("Name,Text\nA,Pay :heartts:"), `cards.csv:2:8: error: icon "heartts" not found`)
	assertSingleDiagnostic(t, createImageDeck(`{ text = "{picture} :zorblax:", inset = 8 }`, "x"), `game.toml:5:32: error: icon "zorblax" not found`)
}

func TestBuiltInDesignBuildsWithImageLinks(t *testing.T) {
	files := createBuiltInDeck("Name,Artwork URL\nImp,https://example.invalid/imp.jpg\nElf,https://example.invalid/elf.jpg")
	if result := pipelinetest.CheckGame(t, files.FS(), pipeline.Options{}); result.Diagnostics.HasErrors() || len(result.Pieces) != 2 {
		t.Errorf("actual piece count is %d, expected 2 and no error: %s", len(result.Pieces), pipelinetest.FormatDiagnostics(result))
	}
}
