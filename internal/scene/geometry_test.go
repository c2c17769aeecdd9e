package scene

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestInverseUndoesRandomTransforms(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		m := Scale(0.1+random.Float64(), -0.1-random.Float64()).Then(Rotate(360 * random.Float64())).Then(Translate(random.NormFloat64(), 7))
		point := Point{100 * random.Float64(), 100 * random.Float64()}
		inverse, isInvertible := m.Inverse()
		if actual := m.Then(inverse).Apply(point); !isInvertible || actual.Sub(point).Length() > 1e-9 {
			t.Fatalf("%v and its inverse map %v to %v", m, point, actual)
		}
	}
	if _, isInvertible := Scale(1, 0).Inverse(); isInvertible {
		t.Error("a singular matrix has an inverse")
	}
}

func TestRectOperations(t *testing.T) {
	a, b := Rect{0, 0, 4, 2}, Rect{3, 1, 4, 4}
	for name, c := range map[string]struct{ actual, expected Rect }{
		"union":             {a.Union(b), Rect{0, 0, 7, 5}},
		"union with zero":   {Rect{}.Union(b), b},
		"intersection":      {a.Intersect(b), Rect{3, 1, 1, 1}},
		"disjoint":          {a.Intersect(Rect{9, 9, 1, 1}), Rect{}},
		"clockwise quarter": {Rotate(90).MapRect(a), Rect{-2, 0, 2, 4}},
		"fit":               {FitRect(a, Rect{10, 10, 8, 8}).MapRect(a), Rect{10, 12, 8, 4}},
		"clipped group":     {NewClipGroup(b.Path(), NewFilledShape(a.Path(), Black)).Bounds(), Rect{3, 1, 1, 1}},
		"placed symbol":     {(&Use{Symbol: NewSymbol(NewFilledShape(a.Path(), Black)), Transform: Translate(1, 1)}).Bounds(), Rect{1, 1, 4, 2}},
	} {
		if c.actual != c.expected {
			t.Errorf("%s is %v, expected %v", name, c.actual, c.expected)
		}
	}
}

func TestOutlinesEncloseTheirAnalyticAreas(t *testing.T) {
	box := Rect{5, 5, 40, 20}
	for name, c := range map[string]struct {
		path     *Path
		expected float64
	}{
		"rectangle":        {box.Path(), 800},
		"ellipse":          {Ellipse(box), 200 * math.Pi},
		"rounded":          {RoundedRect(box, 5), 800 - 25*(4-math.Pi)},
		"excessive radius": {RoundedRect(box, 99), 800 - 100*(4-math.Pi)},
	} {
		if actual := SignedArea(c.path.Flatten(0.001)[0]); math.Abs(actual-c.expected) > 0.3 {
			t.Errorf("%s: area is %.2f, expected %.2f", name, actual, c.expected)
		}
	}
}

func TestContrastMatchesWCAGRatios(t *testing.T) {
	for color, expected := range map[Color]float64{Black: 21, White: 1, {0x76, 0x76, 0x76, 255}: 4.54, {255, 0, 0, 255}: 4} {
		if actual := ComputeContrast(color, White); math.Abs(actual-expected) > 0.01 {
			t.Errorf("%s on white: contrast is %.3f, expected %.2f", color.Hex(), actual, expected)
		}
	}
}
