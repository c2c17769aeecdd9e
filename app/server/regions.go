package server

import (
	"math"

	"punchboard/internal/scene"
)

// A region is a searchable piece or line of text on a page. Coordinates are fractions of the page's size.
type region struct {
	Text   string  `json:"text"`
	X      float32 `json:"x"`
	Y      float32 `json:"y"`
	Width  float32 `json:"width"`
	Height float32 `json:"height"`
}

func newRegion(text string, bounds scene.Rect, page scene.Size) region {
	return region{text, float32(bounds.X / page.W), float32(bounds.Y / page.H), float32(bounds.W / page.W), float32(bounds.H / page.H)}
}

// listTextLines joins consecutive text runs of page that share a baseline.
func listTextLines(page scene.Page) (lines []region) {
	var text string
	var lineBounds scene.Rect
	var baseline float64
	scene.WalkLeaves(page.Nodes, scene.Identity, func(*scene.Shape, scene.Matrix) {}, func(run *scene.Text, transform scene.Matrix) {
		if run.Bounds().Empty() {
			return
		}
		bounds, y := transform.MapRect(run.Bounds()), transform.Apply(run.Origin).Y
		if len(lines) == 0 || math.Abs(y-baseline) > run.Size/4 {
			text, lineBounds, baseline = run.Source, bounds, y
			lines = append(lines, region{})
		} else {
			if bounds.X-lineBounds.Right() > run.Size/5 {
				text += " "
			}
			text, lineBounds = text+run.Source, lineBounds.Union(bounds)
		}
		lines[len(lines)-1] = newRegion(text, lineBounds, page.Size)
	}, func(*scene.Image, scene.Matrix) {})
	return lines
}
