package pipeline_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
)

// drawFront returns the pixels of the first piece's front, and the build's diagnostics.
func drawFront(t *testing.T, settings, file, sheet string) (pipelinetest.FaceImage, string) {
	t.Helper()
	files := pipelinetest.Files{"game.toml": "[components.cards]\nitems = '" + file + "'\n" + settings, file: sheet}
	result := pipelinetest.CheckGame(t, files.FS(), pipeline.Options{})
	if result.Diagnostics.HasErrors() {
		return pipelinetest.FaceImage{}, pipelinetest.FormatDiagnostics(result)
	}
	piece := result.Pieces[0]
	return pipelinetest.RenderFace(t, piece, piece.Front), pipelinetest.FormatDiagnostics(result)
}

func TestHiddenColumnPrintsOnlyWhereNamed(t *testing.T) {
	book := excelize.NewFile()
	err := errors.Join(book.SetSheetRow("Sheet1", "A1", &[]string{"Name", "Artist fee", "Text"}),
		book.SetSheetRow("Sheet1", "A2", &[]string{"Fox", "250", "Draw a card."}), book.SetColVisible("Sheet1", "B", false))
	data, writeErr := book.WriteToBuffer()
	if err = errors.Join(err, writeErr); err != nil {
		t.Fatal(err)
	}
	for settings, equivalentCSV := range map[string]string{
		"": "Name,Text\nFox,Draw a card.",
		"front = 't'\n[templates.t]\nlayers = [{ text = '{artist_fee}', inset = 8 }]": "Name,Artist fee\nFox,250",
	} {
		actual, diagnostics := drawFront(t, settings, "cards.xlsx", data.String())
		if expected, _ := drawFront(t, settings, "cards.csv", equivalentCSV); diagnostics != "" || !reflect.DeepEqual(actual, expected) {
			t.Errorf("with %q, the front differs from that of %q: %s", settings, equivalentCSV, diagnostics)
		}
	}
}

func TestBuiltInDesignDrawsInvalidColumns(t *testing.T) {
	for sheet, equivalent := range map[string]string{
		"Name,Ratio,Text\nFox,#N/A,Draw.": "Name,Ratio,Text\nFox,,Draw.",
		"Name,Bonus,Bonus\nFox,1,2":       "Name,Bonus,Bonus 2\nFox,1,2",
	} {
		actual, diagnostics := drawFront(t, "", "cards.csv", sheet)
		if expected, _ := drawFront(t, "", "cards.csv", equivalent); !strings.Contains(diagnostics, "warning") || !reflect.DeepEqual(actual, expected) {
			t.Errorf("the front of %q differs from that of %q, or has no warning: %s", sheet, equivalent, diagnostics)
		}
	}
	if _, diagnostics := drawFront(t, "", "cards.csv", "Name,Cost\nFox,#REF!"); !strings.Contains(diagnostics, "error: this cell's formula gives the error #REF!") {
		t.Errorf("an invalid cost gives: %s", diagnostics)
	}
}

func TestMissingHeaderIsReportedBesideUnknownName(t *testing.T) {
	_, diagnostics := drawFront(t, "front = 't'\n[templates.t]\nlayers = [{ text = '{effect}' }]", "cards.csv", "Fox,Takes a coin\nOwl,Draws")
	if !strings.Contains(diagnostics, `row 1 ("Fox", "Takes a coin") is taken as the header`) {
		t.Error(diagnostics)
	}
}
