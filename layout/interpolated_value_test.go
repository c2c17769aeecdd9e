package layout_test

import (
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
)

func TestNestedListsAndTablesAreInterpolated(t *testing.T) {
	for _, layer := range []string{
		`repeat = ["{cost * 5}"], width = "{it}"`,
		`repeat = [[1, "{cost * 5}"]], width = "{it[1]}"`,
		`repeat = [{ wide = "{cost * 5}" }, { wide = 1, extra = 1 }], width = "{it.wide + it.extra}"`,
		`with = { sizes = { wide = ["{cost * 5}"] } }, width = "{sizes.wide[0]}"`,
	} {
		result := pipelinetest.CheckWithoutDiagnostics(t, pipelinetest.NewGame(`[components.cards]
items = [{ name = "One", cost = 1 }, { name = "Two", cost = 2 }]
front = "face"
[templates.face]
layers = [{ shape = "rect", fill = "red", left = 5, top = 5, height = 5, `+layer+` }]
`).FS(), pipeline.Options{})
		for i, piece := range result.Pieces {
			if actual := pipelinetest.RenderFace(t, piece, piece.Front).FindColorBounds(red); !areRectsClose(actual, newRect(5, 5, float64(5*(i+1)), 5)) {
				t.Errorf("with %s, card %d has a bar at %v", layer, i+1, actual)
			}
		}
	}
}
