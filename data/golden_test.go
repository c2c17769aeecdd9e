package data_test

import (
	"os"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/testkit/golden"
)

// The images are outside data/, where every directory is a game.
const contactSheetDir = "../layout/testdata/contact-sheets"

func TestGoldenContactSheets(t *testing.T) {
	var names []string
	for _, game := range listShippedGames(t) {
		names = append(names, game+".png")
		t.Run(game, func(t *testing.T) {
			t.Parallel()
			result := pipelinetest.CheckWithoutDiagnostics(t, os.DirFS(game), pipeline.Options{NoSheets: true})
			golden.Compare(t, contactSheetDir+"/"+game+".png", pipelinetest.RenderContactSheet(t, result.Pieces, 700, 2))
		})
	}
	golden.CheckOrphans(t, contactSheetDir, names)
}
