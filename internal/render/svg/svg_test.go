package svg

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"errors"
	"image"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"punchboard/internal/render/raster"
	"punchboard/internal/render/rendertest"
	"punchboard/internal/scene"
)

type element struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
	Text       string     `xml:",chardata"`
	Children   []element  `xml:",any"`
}

func (e element) getAttribute(name string) string {
	for _, a := range e.Attributes {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// findAll lists the elements of a name at any depth, or every element for "".
func (e element) findAll(name string) []element {
	var found []element
	if name == "" || e.XMLName.Local == name {
		found = append(found, e)
	}
	for _, child := range e.Children {
		found = append(found, child.findAll(name)...)
	}
	return found
}

func writeSVG(t *testing.T, w *Writer, page scene.Page, title string) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := w.WritePage(&file, page, title); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func writeAndParse(t *testing.T, page scene.Page, title string) (root element) {
	t.Helper()
	if err := xml.Unmarshal(writeSVG(t, NewWriter(), page, title), &root); err != nil {
		t.Fatal(err)
	}
	return root
}

func TestDocumentSizeIsInMillimetres(t *testing.T) {
	root := writeAndParse(t, rendertest.NewDeck(1)[0], "")
	if actual := []string{root.getAttribute("width"), root.getAttribute("height"), root.getAttribute("viewBox")}; !slices.Equal(actual, []string{"69.85mm", "95.25mm", "0 0 69.85 95.25"}) {
		t.Errorf("got %q", actual)
	}
}

func TestTextIsEscaped(t *testing.T) {
	for input, expected := range map[string]string{
		`"/><script>alert(1)</script>`: "", `</title>]]><!-- R&D &amp; 'x'`: "", "two\nlines\tשלום 🎲": "",
		"nul\x00 esc\x1b": "nul\ufffd esc\ufffd", "bad\xff \uffff": "bad\ufffd \ufffd",
	} {
		if expected == "" {
			expected = input
		}
		root := writeAndParse(t, rendertest.NewPage(rendertest.NewText(input, scene.Point{Y: 9}, 3, scene.Black)), input)
		if title, label := root.findAll("title")[0].Text, root.findAll("g")[0].getAttribute("aria-label"); title != expected || label != expected || root.findAll("script") != nil {
			t.Errorf("%q gives the title %q and the label %q", input, title, label)
		}
	}
}

func TestRepeatedResourcesAreDefinedOnce(t *testing.T) {
	symbol := scene.NewSymbol(rendertest.NewText("abba ab", scene.Point{}, 3, scene.Black), &scene.Image{Bitmap: rendertest.NewBitmap(9, 9, true), Rect: scene.Rect{W: 9, H: 9}})
	nodes := slices.Clone(symbol.Children)
	for i := range 5 {
		nodes = append(nodes, &scene.Use{Symbol: symbol, Transform: scene.Scale(float64(1+i), 1), Color: scene.Black.MultiplyAlpha(float64(i) / 4)})
	}
	root := writeAndParse(t, rendertest.NewPage(nodes...), "")
	if paths, images, groups := len(root.findAll("path")), len(root.findAll("image")), len(root.findAll("g")); paths != 2 || images != 1 || groups != 3 {
		t.Errorf("%d glyphs, %d images and %d groups, expected2, 1 and 3", paths, images, groups)
	}
}

func TestReferencesResolveAndBytesDoNotDependOnEarlierPages(t *testing.T) {
	reusedWriter := NewWriter()
	for seed := range uint64(30) {
		page := rendertest.NewRandomPage(seed)
		writeSVG(t, reusedWriter, rendertest.NewPage(scene.NewTransformGroup(scene.Scale(0.01, 0.01), page.Nodes...)), "")
		if !bytes.Equal(writeSVG(t, reusedWriter, page, ""), writeSVG(t, NewWriter(), page, "")) {
			t.Errorf("seed %d: the bytes differ", seed)
		}
		elements, ids := writeAndParse(t, page, "").findAll(""), map[string]int{}
		for _, e := range elements {
			ids[e.getAttribute("id")]++
		}
		for _, e := range elements {
			for _, a := range e.Attributes {
				id, isReference := strings.CutPrefix(strings.TrimSuffix(a.Value, ")"), "url(#")
				if e.XMLName.Local == "use" && a.Name.Local == "href" {
					id, isReference = a.Value[1:], true
				}
				if isReference && ids[id] != 1 {
					t.Errorf("seed %d: %q is defined %d times", seed, id, ids[id])
				}
			}
		}
	}
}

func TestBitmapsHaveNoMorePixelsThanPrintNeeds(t *testing.T) {
	photo := rendertest.NewBitmap(900, 600, true)
	photo.Lossy = true
	for _, c := range []struct {
		bitmap        scene.Bitmap
		format        string
		width, height int
	}{
		{photo, "jpeg", 300, 200}, {rendertest.NewBitmap(900, 600, false), "png", 300, 200}, {rendertest.NewBitmap(30, 20, true), "png", 30, 20},
	} {
		symbol := scene.NewSymbol(&scene.Image{Bitmap: c.bitmap, Rect: scene.Rect{W: 3, H: 2}})
		page := rendertest.NewPage(&scene.Use{Symbol: symbol, Transform: scene.Identity}, &scene.Use{Symbol: symbol, Transform: scene.Scale(25.4/3, 25.4/3)})
		data := strings.TrimPrefix(writeAndParse(t, page, "").findAll("image")[0].getAttribute("href"), "data:image/"+c.format+";base64,")
		config, format, err := image.DecodeConfig(base64.NewDecoder(base64.StdEncoding, strings.NewReader(data)))
		if err != nil || format != c.format || config.Width != c.width || config.Height != c.height {
			t.Errorf("got a %s of %d × %d (%v), expecteda %s of %d × %d", format, config.Width, config.Height, err, c.format, c.width, c.height)
		}
	}
}

func TestSmallJPEGIsEmbeddedAsItIs(t *testing.T) {
	photo := rendertest.NewBitmap(9, 9, true)
	photo.File = []byte("abc")
	if actual := writeAndParse(t, rendertest.NewPage(&scene.Image{Bitmap: photo, Rect: scene.Rect{W: 9, H: 9}}), "").findAll("image")[0].getAttribute("href"); actual != "data:image/jpeg;base64,YWJj" {
		t.Errorf("got %q", actual)
	}
}

func TestBrokenBitmapWritesNothing(t *testing.T) {
	broken := rendertest.NewBitmap(9, 9, true)
	broken.Err = errors.New("cut short")
	var file bytes.Buffer
	if err := NewWriter().WritePage(&file, rendertest.NewPage(&scene.Image{Bitmap: broken, Rect: scene.Rect{W: 9, H: 9}}), ""); !errors.Is(err, broken.Err) || file.Len() > 0 {
		t.Errorf("got %v and %d bytes", err, file.Len())
	}
}

func TestMaskInASymbolTakesEachUsesColor(t *testing.T) {
	square := &scene.Shape{Path: scene.Rect{W: 20, H: 20}.Path(), Fill: scene.Paint{IsCurrentColor: true}}
	symbol := scene.NewSymbol(&scene.Group{Transform: scene.Identity, Mask: square, Children: []scene.Node{square}})
	page := rendertest.NewPage(&scene.Use{Symbol: symbol, Transform: scene.Identity, Color: scene.Color{G: 255, A: 255}},
		&scene.Use{Symbol: symbol, Transform: scene.Translate(20, 20), Color: scene.Color{B: 255, A: 255}})
	expected, err := raster.New().DrawPage(page, 100, 100, scene.White)
	if err != nil {
		t.Fatal(err)
	}
	rendertest.AssertMatch(t, rendertest.RenderWithRsvg(t, writeSVG(t, NewWriter(), page, ""), 100, 100), expected)
}

func TestWriteNumberRounds(t *testing.T) {
	for v, expected := range map[float64]string{0: "0", -0.0001: "0", 0.05: "0.05", -12.3456: "-12.346", 100: "100", 0.9999: "1", math.NaN(): "0"} {
		var m markup
		if actual := string(*m.writeNumber(v, 3)); actual != expected {
			t.Errorf("%v is written %q, expected%q", v, actual, expected)
		}
	}
}

func BenchmarkCard(b *testing.B) {
	deck, w := rendertest.NewDeck(200), NewWriter()
	for i := 0; b.Loop(); i++ {
		if err := w.WritePage(io.Discard, deck[i%len(deck)], "Card"); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(len(w.defs)), "bytes/file")
}
