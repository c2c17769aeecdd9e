package layout_test

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"strings"
	"testing"

	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/scene"
)

func TestLayersTouchingCutExtendIntoBleed(t *testing.T) {
	for name, c := range map[string]struct {
		layers   string
		expected scene.Rect
	}{
		"a band":           {`{ shape = "rect", fill = "red", top = 0, height = 10 }`, newRect(-3, -3, 66, 13)},
		"a path":           {`{ path = "M0 80V60Q30 50 60 60V80Z", fill = "red" }`, newRect(-3, 55, 66, 28)},
		"one side":         {`{ shape = "rect", fill = "red", left = 0, top = 10, width = 10, height = 10, radius = 2 }`, newRect(-3, 10, 13, 10)},
		"a border":         {`{ shape = "outline", inset = 1, stroke = "red", stroke_width = 2 }`, newRect(-3, -3, 66, 86)},
		"a line across":    {`{ shape = "line", top = 10, height = 2, stroke = "red", stroke_width = 2 }`, newRect(-3, 10, 66, 2)},
		"short of the cut": {`{ shape = "rect", fill = "red", inset = 0.5 }`, newRect(0.5, 0.5, 59, 79)},
	} {
		t.Run(name, func(t *testing.T) {
			if actual := renderFirstFront(t, pipelinetest.NewGame(formatCardGame(c.layers))).FindColorBounds(red); !areRectsClose(actual, c.expected) {
				t.Errorf("red covers %v, expected%v", actual, c.expected)
			}
		})
	}
}

func TestBleedFollowsHexAndCircleOutlines(t *testing.T) {
	renderTile := func(shape, layer string) pipelinetest.FaceImage {
		return renderFirstFront(t, pipelinetest.NewGame(fmt.Sprintf("[components.tiles]\nkind = 'tile'\nshape = %q\nsize = 60\nfront = 'face'\n[templates.face]\nlayers = [%s]", shape, layer)))
	}
	hexTile := renderTile("hex", `{ ring = [{ shape = "rect", fill = "red", at = 2, top = 0, height = 3 }] }`)
	if hexTile.GetColorAt(54.2, 12) != red || hexTile.GetColorAt(51.5, 13.5) != red || hexTile.GetColorAt(48, 15.5) != white {
		t.Error("a wall on the second edge doesn't run from 3 mm inside the cut to past it")
	}
	if circleTile := renderTile("circle", `{ shape = "circle", fill = "red" }`); circleTile.GetColorAt(7, 7) != red || circleTile.GetColorAt(30, -2.8) != red {
		t.Error("a disc that fills a round token has no bleed")
	}
}

// encodeTwoColorPNG returns a PNG whose left half is red and right half is blue.
func encodeTwoColorPNG(t *testing.T, width, height int) string {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(img, img.Rect, image.NewUniform(blue), image.Point{}, draw.Src)
	draw.Draw(img, image.Rect(0, 0, width/2, height), image.NewUniform(red), image.Point{}, draw.Src)
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestImageBleedPreservesPosition(t *testing.T) {
	for layer, expected := range map[string]scene.Rect{
		`fit = "cover"`:                        newRect(-3, -3, 33, 86),
		`fit = "cover", left = 20`:             newRect(20, -3, 20, 86),
		`fit = "stretch", left = 0, width = 8`: newRect(-3, -3, 7, 86),
		`bleed = 3`:                            newRect(-3, -3, 33, 86),
		`inset = 15`:                           newRect(15, 20, 15, 40),
	} {
		files := pipelinetest.Files{"game.toml": formatCardGame(`{ image = "art.png", ` + layer + ` }, { image = "{none}.png" }`), "art.png": encodeTwoColorPNG(t, 600, 800)}
		rendered := renderFirstFront(t, files)
		if actual := rendered.FindColorBounds(red); !areRectsClose(actual, expected) {
			t.Errorf("%s: red covers %v, expected%v", layer, actual, expected)
		}
		if strings.Contains(layer, "cover") && rendered.GetColorAt(62.5, 82.5) != blue {
			t.Errorf("%s: the far corner of the bleed is %v", layer, rendered.GetColorAt(62.5, 82.5))
		}
	}
}
