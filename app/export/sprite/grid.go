package sprite

import (
	"math"

	"punchboard/app/export/exportio"
	"punchboard/internal/diag"
	"punchboard/internal/render/raster"
	"punchboard/internal/scene"
	"punchboard/internal/units"
)

// Tabletop Simulator's texture limits, which browsers also support.
const (
	MaxPixels  = 4096 // maximum image width and height
	maxColumns = 10
	maxRows    = 7
	MaxCells   = maxColumns * maxRows
)

// ComputeSidesPerSheet distributes sideCount evenly over the fewest sheets, so their resolutions are similar.
func ComputeSidesPerSheet(sideCount, maxPerSheet int) int {
	return ceilDiv(sideCount, ceilDiv(sideCount, maxPerSheet))
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// A Grid is an image of equal cells, indexed from 0 in row-major order.
type Grid struct {
	Columns, Rows int
	Cell          scene.Size
	DPI           float64 // reduced if the image would exceed MaxPixels
}

// NewGrid returns the highest-resolution grid for cellCount cells, with at least minPerAxis rows and columns.
func NewGrid(cellCount, minPerAxis int, cell scene.Size, dpi float64) Grid {
	var best Grid
	for columns := maxColumns; columns >= minPerAxis; columns-- {
		g := Grid{columns, max(minPerAxis, ceilDiv(cellCount, columns)), cell, dpi}
		if g.Rows <= maxRows && (best.Rows == 0 || g.isBetterThan(best)) {
			best = g
		}
	}
	return best
}

func (g Grid) isBetterThan(other Grid) bool {
	if g.computeDPI() != other.computeDPI() {
		return g.computeDPI() > other.computeDPI()
	}
	return g.Columns*g.Rows < other.Columns*other.Rows
}

// computeDPI returns the effective resolution, limited by MaxPixels.
func (g Grid) computeDPI() float64 {
	return min(g.DPI, float64(MaxPixels/g.Columns)/g.Cell.W*units.Inch, float64(MaxPixels/g.Rows)/g.Cell.H*units.Inch)
}

// BuildImage draws each side on white, centred in its cell. A zero-size side leaves its cell empty.
func (g Grid) BuildImage(name string, sides []Side, background scene.Color, location diag.Location) exportio.Image {
	dpi := g.computeDPI()
	return exportio.Image{
		Name: name, Background: background, Location: location, DPI: math.Round(dpi),
		Width: g.Columns * raster.ToPixels(g.Cell.W, dpi), Height: g.Rows * raster.ToPixels(g.Cell.H, dpi),
		Page: func() scene.Page {
			page := scene.Page{Size: scene.Size{W: float64(g.Columns) * g.Cell.W, H: float64(g.Rows) * g.Cell.H}}
			for i, side := range sides {
				if side.Size.W > 0 {
					translation := scene.Translate(float64(i%g.Columns)*g.Cell.W, float64(i/g.Columns)*g.Cell.H)
					page.Nodes = append(page.Nodes, &scene.Group{Transform: translation, Clip: g.Cell.Rect().Path(), Children: []scene.Node{side.drawCentered(g.Cell)}})
				}
			}
			return page
		},
	}
}

func (s Side) drawCentered(cell scene.Size) scene.Node {
	center := s.Size.Rect().Center()
	nodes := []scene.Node{scene.NewFilledShape(s.Size.Rect().Inset(-cell.W-cell.H).Path(), scene.White)}
	if s.Face != nil {
		nodes = append(nodes, s.Face.Nodes...)
	}
	transform := scene.Translate(-center.X, -center.Y).Then(scene.Rotate(s.Rotation)).Then(scene.Translate(cell.W/2, cell.H/2))
	return &scene.Group{Transform: transform, Clip: s.Outline, Children: nodes}
}
