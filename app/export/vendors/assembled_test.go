package vendors_test

import (
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"

	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/render/pdf/pdftest"
)

func TestDieExportsImageOrStickerPerSide(t *testing.T) {
	die := func(faces, keys string) pipelinetest.Files {
		return newGame(cardTOML + "[dice.d]\nfaces = [" + faces + "]\n[components.die]\nkind = \"die\"\ndice = \"d\"\ncount = 4\nfront = \"side\"\n" + keys +
			"\n[templates.side]\nfill = \"#0000ff\"\nlayers = [{ shape = \"rect\", if = \"face == 3\", width = 2, height = 2, fill = \"#ff0000\" }]")
	}
	for keys, expected := range map[string]struct {
		name, order string
		pixels      int
	}{
		"":                  {"die/die-side%d.png", "4 dice CustomColorD6", 180},
		`form = "stickers"`: {"die/die-%d[face,4].png", "1 set of 24 stickers DiceSticker", 188},
	} {
		e := mustExport(t, gameCrafterTarget, die("1, 2, 3", keys))
		assertContainsAll(t, e.readOrderSheet(), expected.order)
		for side := 1; side <= 6; side++ {
			img := e.loadImage(fmt.Sprintf(expected.name, side))
			if marked := !findPixelBounds(img, matchColor(red)).Empty(); marked != (side%3 == 0) || findPixelBounds(img, matchColor(blue)) != image.Rect(0, 0, expected.pixels, expected.pixels) {
				t.Errorf("%s, side %d: marked is %t, on %v", expected.order, side, marked, img.Bounds())
			}
		}
	}
	for faces, expected := range map[string]string{"1, 2, 3, 4": "CustomColorD4", "1, 2, 3, 4, 5, 6, 7, 8": "CustomColorD8"} {
		e := mustExport(t, gameCrafterTarget, die(faces, ""))
		assertContainsAll(t, e.readOrderSheet(), "4 dice "+expected)
		if painted := findPixelBounds(e.loadImage("die/die-side4.png"), matchColor(blue)); painted != image.Rect(0, 0, 300, 300) {
			t.Errorf("side 4 of %s is painted at %v", expected, painted)
		}
	}
	assertContainsAll(t, runExport(t, gameCrafterTarget, die("1, 2, 3, 4, 5", "")).diagnostics, "left out die: The Game Crafter makes no die with 10 faces", "print_on")
}

func formatBoxTOML(cards int) string {
	return fmt.Sprintf(`
[components.deck]
front = "plain"
count = %d
[components.box]
kind = "box"
holds = "deck"
front = "scarlet"
back = "lime"
side = "plain"
lid = "arrow"
[templates.scarlet]
fill = "#c00000"
[templates.lime]
fill = "#00c000"
`, cards)
}

func TestBoxPanelsAlignWithVendorFolds(t *testing.T) {
	img := mustExport(t, gameCrafterTarget, newGame(formatBoxTOML(54))).loadImage("box/box[face,1].png")
	front, back := color.RGBA{R: 0xc0, A: 255}, color.RGBA{G: 0xc0, A: 255}
	if size := img.Bounds().Size(); size != image.Pt(2325, 1950) {
		t.Errorf("the image size is %v", size)
	}
	for point, expected := range map[image.Point]color.RGBA{
		{274, 900}: blue, {280, 900}: front, {1035, 900}: front, {1043, 900}: blue, {1275, 900}: blue, {1284, 900}: back, {2036, 900}: back,
		{600, 424}: blue, {600, 430}: front, {600, 1485}: front, {600, 1493}: blue,
		{1600, 392}: back, {2288, 900}: back, {1, 900}: blue, {600, 1}: blue, {600, 1916}: blue, // bleed, including around the flaps
	} {
		if actual := color.RGBAModel.Convert(img.At(point.X, point.Y)); actual != expected {
			t.Errorf("%v is %v, expected%v", point, actual, expected)
		}
	}
}

func TestBoxIsTheSmallestThatHoldsItsCards(t *testing.T) {
	for cardCount, expected := range map[int]string{36: "1 box PokerTuckBox36", 55: "1 box PokerTuckBox72", 108: "1 box PokerTuckBox108"} {
		assertContainsAll(t, mustExport(t, gameCrafterTarget, newGame(formatBoxTOML(cardCount))).readOrderSheet(), expected)
	}
}

func TestTwoPieceBoxHasLidAndBaseAtPressOnly(t *testing.T) {
	files := newGame("[components.deck]\nfront = \"plain\"\ncount = 60\n[components.box]\nkind = \"box\"\nform = \"two-piece\"\nholds = \"deck\"\nfront = \"plain\"")
	e := mustExport(t, "press", files)
	e.assertUploads("deck.pdf", "deck.die-lines.pdf", "box.lid.pdf", "box.lid.die-lines.pdf", "box.base.pdf", "box.base.die-lines.pdf")
	assertContainsAll(t, e.readOrderSheet(), "(102 × 127.4 mm) Box (lid)", "(110 × 135.4 mm) Box (base)")
	assertContainsAll(t, runExport(t, gameCrafterTarget, files).diagnostics, "left out box: it is a two-piece box", "print_on")
}

func TestBoxTemplateCanBeOverridden(t *testing.T) {
	e := mustExport(t, gameCrafterTarget, newGame(formatBoxTOML(55)+`[export.thegamecrafter.products.PokerTuckBox72]
size = [64.6, 90]
depth = 25.4
panels = { left = [37, 450], front = [337, 450], right = [1100, 450], back = [1400, 450], top = [337, 150], bottom = [337, 1513] }`))
	if size := e.loadImage("box/box[face,1].png").Bounds().Size(); size != image.Pt(2550, 1950) {
		t.Errorf("the image size is %v", size)
	}
}

func newGameWithRulebook(settings string, paragraphs int) pipelinetest.Files {
	files := newGame("[game]\nname = \"Tide\"\nrulebook = \"rules.md\"\n" + cardTOML + settings)
	files["rules.md"] = "## Play\n\n" + strings.Repeat(strings.Repeat("Draw a card and play it. ", 20)+"\n\n", paragraphs) + "Finis.\n"
	return files
}

func TestRulebookExportsAsBooklet(t *testing.T) {
	e := mustExport(t, gameCrafterTarget, newGameWithRulebook("[export.thegamecrafter]\nrulebook = \"SmallBooklet\"", 5))
	pages := len(e.listUploads()) - 2
	if pages == 0 || pages%4 != 0 {
		t.Fatalf("%d pages", pages)
	}
	assertContainsAll(t, e.readOrderSheet(), "1 booklet SmallBooklet", fmt.Sprintf("It has %d pages", pages))
	second := e.loadImage("rules.booklet/page-02.png")
	ink := findPixelBounds(second, func(c color.RGBA) bool { return c.R < 100 })
	if second.Bounds().Size() != image.Pt(825, 1125) || ink.Empty() || !ink.In(second.Bounds().Inset(75)) {
		t.Errorf("the text is at %v of %v", ink, second.Bounds())
	}
	assertContainsAll(t, runExport(t, gameCrafterTarget, newGameWithRulebook("[export.thegamecrafter]\nrulebook = \"SmallBooklet\"", 150)).diagnostics, "warning: left out the rulebook", "which holds 40")
	assertContainsAll(t, runExport(t, mpcTarget, newGameWithRulebook("", 1)).diagnostics, "warning: left out the rulebook")
	assertContainsAll(t, mustExport(t, mpcTarget, newGameWithRulebook("[export.makeplayingcards]\nrulebook = false", 1)).readOrderSheet(), "The rulebook: skipped")

	path := mustExport(t, "press", newGameWithRulebook("", 1)).getPath("upload/rules.booklet.pdf")
	assertContainsAll(t, pdftest.ExtractPopplerText(t, path), "Finis")
	assertContainsAll(t, readPageBoxes(t, path), "Pages: 4 ", "TrimBox: 9.00 9.00")
}
