package asset_test

import (
	"strings"
	"testing"
)

func TestGIFAndTIFFMatchImageMagick(t *testing.T) {
	readSystemFile(t, sRGB)
	for name, saveArguments := range map[string]string{
		"GIF":            "gif:-",
		"interlaced GIF": "-interlace GIF gif:-",
		"LZW TIFF":       "-compress LZW tiff:-",
		"16-bit TIFF":    "-depth 16 -compress Zip -define tiff:endian=msb tiff:-",
		"grey TIFF":      "-alpha off -colorspace Gray tiff:-",
		"rotated TIFF":   "-orient RightTop tiff:-",
		"Adobe RGB TIFF": "-profile " + sRGB + " -profile " + adobeRGB + " tiff:-",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			assertMatchesImageMagick(t, runImageMagick(t, newSamplePNG(false), saveArguments))
		})
	}
}

func TestUnreadableGIFAndTIFF(t *testing.T) {
	convert := func(arguments string) string { return string(runImageMagick(t, newSamplePNG(true), arguments)) }
	for file, expected := range map[string]string{
		convert("-colorspace CMYK tiff:-"):          "CMYK",
		convert("-alpha off -compress JPEG tiff:-"): "JPEG",
		convert("-interlace Plane tiff:-"):          "planes",
		convert("tiff:-")[:200]:                     "truncated",
		convert("gif:-")[:200]:                      "truncated",
	} {
		library, _ := newTestLibrary(map[string]string{"a": file})
		if _, diagnostic := library.LoadImage("a", nil); diagnostic == nil || !strings.Contains(diagnostic.Message, expected) {
			t.Errorf("actual %v, expected %q", diagnostic, expected)
		}
	}
}

func TestSearchPrefersAnExportToItsTIFF(t *testing.T) {
	library, _ := newTestLibrary(map[string]string{"art/imp.tif": "", "art/imp.png": "", "art/orc.gif": ""})
	for name, expected := range map[string]string{"imp": "art/imp.png", "imp.tif": "art/imp.tif", "orc": "art/orc.gif"} {
		if actual := library.ListMatches(name, true); len(actual) != 1 || actual[0] != expected {
			t.Errorf("%s matches %q, expected %s", name, actual, expected)
		}
	}
}

func FuzzGIFAndTIFF(f *testing.F) {
	f.Add("GIF89a\x02\x00\x02\x00\x80\x00\x00\xff\x00\x00\x00\x00\x00,\x00\x00\x00\x00\x01\x00\x01\x00\x00\x02\x02D\x01\x00;")
	f.Add("II*\x00\x08\x00\x00\x00\x02\x00\x00\x01\x03\x00\x01\x00\x00\x00\x01\x00\x00\x00\x73\x87\x07\x00\x08\x00\x00\x00\x04\x00\x00\x00")
	f.Fuzz(assertDrawsOrFails)
}
