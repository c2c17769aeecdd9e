package filter

import (
	"image"
	"math"

	"punchboard/internal/scene"
)

// A Vector is a point or a direction in three dimensions, with Z towards the viewer.
type Vector struct{ X, Y, Z float64 }

func (v Vector) sub(w Vector) Vector  { return Vector{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }
func (v Vector) dot(w Vector) float64 { return v.X*w.X + v.Y*w.Y + v.Z*w.Z }

func (v Vector) normalize() Vector {
	length := math.Sqrt(v.dot(v))
	if length == 0 {
		return v
	}
	return Vector{v.X / length, v.Y / length, v.Z / length}
}

// A Light is feDistantLight, fePointLight or feSpotLight.
type Light struct {
	Position     Vector // for a distant light, the unit vector towards it
	IsDistant    bool
	IsSpot       bool
	PointsAt     Vector
	SpotExponent float64
	MinCosine    float64 // cosine of limitingConeAngle, or 0
}

// Lighting is feDiffuseLighting or feSpecularLighting. The alpha of its input is the height of the surface.
type Lighting struct {
	Light                  Light
	Color                  scene.Color
	SurfaceScale, Constant float64
	IsSpecular             bool
	SpecularExponent       float64
	UnitLength             scene.Point // the distance between samples; zero for one pixel
}

func (Lighting) mapBounds(scene.Rect) scene.Rect { return unbounded }
func (Lighting) getCost() float64                { return 6 }

func (l Lighting) getInputArea(t target) image.Rectangle {
	return expandArea(t.area, t.getSampleStep(l.UnitLength)).Intersect(t.subregion)
}

func (l Lighting) apply(t target, getInput func(int) *buffer) *buffer {
	surface, step := getInput(0), t.getSampleStep(l.UnitLength)
	color := convertColor(scene.Color{R: l.Color.R, G: l.Color.G, B: l.Color.B, A: 255}, t.isLinear)
	toPixels := func(v Vector) Vector {
		p := t.mapPoint(scene.Point{X: v.X, Y: v.Y})
		return Vector{p.X, p.Y, v.Z * t.scale.Length() / math.Sqrt2}
	}
	position := toPixels(l.Light.Position)
	spotAxis := toPixels(l.Light.PointsAt).sub(position).normalize()
	return t.generatePixels(func(x, y int) pixel {
		toLight, intensity := l.Light.Position, l.Constant
		if !l.Light.IsDistant {
			toLight = position.sub(Vector{float64(x), float64(y), l.SurfaceScale * float64(surface.getPixel(x, y)[alpha])}).normalize()
		}
		if l.Light.IsSpot {
			if cosine := -toLight.dot(spotAxis); cosine > max(0, l.Light.MinCosine) {
				intensity *= math.Pow(cosine, l.Light.SpotExponent)
			} else {
				intensity = 0
			}
		}
		at, across, down := image.Pt(x, y), image.Pt(step.X, 0), image.Pt(0, step.Y)
		normal := Vector{-l.SurfaceScale * surface.computeSlope(at, across, down), -l.SurfaceScale * surface.computeSlope(at, down, across), 1}.normalize()
		if !l.IsSpecular {
			p := color.scale(float32(intensity * normal.dot(toLight)))
			p[alpha] = 1
			return p.clamp()
		}
		halfway := Vector{toLight.X, toLight.Y, toLight.Z + 1}.normalize()
		p := color.scale(float32(intensity * math.Pow(max(0, normal.dot(halfway)), l.SpecularExponent)))
		p[alpha] = max(p[0], p[1], p[2])
		return p.clamp()
	})
}

// computeSlope applies the Sobel operator to the alpha at center, in the direction along. At the edges of b it drops the missing
// samples and renormalizes, which gives the specification's edge and corner kernels.
func (b *buffer) computeSlope(center, along, sideways image.Point) float64 {
	from, to, distance := center, center, float32(0)
	if p := center.Sub(along); p.In(b.area) {
		from, distance = p, distance+1
	}
	if p := center.Add(along); p.In(b.area) {
		to, distance = p, distance+1
	}
	var sum, totalWeight float32
	for i, weight := range [3]float32{1, 2, 1} {
		if shift := sideways.Mul(i - 1); center.Add(shift).In(b.area) {
			sum += weight * (b.pixels[b.getIndex(to.X+shift.X, to.Y+shift.Y)][alpha] - b.pixels[b.getIndex(from.X+shift.X, from.Y+shift.Y)][alpha])
			totalWeight += weight
		}
	}
	return float64(2 * sum / (totalWeight * max(distance, 1)))
}
