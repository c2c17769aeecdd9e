package board

import (
	"cmp"
	"math"
	"slices"

	"punchboard/components/tomltree"
	"punchboard/internal/diag"
)

// A Space is one cell or region of a board.
type Space struct {
	ID          string
	Row, Column int            // Row and Column are 1-based.
	Letter      string         // The map letter, or "".
	Fields      *tomltree.Node // The entry in legend or spaces.
	Location    diag.Location
	Neighbors   []int // Sorted indexes into Layout.Spaces.
}

// A Layout is the geometry of a board. Spaces and Shapes are parallel slices.
type Layout struct {
	Width, Height float64
	Spaces        []Space
	Shapes        []Shape
	index         spatialIndex
}

// Unreachable is the distance to a space that has no path.
const Unreachable = -1

// ComputeDistances returns each space's step count from the nearest of starts. Only intermediate spaces must be passable; a nil
// isPassable means that all are.
func (l *Layout) ComputeDistances(starts []int, isPassable []bool) []int {
	distances := slices.Repeat([]int{Unreachable}, len(l.Spaces))
	for _, i := range starts {
		distances[i] = 0
	}
	for queue := slices.Clone(starts); len(queue) > 0; queue = queue[1:] {
		for _, next := range l.Spaces[queue[0]].Neighbors {
			if distances[next] != Unreachable {
				continue
			}
			distances[next] = distances[queue[0]] + 1
			if isPassable == nil || isPassable[next] {
				queue = append(queue, next)
			}
		}
	}
	return distances
}

// Seams returns the coordinates of the vertical and horizontal lines that separate spaces without intersecting any.
func (l *Layout) Seams() (x, y []float64) {
	spansX, spansY := make([]Point, len(l.Shapes)), make([]Point, len(l.Shapes))
	for i, s := range l.Shapes {
		spansX[i], spansY[i] = Point{s.X, s.X + s.W}, Point{s.Y, s.Y + s.H}
	}
	return findSeams(spansX, l.Width), findSeams(spansY, l.Height)
}

func findSeams(spans []Point, length float64) []float64 {
	slices.SortFunc(spans, func(a, b Point) int { return cmp.Compare(a[0], b[0]) })
	var lines []float64
	addSeam := func(coordinate float64) {
		if coordinate > toleranceMM && coordinate < length-toleranceMM && (lines == nil || coordinate > lines[len(lines)-1]+toleranceMM) {
			lines = append(lines, coordinate)
		}
	}
	coveredEnd := 0.0
	for _, span := range spans {
		if span[0] >= coveredEnd-toleranceMM {
			addSeam(coveredEnd)
			addSeam(span[0])
		}
		coveredEnd = max(coveredEnd, span[1])
	}
	addSeam(coveredEnd)
	return lines
}

// ListSymmetries returns the names that ComputeSymmetryMapping accepts.
func ListSymmetries() []string {
	return []string{"turn", "third-turn", "quarter-turn", "sixth-turn", "mirror", "flip"}
}

// ComputeSymmetryMapping returns the index that each space maps to under symmetry, or -1 if no congruent space is there.
// "mirror" swaps left and right; "flip" swaps top and bottom.
func (l *Layout) ComputeSymmetryMapping(symmetry string) []int {
	// The mean of the spaces' centers is a fixed point of every symmetry.
	var centroid Point
	for _, s := range l.Shapes {
		c := s.Center()
		centroid = Point{centroid[0] + c[0]/float64(len(l.Shapes)), centroid[1] + c[1]/float64(len(l.Shapes))}
	}
	transform := map[string]func(Point) Point{
		"turn": newRotation(180, centroid), "third-turn": newRotation(120, centroid), "quarter-turn": newRotation(90, centroid), "sixth-turn": newRotation(60, centroid),
		"mirror": func(p Point) Point { return Point{2*centroid[0] - p[0], p[1]} },
		"flip":   func(p Point) Point { return Point{p[0], 2*centroid[1] - p[1]} },
	}[symmetry]
	mapping := slices.Repeat([]int{-1}, len(l.Shapes))
	for i, s := range l.Shapes {
		transformed := s.applyTransform(transform)
		l.index.visitNearby(&transformed, func(j int) bool {
			other := l.Shapes[j]
			if math.Abs(other.X-transformed.X)+math.Abs(other.Y-transformed.Y) < 4*toleranceMM &&
				max(other.Area(), transformed.Area())-computeIntersectionArea(transformed, other) < 4*computeAreaTolerance(transformed, other) {
				mapping[i] = j
			}
			return mapping[i] < 0
		})
	}
	return mapping
}
