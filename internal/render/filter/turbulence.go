package filter

import (
	"math"

	"punchboard/internal/scene"
)

// Turbulence is feTurbulence.
type Turbulence struct {
	pointwise
	Frequency      scene.Point
	OctaveCount    int
	Seed           int64
	IsFractalNoise bool
	StitchTile     scene.Rect // the area that tiles seamlessly; empty for none
}

// maxOctaveCount omits the octaves whose amplitude is below one 8-bit level.
const maxOctaveCount = 9

func (Turbulence) mapBounds(scene.Rect) scene.Rect { return unbounded }
func (n Turbulence) getCost() float64 {
	return 1 + 2*float64(max(0, min(n.OctaveCount, maxOctaveCount)))
}

const (
	latticeSize   = 256
	latticeOffset = 4096 // keeps lattice coordinates positive
)

// A lattice holds Perlin noise gradients. The specification fixes their generator and order, so that all renderers agree.
type lattice struct {
	permutation [latticeSize]int
	gradients   [latticeSize][4]scene.Point
}

func newLattice(seed int64) *lattice {
	const modulus, multiplier = 1<<31 - 1, 16807 // the Park-Miller generator
	if seed <= 0 {
		seed = -(seed % (modulus - 1)) + 1
	}
	seed = min(seed, modulus-1)
	getRandom := func(count int64) int {
		seed = seed * multiplier % modulus
		return int(seed % count)
	}
	l := &lattice{}
	for channel := range 4 {
		for i := range latticeSize {
			x := getRandom(2*latticeSize) - latticeSize
			y := getRandom(2*latticeSize) - latticeSize
			l.permutation[i], l.gradients[i][channel] = i, scene.Point{X: float64(x), Y: float64(y)}.Unit()
		}
	}
	for i := latticeSize - 1; i > 0; i-- {
		j := getRandom(latticeSize)
		l.permutation[i], l.permutation[j] = l.permutation[j], l.permutation[i]
	}
	return l
}

// A noiseAxis maps one user space coordinate to lattice cells.
type noiseAxis struct {
	frequency   float64
	period, end int // in cells of the first octave; period is 0 without stitching
}

func newNoiseAxis(frequency, tileStart, tileLength float64) noiseAxis {
	if tileLength <= 0 || frequency == 0 {
		return noiseAxis{frequency: frequency}
	}
	lower, upper := math.Floor(tileLength*frequency)/tileLength, math.Ceil(tileLength*frequency)/tileLength
	if frequency*frequency < lower*upper {
		frequency = lower
	} else {
		frequency = upper
	}
	period := int(tileLength*frequency + 0.5)
	return noiseAxis{frequency, period, int(math.Floor(tileStart*frequency)) + period}
}

// findCell returns the lattice indexes on both sides of position, and the fraction of the way between them.
func (a noiseAxis) findCell(position float64, octave int) (cells [2]int, fraction float64) {
	scaled := position * a.frequency * float64(int(1)<<octave)
	for side := range cells {
		cell := int(math.Floor(scaled)) + side
		if cell >= a.end<<octave {
			cell -= a.period << octave
		}
		cells[side] = (cell + latticeOffset) & (latticeSize - 1)
	}
	return cells, scaled - math.Floor(scaled)
}

func (n Turbulence) apply(t target, _ func(int) *buffer) *buffer {
	l := newLattice(n.Seed)
	axisX, axisY := newNoiseAxis(n.Frequency.X, n.StitchTile.X, n.StitchTile.W), newNoiseAxis(n.Frequency.Y, n.StitchTile.Y, n.StitchTile.H)
	return t.generatePixels(func(x, y int) (sum pixel) {
		for octave := range min(n.OctaveCount, maxOctaveCount) {
			columns, u := axisX.findCell(t.origin.X+float64(x)/t.scale.X, octave)
			rows, v := axisY.findCell(t.origin.Y+float64(y)/t.scale.Y, octave)
			getGradients := func(column, row int) *[4]scene.Point {
				return &l.gradients[l.permutation[(l.permutation[columns[column]]+rows[row])%latticeSize]]
			}
			topLeft, topRight, bottomLeft, bottomRight := getGradients(0, 0), getGradients(1, 0), getGradients(0, 1), getGradients(1, 1)
			easeU, easeV, amplitude := u*u*(3-2*u), v*v*(3-2*v), 1/float64(int(1)<<octave)
			for channel := range sum {
				top := topLeft[channel].Dot(scene.Point{X: u, Y: v})*(1-easeU) + topRight[channel].Dot(scene.Point{X: u - 1, Y: v})*easeU
				bottom := bottomLeft[channel].Dot(scene.Point{X: u, Y: v - 1})*(1-easeU) + bottomRight[channel].Dot(scene.Point{X: u - 1, Y: v - 1})*easeU
				noise := top + (bottom-top)*easeV
				if !n.IsFractalNoise {
					noise = math.Abs(noise)
				}
				sum[channel] += float32(noise * amplitude)
			}
		}
		if n.IsFractalNoise {
			sum = sum.add(pixel{1, 1, 1, 1}).scale(0.5)
		}
		return sum.premultiply()
	})
}
