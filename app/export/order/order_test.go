package order_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"punchboard/app/export/catalog"
	"punchboard/app/export/order"
	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/components"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
	"punchboard/layout"
)

func createProduct(name string, kind catalog.Kind, width, height float64) *catalog.Product {
	return &catalog.Product{
		Name: name, Kind: kind, OutlineKind: scene.Rectangle, Safe: 3,
		Canvas: scene.Size{W: width + 6, H: height + 6}, Trim: scene.Rect{X: 3, Y: 3, W: width, H: height},
	}
}

// createOrder lays out gameTOML for a vendor of four products, and returns the order and the diagnostics.
// settingsTOML is read from a built-in vendor's export table, because the schema accepts no other name.
func createOrder(t *testing.T, gameTOML, settingsTOML string) (*order.Order, string) {
	t.Helper()
	mat := createProduct("Mat", catalog.Mat, 200, 250)
	mat.IsOneSided = true
	vendor := &catalog.Vendor{Name: "acme", Title: "Acme", Bleed: 3, Safe: 3, Products: []*catalog.Product{
		createProduct("Large", "card", 60, 90), createProduct("Small", "card", 40, 60), createProduct("Square", "tile", 50, 50), mat,
	}}
	return createVendorOrder(t, vendor, gameTOML, settingsTOML)
}

func createVendorOrder(t *testing.T, vendor *catalog.Vendor, gameTOML, settingsTOML string) (*order.Order, string) {
	t.Helper()
	var plan *order.Plan
	result := pipelinetest.CheckGame(t, pipelinetest.NewGame("[game]\nname = 'Reef'\nversion = '2'\n"+gameTOML+"\n[export.thegamecrafter]\n"+settingsTOML).FS(), pipeline.Options{
		NoSheets: true,
		Refit: func(game *components.Game, diagnostics *diag.List) func(*components.Collection, layout.FaceGeometry) layout.FaceGeometry {
			plan = order.NewPlan(vendor, game, game.Config.Export.Get("thegamecrafter"), diagnostics)
			return plan.AdjustGeometry
		},
	})
	if result.Engine == nil {
		t.Fatal(pipelinetest.FormatDiagnostics(result))
	}
	actual := plan.BuildOrder(result.Pieces, nil, result.Engine.Fonts)
	return actual, pipelinetest.FormatDiagnostics(result)
}

func assertLineItems(t *testing.T, actual *order.Order, expected ...string) {
	t.Helper()
	var summaries []string
	for _, lineItem := range actual.LineItems {
		summaries = append(summaries, fmt.Sprintf("%s: %d %s", lineItem.Name, lineItem.PieceCount(), lineItem.Product.Name))
	}
	if !slices.Equal(summaries, expected) {
		t.Fatalf("line items are %q, expected %q", summaries, expected)
	}
}

func collectText(side *order.Side) (sources []string) {
	scene.WalkLeaves(side.Page.Nodes, scene.Identity, func(*scene.Shape, scene.Matrix) {},
		func(run *scene.Text, _ scene.Matrix) { sources = append(sources, run.Source) }, func(*scene.Image, scene.Matrix) {})
	return sources
}

func TestPiecesMatchTheNearestProduct(t *testing.T) {
	for name, c := range map[string]struct{ keys, settings, expectedProduct, expectedChange string }{
		"exact size":       {"size = [60, 90]", "", "Large", ""},
		"landscape":        {"size = [60, 40]", "", "Small", ""},
		"within tolerance": {"size = [58, 88]", "", "Large", "from a card of 58 × 88 mm"},
		"same kind":        {"kind = 'tile'\nsize = 50", "", "Square", ""},
		"substitute kind":  {"kind = 'tile'\nsize = [40, 60]", "", "Small", "a card and not a tile"},
		"named product":    {"size = [60, 90]", "components.things.product = 'Small'", "Small", "from a card of 60 × 90 mm"},
		"size override":    {"size = [70, 70]", "components.things.size = [40, 60]", "Small", "from a card of 70 × 70 mm"},
	} {
		t.Run(name, func(t *testing.T) {
			actual, diagnostics := createOrder(t, "[components.things]\nitems = ['Ox']\n"+c.keys, c.settings)
			assertLineItems(t, actual, "things: 1 "+c.expectedProduct)
			if changes := strings.Join(actual.Changes, "\n"); diagnostics != "" || !strings.Contains(changes, c.expectedChange) || (changes == "") != (c.expectedChange == "") {
				t.Errorf("changes are %q with diagnostics %q, expected %q with none", changes, diagnostics, c.expectedChange)
			}
		})
	}
}

const deckTOML = "[components.cards]\nsize = [60, 90]\nback = 'default'\nitems = [{ name = 'Ox', count = 3 }, { name = 'Elk', count = 2 }, { name = 'Yak', count = 0 }]\n"

func TestLineItemsCountCopiesAndShareBacks(t *testing.T) {
	actual, _ := createOrder(t, deckTOML+"[components.tiles]\nkind = 'tile'\nsize = 50\nitems = ['Bay']", "")
	assertLineItems(t, actual, "cards: 5 Large", "tiles: 1 Square")
	cards := actual.LineItems[0]
	if len(cards.Items) != 2 || cards.Items[0].Count != 3 || cards.Items[1].Count != 2 {
		t.Fatalf("items are %v, expected counts 3 and 2", cards.Items)
	}
	if front := cards.Items[1].Sides[0]; !slices.Contains(collectText(front), "Elk") || front.Page.Size != (scene.Size{W: 66, H: 96}) {
		t.Errorf("the second front has %q on %v, expected Elk on 66 × 96", collectText(front), front.Page.Size)
	}
	if back, designCount := cards.CommonBack(); designCount != 2 || !slices.Contains(collectText(back), "Reef") {
		t.Errorf("%d designs share a back, expected 2 with the game's name", designCount)
	}
	if back := actual.LineItems[1].Items[0].Back(); back == nil || len(back.Page.Nodes) != 0 {
		t.Errorf("a one-sided tile has the back %v, expected a blank page", back)
	}
}

func TestPrintOnPacksEveryCopyOntoSharedSheets(t *testing.T) {
	const templateKeys = "\nkind = 'token'\nsize = 40\nfront = 'label'\n"
	actual, diagnostics := createOrder(t, "[components.coins]"+templateKeys+"items = [{ name = 'Coin', count = 20 }]\n[components.gems]"+templateKeys+
		"items = [{ name = 'Gem', count = 10 }]\n[templates.label]\nlayers = [{ text = '{name}', inset = 8 }]", "components.coins.print_on = 'Mat'\ncomponents.gems.print_on = 'Mat'")
	assertLineItems(t, actual, "by-hand.Mat: 2 Mat")
	counts := map[string]int{}
	for _, item := range actual.LineItems[0].Items {
		for _, source := range collectText(item.Sides[0]) {
			counts[source] += item.Count
		}
	}
	if counts["Coin"] != 20 || counts["Gem"] != 10 || diagnostics != "" {
		t.Errorf("the sheets have %v with diagnostics %q, expected 20 Coin and 10 Gem with none", counts, diagnostics)
	}
}

func TestOmissionsStateTheirReason(t *testing.T) {
	for name, c := range map[string]struct{ keys, settings, expectedReason, expectedDiagnostic string }{
		"beyond tolerance": {"size = [56, 90]", "", "no card of 56 × 90 mm; the nearest is Large", `product = "Large"`},
		"other shape":      {"kind = 'tile'\nshape = 'circle'\nsize = 50", "", "no round tile", `print_on = "Mat"`},
		"other kind":       {"kind = 'standee'", "", "no standee", "skip = true"},
		"skipped":          {"size = [60, 90]", "components.things.skip = true", "skipped", ""},
		"custom reason":    {"size = [60, 90]", "components.things.skip = 'use coins'", "use coins", ""},
	} {
		t.Run(name, func(t *testing.T) {
			actual, diagnostics := createOrder(t, deckTOML+"[components.things]\nitems = ['Ox']\n"+c.keys, c.settings)
			assertLineItems(t, actual, "cards: 5 Large")
			if len(actual.Omissions) != 1 || !strings.Contains(fmt.Sprint(actual.Omissions[0]), c.expectedReason) {
				t.Errorf("omissions are %q, expected one with %q", actual.Omissions, c.expectedReason)
			}
			if !strings.Contains(diagnostics, c.expectedDiagnostic) || (diagnostics == "") != (c.expectedDiagnostic == "") {
				t.Errorf("diagnostics are %q, expected %q", diagnostics, c.expectedDiagnostic)
			}
		})
	}
}

func TestOneSidedProductOmitsTheBackWithAWarning(t *testing.T) {
	actual, diagnostics := createOrder(t, deckTOML, "components.cards.product = 'Mat'")
	assertLineItems(t, actual, "cards: 5 Mat")
	if sideCount := len(actual.LineItems[0].Items[0].Sides); sideCount != 1 || !strings.Contains(diagnostics, "one side only") {
		t.Errorf("an item has %d sides with diagnostics %q, expected 1 side and a warning", sideCount, diagnostics)
	}
}

func TestOrderSheetListsEverySectionInOrder(t *testing.T) {
	actual, _ := createOrder(t, deckTOML+"[components.coins]\nitems = ['Coin']", "components.coins.skip = 'use real coins'")
	assertLineItems(t, actual, "cards: 5 Large")
	actual.Steps = []string{"Log in.", strings.Repeat("Upload a file. ", 20)}
	actual.LineItems[0].Files = []order.File{{Name: "ox.png", Description: "3 copies"}, {Name: "back\n.png", Description: "back"}}
	sheet := string(actual.FormatSheet())
	remainder := sheet
	for _, expected := range []string{
		"Reef 2: order for Acme\n======================\n", "\n  1 deck of 5 cards  Large", "Cards\n", "\n- Coins: use real coins\n",
		"\n1. Log in.\n2. Upload a file.", "\n   ", "\nCards: Large", "\n  ox.png ", "3 copies\n  back", ".png  back\n",
	} {
		var candidateDiagnostics bool
		if _, remainder, candidateDiagnostics = strings.Cut(remainder, expected); !candidateDiagnostics {
			t.Fatalf("%q is missing or out of order in:\n%s", expected, sheet)
		}
	}
	for line := range strings.SplitSeq(sheet, "\n") {
		if len([]rune(line)) > 90 {
			t.Errorf("line %q exceeds 90 columns", line)
		}
	}
	if strings.Contains(sheet, "Changed for") || strings.Contains(sheet, "back\n.png") {
		t.Errorf("the sheet has an empty section or a line break inside a file name:\n%s", sheet)
	}
}
