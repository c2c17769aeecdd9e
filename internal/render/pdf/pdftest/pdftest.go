// Package pdftest reads PDF files in tests with independent readers: PDFium, Poppler and qpdf. Lengths are millimetres from a
// page's top left, and page indexes start at 0.
package pdftest

import (
	"image"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/responses"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"punchboard/internal/scene"
	"punchboard/internal/units"
)

// getPDFium starts PDFium once. Compilation takes seconds, so it is cached on disk.
var getPDFium = sync.OnceValues(func() (pdfium.Pdfium, error) {
	dir, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	cache, err := wazero.NewCompilationCacheWithDir(filepath.Join(dir, "punchboard-tests", "pdfium"))
	if err != nil {
		return nil, err
	}
	pool, err := webassembly.Init(webassembly.Config{
		MaxIdle: 1, MaxTotal: 1,
		FSConfig: wazero.NewFSConfig(), // no file access, which excludes system fonts
		RuntimeConfig: wazero.NewRuntimeConfig().WithCompilationCache(cache).
			WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling),
	})
	if err != nil {
		return nil, err
	}
	return pool.GetInstance(time.Minute)
})

// A Document is a PDF that PDFium has open until the test ends.
type Document struct {
	t      testing.TB
	reader pdfium.Pdfium
	ref    references.FPDF_DOCUMENT
}

func requireNoError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Open reads a file.
func Open(t testing.TB, path string) *Document {
	t.Helper()
	data, err := os.ReadFile(path)
	requireNoError(t, err)
	return Read(t, data)
}

// Read reads a PDF from memory.
func Read(t testing.TB, data []byte) *Document {
	t.Helper()
	reader, err := getPDFium()
	requireNoError(t, err)
	opened, err := reader.OpenDocument(&requests.OpenDocument{File: &data})
	requireNoError(t, err)
	t.Cleanup(func() {
		_, err := reader.FPDF_CloseDocument(&requests.FPDF_CloseDocument{Document: opened.Document})
		requireNoError(t, err)
	})
	return &Document{t, reader, opened.Document}
}

func (d *Document) newPageRequest(index int) requests.Page {
	return requests.Page{ByIndex: &requests.PageByIndex{Document: d.ref, Index: index}}
}

// PageCount counts the pages.
func (d *Document) PageCount() int {
	d.t.Helper()
	count, err := d.reader.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: d.ref})
	requireNoError(d.t, err)
	return count.PageCount
}

// GetPageSize is a page's size.
func (d *Document) GetPageSize(page int) scene.Size {
	d.t.Helper()
	size, err := d.reader.GetPageSize(&requests.GetPageSize{Page: d.newPageRequest(page)})
	requireNoError(d.t, err)
	return scene.Size{W: size.Width * units.Point, H: size.Height * units.Point}
}

// RenderPage draws a page on white, stretched to the nearest whole number of pixels.
func (d *Document) RenderPage(page int, dpi float64) *image.RGBA {
	d.t.Helper()
	size := d.GetPageSize(page)
	width, height := int(math.Round(size.W*dpi/units.Inch)), int(math.Round(size.H*dpi/units.Inch))
	created, err := d.reader.FPDFBitmap_Create(&requests.FPDFBitmap_Create{Width: width, Height: height, Alpha: 1})
	requireNoError(d.t, err)
	bitmap := created.Bitmap
	_, err = d.reader.FPDFBitmap_FillRect(&requests.FPDFBitmap_FillRect{Bitmap: bitmap, Width: width, Height: height, Color: 0xFFFFFFFF})
	requireNoError(d.t, err)
	_, err = d.reader.FPDF_RenderPageBitmap(&requests.FPDF_RenderPageBitmap{
		Bitmap: bitmap, Page: d.newPageRequest(page), SizeX: width, SizeY: height, Flags: enums.FPDF_RENDER_FLAG_REVERSE_BYTE_ORDER,
	})
	requireNoError(d.t, err)
	pixels, err := d.reader.FPDFBitmap_GetBuffer(&requests.FPDFBitmap_GetBuffer{Bitmap: bitmap})
	requireNoError(d.t, err)
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	copy(img.Pix, pixels.Buffer)
	_, err = d.reader.FPDFBitmap_Destroy(&requests.FPDFBitmap_Destroy{Bitmap: bitmap})
	requireNoError(d.t, err)
	return img
}

// ExtractText is a page's text in reading order, with \n between lines.
func (d *Document) ExtractText(page int) string {
	d.t.Helper()
	// The library's GetPageText is shorter, but breaks characters above U+FFFF.
	loaded, err := d.reader.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: d.newPageRequest(page)})
	requireNoError(d.t, err)
	chars, err := d.reader.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: loaded.TextPage})
	requireNoError(d.t, err)
	text := &responses.FPDFText_GetText{}
	if chars.Count > 0 {
		text, err = d.reader.FPDFText_GetText(&requests.FPDFText_GetText{TextPage: loaded.TextPage, Count: chars.Count})
		requireNoError(d.t, err)
	}
	_, err = d.reader.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: loaded.TextPage})
	requireNoError(d.t, err)
	return strings.ReplaceAll(text.Text, "\r\n", "\n")
}

// A Word is whitespace-delimited text with its bounding box.
type Word struct {
	Text  string
	Box   scene.Rect
	Angle float64 // of its baseline, in degrees clockwise, from 0 to 360
}

// ExtractWords lists a page's words in reading order.
func (d *Document) ExtractWords(page int) []Word {
	d.t.Helper()
	text, err := d.reader.GetPageTextStructured(&requests.GetPageTextStructured{
		Page: d.newPageRequest(page), Mode: requests.GetPageTextStructuredModeChars,
	})
	requireNoError(d.t, err)
	toPage := scene.Matrix{A: units.Point, D: -units.Point, F: d.GetPageSize(page).H}
	var words []Word
	isWordStart := true
	for _, char := range text.Chars {
		if strings.TrimSpace(char.Text) == "" {
			isWordStart = true
			continue
		}
		if isWordStart {
			words, isWordStart = append(words, Word{Angle: char.Angle * 180 / math.Pi}), false
		}
		word, position := &words[len(words)-1], char.PointPosition
		word.Text += char.Text
		word.Box = word.Box.Union(toPage.MapRect(scene.NewRectFromPoints(scene.Point{X: position.Left, Y: position.Top}, scene.Point{X: position.Right, Y: position.Bottom})))
	}
	return words
}

// A Bookmark is an entry of the outline.
type Bookmark struct {
	Title       string
	Level, Page int
}

// Bookmarks lists the outline from top to bottom.
func (d *Document) Bookmarks() []Bookmark {
	d.t.Helper()
	outline, err := d.reader.GetBookmarks(&requests.GetBookmarks{Document: d.ref})
	requireNoError(d.t, err)
	return appendBookmarks(nil, outline.Bookmarks, 0)
}

func appendBookmarks(list []Bookmark, bookmarks []responses.GetBookmarksBookmark, level int) []Bookmark {
	for _, bookmark := range bookmarks {
		list = appendBookmarks(append(list, Bookmark{bookmark.Title, level, bookmark.DestInfo.PageIndex}), bookmark.Children, level+1)
	}
	return list
}
