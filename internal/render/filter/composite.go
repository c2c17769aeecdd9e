package filter

import "punchboard/internal/scene"

// Merge is feMerge: it draws each input over the previous ones.
type Merge struct{ pointwise }

func (Merge) apply(t target, getInput func(int) *buffer) *buffer {
	if t.inputCount == 0 {
		return newBuffer(t.area, t.isLinear)
	}
	result := getInput(0)
	for i := 1; i < t.inputCount; i++ {
		result.combineWith(getInput(i), func(below, above pixel) pixel { return above.add(below.scale(1 - above[alpha])) })
	}
	return result
}

// Composite is feComposite with a Porter-Duff operator. Each of its two inputs is weighted by a linear function of the other's
// alpha.
type Composite struct {
	pointwise
	first, second weight
}

type weight struct{ constant, slope float32 }

// CompositeOperators maps the values of feComposite's operator attribute, except over (see Merge) and arithmetic.
var CompositeOperators = map[string]Composite{
	"in":      {first: weight{0, 1}},
	"out":     {first: weight{1, -1}},
	"atop":    {first: weight{0, 1}, second: weight{1, -1}},
	"xor":     {first: weight{1, -1}, second: weight{1, -1}},
	"lighter": {first: weight{1, 0}, second: weight{1, 0}},
}

func (c Composite) apply(_ target, getInput func(int) *buffer) *buffer {
	return getInput(0).combineWith(getInput(1), func(p, q pixel) pixel {
		return p.scale(c.first.constant + c.first.slope*q[alpha]).add(q.scale(c.second.constant + c.second.slope*p[alpha])).clamp()
	})
}

// Arithmetic is feComposite with the arithmetic operator.
type Arithmetic struct {
	pointwise
	K1, K2, K3, K4 float64
}

func (a Arithmetic) mapBounds(inputs scene.Rect) scene.Rect {
	if a.K4 > 0 {
		return unbounded
	}
	return inputs
}

func (a Arithmetic) apply(_ target, getInput func(int) *buffer) *buffer {
	k1, k2, k3, k4 := float32(a.K1), float32(a.K2), float32(a.K3), float32(a.K4)
	return getInput(0).combineWith(getInput(1), func(p, q pixel) pixel {
		for i := range p {
			p[i] = k1*p[i]*q[i] + k2*p[i] + k3*q[i] + k4
		}
		return p.clamp()
	})
}

// Blend is feBlend: it draws its first input over its second.
type Blend struct {
	pointwise
	Mode scene.BlendMode
}

func (Blend) getCost() float64 { return 2 }

func (b Blend) apply(_ target, getInput func(int) *buffer) *buffer {
	getRGB := func(p pixel) [3]float64 {
		p = p.unpremultiply()
		return [3]float64{float64(p[0]), float64(p[1]), float64(p[2])}
	}
	return getInput(0).combineWith(getInput(1), func(source, backdrop pixel) pixel {
		result, overlap := source.scale(1-backdrop[alpha]).add(backdrop.scale(1-source[alpha])), source[alpha]*backdrop[alpha]
		if overlap == 0 {
			return result
		}
		blended := b.Mode.BlendColors(getRGB(backdrop), getRGB(source))
		return result.add(pixel{float32(blended[0]), float32(blended[1]), float32(blended[2]), 1}.scale(overlap))
	})
}
