package sheet

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"punchboard/internal/diag"
	"punchboard/internal/render/rendertest"
	"punchboard/internal/scene"
)

func newCardJob(component string, copies int, back bool) Job {
	return Job{Piece: newPiece(component, scene.Rectangle, poker, back), Copies: copies}
}

func newTileJob(form scene.OutlineKind, across float64, copies int) Job {
	return Job{Piece: newPiece(string(form), form, computeRegularSize(form, across), false), Copies: copies}
}

func TestNinePokerCardsFitPerPage(t *testing.T) {
	for _, paper := range []scene.Size{a4, letter, {W: letter.H, H: letter.W}} {
		for copies, expected := range map[int]int{0: 0, 9: 1, 10: 2, 18: 2} {
			for _, size := range []scene.Size{poker, {W: poker.H, H: poker.W}} {
				job := Job{Piece: newPiece("deck", scene.Rectangle, size, false), Copies: copies}
				if actual := mustImpose(t, Options{Paper: paper}, job).PageCount(); actual != expected {
					t.Errorf("%d cards of %v on %v take %d pages, expected%d", copies, size, paper, actual, expected)
				}
			}
		}
	}
}

func TestKitsThatFitOneSheet(t *testing.T) {
	for name, jobs := range map[string][]Job{
		"decks with and without backs": {newCardJob("a", 4, false), newCardJob("b", 3, true), newCardJob("c", 2, false)},
		"tokens below a full block":    {newCardJob("a", 9, false), newTileJob(scene.Rectangle, 15, 12)},
		"a mixed reprint":              {newTileJob(scene.Circle, 20, 5), newCardJob("a", 4, true), newTileJob(scene.FlatHex, 50, 2), newTileJob(scene.Triangle, 30, 3)},
		"a honeycomb":                  {newTileJob(scene.FlatHex, 50.8, 25)},
		"staggered circles":            {newTileJob(scene.Circle, 25, 84)},
		"triangles head to tail":       {newTileJob(scene.Triangle, 40, 65)},
		"nested outlines":              {newTileJob(scene.Custom, 40, 35)},
	} {
		if actual := len(mustImpose(t, Options{Paper: a4}, jobs...).Sheets); actual != 1 {
			t.Errorf("%s: %d sheets", name, actual)
		}
	}
}

func TestHexesPreferStraightCutsAtEqualPageCount(t *testing.T) {
	assertStraightHexCuts(t, mustImpose(t, Options{Paper: a4}, newTileJob(scene.FlatHex, 50, 18)).Sheets[0].Placements)
	assertStraightHexCuts(t, mustImpose(t, Options{Paper: a4, Gap: &scene.Point{Y: 2}}, newTileJob(scene.FlatHex, 50, 6)).Sheets[0].Placements)
}

func assertStraightHexCuts(t *testing.T, placed []Placement) {
	t.Helper()
	for _, placement := range placed {
		corners := placement.Piece.Outline.Transform(placement.Transform).Flatten(1)[0]
		for i, to := range corners[1:] {
			for _, other := range placed {
				centre := other.Transform.Apply(other.Window.Center())
				if distance := math.Abs(to.Sub(corners[i]).Cross(centre.Sub(to))) / 25; distance < other.Window.H/2-0.01 {
					t.Fatalf("the cut from %v to %v runs on through the hex at %v", corners[i], to, centre)
				}
			}
		}
	}
}

func TestMixedKitSupportsFullDuplexPrinting(t *testing.T) {
	jobs := []Job{newCardJob("plain", 18, false), newCardJob("backed", 9, true)}
	plan := mustImpose(t, Options{Paper: a4, HasBlankBacks: true}, jobs...)
	if expected := []PageRange{{First: 1, Last: 2, TwoSided: true}, {First: 3, Last: 5, BlankBacks: true}}; !slices.Equal(plan.Ranges(), expected) {
		t.Errorf("ranges %v, expected%v", plan.Ranges(), expected)
	}
	for i, expected := range []string{"backed", "", "plain", "", ""} {
		page, actual := plan.DrawPage(i), ""
		for _, b := range page.Bookmarks {
			actual += b.Title
		}
		if actual != expected || (len(page.Nodes) == 0) != (i == 3) {
			t.Errorf("page %d has bookmarks %q and %d nodes", i, actual, len(page.Nodes))
		}
	}
	walkLeaves(plan.DrawPage(1).Nodes, scene.Identity, func(n scene.Node, _ scene.Matrix) {
		if shape, ok := n.(*scene.Shape); ok && shape.Stroke != nil {
			t.Error("a back has a line on it")
		}
	})
	if expected, actual := []PageRange{{First: 1, Last: 3}}, mustImpose(t, Options{Paper: a4, Backs: NoBacks}, jobs...).Ranges(); !slices.Equal(actual, expected) {
		t.Errorf("without backs, ranges %v, expected%v", actual, expected)
	}
	if expected, actual := []PageRange{{First: 1, Last: 3, Folded: true}, {First: 4, Last: 5}}, mustImpose(t, Options{Paper: a4, Backs: Fold}, jobs...).Ranges(); !slices.Equal(actual, expected) {
		t.Errorf("folded, ranges %v, expected%v", actual, expected)
	}
}

func TestRepeatedFacesAreOneSymbol(t *testing.T) {
	plan := mustImpose(t, Options{Paper: a4}, newCardJob("many", 12, true), newCardJob("one", 1, true))
	symbols := map[*scene.Symbol]int{}
	var count func([]scene.Node)
	count = func(nodes []scene.Node) {
		for _, n := range nodes {
			switch n := n.(type) {
			case *scene.Group:
				count(n.Children)
			case *scene.Use:
				symbols[n.Symbol]++
			}
		}
	}
	for i := range plan.PageCount() {
		count(plan.DrawPage(i).Nodes)
	}
	for _, uses := range symbols {
		if uses != 12 {
			t.Errorf("a symbol is used %d times, expected12", uses)
		}
	}
	if len(symbols) != 2 {
		t.Errorf("%d symbols, expecteda front and a back", len(symbols))
	}
}

func TestOnlyNamesThatAreNotPrintedAreHidden(t *testing.T) {
	named, unlabeled := newCardJob("Big Crab", 1, false), newCardJob("Gull King", 1, false)
	for _, word := range []string{"BIG", "CRAB"} {
		named.Piece.Front.Nodes = append(named.Piece.Front.Nodes, rendertest.NewText(word, scene.Point{X: 5, Y: 9}, 4, sand))
	}
	hidden := ""
	walkLeaves(mustImpose(t, Options{Paper: a4}, named, unlabeled).DrawPage(0).Nodes, scene.Identity, func(n scene.Node, _ scene.Matrix) {
		if run, ok := n.(*scene.Text); ok && run.IsInvisible {
			hidden += run.Source
		}
	})
	if hidden != "Gull King" {
		t.Errorf("hidden text is %q", hidden)
	}
}

func TestCutMarksShowOnDarkAndLightArt(t *testing.T) {
	for _, background := range []scene.Color{scene.Black, scene.White} {
		job := newCardJob("deck", 9, false)
		job.Piece.Front = newArrowFace(poker, background, background)
		plan := mustImpose(t, Options{Paper: letter}, job)
		page := renderPage(t, plan.DrawPage(0), 8)
		for _, placement := range plan.Sheets[0].Placements {
			for _, corner := range placement.Transform.MapRect(placement.Window).Corners() {
				contrast := 1.0
				for d := -0.25; d <= 0.25; d += 0.1 {
					contrast = max(contrast, scene.ComputeContrast(background, page.samplePixel(corner.Add(scene.Point{X: d, Y: math.Copysign(0.9, corner.Y-100)}))))
				}
				if contrast < 2.5 {
					t.Errorf("on %v, the mark at %v has a contrast of %.1f", background, corner, contrast)
				}
			}
		}
	}
}

func TestLineStylesAreDistinctInMonochrome(t *testing.T) {
	seen := map[string]bool{}
	for _, sample := range BuildLegend(20) {
		ink := sample.Nodes[1].(*scene.Shape).Stroke
		seen[fmt.Sprint(ink.Width > 0.4, ink.Dashes)] = true
	}
	if len(seen) != 4 {
		t.Errorf("%d looks for four kinds of line", len(seen))
	}
}

func TestImposeDiagnostics(t *testing.T) {
	sized := func(w, h float64) Job {
		return Job{Piece: newPiece("mat", scene.Rectangle, scene.Size{W: w, H: h}, true), Copies: 1}
	}
	for _, c := range []struct {
		o        Options
		job      Job
		expected string
	}{
		{Options{}, sized(250, 300), "game.toml:7: error: a piece of \"mat\" is 250 × 300 mm, but the paper has room for 197.3 × 284.3 mm; it fits with --paper a3"},
		{Options{}, sized(200, 280), "--margin 5"},
		{Options{Backs: Fold}, sized(180, 250), "--backs duplex"},
		{Options{}, sized(900, 900), `kind = "board"`},
		{Options{Margin: NewUniformLengths(105)}, sized(9, 9), "a margin of 105 mm leaves no room"},
		{Options{Gap: NewUniformLengths(-1)}, sized(9, 9), "the gap is -1 mm"},
		{Options{Bleed: new(math.NaN())}, sized(9, 9), "the bleed is"},
		{Options{Offset: scene.Point{Y: 80}}, sized(9, 9), "the offset 0,80"},
		{Options{}, Job{Piece: sized(150, 200).Piece, Copies: 10_001}, "20002 pages"},
		{Options{}, Job{Piece: sized(9, 9).Piece, Copies: math.MaxInt}, "limit of 100000 pieces"},
	} {
		var diagnostics diag.List
		c.o.Paper = a4
		plan := Impose([]Job{c.job}, c.o, &diagnostics)
		if all := diagnostics.All(); plan != nil || len(all) != 1 || !strings.Contains(all[0].Error()+"; "+all[0].Hint, c.expected) {
			t.Errorf("got %v, expectedone finding with %q", all, c.expected)
		}
	}
}

func TestExtremeSizesAreDrawn(t *testing.T) {
	for _, form := range []scene.OutlineKind{scene.Rectangle, scene.FlatHex, scene.Circle, scene.Triangle, scene.Custom} {
		for _, size := range []scene.Size{{}, {W: 0.001, H: 50}, {W: 0.6, H: 0.6}, {W: 0.6, H: 280}, {W: 197.3, H: 284.3}, {W: 284.3, H: 197.3}} {
			plan := mustImpose(t, Options{Paper: a4}, Job{Piece: newPiece("odd", form, size, true), Copies: 3})
			if len(plan.DrawPage(0).Nodes) == 0 || len(plan.DrawPage(1).Nodes) == 0 {
				t.Errorf("a %s of %v is not drawn", form, size)
			}
		}
	}
}

func TestImposeIsDeterministic(t *testing.T) {
	for seed := range uint64(20) {
		jobs, o := generateJobs(seed)
		if !reflect.DeepEqual(mustImpose(t, o, jobs...).Sheets, mustImpose(t, o, jobs...).Sheets) {
			t.Errorf("seed %d gives two plans", seed)
		}
	}
}

func TestParsePaper(t *testing.T) {
	for text, expected := range map[string]scene.Size{
		"A4": a4, " US Letter": letter, "8.5x11in": letter, "8.5in X 11in": letter, "210 × 297": a4, "21x29.7cm": a4,
		"": {}, "leter": {}, "8.5x11": {}, "0x0": {}, "-5x90": {}, "50%x90": {}, "9000x90": {}, "200x": {},
	} {
		actual, err := ParsePaper(text)
		if (err != nil) != (expected == scene.Size{}) || math.Abs(actual.W-expected.W)+math.Abs(actual.H-expected.H) > 1e-9 {
			t.Errorf("%q gives %v, %v; expected%v", text, actual, err, expected)
		}
	}
}

func FuzzParsePaper(f *testing.F) {
	for _, seed := range []string{"a4", "8.5x11in", "200 × 300", "x", "1e9xNaN"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if paper, err := ParsePaper(text); err == nil && (Options{Paper: paper}).Check() != nil {
			t.Errorf("%q is accepted, but can't be printed on", text)
		}
	})
}

func BenchmarkImpose(b *testing.B) {
	var deck, tokens, distinctSizes []Job
	for i := range 10_000 {
		deck = append(deck, newCardJob("deck", 1, true))
		if form := []scene.OutlineKind{scene.Rectangle, scene.FlatHex, scene.Circle, scene.Triangle, scene.Custom}[i%5]; i < 5_000 {
			tokens = append(tokens, newTileJob(form, float64(15+i%7*4), 1))
			distinctSizes = append(distinctSizes, newTileJob(scene.Rectangle, 15+float64(i)/100, 1))
		}
	}
	for name, jobs := range map[string][]Job{"10000 cards": deck, "5000 tokens": tokens, "5000 sizes": distinctSizes} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				mustImpose(b, Options{Paper: a4}, jobs...)
			}
		})
	}
}

func BenchmarkPage(b *testing.B) {
	for name, job := range map[string]Job{"cards": newCardJob("deck", 9, true), "circles": newTileJob(scene.Circle, 15, 250)} {
		plan := mustImpose(b, Options{Paper: a4}, job)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				plan.DrawPage(0)
			}
		})
	}
}
