package vendors_test

import (
	"errors"
	"image"
	"os"
	"strings"
	"testing"

	"punchboard/app/pipeline"
)

const cardTOML = "[components.cards]\nsize = \"micro\"\nfront = \"plain\"\n"

func TestUnsupportedPiecesAreOmittedWithWarnings(t *testing.T) {
	e := runExport(t, gameCrafterTarget, newGame(cardTOML+`
[components.odd]
kind = "tile"
size = "{side}"
front = "plain"
items = [{ id = "fits", side = "2in" }, { id = "between", side = "42" }]
[components.tent]
kind = "model"
size = "3x4in"
folds = [{ from = [0, 50], to = [76.2, 50] }]
front = "plain"
[components.spare]
front = "plain"
[export.thegamecrafter.components]
spare.skip = "we have these already"`))
	e.assertUploads("cards/cards[face,1].png", "cards/cards[back,1].png", "odd.SmallSquareTile/fits[face,1].png", "odd.SmallSquareTile/fits[back,1].png")
	assertContainsAll(t, e.diagnostics, "game.toml:7:8: warning: left out some of odd: The Game Crafter makes no tile of 42 × 42 mm; the nearest is SmallSquareTile (50.8 × 50.8 mm), MiniSquareTile",
		`product = "SmallSquareTile"`, "warning: left out tent", `print_on = "`)
	if n := strings.Count(e.diagnostics, "\n") + 1; n != 2 {
		t.Errorf("%d findings, expectednone for what was skipped", n)
	}
	assertContainsAll(t, e.readOrderSheet(), "Odd (between): The Game Crafter makes no tile of 42 × 42 mm", "Tent: The Game Crafter makes nothing with its folds", "Spare: we have these already")
}

func TestResizeRepeatsLayoutWithoutScaling(t *testing.T) {
	const square = "[templates.square]\nlayers = [{ shape = \"rect\", right = 3.175, bottom = 3.175, width = 25.4, height = 25.4, fill = \"#ff0000\" }]\n"
	for _, c := range []struct {
		name, toml, change string
		expected           image.Point
	}{
		{"a small difference", `size = [62, 92]`, "laid out again for PokerDeck, 63.5 × 88.9 mm, from a card of 62 × 92 mm", image.Pt(750, 1050)},
		{"a named product", "[export.thegamecrafter.components.a]\nproduct = \"TarotDeck\"", "laid out again for TarotDeck", image.Pt(825, 1425)},
		{"another size", "[export.thegamecrafter.components.a]\nsize = \"mini\"", "laid out again for MiniDeck", image.Pt(525, 750)},
		{"another vendor's size", "[export.makeplayingcards.components.a]\nsize = \"mini\"", "1 card PokerDeck", image.Pt(750, 1050)},
		{"a stock shape", "outline = \"M0 0 L60 0 L30 80 Z\"\n[export.thegamecrafter.components.a]\nproduct = \"MiniDeck\"", "from a custom-shaped card", image.Pt(525, 750)},
		{"the game's product", "size = \"4x6in\"\n[export.thegamecrafter.products.Photo]\nsize = \"4x6in\"", "1 card Photo", image.Pt(1200, 1800)},
		{"a corrected product", "[export.thegamecrafter.products.pokerdeck]\npixels = [875, 1175]", "1 card PokerDeck", image.Pt(775, 1075)},
	} {
		t.Run(c.name, func(t *testing.T) {
			e := mustExport(t, gameCrafterTarget, newGame(square+"[components.a]\nfront = \"square\"\n"+c.toml))
			assertContainsAll(t, e.readOrderSheet(), c.change)
			expected := image.Rectangle{c.expected.Sub(image.Pt(300, 300)), c.expected}
			if actual := findPixelBounds(e.loadImage("a/a[face,1].png"), matchColor(red)); !actual.In(expected) || !expected.Inset(1).In(actual) {
				t.Errorf("an inch in the corner is at %v, expected%v", actual, expected)
			}
		})
	}
}

func TestSafeAreaIsVendorSpecific(t *testing.T) {
	files := newGame("[components.a]\nfront = \"edge\"\n[templates.edge]\nlayers = [{ text = \"H\", left = 2.8, top = 20, width = 9, height = 9, font_size = 9, align = \"left\" }]")
	assertContainsAll(t, runExport(t, gameCrafterTarget, files).diagnostics, "outside the safe area", "to stay 3.18 mm from the cut")
	assertContainsAll(t, runExport(t, "press", files, "safe=5").diagnostics, "to stay 5 mm from the cut")
	mustExport(t, mpcTarget, files)
}

func TestTextOutsideStandeeArchReportsWarning(t *testing.T) {
	e := runExport(t, gameCrafterTarget, newGame(`
[components.a]
kind = "standee"
size = "1x2.25in"
front = "corner"
[templates.corner]
layers = [{ text = "7", left = 3.5, top = 3.5, width = 4, height = 4, font_size = 9 }]`))
	assertContainsAll(t, e.diagnostics, "warning: this text is where the vendor's shape may cut it off")
}

func TestUnverifiedProductsAndOmissionsAreReported(t *testing.T) {
	assertContainsAll(t, mustExport(t, driveThruTarget, newGame("[components.a]\nsize = \"bridge\"\nfront = \"plain\"")).readOrderSheet(), "could not be confirmed", "confidence: unverified")
	assertContainsAll(t, mustExport(t, mpcTarget, newGame("[components.a]\nkind = \"tile\"\nfront = \"plain\"")).readOrderSheet(), "which is a card and not a tile")
	oneSided := runExport(t, gameCrafterTarget, newGame(cardTOML+"back = \"plain\"\n[export.thegamecrafter.products.MicroDeck]\nsides = 1"))
	assertContainsAll(t, oneSided.diagnostics, "warning: left out the back of cards")
	assertContainsAll(t, runExport(t, gameCrafterTarget, newGame(cardTOML+"[export.thegamecrafter.components]\ncarts.skip = true")).diagnostics, `component "carts" not found`, `did you mean "cards"`)
}

func TestInvalidSettingsReportOneErrorWithoutOutput(t *testing.T) {
	for settings, expected := range map[string]string{
		`components.cards.product = "PokerDek"`:                              `5:28: error: The Game Crafter has no product called "PokerDek" [did you mean "PokerDeck"`,
		`components.cards.product = "LargeStandee"`:                          "a card can't be made as LargeStandee",
		`components.cards = { product = "MiniDeck", size = "mini" }`:         "a product has its own size",
		`components.cards.size = "huge"`:                                     `size "huge" not found`,
		`components.cards.print_on = "HexMat"`:                               "can't be printed on HexMat",
		`components.cards.print_on = "SmallSquareChit"`:                      "error: ",
		`components.cards.skip = true`:                                       "nothing in this game for The Game Crafter to make",
		`components.cards.produce = "MiniDeck"`:                              `unknown key "produce"`,
		`rulebook = "PokerDeck"`:                                             "the rulebook needs a booklet",
		`products.Mine = { size = "poker", outline = "M0 0 H9999 V9 Z" }`:    "outline must enclose an area inside",
		`products.Mine.most = 5`:                                             `the product "Mine" needs a size`,
		`products.Mine = { size = "poker", pixels = [1125, 825] }`:           "these pixels are too few",
		`products.Mine = { size = "poker", pixels = [825] }`:                 "this must be 2 counts of pixels",
		`products.Mine = { size = "poker", pixels = [825, nan] }`:            "error: ",
		`products.Mine = { size = "poker", sides = 3 }`:                      "a whole number from 1 to 2",
		`products.Mine = { size = "poker", safe = -1 }`:                      "must be from 0",
		`products.Mine = { size = "poker", at = [300, 0] }`:                  "extends outside its image",
		`products.Mine = { size = "poker", kind = "box" }`:                   "a box needs a depth",
		`products.Mine = { size = "poker", folds = [["a", "b", "c", "d"]] }`: "this must be 4 counts of pixels",
	} {
		e := runExport(t, gameCrafterTarget, newGame(cardTOML+"[export.thegamecrafter]\n"+settings))
		if _, err := os.Stat(e.dir); !errors.Is(e.err, pipeline.ErrGameInvalid) || err == nil || !strings.Contains(e.diagnostics, expected) || strings.Contains(e.diagnostics, "\n") {
			t.Errorf("%s: got %v and\n%s", settings, e.err, e.diagnostics)
		}
	}
	assertContainsAll(t, runExport(t, "press", newGame(cardTOML+"[export.press]\nink_limit = 40")).diagnostics, "5:13: error: \"40\" is not an ink limit")
	if e := runExport(t, driveThruTarget, newGame("[components.a]\nfront = \"plain\"\ncount = 10001")); e.err == nil || !strings.Contains(e.err.Error(), "20002 pages") {
		t.Errorf("a deck past the limit gives %v", e.err)
	}
}
