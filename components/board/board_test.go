package board

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"punchboard/components/tomltree"
	"punchboard/internal/diag"
	"punchboard/internal/units"
)

func readLayout(t testing.TB, text string) (*Layout, string) {
	t.Helper()
	root, diagnostic := tomltree.Parse(&diag.Source{Name: "b.toml", Text: text})
	if diagnostic != nil {
		t.Fatal(diagnostic)
	}
	var diagnostics diag.List
	layout := Read(root, &diagnostics)
	var lines []string
	for _, diagnostic := range diagnostics.All() {
		lines = append(lines, diagnostic.Error())
	}
	return layout, strings.Join(lines, "\n")
}

func readValidLayout(t testing.TB, text string) *Layout {
	t.Helper()
	l, diagnostics := readLayout(t, text)
	if diagnostics != "" {
		t.Fatal(diagnostics)
	}
	return l
}

func formatNeighbors(l *Layout, i int) string {
	var ids []string
	for _, j := range l.Spaces[i].Neighbors {
		ids = append(ids, l.Spaces[j].ID)
	}
	return strings.Join(ids, " ")
}

const baseConfig = "cell = 20\nlegend = { a = 'land', '-' = false }\n"

func TestGrids(t *testing.T) {
	for _, c := range []struct{ keys, size, centerNeighbors string }{
		{"margin = [1, 2, 3, 4]", "66 64", "r1c2 r2c1 r2c3 r3c2"},
		{"grid = 'hex'", "50 60.62", "r1c2 r2c1 r2c3 r3c1 r3c2 r3c3"},
		{"grid = 'pointy-hex'", "60.62 50", "r1c2 r1c3 r2c1 r2c3 r3c2 r3c3"},
	} {
		for _, rows := range []string{"['aaa', 'aaa', 'aaa']", "'''\n  a a a\n   a a a\n  a a a\n  '''"} {
			l := readValidLayout(t, baseConfig+c.keys+"\nmap = "+rows)
			if actual := units.FormatLength(l.Width) + " " + units.FormatLength(l.Height); actual != c.size || formatNeighbors(l, 4) != c.centerNeighbors {
				t.Errorf("%s: size %s, neighbours %s", c.keys, actual, formatNeighbors(l, 4))
			}
		}
	}
	if s := readValidLayout(t, "size = [100, 60]\nmargin = 10\nlegend.a = {}\nmap = ['aa', 'aa']").Shapes[0]; s.X != 30 || s.Y != 10 || s.W != 20 {
		t.Errorf("a map in a sized board starts with %v", s)
	}
}

func TestDistancesAvoidHolesAndImpassableSpaces(t *testing.T) {
	l := readValidLayout(t, baseConfig+"map = ['a-a', 'aaa', 'aaa']")
	if actual := l.ComputeDistances([]int{0}, nil); !slices.Equal(actual, []int{0, 4, 1, 2, 3, 2, 3, 4}) {
		t.Errorf("got %v", actual)
	}
	isPassable := []bool{true, true, true, false, true, true, true, true}
	if actual := l.ComputeDistances([]int{0}, isPassable); actual[1] != 6 || actual[3] != 2 {
		t.Errorf("got %v", actual)
	}
	isPassable[6] = false
	if actual := l.ComputeDistances([]int{0}, isPassable); actual[1] != Unreachable {
		t.Errorf("got %v", actual)
	}
}

func TestFreeSpaces(t *testing.T) {
	l := readValidLayout(t, `margin = 5
spaces = [
  { polygon = [[30, 0], [20, 20], [60, 20], [60, 0]] },
  { polygon = [[0, 0], [30, 0], [20, 20], [0, 20]] },
  { top = 20, width = 20, height = "1cm" },
  { id = "isle", left = 60, top = 20, width = 10, height = 10, neighbors = ["r2c1"] },
]`)
	actual := fmt.Sprint(l.listIDs(), "/", formatNeighbors(l, 0), "/", formatNeighbors(l, 2), "/", l.Width, l.Height)
	if expected := "[r1c2 r1c1 r2c1 isle]/r1c1/r1c1 isle/80 40"; actual != expected {
		t.Errorf("actual %s, expected %s", actual, expected)
	}
	if x, y := l.Seams(); !slices.Equal(x, []float64{5, 65, 75}) || !slices.Equal(y, []float64{5, 25, 35}) {
		t.Errorf("seams %v and %v", x, y)
	}
}

func TestDiagnostics(t *testing.T) {
	for text, expected := range map[string]string{
		baseConfig + "map = [\n'aa',\n'aaa',\n'aaa']":  "4:3: error: row 1 of the map is 2 long, and the others are 3",
		baseConfig + "map = '''\naaa\naaaa\naaa'''":    "5:4: error: row 2 of the map is 4 long, and the others are 3",
		baseConfig + "map = ['aaa', 'axx']":            `3:17: error: the legend has no "x"`,
		"cell = 9\nmap = ['a']":                        "2:1: error: this map has no legend",
		"legend.a = 'x'\nmap = ['a']":                  "2:1: error: this map has no cell size",
		baseConfig + "size = 30\nmap = ['aa']":         "3:8: error: the map and its margin need 40 × 20 mm, and the board is 30 × 30 mm",
		baseConfig + "margin = [1, 2, 3]\nmap = ['a']": "3:10: error: a margin is one length, or four: [top, right, bottom, left]",

		"cell = 10\nspaces = [{ id = 'a' },\n { id = 'b', left = 8 }]":   `3:2: error: space "b" overlaps space "a" by 20 mm²`,
		"cell = 10\nspaces = [{ id = 'a' },\n { id = 'a', left = 10 }]":  `3:2: error: the id "a" is already taken by the space on line 2`,
		"cell = 10\nsize = 15\nspaces = [{ left = 8 }]":                  `3:11: error: space "r1c1" reaches 3 mm past the edge of the board`,
		"cell = 10\nspaces = [{ neighbors = ['b'] }]":                    `2:26: error: this board has no space "b"`,
		"spaces = [{ widht = 3, height = 3 }]":                           "1:11: error: this space has no width",
		"spaces = [{ polygon = [[0, 0], [9, 9], [9, 0], [0, 9]] }]":      "1:23: error: this polygon crosses itself",
		"spaces = [{ polygon = [[0, 0], [9, 9], [9]] }]":                 "1:40: error: a corner is two lengths: [from the left, from the top]",
		baseConfig + "map = '" + strings.Repeat("a", 100_001) + "'":      "3:7: error: this map has more than the limit of 20000 spaces",
		"cell = 5\nlegend.a = { width = 2 }\nmap = ['a']\nspaces = []\n": `2:14: error: the map gives each space its "width", so a legend can't`,
	} {
		if l, actual := readLayout(t, text); actual != "b.toml:"+expected || l != nil {
			t.Errorf("actual %s\nexpected b.toml:%s", actual, expected)
		}
	}
}

func TestIntersectionAreaMatchesSampling(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	newRandomStar := func() Shape {
		var corners []Point
		x, y := 7+6*random.Float64(), 7+6*random.Float64()
		for i := range 7 {
			sin, cos := math.Sincos(float64(i) * 2 * math.Pi / 7)
			radius := 1 + 6*random.Float64()
			corners = append(corners, Point{x + radius*cos, y + radius*sin})
		}
		return NewPolygon(corners)
	}
	for range 30 {
		a, b, sampled := newRandomStar(), newRandomStar(), 0.0
		for i := range 200 * 200 {
			if p := (Point{float64(i%200) / 10, float64(i/200) / 10}); a.containsPoint(p) && b.containsPoint(p) {
				sampled += 0.01
			}
		}
		if actual := computeIntersectionArea(a, b); math.Abs(actual-sampled) > 0.4 {
			t.Errorf("actual %v, sampled %v", actual, sampled)
		}
	}
}

func TestCanFit(t *testing.T) {
	newBox := func(w, h float64) Shape { return NewOutline("", 3, 4, w, h) }
	hex := NewOutline("hex", 0, 0, 25, 21.65)
	for i, c := range []struct {
		space, piece Shape
		maxCount     int
	}{
		{newBox(25, 25), newBox(20, 12), 2},
		{newBox(25, 25), newBox(20, 13), 1},
		{newBox(24, 20), newBox(20, 12), 2},
		{newBox(20, 20), newBox(20.2, 5), 0},
		{newBox(63.5, 88.9), newBox(88.9, 63.5), 1},
		{newBox(30, 10).applyTransform(newRotation(30, Point{})), newBox(10, 10), 3},
		{NewPolygon([]Point{{0, 0}, {10, 0}, {10, 20}, {30, 20}, {30, 30}, {0, 30}}), newBox(10, 10), 5},
		{NewPolygon([]Point{{0, 0}, {10, 0}, {10, 20}, {30, 20}, {30, 30}, {0, 30}}), newBox(12, 12), 0},
		{hex, NewOutline("circle", 0, 0, 21, 21), 1},
		{hex, NewOutline("circle", 0, 0, 22, 22), 0},
		{hex, hex, 1},
	} {
		if !CanFit(c.space, c.piece, c.maxCount) || CanFit(c.space, c.piece, c.maxCount+1) {
			t.Errorf("case %d doesn't hold just %d", i, c.maxCount)
		}
	}
}

func TestSymmetryMapping(t *testing.T) {
	l := readValidLayout(t, baseConfig+"margin = [1, 2, 3, 4]\nmap = ['aa-', '-aa']")
	if rotated, mirrored := l.ComputeSymmetryMapping("turn"), l.ComputeSymmetryMapping("mirror"); !slices.Equal(rotated, []int{3, 2, 1, 0}) || !slices.Equal(mirrored, []int{-1, 1, 2, -1}) {
		t.Errorf("turned %v, mirrored %v", rotated, mirrored)
	}
	hexCluster := readValidLayout(t, baseConfig+"grid = 'hex'\nmap = ['-a-', 'aaa', 'aaa']")
	if actual := hexCluster.ComputeSymmetryMapping("sixth-turn"); slices.Contains(actual, -1) {
		t.Errorf("the hex cluster maps to %v", actual)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(baseConfig + "grid = 'hex'\nmap = ['a-', 'aa']")
	f.Add("size = 50\nspaces = [{ polygon = [[0, 0], [9, 0], [9, 0], [0, 9]] }, { left = 9, width = 3, height = 3 }]")
	f.Fuzz(func(t *testing.T, text string) {
		root, diagnostic := tomltree.Parse(&diag.Source{Text: text})
		if diagnostic != nil {
			return
		}
		var diagnostics diag.List
		if l := Read(root, &diagnostics); (l == nil) != diagnostics.HasErrors() {
			t.Errorf("layout %v with diagnostics %v", l, diagnostics.All())
		}
	})
}

func BenchmarkRead(b *testing.B) {
	for _, sideLength := range []int{32, 100, 316} {
		text := "cell = 10\ngrid = 'hex'\nlegend.a = {}\nmap = '''\n" + strings.Repeat(strings.Repeat("a", sideLength)+"\n", sideLength) + "'''"
		b.Run(fmt.Sprint(sideLength*sideLength), func(b *testing.B) {
			for b.Loop() {
				readValidLayout(b, text)
			}
		})
	}
}

func TestSpaceIsPositionedFromAnyEdge(t *testing.T) {
	const board = "size = [200, 100]\nmargin = 5\n"
	for space, expected := range map[string][4]float64{
		"right = 10, bottom = 0, width = 30, height = 20":                 {155, 75, 30, 20},
		"left = 10, right = 20, top = 1, bottom = 2":                      {15, 6, 160, 87},
		"left = 0, top = 0, width = 9, height = 9, right = 'fort', x = 3": {5, 5, 9, 9},
	} {
		if s := readValidLayout(t, board+"spaces = [{ "+space+" }]").Shapes[0]; [4]float64{s.X, s.Y, s.W, s.H} != expected {
			t.Errorf("%s lies at %v, not %v", space, s, expected)
		}
	}
	for text, expected := range map[string]string{
		"spaces = [{ x = 10, y = 10, width = 9, height = 9 }]":       "1:13: error: x is not a position key for a space",
		"spaces = [{ right = 10, width = 9, height = 9 }]":           "1:13: error: right is measured from the board's edge",
		board + "spaces = [{ left = 100, right = 100, height = 9 }]": "3:11: error: a space's width must be more than 0",
		"shape = 'hex'\ncell = 20\nmap = ['w']\nlegend.w = 'Sea'":    "1:9: error: shape is how the whole board is cut out",
	} {
		if _, actual := readLayout(t, text); !strings.HasPrefix(actual, "b.toml:"+expected) || strings.Contains(actual, "\n") {
			t.Errorf("%s\nactual %s\nexpected %s", text, actual, expected)
		}
	}
}
