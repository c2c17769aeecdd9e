package catalog_test

import (
	"math"
	"testing"

	"punchboard/app/export/catalog"
	"punchboard/components/config"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
)

func loadVendor(t *testing.T, name string) *catalog.Vendor {
	t.Helper()
	var diagnostics diag.List
	v := catalog.Load(name, config.Map[config.Product]{}, &diagnostics)
	for _, diagnostic := range diagnostics.All() {
		t.Error(diagnostic)
	}
	return v
}

func TestProductsHaveSourceAndValidCanvas(t *testing.T) {
	for _, name := range []string{"thegamecrafter", "makeplayingcards", "drivethrucards"} {
		v := loadVendor(t, name)
		if len(v.Products) == 0 || v.Bleed == 0 || v.Safe == 0 {
			t.Errorf("%s is incomplete", name)
		}
		for _, p := range v.Products {
			if p.Source.From == "" || p.Source.Date == "" || p.Source.Confidence == "" {
				t.Errorf("%s has no whole source", p)
			}
			// A wrong size or pixel count yields a bleed far from the vendor's default.
			if p.IsFlat() && p.Kind != catalog.Image && p.APIPath != "/onesidedsluggedset" && p.Outline == nil && (math.Min(p.Trim.X, p.Trim.Y) < 2.5 || p.Bleed() > 6) {
				t.Errorf("%s has %.2f and %.2f mm of bleed", p, p.Trim.X, p.Trim.Y)
			}
			if query := (catalog.ProductQuery{Kind: scene.Kind(p.Kind), OutlineKind: p.OutlineKind, Size: p.Trim.Size()}); p.IsFlat() && p.Kind != catalog.Mat && !p.IsExplicitOnly {
				if actual := v.MatchProduct(query); actual == nil || actual.Trim.Size() != query.Size || actual.Kind != p.Kind {
					t.Errorf("a piece just like %s is made as %v", p, actual)
				}
			}
		}
	}
}

func TestMatchAllowsFivePercentSizeDifference(t *testing.T) {
	v := loadVendor(t, "thegamecrafter")
	matchTile := func(side float64) *catalog.Product {
		return v.MatchProduct(catalog.ProductQuery{Kind: scene.Tile, OutlineKind: scene.Rectangle, Size: scene.Size{W: side, H: side}})
	}
	if matchTile(48.5) != v.FindProduct("SmallSquareTile") || matchTile(53.4) != v.FindProduct("SmallSquareTile") || matchTile(48) != nil || matchTile(54) != nil {
		t.Error("expected SmallSquareTile for sides from 48.5 to 53.4 mm, and nothing just past them")
	}
}
