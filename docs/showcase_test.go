package docs_test

import (
	"os"
	"slices"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/scene"
	"punchboard/internal/testkit/golden"
	"punchboard/layout/sheet"
)

var showcasedComponents = map[string][]string{
	"marooned": {"landmarks", "maps"}, "hit-the-deck": {"surfers", "ship"}, "oasis": {"tiles", "board"}, "pirates-and-ninjas": {"island", "ninjas"},
}

// The README shows each game by the sheets on which some components start, and its rulebook's first page.
func TestExamplesOfTheShippedGames(t *testing.T) {
	for game, componentNames := range showcasedComponents {
		result := pipelinetest.CheckWithoutDiagnostics(t, os.DirFS("../data/"+game), pipeline.Options{Flags: []pipeline.Flag{{Key: "paper", Value: "letter"}}})
		assertIconAuthorsCredited(t, result)
		var pages []scene.Page
		for _, component := range componentNames {
			i := slices.IndexFunc(result.Plan.Sheets, func(s sheet.Sheet) bool {
				return slices.ContainsFunc(s.Placements, func(p sheet.Placement) bool { return p.Piece.Component == component })
			})
			if i < 0 {
				t.Fatalf("no sheet of %s has %s", game, component)
			}
			pages = append(pages, result.Plan.DrawPage(result.Plan.Sheets[i].FrontPage))
		}
		golden.Compare(t, "pictures/"+game+".jpg", renderSideBySide(t, addPaperBackground(append(pages, result.RulebookPages[0])...), 1500))
	}
}
