package raster

import (
	"image"
	"math"

	"punchboard/internal/scene"
)

type bitmapKey struct {
	bitmap scene.Bitmap
	region scene.Region
}

type scaledBitmap struct {
	*image.RGBA
	err error
}

// drawImage decodes the bitmap at about device resolution, so that the decoder's filter does all downsampling.
func (r *Renderer) drawImage(c *canvas, n *scene.Image, m scene.Matrix) {
	p, offset, isVisible := c.computePlacement(n.Rect, m)
	if !isVisible || n.Rect.Empty() {
		return
	}
	unit := scene.UnitRect
	toDevice := scene.StretchRect(unit, n.Rect).Then(m)
	if toDevice.B == 0 && toDevice.C == 0 || toDevice.A == 0 && toDevice.D == 0 {
		toDevice = toDevice.Then(snapToPixels(toDevice.MapRect(unit)))
	}
	width, height := n.Bitmap.Size()
	width = max(1, min(width, clampToPixel(math.Round(math.Hypot(toDevice.A, toDevice.B)))))
	height = max(1, min(height, clampToPixel(math.Round(math.Hypot(toDevice.C, toDevice.D)))))
	inverse, isInvertible := toDevice.Inverse()
	if !isInvertible {
		return
	}
	window := p.window.Add(offset)
	region := scene.NewVisibleRegion(width, height, inverse.MapRect(scene.Rect{X: float64(window.Min.X), Y: float64(window.Min.Y), W: float64(window.Dx()), H: float64(window.Dy())}))
	source := r.bitmaps.Get(bitmapKey{n.Bitmap, region}, func() (scaledBitmap, int) {
		pixels, err := scene.DecodeRegion(n.Bitmap, region)
		return scaledBitmap{pixels, err}, 4 * region.Crop.Dx() * region.Crop.Dy()
	})
	if source.err != nil {
		r.err = source.err
		return
	}
	corners := n.Rect.Corners()
	mask := r.scanner.scanPolygons([][]scene.Point{corners[:]}, p.m, false, p.window)
	toSource := inverse.Then(scene.Scale(float64(width), float64(height))).Then(scene.Translate(-float64(region.Crop.Min.X), -float64(region.Crop.Min.Y)))
	c.fillShader(mask, offset, newBilinearShader(source.RGBA, toSource))
}

// snapToPixels rounds the edges of box to whole pixels, so that an image is copied without blurring.
func snapToPixels(box scene.Rect) scene.Matrix {
	x, y := math.Round(box.X), math.Round(box.Y)
	return scene.StretchRect(box, scene.Rect{X: x, Y: y, W: max(1, math.Round(box.Right())-x), H: max(1, math.Round(box.Bottom())-y)})
}

// newBilinearShader samples source through inverse, clamping at the edges.
func newBilinearShader(source *image.RGBA, inverse scene.Matrix) shader {
	const one = 1 << 32
	lastX, lastY := int64(source.Rect.Dx()-1)*one, int64(source.Rect.Dy()-1)*one
	du, dv := int64(math.Round(inverse.A*one)), int64(math.Round(inverse.B*one))
	return func(row []byte, x, y int) {
		point := inverse.Apply(scene.Point{X: float64(x) + 0.5, Y: float64(y) + 0.5})
		u, v := int64((point.X-0.5)*one)+one/512, int64((point.Y-0.5)*one)+one/512
		if du == one && dv == 0 && uint8(u>>24)|uint8(v>>24) == 0 && min(u, v) >= 0 && u>>32+int64(len(row)/4-1) <= lastX>>32 && v>>32 <= lastY>>32 {
			copy(row, source.Pix[int(v>>32)*source.Stride+int(u>>32)*4:]) // the pixel grids coincide
			return
		}
		for ; len(row) >= 4; row, u, v = row[4:], u+du, v+dv {
			sx, sy := max(0, min(u, lastX)), max(0, min(v, lastY))
			above := source.Pix[int(sy>>32)*source.Stride+int(sx>>32)*4:]
			p := interpolatePixels(above, uint8(sx>>24))
			if down := uint8(sy >> 24); down > 0 {
				p = p.mixWith(interpolatePixels(above[source.Stride:], uint8(sx>>24)), down)
			}
			p.storeTo(row)
		}
	}
}

// interpolatePixels mixes the first two pixels. The second need not exist if weight is 0.
func interpolatePixels(pixels []byte, weight uint8) rgba {
	if weight == 0 {
		return loadPixel(pixels)
	}
	return loadPixel(pixels).mixWith(loadPixel(pixels[4:]), weight)
}
