package data_test

import (
	"math"
	"os"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/scene"
)

// publishedVariant restores the errors in a game's published rules.
const publishedVariant = "as-published"

func listShippedGames(t testing.TB) []string {
	t.Helper()
	games, _ := pipeline.FindGames(".")
	return games
}

// assertSheetsDrawn fails unless result has sheets, and the front of each has art on paper whose short side is paperWidth millimetres.
func assertSheetsDrawn(t *testing.T, result *pipeline.Result, paperWidth float64) {
	t.Helper()
	if len(result.Plan.Sheets) == 0 {
		t.Error("the plan has no sheets")
	}
	for i, sheet := range result.Plan.Sheets {
		page := result.Plan.DrawPage(sheet.FrontPage)
		if bounds := scene.ComputeBounds(page.Nodes); math.Abs(min(page.Size.W, page.Size.H)-paperWidth) > 0.01 || bounds.W < 10 || bounds.H < 10 {
			t.Errorf("sheet %d is %v with art in %v, expected art on paper %g mm wide", i+1, page.Size, bounds, paperWidth)
		}
	}
}

func TestGamesAndVariantsReportNoDiagnostics(t *testing.T) {
	for _, game := range listShippedGames(t) {
		t.Run(game, func(t *testing.T) {
			result := pipelinetest.CheckWithoutDiagnostics(t, os.DirFS(game), pipeline.Options{Flags: []pipeline.Flag{{Key: "paper", Value: "letter"}}})
			assertSheetsDrawn(t, result, 215.9)
			for _, variant := range append(result.Game.Variants, "") {
				if variant != publishedVariant {
					assertSheetsDrawn(t, pipelinetest.CheckWithoutDiagnostics(t, os.DirFS(game), pipeline.Options{Variant: variant}), 210)
				}
			}
		})
	}
}
