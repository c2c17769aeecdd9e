package layout_test

import (
	"image/color"
	"math"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/scene"
)

var (
	red   = color.RGBA{R: 255, A: 255}
	blue  = color.RGBA{B: 255, A: 255}
	white = color.RGBA{R: 255, G: 255, B: 255, A: 255}
)

// formatCardGame returns the TOML of a game with one 60 × 80 mm card. layers starts on line 7.
func formatCardGame(layers string) string {
	return `[components.cards]
size = [60, 80]
items = [{ name = "One", cost = 3, tags = "a, b", none = "" }]
front = "face"
[templates.face]
layers = [
` + layers + "\n]\n"
}

func renderFirstFront(t *testing.T, files pipelinetest.Files) pipelinetest.FaceImage {
	t.Helper()
	piece := pipelinetest.CheckWithoutDiagnostics(t, files.FS(), pipeline.Options{}).Pieces[0]
	return pipelinetest.RenderFace(t, piece, piece.Front)
}

func areRectsClose(a, b scene.Rect) bool {
	return max(math.Abs(a.X-b.X), math.Abs(a.Y-b.Y), math.Abs(a.Right()-b.Right()), math.Abs(a.Bottom()-b.Bottom())) <= 0.25
}

func newRect(x, y, w, h float64) scene.Rect { return scene.Rect{X: x, Y: y, W: w, H: h} }

func TestBoxAttributesPositionLayers(t *testing.T) {
	const box = `shape = "rect", fill = "red"`
	for name, c := range map[string]struct {
		layers   string
		expected scene.Rect
	}{
		"corner and size":     {`{` + box + `, left = 5, top = 6, width = 10, height = 20 }`, newRect(5, 6, 10, 20)},
		"far edges":           {`{` + box + `, right = 5, bottom = 6, width = 10, height = 20 }`, newRect(45, 54, 10, 20)},
		"only a size":         {`{` + box + `, width = 10, height = 20 }`, newRect(25, 30, 10, 20)},
		"inset and one edge":  {`{` + box + `, inset = 4, top = 10 }`, newRect(4, 10, 52, 66)},
		"units":               {`{` + box + `, left = "1cm", top = "1in", width = "50%", height = "72pt" }`, newRect(10, 25.4, 30, 25.4)},
		"expressions":         {`{` + box + `, left = "{cost}", top = 5, width = "{cost * 5}", height = "{cost}cm" }`, newRect(3, 5, 15, 30)},
		"a blank is unset":    {`{` + box + `, left = "{none}", width = 10, height = 10 }`, newRect(25, 35, 10, 10)},
		"in the parent":       {`{ shape = "rect", inset = 10, padding = 2, layers = [{` + box + `, left = 1, top = 1, width = 5, height = 5 }] }`, newRect(13, 13, 5, 5)},
		"rotated":             {`{` + box + `, width = 10, height = 20, rotate = 90 }`, newRect(20, 35, 20, 10)},
		"clipped":             {`{ shape = "rect", inset = 20, clip = true, layers = [{` + box + `, inset = -5 }] }`, newRect(20, 20, 20, 40)},
		"a circle's one size": {`{ shape = "circle", fill = "red", top = 5, width = 10 }`, newRect(25, 5, 10, 10)},
		"a path's view":       {`{ path = "M0 0H1V1H0Z", view = [2, 2], fill = "red", inset = 10 }`, newRect(10, 10, 20, 30)},
		"repeat in a row":     {`{ row = [{` + box + `, width = 5, repeat = "cost" }], bottom = 6, height = 5, gap = 1 }`, newRect(21.5, 69, 17, 5)},
		"repeat over a list":  {`{` + box + `, repeat = "tags", if = "it == 'b'", left = "{n * 10}", top = 5, width = 5, height = 5 }`, newRect(20, 5, 5, 5)},
		"grow":                {`{ column = [{ shape = "rect", height = 10 }, {` + box + ` }, { text = "{none}" }], inset = 5, gap = 2 }`, newRect(5, 17, 50, 58)},
		"a row's alignment":   {`{ row = [{` + box + `, width = 5, height = 5 }], inset = 5, align = "right", valign = "top" }`, newRect(50, 5, 5, 5)},
		"a grid's cell":       {`{ grid = [{` + box + `, at = [2, 3] }], columns = 2, rows = 4, inset = 10 }`, newRect(30, 40, 20, 15)},
		"a ring's third edge": {`{ ring = [{` + box + `, repeat = 4, if = "n == 3", top = 2, width = 10, height = 4 }] }`, newRect(25, 74, 10, 4)},
		"a ring's at":         {`{ ring = [{` + box + `, at = 2, top = 2, width = 10, height = 4 }] }`, newRect(54, 35, 4, 10)},
		"an upright ring":     {`{ ring = [{` + box + `, at = 2, top = 8, width = 10, height = 4 }], upright = true }`, newRect(45, 38, 10, 4)},
	} {
		t.Run(name, func(t *testing.T) {
			if actual := renderFirstFront(t, pipelinetest.NewGame(formatCardGame(c.layers))).FindColorBounds(red); !areRectsClose(actual, c.expected) {
				t.Errorf("red covers %v, expected%v", actual, c.expected)
			}
		})
	}
}

func TestTemplateUseAndExtends(t *testing.T) {
	rendered := renderFirstFront(t, pipelinetest.NewGame(formatCardGame(`{ use = "child", inset = 10, with = { side = "{cost * 2}" } }`)+`
[templates.base]
with = { side = 1, tone = "blue" }
layers = [
  { name = "spot", shape = "rect", left = 0, top = 0, width = "{side}", height = "{side}", fill = "green" },
  { shape = "rect", right = 0, bottom = 0, width = 4, height = 4, fill = "{tone}" },
]
[templates.child]
extends = "base"
layers = [{ name = "spot", fill = "red" }]
`))
	if actual := rendered.FindColorBounds(red); !areRectsClose(actual, newRect(10, 10, 6, 6)) {
		t.Errorf("the changed layer covers %v", actual)
	}
	if actual := rendered.FindColorBounds(blue); !areRectsClose(actual, newRect(46, 66, 4, 4)) {
		t.Errorf("the inherited layer covers %v", actual)
	}
}

func TestPieceLayerDrawsThumbnail(t *testing.T) {
	rendered := renderFirstFront(t, pipelinetest.NewGame(formatCardGame(`{ piece = "coins/gold", left = 10, top = 10, width = 30 }`)+`
[components.coins]
kind = "token"
shape = "circle"
items = [{ name = "Silver", tone = "blue" }, { name = "Gold", tone = "red" }]
front = "coin"
[templates.coin]
fill = "{tone}"
`))
	if actual := rendered.FindColorBounds(red); !areRectsClose(actual, newRect(10.1, 10.1, 29.8, 29.8)) || rendered.GetColorAt(11, 11) != white {
		t.Errorf("the coin covers %v, and its corner is %v", actual, rendered.GetColorAt(11, 11))
	}
}

func TestOnlyIdenticalBacksAreShared(t *testing.T) {
	pieces := pipelinetest.CheckWithoutDiagnostics(t, pipelinetest.NewGame(`[components.cards]
items = [{ name = "A", tone = "red" }, { name = "B", tone = "blue" }, { name = "C", tone = "red" }]
back = "back"
[templates.back]
fill = "{tone}"
`).FS(), pipeline.Options{}).Pieces
	if pieces[0].Back != pieces[2].Back || pieces[0].Back == pieces[1].Back {
		t.Error("backs are not shared by what they show")
	}
}

func TestJustifiedColumnPreservesChildAlignment(t *testing.T) {
	measureTextExtent := func(column string) scene.Rect {
		return renderFirstFront(t, pipelinetest.NewGame(formatCardGame(`{ inset = 5, `+column+` column = [
			{ height = 30, row = [{ text = "H", font_size = 30, color = "red" }] },
			{ shape = "rect", height = 5, fill = "blue" }] }`))).FindColorBounds(red)
	}
	if actual, expected := measureTextExtent(`valign = "justify",`), measureTextExtent(""); actual != expected || expected.Y < 15 {
		t.Errorf("the text of the first row is at %v, and in a plain column at %v", actual, expected)
	}
}

func TestChildLayersInheritStrokeStyle(t *testing.T) {
	const line, strokeKeys = `{ path = "M 1 1 H 5", stroke = "red" }`, "stroke_width = 2, cap = 'butt', view = [6, 8]"
	for _, game := range []string{
		formatCardGame(`{ shape = "rect", color = "blue", ` + strokeKeys + `, layers = [` + line + `] }`),
		formatCardGame(`{ use = "art", color = "blue", `+strokeKeys+` }`) + "[templates.art]\nlayers = [" + line + "]",
		formatCardGame(line) + "stroke_width = 2\ncap = 'butt'\nview = [6, 8]",
	} {
		rendered := renderFirstFront(t, pipelinetest.NewGame(game))
		if actual := rendered.FindColorBounds(red); !areRectsClose(actual, newRect(10, 9, 40, 2)) || !rendered.FindColorBounds(blue).Empty() {
			t.Errorf("the line is at %v, and a frame at %v, in\n%s", actual, rendered.FindColorBounds(blue), game)
		}
	}
}
