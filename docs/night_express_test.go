package docs_test

import (
	"os"
	"strings"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/render/pdf"
	"punchboard/internal/render/pdf/pdftest"
	"punchboard/internal/scene"
	"punchboard/internal/testkit/golden"
	"punchboard/internal/variant"
)

func TestExamplesOfAWholeGame(t *testing.T) {
	gameFS := os.DirFS("examples/night-express")
	result, french := pipelinetest.CheckWithoutDiagnostics(t, gameFS, pipeline.Options{}), pipelinetest.CheckWithoutDiagnostics(t, gameFS, pipeline.Options{Variant: variant.SetLanguage("", "fr")})
	checkVariantsAndExports(t, gameFS, result)
	assertIconAuthorsCredited(t, result)
	if cardCount := result.Game.GetCollection("cars").PieceCount(); cardCount != 120 {
		t.Errorf("its README says 120 cards, and it has %d", cardCount)
	}
	rules := pdftest.Read(t, pipelinetest.EncodePDF(t, pipeline.Document{Document: pdf.NewDocument("", result.RulebookPages[:2]...)}))
	if text := strings.Join(strings.Fields(rules.ExtractText(1)), " "); !strings.Contains(text, "Young Serif (") {
		t.Errorf("its own font is not credited:\n%s", text)
	}
	// In a single-column layout, the card list would start on page 1 with one or two words per line.
	if text := rules.ExtractText(0); strings.Contains(text, "Couchette") {
		t.Errorf("the list of cards doesn't span the second page:\n%s", text)
	}
	const sheetIndex = 6
	sheets := result.Plan.Sheets
	pages := []scene.Page{result.Plan.DrawPage(sheets[sheetIndex].FrontPage), result.Plan.DrawPage(sheets[len(sheets)-1].FrontPage), french.RulebookPages[0]}
	golden.Compare(t, "pictures/night-express.jpg", renderSideBySide(t, addPaperBackground(pages...), 1200))
}
