package data_test

import (
	"os"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/render/pdf/pdftest"
)

func TestInkSaverReducesInkToOneThird(t *testing.T) {
	for _, game := range listShippedGames(t) {
		t.Run(game, func(t *testing.T) {
			t.Parallel()
			inkRatio := measureInk(t, game, pipeline.Flag{Key: "ink_saver", Value: "true"}) / measureInk(t, game)
			t.Logf("%.1f%% of the ink", 100*inkRatio)
			if !(inkRatio > 0 && inkRatio <= 1.0/3) {
				t.Error("expected an ink ratio in (0, 1/3]")
			}
		})
	}
}

// measureInk sums 255 minus each channel value over game's sheets, as rendered by PDFium.
func measureInk(t *testing.T, game string, flags ...pipeline.Flag) (ink float64) {
	t.Helper()
	// Lines are at least one pixel wide, so a lower resolution overestimates line art.
	const dpi = 50
	result := pipelinetest.CheckWithoutDiagnostics(t, os.DirFS(game), pipeline.Options{Flags: flags})
	sheets := pdftest.Read(t, pipelinetest.EncodePDF(t, result.NewSheetDocuments("kit.pdf", result.Plan)[0]))
	for page := range sheets.PageCount() {
		for _, channel := range sheets.RenderPage(page, dpi).Pix {
			ink += float64(255 - channel)
		}
	}
	return ink
}
