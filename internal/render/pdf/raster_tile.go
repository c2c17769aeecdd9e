package pdf

import (
	"crypto/sha256"
	"fmt"
	"image"
	"math"
	"slices"

	"punchboard/internal/render/raster"
	"punchboard/internal/scene"
	"punchboard/internal/units"
)

const (
	// textDPI is the resolution of tiles that contain text.
	textDPI = 600
	// tilePixels limits a tile's side, so that memory use is independent of the page size.
	tilePixels = 2400
)

// A rasterTile is a bitmap of part of a page, rendered lazily.
type rasterTile struct {
	page          scene.Page
	width, height int
	digest        [32]byte
}

func (p *rasterTile) Size() (width, height int) { return p.width, p.height }
func (p *rasterTile) Digest() [32]byte          { return p.digest }
func (p *rasterTile) IsLossy() bool             { return false }
func (p *rasterTile) JPEG() ([]byte, error)     { return nil, nil }

func (p *rasterTile) DecodePixels(width, height int) (*image.RGBA, error) {
	return raster.New().DrawPage(p.page, width, height, scene.White)
}

// rasterizeTranslucentAreas renders the leaves that need flattening, wherever a translucent leaf paints.
func (f *flattener) rasterizeTranslucentAreas(translucent []leaf, nodes []scene.Node, leaves []leaf, page scene.Size) []scene.Node {
	pixel := units.Inch / printDPI
	if slices.ContainsFunc(leaves, func(l leaf) bool { return l.needsFlattening && len(scene.ExtractInvisibleText(l.node)) > 0 }) {
		pixel = units.Inch / textDPI
	}
	var patches []scene.Node
	side := tilePixels * pixel
	for y := 0.0; y < page.H; y += side {
		for x := 0.0; x < page.W; x += side {
			tile := scene.Rect{X: x, Y: y, W: side, H: side}.Inset(-pixel) // overlap by one pixel to hide seams
			var area scene.Rect
			var clip scene.PathBuilder
			for _, l := range translucent {
				for _, box := range l.paintedBoxes {
					if box = expandToPixelGrid(box.Intersect(tile), pixel); !box.Empty() {
						area = area.Union(box)
						clip.AppendPath(box.Path())
					}
				}
			}
			if area.Empty() {
				continue
			}
			nodesInArea := filterLeaves(nodes, leaves, func(l leaf) bool { return l.needsFlattening && !l.box.Intersect(area).Empty() })
			patches = append(patches, scene.NewClipGroup(clip.Path(), &scene.Image{Bitmap: f.getTile(nodesInArea, area, pixel), Rect: area}))
		}
	}
	return patches
}

// expandToPixelGrid rounds r outward to multiples of pixel.
func expandToPixelGrid(r scene.Rect, pixel float64) scene.Rect {
	low := scene.Point{X: math.Floor(r.X / pixel), Y: math.Floor(r.Y / pixel)}
	high := scene.Point{X: math.Ceil(r.Right() / pixel), Y: math.Ceil(r.Bottom() / pixel)}
	return scene.NewRectFromPoints(low.Mul(pixel), high.Mul(pixel))
}

// getTile returns a cached bitmap for equal content, such as identical card backs.
func (f *flattener) getTile(nodesInArea []scene.Node, area scene.Rect, pixel float64) *rasterTile {
	digest := sha256.Sum256(fmt.Append(nil, area, pixel, scene.HashNodes(nodesInArea...)))
	return f.tiles.Get(digest, func() *rasterTile {
		page := scene.Page{Size: area.Size(), Nodes: []scene.Node{scene.NewTransformGroup(scene.Translate(-area.X, -area.Y), nodesInArea...)}}
		return &rasterTile{page, int(math.Round(area.W / pixel)), int(math.Round(area.H / pixel)), digest}
	})
}
