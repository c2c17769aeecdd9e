package order_test

import (
	"fmt"
	"strings"
	"testing"

	"punchboard/app/export/catalog"
	"punchboard/app/export/order"
	"punchboard/components/config"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
)

func loadGameCrafter() *catalog.Vendor {
	return catalog.Load("thegamecrafter", config.Map[config.Product]{}, &diag.List{})
}

var markerColor = scene.Color{R: 1, G: 2, B: 3, A: 255}

// listMarkerBounds returns the page bounds of each shape of side that is filled with markerColor.
func listMarkerBounds(side *order.Side) (bounds []scene.Rect) {
	scene.WalkLeaves(side.Page.Nodes, scene.Identity, func(shape *scene.Shape, transform scene.Matrix) {
		if shape.Fill == scene.NewSolidPaint(markerColor) {
			bounds = append(bounds, transform.MapRect(shape.Path.Bounds()))
		}
	}, func(*scene.Text, scene.Matrix) {}, func(*scene.Image, scene.Matrix) {})
	return bounds
}

func TestPackedPiecesCrossNoObstacle(t *testing.T) {
	const gameTOML = "[components.a]\nkind = 'token'\nsize = [17, 13]\ncount = 150\nfront = 'a'\nback = 'a'\n[templates.a]\nlayers = [{ shape = 'rect', inset = 0.1, fill = '#010203' }]"
	vendor, productCount := loadGameCrafter(), 0
	for _, product := range vendor.Products {
		if product.Obstacles == nil {
			continue
		}
		actual, diagnostics := createVendorOrder(t, vendor, gameTOML, "components.a.print_on = '"+product.Name+"'")
		if !product.CanCarryPieces() || strings.Contains(diagnostics, "too small") {
			if !strings.Contains(diagnostics, "error: ") {
				t.Errorf("print_on = %q gives %q, expected an error", product.Name, diagnostics)
			}
			continue
		}
		productCount++
		if len(actual.LineItems) != 1 {
			t.Fatalf("%s: %s", product.Name, diagnostics)
		}
		faceCount := 0
		for _, item := range actual.LineItems[0].Items {
			for _, side := range item.Sides {
				for _, face := range listMarkerBounds(side) {
					faceCount++
					for _, obstacle := range side.Guides.Obstacles {
						if !obstacle.Path.Bounds().Inset(-1).Intersect(face).Empty() || !product.Trim.ContainsRect(face) {
							t.Fatalf("%s, %s: a face at %v crosses the cut or the obstacle at %v", product.Name, side.Name, face, obstacle.Path.Bounds())
						}
					}
				}
				if len(side.Guides.Obstacles) != len(product.Obstacles) {
					t.Errorf("%s: the proof has %d obstacles, expected %d", product.Name, len(side.Guides.Obstacles), len(product.Obstacles))
				}
			}
		}
		if faceCount != 300 {
			t.Errorf("%s has %d faces, expected 300", product.Name, faceCount)
		}
	}
	if productCount < 15 {
		t.Errorf("only %d products with obstacles carry pieces", productCount)
	}
}

func TestTextOnEachObstacleIsReported(t *testing.T) {
	vendor := loadGameCrafter()
	for _, product := range vendor.Products {
		for i, obstacle := range product.Obstacles {
			face, keys := product.ComputeFaceBounds(), fmt.Sprintf("kind = 'board'\nsize = [%g, %g]\nfront = 'a'", product.Trim.W, product.Trim.H)
			center := obstacle.Path.Bounds().Center()
			switch {
			case product.Panels != nil:
				panel := map[bool]string{true: "front", false: "back"}[obstacle.Kind == scene.FoldObstacle]
				face, center.Y = product.Trim.Size().Rect().Translate(product.Panels[panel]), obstacle.Path.Bounds().Bottom()
				keys = "kind = 'box'\nsize = 50\ndepth = 8\n" + panel + " = 'a'"
			case product.Kind == "standee": // the face ends at the slot
				center.Y, keys = face.Bottom()-1.5, "kind = 'standee'\nfront = 'a'"
			}
			_, diagnostics := createVendorOrder(t, vendor, fmt.Sprintf("[components.a]\n%s\n[templates.a]\nlayers = [{ text = 'H', font_size = 7, align = 'center', valign = 'middle', left = %.2f, top = %.2f, width = 4, height = 4 }]",
				keys, center.X-face.X-2, center.Y-face.Y-2), "components.a.product = '"+product.Name+"'")
			expected := "the vendor's"
			if product.Kind == "standee" {
				expected = "outside the safe area"
			}
			if !strings.Contains(diagnostics, "warning: this text is") || !strings.Contains(diagnostics, expected) || strings.Contains(diagnostics, "error") {
				t.Errorf("%s, obstacle %d: diagnostics are %q, expected a warning with %q", product.Name, i, diagnostics, expected)
			}
		}
	}
}

func TestFoldsFollowRotatedPiece(t *testing.T) {
	for position, isOnFold := range map[string]bool{"left = 198, top = 30": true, "left = 30, top = 122": false} {
		_, diagnostics := createVendorOrder(t, loadGameCrafter(), "[components.a]\nkind = 'board'\nsize = '16x10in'\nfront = 'a'\n[templates.a]\nlayers = [{ text = 'Ox', align = 'center', width = 10, height = 10, "+position+" }]", "")
		if strings.Contains(diagnostics, "on a fold") != isOnFold {
			t.Errorf("text at %s gives %q", position, diagnostics)
		}
	}
}

func TestBuiltInBoxDesignClearsEveryTuckBox(t *testing.T) {
	vendor := loadGameCrafter()
	for _, product := range vendor.Products {
		if product.Panels == nil {
			continue
		}
		actual, diagnostics := createVendorOrder(t, vendor, "[components.cards]\nsize = 'mini'\nitems = ['Ox']\n[components.box]\nkind = 'box'\nholds = 'cards'", "components.box.product = '"+product.Name+"'")
		if assertLineItems(t, actual, "cards: 1 MiniDeck", "box: 1 "+product.Name); diagnostics != "" {
			t.Errorf("%s: %s", product.Name, diagnostics)
		}
	}
}

func TestLongPieceIsPackedDiagonally(t *testing.T) {
	actual, diagnostics := createVendorOrder(t, loadGameCrafter(), "[components.a]\nkind = 'model'\nsize = [280, 20]\nfront = 'a'\n[templates.a]\nlayers = [{ shape = 'rect', inset = 0.1, fill = '#010203' }]", "components.a.print_on = 'LargeSquareMat'")
	assertLineItems(t, actual, "by-hand.LargeSquareMat: 1 LargeSquareMat")
	if bounds := listMarkerBounds(actual.LineItems[0].Items[0].Sides[0]); diagnostics != "" || len(bounds) != 1 || !actual.LineItems[0].Product.Trim.ContainsRect(bounds[0]) {
		t.Errorf("the piece is at %v, with diagnostics %q", bounds, diagnostics)
	}
}

func TestProductWithoutTemplateTakesFullSizeImage(t *testing.T) {
	actual, diagnostics := createVendorOrder(t, loadGameCrafter(), "[components.a]\nkind = 'board'\nfront = 'a'\n[templates.a]\nlayers = [{ shape = 'rect', inset = 1, fill = '#010203' }]", "components.a.product = 'SmallStoutBox'")
	assertLineItems(t, actual, "a: 1 SmallStoutBox")
	if bounds := listMarkerBounds(actual.LineItems[0].Items[0].Sides[0]); diagnostics != "" || len(bounds) != 1 || bounds[0].Size().Text() != "302.8 × 252 mm" {
		t.Errorf("the face is at %v, with diagnostics %q, expected 3600 × 3000 pixels less 1 mm on each side", bounds, diagnostics)
	}
}

func TestOrderSheetStatesQuantitiesAndSheetUsage(t *testing.T) {
	actual, _ := createVendorOrder(t, loadGameCrafter(), `
[components.over]
count = 19
[components.under]
size = "mini"
count = 28
[dice.d]
faces = [1, 2, 3]
[components.die]
kind = "die"
dice = "d"
items = [{ id = "red", count = 2 }, { id = "blue" }]`, "")
	sheet := strings.Join(strings.Fields(string(actual.FormatSheet())), " ")
	for _, expected := range []string{
		"1 deck of 19 cards PokerDeck", "2 dice CustomColorD6 (16 × 16 mm) Die (red)", "1 die CustomColorD6 (16 × 16 mm) Die (blue)",
		"19 cards on 2 sheets of 18 (unconfirmed), with space for 17 more; 1 fewer would save a sheet.", "28 cards on 1 sheet of 32 (unconfirmed), with space for 4 more.",
	} {
		if !strings.Contains(sheet, expected) {
			t.Errorf("%q is missing from:\n%s", expected, sheet)
		}
	}
}
