package shadow

import (
	"fmt"
	"image"
	"math"

	"punchboard/internal/limits"
	"punchboard/internal/render/effect"
	"punchboard/internal/scene"
	"punchboard/internal/units"
)

const (
	minSigma = 0.02 // in millimetres; a smaller blur is invisible in print
	// A blur has no fine detail, so its resolution falls as sigma grows. The minimum hides the pixels on printers that don't
	// interpolate.
	pixelsPerSigma = 5
	minPixelsPerMM = 100 / units.Inch
	maxPixelsPerMM = 300 / units.Inch
)

// A blurJob describes one blurred bitmap.
type blurJob struct {
	nodes      []scene.Node
	sigma      float64
	color      scene.Color // replaces the colours of nodes, unless it is zero
	isInverted bool        // color fills what nodes leave transparent
	bleedBox   scene.Rect  // if not empty, its edge pixels repeat outward, so that full-bleed content does not fade
}

func (j *blurJob) getExtent() float64 { return effect.BlurExtent * j.sigma }

// computeArea returns the area that the blur paints, limited to what can affect bleedBox after a translation by offset.
func (j *blurJob) computeArea(offset scene.Point) scene.Rect {
	bounds := scene.ComputeBounds(j.nodes)
	if bounds.Empty() {
		return scene.Rect{}
	}
	required := j.bleedBox.Union(j.bleedBox.Translate(offset.Mul(-1)))
	const toleranceMM = 0.05
	if j.bleedBox.Inset(toleranceMM).ContainsRect(bounds) {
		j.bleedBox = scene.Rect{} // makes the bitmap independent of the layer's position
		return bounds.Inset(-j.getExtent())
	}
	area, interior := bounds.Intersect(j.bleedBox), j.bleedBox.Inset(toleranceMM)
	if area.Empty() {
		return area
	}
	for _, corner := range area.Corners() { // an edge in the bleed extends as far as required
		if corner.X < interior.X {
			corner.X = required.X
		} else if corner.X > interior.Right() {
			corner.X = required.Right()
		}
		if corner.Y < interior.Y {
			corner.Y = required.Y
		} else if corner.Y > interior.Bottom() {
			corner.Y = required.Bottom()
		}
		area = scene.NewRectFromPoints(corner, scene.Point{X: area.X, Y: area.Y}, scene.Point{X: area.Right(), Y: area.Bottom()})
	}
	return area.Inset(-j.getExtent())
}

// createImage returns the lazily computed image of area, or nil if area is empty.
func (j blurJob) createImage(area scene.Rect) *scene.Image {
	if area, j.bleedBox = roundRect(area), roundRect(j.bleedBox); area.Empty() {
		return nil
	}
	resolution := min(max(minPixelsPerMM, min(pixelsPerSigma/j.sigma, maxPixelsPerMM)), math.Sqrt(limits.MaxLayerEffectPixels/(area.W*area.H)))
	width, height := effect.CountPixels(area.W, resolution), effect.CountPixels(area.H, resolution)
	toPixels := scene.StretchRect(area, scene.Rect{W: float64(width), H: float64(height)})
	return effect.NewImage(effect.Spec{
		Nodes: j.nodes, Area: area, Width: width, Height: height,
		Parameters: fmt.Sprintf("blur %.3f %v %v %.2f", j.sigma, j.color, j.isInverted, j.bleedBox),
		Filter: func(pixels *image.RGBA) (*image.RGBA, error) {
			if !j.bleedBox.Empty() {
				box := toPixels.MapRect(j.bleedBox)
				repeatEdges(pixels, image.Rect(int(math.Ceil(box.X)), int(math.Ceil(box.Y)), int(box.Right()), int(box.Bottom())))
			}
			effect.Blur(pixels, j.sigma*toPixels.A, j.sigma*toPixels.D)
			if j.color != (scene.Color{}) {
				j.colorizePixels(pixels)
			}
			return pixels, nil
		},
	})
}

// repeatEdges sets each pixel outside inner to the nearest one inside it.
func repeatEdges(pixels *image.RGBA, inner image.Rectangle) {
	if inner = inner.Intersect(pixels.Rect); inner.Empty() {
		return
	}
	for y := range pixels.Rect.Dy() {
		for x := range pixels.Rect.Dx() {
			if !image.Pt(x, y).In(inner) {
				pixels.SetRGBA(x, y, pixels.RGBAAt(max(inner.Min.X, min(x, inner.Max.X-1)), max(inner.Min.Y, min(y, inner.Max.Y-1))))
			}
		}
	}
}

func (j *blurJob) colorizePixels(pixels *image.RGBA) {
	var byCoverage [256][4]byte
	for coverage := range byCoverage {
		alpha := (coverage*int(j.color.A) + 127) / 255
		if j.isInverted {
			alpha = int(j.color.A) - alpha
		}
		for channel, value := range [4]uint8{j.color.R, j.color.G, j.color.B, 255} {
			byCoverage[coverage][channel] = byte((int(value)*alpha + 127) / 255)
		}
	}
	for pixel := pixels.Pix; len(pixel) >= 4; pixel = pixel[4:] {
		*(*[4]byte)(pixel) = byCoverage[pixel[3]]
	}
}
