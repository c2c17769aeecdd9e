package geom

import (
	"math"
	"math/rand/v2"
	"testing"

	"punchboard/internal/scene"
)

func TestRoundStrokeCoversPointsWithinRadius(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	point := func() scene.Point { return scene.Point{X: 20 * r.Float64(), Y: 20 * r.Float64()} }
	for iteration := range 100 {
		var builder scene.PathBuilder
		builder.MoveTo(point())
		builder.LineTo(point())
		builder.CubeTo(point(), point(), point())
		builder.LineTo(point())
		if iteration%2 == 0 {
			builder.Close()
		}
		path, radius := builder.Path(), 0.2+5*r.Float64()
		outline := OutlineStroke(path, &scene.Stroke{Width: 2 * radius, Cap: scene.RoundCap, Join: scene.RoundJoin}, 0.01)
		line := path.Flatten(0.005)[0]
		for range 100 {
			sample, distance := point(), math.Inf(1)
			for i, b := range line[1:] {
				edge, to := b.Sub(line[i]), sample.Sub(line[i])
				distance = min(distance, to.Sub(edge.Mul(max(0, min(1, to.Dot(edge)/edge.Dot(edge))))).Length())
			}
			if math.Abs(distance-radius) > 0.05 && IsInside(outline, sample) != (distance < radius) {
				t.Fatalf("round %d: %v is %.3f from a line of radius %.3f, and on the wrong side", iteration, sample, distance, radius)
			}
		}
	}
}

func TestDashPositionsMatchSVG(t *testing.T) {
	line := scene.Polyline(scene.Point{}, scene.Point{X: 4}, scene.Point{X: 10})
	for _, c := range []struct {
		dashes   []float64
		offset   float64
		expected string
	}{
		{[]float64{2, 1}, 0, "##.##.##.#"}, {[]float64{3}, 1, "##...###.."}, {[]float64{2, 1}, -1, ".##.##.##."}, {[]float64{0, 0}, 0, "##########"},
	} {
		outline, actual := OutlineStroke(line, &scene.Stroke{Width: 1, Dashes: c.dashes, DashOffset: c.offset}, 0.01), []byte("..........")
		for x := range actual {
			if IsInside(outline, scene.Point{X: float64(x) + 0.5}) {
				actual[x] = '#'
			}
		}
		if string(actual) != c.expected {
			t.Errorf("%v from %v gives %s, expected%s", c.dashes, c.offset, actual, c.expected)
		}
	}
}
