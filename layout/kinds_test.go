package layout_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/render/pdf/pdftest"
	"punchboard/internal/scene"
)

func TestStandeeFacesAreUprightWhenFolded(t *testing.T) {
	piece := pipelinetest.CheckWithoutDiagnostics(t, pipelinetest.NewGame(`[components.pawns]
kind = "standee"
size = [20, 30]
base = 8
front = "front"
back = "back"
[templates.front]
layers = [{ shape = "rect", fill = "red", left = 2, top = 2, width = 4, height = 4 }]
[templates.back]
layers = [{ shape = "rect", fill = "blue", left = 2, top = 2, width = 4, height = 4 }]
`).FS(), pipeline.Options{}).Pieces[0]
	rendered := pipelinetest.RenderFace(t, piece, piece.Front)
	// The top edges of both faces meet at the fold, and the back is rotated by 180°.
	if front, back := rendered.FindColorBounds(red), rendered.FindColorBounds(blue); piece.Size != (scene.Size{W: 20, H: 76}) || !areRectsClose(front, newRect(2, 40, 4, 4)) || !areRectsClose(back, newRect(14, 32, 4, 4)) {
		t.Errorf("size %v, front mark %v, back mark %v", piece.Size, front, back)
	}
	var folds []string
	for _, line := range piece.Lines {
		folds = append(folds, fmt.Sprint(line.Kind, line.Path.Bounds()))
	}
	if actual := strings.Join(folds, " "); actual != "0 {0 38 20 0} 1 {0 68 20 0} 1 {0 8 20 0}" {
		t.Errorf("the folds are %s", actual)
	}
}

func TestTabsExtendOutlineAndBackIsMirrored(t *testing.T) {
	piece := pipelinetest.CheckWithoutDiagnostics(t, pipelinetest.NewGame(`[components.wall]
kind = "model"
outline = "M0 0H40V30H0Z"
tabs = [{ from = [0, 0], to = [0, 30], depth = 10 }]
front = "face"
back = "face"
[templates.face]
layers = [{ shape = "rect", fill = "red", left = 2, top = 2, width = 4, height = 4 }]
`).FS(), pipeline.Options{}).Pieces[0]
	front, back := pipelinetest.RenderFace(t, piece, piece.Front).FindColorBounds(red), pipelinetest.RenderFace(t, piece, piece.Back).FindColorBounds(red)
	if !areRectsClose(piece.Size.Rect(), newRect(0, 0, 50, 30)) || !areRectsClose(front, newRect(12, 2, 4, 4)) || !areRectsClose(back, newRect(2, 2, 4, 4)) {
		t.Errorf("size %v, front mark %v, back mark %v", piece.Size, front, back)
	}
	if len(piece.Lines) != 1 || !areRectsClose(piece.Lines[0].Path.Bounds(), newRect(10, 0, 0, 30)) {
		t.Errorf("the tab's fold is %v", piece.Lines)
	}
}

func TestBoardDrawsEachSpace(t *testing.T) {
	rendered := renderFirstFront(t, pipelinetest.NewGame(`[components.field]
kind = "board"
cell = 20
margin = 5
map = ["r..", "..b"]
legend = { r = { tone = "red" }, b = { tone = "blue" }, "." = { tone = "white" } }
space = "square"
[templates.square]
fill = "{tone}"
`))
	if r, b := rendered.FindColorBounds(red), rendered.FindColorBounds(blue); !areRectsClose(r, newRect(5, 5, 20, 20)) || !areRectsClose(b, newRect(45, 25, 20, 20)) {
		t.Errorf("red covers %v, and blue %v", r, b)
	}
}

func TestFillOnlyFrontUsesBuiltInSpaceTemplate(t *testing.T) {
	const board = "[components.field]\nkind = 'board'\ncell = 20\nmargin = 5\nmap = ['a']\nlegend.a = 'Lake'\nfront = 'f'\n[templates.f]\nfill = '#ff0000'\n"
	for layers, expectCovered := range map[string]bool{"": true, "layers = [{ shape = 'circle', width = 2 }]": false} {
		if actual := renderFirstFront(t, pipelinetest.NewGame(board+layers)).GetColorAt(7, 15) != red; actual != expectCovered {
			t.Errorf("with %q, a built-in space covers the front: %v", layers, actual)
		}
	}
}

func TestSpreadsheetWithoutTemplatePrintsEveryCell(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	words := strings.Fields("draw discard one two cards from your deck when this enters play gain coins")
	for _, size := range []string{"poker", "tarot", "bridge", "poker landscape", "square"} {
		sheet := "Name,Type,Cost,Attack,Victory Points,Text,Flavor,Home town\n"
		for i := range 9 {
			var text []string
			for range r.IntN(45) {
				text = append(text, words[r.IntN(len(words))])
			}
			sheet += fmt.Sprintf("Wolf%d,Beast%d,%d,+%d,7%d,%s end%d,howl%d,Somewhere far away%d\n", i, i%3, i, i, i, strings.Join(text, " "), i, i, i)
		}
		result := pipelinetest.CheckWithoutDiagnostics(t, pipelinetest.Files{"game.toml": fmt.Sprintf("[components.cards]\nitems = 'cards.csv'\nsize = %q", size), "cards.csv": sheet}.FS(), pipeline.Options{})
		document, pdfText := pdftest.Read(t, pipelinetest.EncodePDF(t, result.Documents()[0])), ""
		for page := range document.PageCount() {
			pdfText += document.ExtractText(page)
		}
		for i := range 9 {
			for _, expected := range []string{"Wolf%d", "+%d", "7%d", "end%d", "howl%d", "away%d"} {
				if !strings.Contains(pdfText, fmt.Sprintf(expected, i)) {
					t.Errorf("%s: %q is not in the PDF", size, fmt.Sprintf(expected, i))
				}
			}
		}
	}
}

func TestEveryKindHasBuiltInTemplate(t *testing.T) {
	for _, keys := range []string{
		"kind = 'token'\nshape = 'circle'", "kind = 'token'\nsize = 15", "kind = 'tile'\nshape = 'hex'", "kind = 'tile'\nshape = 'triangle'",
		"kind = 'standee'", "kind = 'card'\nsize = 'mini'", "kind = 'card'\nshape = 'circle'", "kind = 'board'", "kind = 'model'",
	} {
		pieces := pipelinetest.CheckWithoutDiagnostics(t, pipelinetest.NewGame("[game]\nname = 'Try'\n[components.things]\nback = 'default'\nitems = ['Coin', 'Old gate', '5']\n"+keys).FS(), pipeline.Options{}).Pieces
		for i, name := range []string{"Coin", "Old gate", "5"} {
			assertFaceText(t, keys, pieces[i].Front, name)
		}
	}
}

func TestInkSaverKeepsLightTextLegible(t *testing.T) {
	game := pipelinetest.NewGame(formatCardGame(`{ shape = "rect", fill = "navy" }, { text = "Night", inset = 5, color = "white" },
{ shape = "rect", fill = "red", bottom = 5, width = 10, height = 10, keep_ink = true }`))
	piece := pipelinetest.CheckWithoutDiagnostics(t, game.FS(), pipeline.Options{Flags: []pipeline.Flag{{Key: "ink_saver", Value: "true"}}}).Pieces[0]
	rendered := pipelinetest.RenderFace(t, piece, piece.Front)
	if background := rendered.GetColorAt(30, 40); background.R < 225 || background.B <= background.R || rendered.GetColorAt(30, 70) != red {
		t.Errorf("the ground is %v, and the kept layer %v", background, rendered.GetColorAt(30, 70))
	}
}

func TestModelDrawsSpaces(t *testing.T) {
	piece := pipelinetest.CheckWithoutDiagnostics(t, pipelinetest.NewGame(`[components.raft]
kind = "model"
size = [60, 40]
spaces = [{ left = 10, top = 5, width = 20, height = 15 }]
space = "berth"
[templates.berth]
fill = "red"
`).FS(), pipeline.Options{}).Pieces[0]
	if spaceExtent := pipelinetest.RenderFace(t, piece, piece.Front).FindColorBounds(red); !areRectsClose(spaceExtent, newRect(10, 5, 20, 15)) {
		t.Errorf("the space is drawn at %v", spaceExtent)
	}
}

func TestEveryOutlineSubpathIsClosed(t *testing.T) {
	game := pipelinetest.NewGame("[components.sails]\nkind = 'model'\noutline = 'M0 0H40V40H0 M45 0H60V40H45'\nfront = 'sail'\n[templates.sail]\nfill = 'tan'")
	rings := pipelinetest.CheckWithoutDiagnostics(t, game.FS(), pipeline.Options{}).Pieces[0].Outline.Flatten(0.1)
	if len(rings) != 2 {
		t.Fatalf("the outline has %d rings, expected2", len(rings))
	}
	for _, ring := range rings {
		if ring[0] != ring[len(ring)-1] {
			t.Errorf("the cut %v is left open", ring)
		}
	}
}
