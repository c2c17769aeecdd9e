package layout_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/components"
	"punchboard/internal/diag"
	"punchboard/internal/render/pdf/pdftest"
	"punchboard/internal/scene"
	"punchboard/layout"
)

func newDieGame(faces, keys string) pipelinetest.Files {
	return pipelinetest.NewGame("[dice.luck]\nfaces = " + faces + "\n[components.die]\nkind = 'die'\ndice = 'luck'\n" + keys)
}

const deckAndBoxTOML = "[game]\nname = 'Try'\n[components.deck]\ncount = 40\n[components.case]\nkind = 'box'\n"

func renderPanel(t *testing.T, panel scene.Panel) pipelinetest.FaceImage {
	return pipelinetest.RenderFace(t, &scene.Piece{Geometry: scene.Geometry{Size: panel.Size}}, panel.Face)
}

func TestDiePrintsFacesWithEqualFrequency(t *testing.T) {
	for faces, expectedCount := range map[int]int{2: 3, 3: 2, 4: 1, 5: 2, 6: 1, 8: 1, 10: 1, 12: 1, 20: 1} {
		for _, form := range []string{"net", "stickers"} {
			result := pipelinetest.CheckWithoutDiagnostics(t, newDieGame(fmt.Sprint(faces), "form = '"+form+"'\nfront = 'f'\n[templates.f]\n"+
				"layers = [{ text = '<{face}={n}>', font_size = 4, min_font_size = 4, top = '55%', align = 'center' }]").FS(), pipeline.Options{})
			pdfText := strings.Join(strings.Fields(pdftest.Read(t, pipelinetest.EncodePDF(t, result.Documents()[0])).ExtractText(0)), "")
			if actual := strings.Count(pdfText, "="); actual != faces*expectedCount || len(result.Pieces[0].Panels) != actual {
				t.Errorf("%s of %d: %d faces are printed, and there are %d panels", form, faces, actual, len(result.Pieces[0].Panels))
			}
			for face := 1; face <= faces; face++ {
				if actual := strings.Count(pdfText, fmt.Sprintf("<%d=%d>", face, face)); actual != expectedCount {
					t.Errorf("%s of %d: face %d is printed %d times in %q", form, faces, face, actual, pdfText)
				}
			}
		}
	}
}

func TestSixSidedDieDrawsPipsForSmallNumbers(t *testing.T) {
	piece := pipelinetest.CheckWithoutDiagnostics(t, newDieGame(`["", 1, 2, 3, 5, 6]`, "").FS(), pipeline.Options{}).Pieces[0]
	var pipCounts []int
	for _, panel := range piece.Panels {
		rendered, pipCount := renderPanel(t, panel), 0
		for cell := range 9 {
			if rendered.GetColorAt(5.2+4.8*float64(cell%3), 5.2+4.8*float64(cell/3)).G < 110 {
				pipCount++
			}
		}
		pipCounts = append(pipCounts, pipCount)
	}
	if !slices.Equal(pipCounts, []int{0, 1, 2, 3, 5, 6}) {
		t.Errorf("the faces have %v pips", pipCounts)
	}
}

func TestBuiltInDieDrawsEveryFaceLabel(t *testing.T) {
	for faces, expected := range map[string]string{
		"4": "1 2 3 4", "8": "1 2 3 4 5 6 7 8", "10": "1 9 10", "12": "10 11 12", "20": "13 19 20", "[0, 10, 200]": "10 200",
		`["Shield", "Roll again", ":hearts:", "-1", "", "1:2"]`: "Shield Roll again 1:2",
		`[{ icon = "anchor", hits = 2 }, { miss = true }]`:      "miss",
	} {
		for _, form := range []string{"net", "stickers"} {
			piece := pipelinetest.CheckWithoutDiagnostics(t, newDieGame(faces+"\nresult = '1'", "form = '"+form+"'").FS(), pipeline.Options{}).Pieces[0]
			assertFaceText(t, form+" of "+faces, piece.Front, strings.Fields(expected)...)
		}
	}
}

func TestBoxSizeIsComputedFromContents(t *testing.T) {
	for keys, expected := range map[string]string{
		"holds = 'deck'": "65.0 90.4 15.5",
		"holds = 'deck'\norientation = 'landscape'": "90.4 65.0 15.5",
		"holds = 'deck'\nthickness = 0.01":          "65.0 90.4 6.0",
		"size = [50, 40]\ndepth = 20":               "51.5 41.5 21.5",
		"holds = ['deck', 'wide']\nthickness = 0.5\n[components.wide]\nsize = [100, 50]\ncount = 10": "65.0 101.5 26.5",
	} {
		panels := pipelinetest.CheckWithoutDiagnostics(t, pipelinetest.NewGame(deckAndBoxTOML+keys).FS(), pipeline.Options{}).Pieces[1].Panels
		if actual := fmt.Sprintf("%.1f %.1f %.1f", panels[0].Size.W, panels[0].Size.H, panels[2].Size.W); actual != expected {
			t.Errorf("%q: the box is %s, not %s", keys, actual, expected)
		}
	}
}

func TestBoxPanelsStayUprightAfterRefit(t *testing.T) {
	refit := func(*components.Game, *diag.List) func(*components.Collection, layout.FaceGeometry) layout.FaceGeometry {
		return func(_ *components.Collection, geometry layout.FaceGeometry) layout.FaceGeometry {
			if geometry.Depth > 0 {
				geometry.Size, geometry.Depth = scene.Size{W: 70, H: 100}, 20
			}
			return geometry
		}
	}
	box := pipelinetest.CheckWithoutDiagnostics(t, pipelinetest.NewGame(deckAndBoxTOML+`holds = "deck"
front = "mark"
side = "mark"
[templates.mark]
layers = [{ shape = "rect", fill = "{panel == 'back' ? 'blue' : 'red'}", left = 2, top = 3, width = 8, height = 4 }]
`).FS(), pipeline.Options{Refit: refit}).Pieces[1]
	for i, expected := range []scene.Rect{newRect(2, 3, 8, 4), {}, newRect(13, 2, 4, 8), newRect(13, 2, 4, 8), newRect(2, 3, 8, 4), newRect(2, 3, 8, 4)} {
		if actual := renderPanel(t, box.Panels[i]).FindColorBounds(red); !areRectsClose(actual, expected) {
			t.Errorf("the mark on the %s is at %v", box.Panels[i].Name, actual)
		}
	}
	// In the net, the back is offset by side + front + side horizontally and by lid + flap vertically.
	if actual := pipelinetest.RenderFace(t, box, box.Front).FindColorBounds(blue); !areRectsClose(actual, newRect(112, 38, 8, 4)) {
		t.Errorf("in the net, the back's mark is at %v", actual)
	}
}

func TestBoxSidesInheritFrontColor(t *testing.T) {
	box := pipelinetest.CheckWithoutDiagnostics(t, pipelinetest.NewGame(deckAndBoxTOML+"holds = 'deck'\nfront = 'f'\n[templates.f]\nfill = 'red'").FS(), pipeline.Options{}).Pieces[1]
	for _, panel := range box.Panels {
		if actual := renderPanel(t, panel).GetColorAt(1, 1); actual != red {
			t.Errorf("the %s is %v", panel.Name, actual)
		}
	}
}

func TestFoldedPieceErrorsHaveSourceLocations(t *testing.T) {
	newModelGame := func(keys string) pipelinetest.Files {
		return pipelinetest.NewGame("[components.m]\nkind = 'model'\noutline = 'M0 0H40V40H0Z'\n" + keys)
	}
	for expected, game := range map[string]pipelinetest.Files{
		`1:13: error: this die has no dice key`:                  pipelinetest.NewGame("[components.d]\nkind = 'die'"),
		`3:8: error: die "luck" not found under`:                 pipelinetest.NewGame("[components.d]\nkind = 'die'\ndice = 'luck'"),
		`5:8: error: no fair die with 7 faces`:                   newDieGame("7", ""),
		`6:8: error: laid flat, the die "die" is 258 × 329`:      newDieGame("6", "size = 80"),
		`6:8: error: a die's size is one length`:                 newDieGame("6", "size = [10, 20]"),
		`6:8: error: a face of a die can't be 2 × 2 mm`:          newDieGame("6", "size = 2"),
		`6:1: error: shape does nothing for a die`:               newDieGame("6", "shape = 'hex'"),
		`5:13: error: this box has no holds or depth key`:        pipelinetest.NewGame(deckAndBoxTOML),
		`7:9: error: component "dek" not found`:                  pipelinetest.NewGame(deckAndBoxTOML + "holds = 'dek'"),
		`7:9: error: a box holds cards, tiles or tokens`:         pipelinetest.NewGame(deckAndBoxTOML + "holds = 'case'"),
		`7:9: error: laid flat, the box "case" is`:               pipelinetest.NewGame(deckAndBoxTOML + "holds = 'deck'\nthickness = 2"),
		`8:8: error: this box is for 40 × 40 mm, but holds`:      pipelinetest.NewGame(deckAndBoxTOML + "holds = 'deck'\nsize = 40"),
		`4:10: error: this fold runs outside`:                    newModelGame("folds = [{ from = [0, 20], to = [50, 20] }]"),
		`4:10: error: this slot runs outside`:                    newModelGame("slots = [{ from = [30, 20], to = [50, 20] }]"),
		`4:10: error: this slot is so wide`:                      newModelGame("slots = [{ from = [5, 1], to = [30, 1], width = 6 }]"),
		`4:9: error: this tab doesn't lie along a straight edge`: newModelGame("tabs = [{ from = [0, 0], to = [40, 40] }]"),
	} {
		if actual := pipelinetest.FormatDiagnostics(pipelinetest.CheckGame(t, game.FS(), pipeline.Options{})); !strings.Contains(actual, "game.toml:"+expected) || strings.Contains(actual, "\n") {
			t.Errorf("expected only %q, actual:\n%s", expected, actual)
		}
	}
}

func TestDieThumbnailUsesNonBlankFace(t *testing.T) {
	result := pipelinetest.CheckWithoutDiagnostics(t, newDieGame(`["", "", "Hit", "", "", ""]`, "").FS(), pipeline.Options{})
	if die := result.Pieces[0]; result.Engine.GetThumbnail(die, "front") != result.Engine.GetThumbnail(die, "3") {
		t.Error("the die is pictured by a blank face")
	}
}
