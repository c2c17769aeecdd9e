package vendors_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"

	"punchboard/internal/render/pdf/pdftest"
)

const gameCrafterTarget = "thegamecrafter"

func TestImagesHaveProductSizeAndFullBleed(t *testing.T) {
	for _, c := range []struct {
		target, keys, product string
		width, height         int
	}{
		{gameCrafterTarget, `size = "poker"`, "PokerDeck", 825, 1125},
		{gameCrafterTarget, `size = [63, 88]`, "EuroPokerDeck", 825, 1125},
		{gameCrafterTarget, `size = "mini landscape"`, "MiniDeck", 600, 825},
		{gameCrafterTarget, `size = "tarot"`, "TarotDeck", 900, 1500},
		{gameCrafterTarget, `kind = "tile"; shape = "hex"; size = "2in"`, "SmallHexTile", 675, 600},
		{gameCrafterTarget, `kind = "tile"; shape = "pointy-hex"; size = "1.25in"`, "MiniHexTile", 450, 450},
		{gameCrafterTarget, `kind = "tile"; shape = "triangle"; size = "2in"`, "TriangleTile", 675, 600},
		{gameCrafterTarget, `kind = "tile"; size = 50`, "SmallSquareTile", 675, 675},
		{gameCrafterTarget, `kind = "token"; shape = "circle"; size = 20`, "MediumCircleChit", 300, 300},
		{gameCrafterTarget, `kind = "board"; size = "4in"`, "SmallSquareBoard", 1275, 1275},
		{gameCrafterTarget, `kind = "board"; size = "3x4in"`, "PlacardMat", 1275, 975},
		{gameCrafterTarget, `kind = "standee"; size = [25, 57]`, "LargeStandee", 375, 975},
		{mpcTarget, `size = "poker"`, "poker", 822, 1122},
		{mpcTarget, `size = [63, 88]`, "game", 816, 1110},
		{mpcTarget, `size = "mini-euro"`, "mini-european", 591, 864},
		{mpcTarget, `kind = "tile"; shape = "hex"; size = "2.5in"`, "small-hex", 846, 732},
	} {
		t.Run(c.product, func(t *testing.T) {
			e := mustExport(t, c.target, newGame("[components.a]\nfront = \"plain\"\nback = \"plain\"\n"+strings.ReplaceAll(c.keys, "; ", "\n")))
			assertContainsAll(t, e.readOrderSheet(), " "+c.product+" (")
			if len(e.listUploads()) != 2 {
				t.Errorf("expecteda face and a back, got %q", e.listUploads())
			}
			for _, name := range e.listUploads() {
				img := e.loadImage(name)
				if size := img.Bounds().Size(); size != image.Pt(c.width, c.height) {
					t.Errorf("%s is %v", name, size)
				}
				if unpainted := findPixelBounds(img, func(c color.RGBA) bool { return c != blue }); !unpainted.Empty() {
					t.Errorf("%s has no art at %v", name, unpainted)
				}
			}
		})
	}
}

func TestImageExtendsIntoBleed(t *testing.T) {
	photo := image.NewRGBA(image.Rect(0, 0, 750, 1050))
	for y := range 1050 {
		for x := range 750 {
			photo.SetRGBA(x, y, map[bool]color.RGBA{true: red, false: green}[y < 525])
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, photo); err != nil {
		t.Fatal(err)
	}
	files := newGame("[components.a]\nfront = \"photo\"\n[templates.photo]\nlayers = [{ image = \"p.png\", fit = \"cover\" }]")
	files["p.png"] = file.String()
	img := mustExport(t, gameCrafterTarget, files).loadImage("a/a[face,1].png")
	top, bottom := findPixelBounds(img, matchColor(red)), findPixelBounds(img, matchColor(green))
	if top.Union(bottom) != img.Bounds() || top.Dx() != 825 || top.Max.Y < 559 || bottom.Min.Y > 566 {
		t.Errorf("red covers %v and green %v", top, bottom)
	}
	if unpainted := findPixelBounds(img, func(c color.RGBA) bool { return c.B > 0 }); !unpainted.Empty() {
		t.Errorf("paper shows at %v", unpainted)
	}
}

// A product flips about the vertical axis, so the right of its front is the left of its back.
func TestFrontAndBackOrientationsMatch(t *testing.T) {
	for _, c := range []struct{ keys, face, back string }{
		{`size = "poker"`, "up", "up"},
		{`size = "poker landscape"`, "right", "left"},
		{"kind = \"tile\"\nshape = \"hex\"\nsize = \"2.5in\"", "up", "up"},
		{"kind = \"tile\"\nshape = \"pointy-hex\"\nsize = \"2.5in\"", "right", "left"},
	} {
		files := newGame("[components.a]\nfront = \"arrow\"\nback = \"arrow\"\n" + c.keys)
		for target, names := range map[string][2]string{gameCrafterTarget: {"a/a[face,1].png", "a/a[back,1].png"}, mpcTarget: {"a/fronts/1-a.png", "a/back.png"}} {
			e := mustExport(t, target, files)
			if face, back := detectArrowDirection(e.loadImage(names[0])), detectArrowDirection(e.loadImage(names[1])); face != c.face || back != c.back {
				t.Errorf("%s, %s: the face points %s and the back %s", target, c.keys, face, back)
			}
		}
	}
}

func TestFileNamesIncludeCountsAndCommonBackIsShared(t *testing.T) {
	e := mustExport(t, gameCrafterTarget, newGame(`
[components.deck]
size = "micro"
front = "plain"
back = "{look}"
items = [
  { id = "a", count = 3, look = "plain" }, { id = "b", count = 1, look = "plain" },
  { id = "c", count = 2, look = "arrow" }, { id = "none", count = 0, look = "plain" },
]`))
	e.assertUploads("deck.back.png", "deck/a[face,3].png", "deck/b[face,1].png", "deck/c[face,2].png", "deck/c[back,2].png")
	assertContainsAll(t, e.readOrderSheet(), "1 deck of 6 cards MicroDeck", "upload/deck/a[face,3].png 3 copies", "upload/deck.back.png the shared back", "not tested by placing an order")
}

func TestStandeeIsPositionedAboveSlot(t *testing.T) {
	e := mustExport(t, gameCrafterTarget, newGame(`
[components.a]
kind = "standee"
front = "framed"
[templates.framed]
fill = "#0000ff"
layers = [{ shape = "rect", inset = 2.54, fill = "#ff0000" }]
[export.thegamecrafter.components]
a.product = "Large Standee"`))
	if actual, expected := findPixelBounds(e.loadImage("a/a[back,1].png"), matchColor(red)), image.Rect(68, 70, 307, 607); actual != expected {
		t.Errorf("the figure, less 30 pixels all round, is at %v, expected%v", actual, expected)
	}
}

func TestProofOverlaysGuidesOnEachFace(t *testing.T) {
	e := mustExport(t, gameCrafterTarget, newGame(`
[game]
name = "Tide"
[components.deck]
front = "dark"
back = "dark"
items = [{ id = "first", count = 2 }, { id = "second" }]
[templates.dark]
fill = "black"`))
	pdftest.AssertValid(t, e.getPath("proof.pdf"))
	proof := pdftest.Open(t, e.getPath("proof.pdf"))
	assertContainsAll(t, proof.ExtractText(0), "Deck: 1 deck of 3 cards, PokerDeck", "first × 2", "second", "back of first and 1 more", "Not for upload")
	// One pixel row crosses three sides, each with guides inset by 1/8 and 1/4 inch.
	page := proof.RenderPage(0, 300)
	var cuts []int
	for x, y, inside := 0, 700, false; x < page.Rect.Dx(); x++ {
		c := page.RGBAAt(x, y)
		wasInside := inside
		if inside = c.R > 200 && c.G < 90; inside && !wasInside {
			cuts = append(cuts, x)
		}
	}
	if len(cuts) != 6 {
		t.Fatalf("cut lines at %v, expectedtwo on each of three sides", cuts)
	}
	card := page.SubImage(image.Rect(0, 0, cuts[1], 1400))
	safe := findPixelBounds(card, func(c color.RGBA) bool { return c.B > 200 && c.R < 60 })
	if ratio := float64(safe.Dx()) / float64(cuts[1]-cuts[0]); ratio < 0.895 || ratio > 0.91 {
		t.Errorf("the safe area is %.3f of the card's width, expected2.25 of 2.5 inches", ratio)
	}
}

func TestPrintOnImposesPiecesOnMat(t *testing.T) {
	e := mustExport(t, gameCrafterTarget, newGame(`
[components.hats]
kind = "model"
outline = "M0 25.4 L12.7 0 L25.4 25.4 Z"
front = "plain"
[export.thegamecrafter.components]
hats.print_on = "PlacardMat"`))
	img := e.loadImage("by-hand.PlacardMat/sheet-1[face,1].png")
	hat := findPixelBounds(img, matchColor(blue))
	if img.Bounds().Size() != image.Pt(1275, 975) || !hat.In(img.Bounds().Inset(37)) || min(hat.Dx(), hat.Dy()) < 300 || max(hat.Dx(), hat.Dy()) > 400 {
		t.Errorf("a hat of 300 pixels, with its bleed, is at %v of %v", hat, img.Bounds())
	}
	assertContainsAll(t, e.readOrderSheet(), "1 set of 1 mat PlacardMat", "the pieces cover 4% of sheet-1", "to be cut out by hand")
}

func TestExportIsDeterministicAndRemovesStaleFiles(t *testing.T) {
	deck := func(count int) string {
		return fmt.Sprintf("[components.a]\nsize = [31, 44]\nitems = [{ name = \"One\", count = %d }, { name = \"Two\" }]", count)
	}
	first, second := mustExport(t, gameCrafterTarget, newGame(deck(2))), mustExport(t, gameCrafterTarget, newGame(deck(2)))
	for _, name := range []string{"order.txt", "proof.pdf", "upload/a/one[face,2].png"} {
		if !bytes.Equal(first.readFile(name), second.readFile(name)) {
			t.Errorf("%s differs", name)
		}
	}
	runExportInDirectory(t, first.dir, gameCrafterTarget, newGame(deck(3))).assertUploads("a.back.png", "a/one[face,3].png", "a/two[face,1].png")
}

func TestExportIgnoresDraftSettings(t *testing.T) {
	e := mustExport(t, gameCrafterTarget, newGame("[print]\nink_saver = true\nstamp = \"draft\"\ndpi = 72\n[components.a]\nfront = \"plain\""))
	img := e.loadImage("a/a[face,1].png")
	if other := findPixelBounds(img, func(c color.RGBA) bool { return c != blue }); !other.Empty() || img.Bounds().Dx() != 825 {
		t.Errorf("the card is %v, and not blue at %v", img.Bounds(), other)
	}
	if back := e.loadImage("a/a[back,1].png"); findPixelBounds(back, matchColor(white)) != back.Bounds() {
		t.Error("the back is not white")
	}
}
