package pdf_test

import (
	"bytes"
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"punchboard/internal/render/pdf"
	"punchboard/internal/render/pdf/pdftest"
	"punchboard/internal/render/rendertest"
	"punchboard/internal/scene"
)

func newTestDocument(pages ...scene.Page) pdf.Document {
	return pdf.Document{Title: "Test", PageCount: len(pages), Page: func(i int) scene.Page { return pages[i] }}
}

func encodeDocument(t testing.TB, d pdf.Document) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := pdf.Write(t.Context(), &out, d); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// saveDocument writes d to a file, and validates it with qpdf and Poppler.
func saveDocument(t *testing.T, d pdf.Document) string {
	t.Helper()
	path := filepath.Join(t.ArtifactDir(), "test.pdf")
	if err := os.WriteFile(path, encodeDocument(t, d), 0o644); err != nil {
		t.Fatal(err)
	}
	pdftest.AssertValid(t, path)
	return path
}

// dumpObjects returns the live objects as normalized by qpdf, on one line and without streams.
func dumpObjects(t *testing.T, path string) string {
	t.Helper()
	var result []string
	for part := range strings.SplitSeq(string(pdftest.RunProgram(t, "qpdf", "--object-streams=disable", path, "-")), "endstream") {
		before, _, _ := strings.Cut(part, "\nstream\n")
		result = append(result, strings.Fields(before)...)
	}
	return strings.Join(result, " ")
}

func assertContainsAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from\n%.3000s", part, text)
		}
	}
}

func newFilledRect(r scene.Rect, c scene.Color) *scene.Shape {
	return &scene.Shape{Path: r.Path(), Fill: scene.NewSolidPaint(c)}
}

func newRandomPages(n int) (pages []scene.Page) {
	for seed := range uint64(n) {
		pages = append(pages, rendertest.NewRandomPage(seed))
	}
	return pages
}

func TestPageSizesAndPositionsArePreserved(t *testing.T) {
	word := func(size scene.Size) scene.Page {
		return scene.Page{Size: size, Nodes: []scene.Node{rendertest.NewText("Here", scene.Point{X: 20.125, Y: 30.5}, 5, scene.Black)}}
	}
	pages := []scene.Page{word(scene.Size{W: 210, H: 297}), word(scene.Size{W: 279.4, H: 215.9}), word(scene.Size{W: 210, H: 297})}
	pages[1].Trim = scene.Rect{X: 25.4, Y: 50.8, W: 127, H: 127}
	path := saveDocument(t, newTestDocument(pages...))
	reader := pdftest.Open(t, path)
	for i, page := range pages {
		if size := reader.GetPageSize(i); math.Abs(size.W-page.Size.W) > 0.01 || math.Abs(size.H-page.Size.H) > 0.01 {
			t.Errorf("page %d is %v, expected%v", i, size, page.Size)
		}
		actual, expected := reader.ExtractWords(i)[0].Box, page.Nodes[0].Bounds()
		if actual.Center().Sub(expected.Center()).Length() > 0.05 || math.Abs(actual.W-expected.W) > 0.05 {
			t.Errorf("page %d has its word at %v, expected%v", i, actual, expected)
		}
	}
	all := dumpObjects(t, path)
	if assertContainsAll(t, all, "/TrimBox [ 72 108 432 468 ]"); strings.Count(all, "/TrimBox") != 1 {
		t.Error("a trim box spread to other pages")
	}
}

func TestPrintSettings(t *testing.T) {
	for duplex, name := range map[pdf.Duplex]string{pdf.Simplex: "Simplex", pdf.LongEdge: "DuplexFlipLongEdge", pdf.ShortEdge: "DuplexFlipShortEdge"} {
		d := newTestDocument(rendertest.NewPage())
		d.Duplex = duplex
		assertContainsAll(t, dumpObjects(t, saveDocument(t, d)), "/PrintScaling /None", "/Duplex /"+name)
	}
}

func TestMetadataIsEscaped(t *testing.T) {
	const specialText = "R&D (a\\b)) >> /Names /CreationDate \nxref\nendobj {nb} ⠨尨 čज 🎲"
	first, second := rendertest.NewPage(), scene.Page{Size: scene.Size{W: 100, H: 254}}
	first.Size.H = 50.8
	first.Bookmarks = []scene.Bookmark{{Title: specialText, Level: 2, Y: 25.4}, {Title: "Deep", Level: 5}}
	second.Bookmarks = []scene.Bookmark{{Title: "Next"}}
	area := scene.Rect{W: 10, H: 10}
	first.Links = []scene.Link{
		{Area: area, URL: "https://example.org/a)b\\c é/Resources 2 0 R"}, {Area: area, Page: 1, Y: 127}, {Area: area, Page: 7},
	}
	d := newTestDocument(first, second)
	d.Title, d.Author = specialText, specialText
	path := saveDocument(t, d)

	if info := string(pdftest.RunProgram(t, "pdfinfo", "-enc", "UTF-8", path)); strings.Count(info, specialText) != 2 || strings.Contains(info, "ModDate") {
		t.Errorf("want the title and author as typed, and no date:\n%s", info)
	}
	expected := []pdftest.Bookmark{{Title: strings.ReplaceAll(specialText, "\n", " ")}, {Title: "Deep", Level: 1}, {Title: "Next", Page: 1}}
	if actual := pdftest.Open(t, path).Bookmarks(); !slices.Equal(actual, expected) {
		t.Errorf("bookmarks are %+v, expected%+v", actual, expected)
	}
	assertContainsAll(t, string(pdftest.RunProgram(t, "pdfinfo", "-url", path)), `https://example.org/a)b\c%20%C3%A9/Resources%202%200%20R`)
	all := dumpObjects(t, path)
	if assertContainsAll(t, all, "/XYZ 0 72.00 null", "/XYZ 0 360.00 null"); strings.Count(all, "/Link") != 2 {
		t.Error("want two links, and none to a page that isn't there")
	}
}

func TestSameBytesOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for press, pages := range map[*pdf.Press]int{nil: 24, {InkLimit: 240}: 5} {
		var files [][]byte
		for _, cores := range []int{1, 8} {
			runtime.GOMAXPROCS(cores)
			d := newTestDocument(newRandomPages(pages)...)
			d.Press = press
			files = append(files, encodeDocument(t, d))
		}
		if !bytes.Equal(files[0], files[1]) {
			t.Errorf("with press %v, the bytes differ", press)
		}
	}
}

type failingWriter struct{}

var errFull = errors.New("the disk is full")

func (failingWriter) Write([]byte) (int, error) { return 0, errFull }

func TestWritePropagatesErrors(t *testing.T) {
	if err := pdf.Write(t.Context(), failingWriter{}, newTestDocument(newRandomPages(40)...)); !errors.Is(err, errFull) {
		t.Errorf("a full disk gave %v", err)
	}
	if err := pdf.Write(t.Context(), &bytes.Buffer{}, newTestDocument()); err == nil {
		t.Error("a document without pages was written")
	}

	var images []scene.Node
	for i := range 12 {
		bitmap := rendertest.NewBitmap(8, 8, true)
		if i == 3 {
			bitmap.Err = errors.New("art.png is damaged")
		}
		images = append(images, &scene.Image{Bitmap: bitmap, Rect: scene.Rect{W: 9, H: 9}})
	}
	if err := pdf.Write(t.Context(), &bytes.Buffer{}, newTestDocument(rendertest.NewPage(images...))); err == nil || err.Error() != "art.png is damaged" {
		t.Errorf("a damaged picture gave %v", err)
	}

	const pages = 50
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var calls atomic.Int64
	d := pdf.Document{PageCount: pages, Page: func(int) scene.Page {
		if calls.Add(1) == pages+10 {
			cancel()
		}
		return rendertest.NewPage()
	}}
	if err := pdf.Write(ctx, &bytes.Buffer{}, d); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gave %v", err)
	}
}
