package icons

import (
	"os"
	"slices"
	"strings"
	"testing"

	"punchboard/internal/cache"
	"punchboard/internal/scene"
)

func TestEveryIconDecodesAndIsCredited(t *testing.T) {
	credits, err := os.ReadFile("README.md")
	if err != nil {
		t.Fatal(err)
	}
	names := ListNames()
	if len(names) < 4134 || !slices.IsSorted(names) {
		t.Fatalf("%d names, sorted: %v", len(names), slices.IsSorted(names))
	}
	grid := scene.Rect{W: GridSize, H: GridSize}
	for _, name := range names {
		icon, ok := Find(name)
		if !ok || icon.Name != name || icon.Path.Bounds().Intersect(grid).Empty() {
			t.Fatalf("%s: %+v", name, icon)
		}
		for _, author := range icon.Authors() {
			if author == "" || !strings.Contains(strings.ReplaceAll(string(credits), "\n", " "), author) {
				t.Errorf("%s: the README does not credit %q", name, author)
			}
		}
	}
}

func TestFind(t *testing.T) {
	first, _ := Find("3d-meeple")
	if second, _ := Find("3d-meeple"); first != second || first.Author != "Delapouite" {
		t.Errorf("actual %p and %p by %q", first, second, first.Author)
	}
	for _, name := range []string{"", "name", "3d", "3d-meeple\tDelapouite"} {
		if _, ok := Find(name); ok {
			t.Errorf("found %q", name)
		}
	}
}

func TestSearchRanksBestMatchFirst(t *testing.T) {
	for query, expected := range map[string]string{
		"anchor": "anchor", "Anchors": "anchor", "anhcor": "anchor", "heart": "hearts", "wolves": "wolf-head",
		"treasure map": "treasure-map", "map treasure": "treasure-map", "treasuremap": "treasure-map", "tresure_map": "treasure-map",
	} {
		if actual := Search(query); len(actual) == 0 || actual[0] != expected {
			t.Errorf("%q gives %.3q, expected%q first", query, actual, expected)
		}
	}
	if actual := Search("cat"); slices.Index(actual, "hollow-cat") > slices.Index(actual, "catapult") {
		t.Errorf("a whole word comes after part of one: %q", actual)
	}
	if actual := append(Search("qqqqzzzz"), Search(" ")...); len(actual) > 0 {
		t.Errorf("nonsense finds %q", actual)
	}
}

func BenchmarkFirstFind(b *testing.B) {
	names := ListNames()
	for i := 0; b.Loop(); i++ {
		iconCache = cache.Map[string, *Icon]{}
		Find(names[i*37%len(names)])
	}
}
