package geom

import (
	"math/rand/v2"
	"slices"
	"testing"

	"punchboard/internal/scene"
)

func TestIndexMatchesLinearSearch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	boxes := make([]scene.Rect, 600)
	for i := range boxes {
		boxes[i] = scene.Rect{X: 140*random.Float64() - 30, Y: 140*random.Float64() - 30, W: 20 * random.Float64(), H: 20 * random.Float64()}
	}
	index := NewIndex(boxes, scene.Rect{W: 100, H: 100})
	for _, box := range boxes {
		var expected []int
		for i, other := range boxes {
			if !other.Intersect(box).Empty() {
				expected = append(expected, i)
			}
		}
		if actual := index.FindOverlapping(box, nil); !slices.Equal(actual, expected) {
			t.Fatalf("near %v are %v, expected%v", box, actual, expected)
		}
	}
}
