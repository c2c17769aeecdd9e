package server

import (
	"math"

	"punchboard/app/edit"
	"punchboard/internal/scene"
	"punchboard/layout/text"
)

// handleFontSample responds with the SVG of a few words in the font that the parameter name selects.
func handleFontSample(r designRequest) (string, error) {
	family, diagnostic := r.engine.Fonts.FindFamily(r.FormValue("name"), nil)
	if diagnostic != nil {
		return "", &edit.Error{Code: edit.CodeNotFound, Message: "can't read the font " + r.FormValue("name")}
	}
	size := scene.Size{W: 36, H: 7}
	paragraph := text.Paragraph{Runs: []text.Run{{Text: "Dragon 12", Family: family, Color: scene.Black}}, Size: 4.8}
	block := text.NewTypesetter(r.engine.Fonts).LayoutParagraph(paragraph, math.Inf(1))
	return encodeSVG(block.Nodes(scene.Point{X: 1.5, Y: (size.H - block.Height) / 2}), size, 0, maxBitmapPixels)
}
