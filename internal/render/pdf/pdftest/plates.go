package pdftest

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"testing"
)

// RenderPlates renders each page as CMYK with Ghostscript.
func RenderPlates(t testing.TB, path string, dpi float64) []*image.CMYK {
	t.Helper()
	dir := t.TempDir()
	RunProgram(t, "gs", "-q", "-sDEVICE=pamcmyk32", fmt.Sprint("-r", dpi), "-o", filepath.Join(dir, "%03d.pam"), path)
	files, _ := filepath.Glob(filepath.Join(dir, "*.pam"))
	var pages []*image.CMYK
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		header, pixels, _ := bytes.Cut(data, []byte("ENDHDR\n"))
		var size image.Point
		if _, err := fmt.Sscanf(string(header), "P7\nWIDTH %d\nHEIGHT %d", &size.X, &size.Y); err != nil {
			t.Fatal(err)
		}
		pages = append(pages, &image.CMYK{Pix: pixels, Stride: 4 * size.X, Rect: image.Rectangle{Max: size}})
	}
	return pages
}

// MeasureMaxInk returns the maximum total ink coverage of page.
func MeasureMaxInk(page *image.CMYK) (percent float64) {
	for p := page.Pix; len(p) > 0; p = p[4:] {
		percent = max(percent, (float64(p[0])+float64(p[1])+float64(p[2])+float64(p[3]))/2.55)
	}
	return percent
}
