package asset_test

import (
	"bytes"
	"encoding/binary"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"punchboard/internal/render/pdf"
	"punchboard/internal/render/pdf/pdftest"
	"punchboard/internal/render/rendertest"
	svgout "punchboard/internal/render/svg"
	"punchboard/internal/scene"
)

func writePDF(t *testing.T, page scene.Page, pages int) string {
	t.Helper()
	var file bytes.Buffer
	if err := pdf.Write(t.Context(), &file, pdf.Document{PageCount: pages, Page: func(int) scene.Page { return page }}); err != nil {
		t.Fatal(err)
	}
	name := filepath.Join(t.TempDir(), "a.pdf")
	if err := os.WriteFile(name, file.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
	return name
}

func newImagePage(t *testing.T, file string) scene.Page {
	t.Helper()
	library, _ := newTestLibrary(map[string]string{"a": file})
	img, diagnostic := library.LoadImage("a", nil)
	if diagnostic != nil {
		t.Fatal(diagnostic)
	}
	return scene.Page{Size: testBox.Size(), Nodes: []scene.Node{img.NewNode(testBox, scene.Black)}}
}

func TestPDFAndSVGMatchRaster(t *testing.T) {
	files := map[string]string{
		"photo":        string(newSampleJPEG(0xfe, nil)),
		"turned photo": string(newSampleJPEG(0xe1, newEXIF(binary.BigEndian, 6))),
		"clear PNG":    string(newSamplePNG(false)),
	}
	for name, body := range featureCases {
		files[name] = wrapSVG(body)
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const side = 500
			page := newImagePage(t, files[name])
			expected := rasterizeNode(t, page.Nodes[0], side)
			var written bytes.Buffer
			if err := svgout.NewWriter().WritePage(&written, page, name); err != nil {
				t.Fatal(err)
			}
			rendertest.AssertMatch(t, rendertest.RenderWithRsvg(t, written.Bytes(), side, side), expected)
			printed, err := png.Decode(bytes.NewReader(pdftest.RunProgram(t, "pdftoppm", "-png", "-scale-to", "500", writePDF(t, page, 1))))
			if err != nil {
				t.Fatal(err)
			}
			rendertest.AssertMatch(t, printed, expected)
		})
	}
}

func TestImageIsEmbeddedOnceAtPrintResolution(t *testing.T) {
	page := newImagePage(t, string(runImageMagick(t, newSamplePNG(true), "-resize 1200x1200! jpg:-")))
	objects := map[string]bool{}
	for _, row := range strings.Split(strings.TrimSpace(string(pdftest.RunProgram(t, "pdfimages", "-list", writePDF(t, page, 3)))), "\n")[2:] {
		columns := strings.Fields(row)
		if objects[columns[10]] = true; columns[3] != "118" { // 10 mm at 300 DPI
			t.Errorf("embedded as %s", row)
		}
	}
	if len(objects) != 1 {
		t.Errorf("embedded %d times", len(objects))
	}
}

func TestEmbeddedJPEGOmitsMetadata(t *testing.T) {
	photo := append(newSampleJPEG(0xe1, append(newEXIF(binary.BigEndian, 1), "private place"...)), "private video\xff\xd9"...)
	bitmap, expected := decodeBitmap(t, photo)
	embedded, err := bitmap.JPEG()
	if err != nil || bytes.Contains(embedded, []byte("private")) {
		t.Fatalf("metadata is embedded, or JPEG failed: %v", err)
	}
	if _, actual := decodeBitmap(t, embedded); !bytes.Equal(actual.Pix, expected.Pix) {
		t.Error("the pixels changed")
	}
}
