package asset_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/jpeg"
	"image/png"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"punchboard/internal/render/rendertest"
	"punchboard/internal/scene"
	"punchboard/internal/testkit"
)

const (
	profileDirectory = "/usr/share/color/icc/"
	sRGB             = profileDirectory + "sRGB.icc"
	adobeRGB         = profileDirectory + "compatibleWithAdobeRGB1998.icc"
	pressProfile     = "../../internal/render/cmyk/ISOcoated_v2_300_bas.icc"
)

func readSystemFile(t *testing.T, name string) string {
	data, err := os.ReadFile(name)
	if err != nil {
		testkit.SkipMissingDependency(t, name)
	}
	return string(data)
}

// runImageMagick pipes img through ImageMagick's convert with arguments.
func runImageMagick(t *testing.T, img []byte, arguments string) []byte {
	t.Helper()
	command := exec.Command(testkit.RequireProgram(t, "convert"), strings.Fields("- "+arguments)...)
	command.Stdin = bytes.NewReader(img)
	out, err := command.Output()
	if err != nil {
		t.Fatal(arguments, err)
	}
	return out
}

func newSamplePNG(opaque bool) []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, rendertest.NewBitmap(96, 64, opaque).Image)
	return file.Bytes()
}

// newSampleJPEG returns a JPEG with the segment (marker, body) inserted after SOI.
func newSampleJPEG(marker byte, body []byte) []byte {
	var file bytes.Buffer
	_ = jpeg.Encode(&file, rendertest.NewBitmap(96, 64, true).Image, nil)
	head := binary.BigEndian.AppendUint16([]byte{0xff, 0xd8, 0xff, marker}, uint16(len(body)+2))
	return append(append(head, body...), file.Bytes()[2:]...)
}

func newEXIF(order binary.AppendByteOrder, orientation uint16) []byte {
	data := []byte("Exif\x00\x00MM")
	if order == binary.LittleEndian {
		data = []byte("Exif\x00\x00II")
	}
	data = order.AppendUint16(order.AppendUint32(order.AppendUint16(data, 42), 8), 1)
	data = order.AppendUint32(order.AppendUint16(order.AppendUint16(data, 0x0112), 3), 1)
	return append(order.AppendUint16(data, orientation), 0, 0, 0, 0, 0, 0)
}

func newPNGChunk(kind, body string) string {
	data := append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), kind+body...)
	return string(binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data[4:])))
}

const pngHeaderBytes = 33 // the signature and IHDR

func decodeBitmap(t *testing.T, file []byte) (scene.Bitmap, *image.RGBA) {
	t.Helper()
	library, diagnostics := newTestLibrary(map[string]string{"a.png": string(file)})
	img, diagnostic := library.LoadImage("a.png", nil)
	if diagnostics.AddDiagnostics(diagnostic); len(diagnostics.All()) > 0 {
		t.Fatal(diagnostics.All())
	}
	pixels, err := img.Bitmap.DecodePixels(img.Bitmap.Size())
	if err != nil {
		t.Fatal(err)
	}
	return img.Bitmap, pixels
}

func assertMatchesImageMagick(t *testing.T, file []byte) scene.Bitmap {
	t.Helper()
	expected, err := png.Decode(bytes.NewReader(runImageMagick(t, file, "-auto-orient -intent Relative -black-point-compensation -profile "+sRGB+" png32:-")))
	if err != nil {
		t.Fatal(err)
	}
	bitmap, actual := decodeBitmap(t, file)
	rendertest.AssertMatchWithin(t, actual, expected, 8, 0.02)
	return bitmap
}

func TestBitmapEncodingsMatchImageMagick(t *testing.T) {
	readSystemFile(t, sRGB)
	for name, saveArguments := range map[string]string{
		"JPEG":             "-sampling-factor 4:2:0 jpg:-",
		"progressive JPEG": "-interlace JPEG jpg:-",
		"grey JPEG":        "-colorspace Gray jpg:-",
		"CMYK JPEG":        "-colorspace CMYK jpg:-",
		"press JPEG":       "-profile " + sRGB + " -profile " + pressProfile + " jpg:-",
		"Adobe RGB JPEG":   "-profile " + sRGB + " -profile " + adobeRGB + " jpg:-",
		"Adobe RGB PNG":    "-profile " + sRGB + " -profile " + adobeRGB + " png:-",
		"Adobe RGB WebP":   "-profile " + sRGB + " -profile " + adobeRGB + " -define webp:lossless=true webp:-",
		"16-bit PNG":       "png64:-",
		"grey PNG":         "-colorspace Gray -define png:bit-depth=16 png:-",
		"one-bit PNG":      "-monochrome png:-",
		"palette PNG":      "png8:-",
		"interlaced PNG":   "-interlace PNG png32:-",
		"lossy WebP":       "webp:-",
		"lossless WebP":    "-define webp:lossless=true webp:-",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			bitmap := assertMatchesImageMagick(t, runImageMagick(t, newSamplePNG(strings.Contains(name, "JPEG")), saveArguments))
			isPassthrough := name == "JPEG" || name == "progressive JPEG" || name == "grey JPEG"
			if file, err := bitmap.JPEG(); err != nil || (file != nil) != isPassthrough {
				t.Errorf("%d bytes go into a PDF as they are, error %v", len(file), err)
			}
		})
	}
}

func TestEXIFOrientationIsApplied(t *testing.T) {
	readSystemFile(t, sRGB)
	for orientation := uint16(1); orientation <= 8; orientation++ {
		t.Run(fmt.Sprint(orientation), func(t *testing.T) {
			t.Parallel()
			order := []binary.AppendByteOrder{binary.BigEndian, binary.LittleEndian}[orientation%2]
			bitmap := assertMatchesImageMagick(t, newSampleJPEG(0xe1, newEXIF(order, orientation)))
			if file, _ := bitmap.JPEG(); (file != nil) != (orientation == 1) {
				t.Error("only an upright JPEG may go into a PDF as it is")
			}
		})
	}
}

func TestPNGChunks(t *testing.T) {
	plain := string(newSamplePNG(true))
	insertChunk := func(extra string) []byte { return []byte(plain[:pngHeaderBytes] + extra + plain[pngHeaderBytes:]) }
	if _, rotated := decodeBitmap(t, insertChunk(newPNGChunk("eXIf", string(newEXIF(binary.BigEndian, 6)[6:])))); rotated.Rect.Dx() != 64 {
		t.Errorf("a turned PNG is %v", rotated.Rect)
	}
	_, expected := decodeBitmap(t, []byte(plain))
	_, actual := decodeBitmap(t, insertChunk(strings.Replace(newPNGChunk("tEXt", "Title\x00a"), "Title", "Typed", 1)))
	rendertest.AssertMatchWithin(t, actual, expected, 0, 0.0001) // viewers ignore an ancillary chunk with a bad checksum
}

func TestUnreadableBitmaps(t *testing.T) {
	plain, photo := string(newSamplePNG(true)), string(newSampleJPEG(0xfe, nil))
	oversized := plain[:8] + newPNGChunk("IHDR", "\x00\x01\x00\x00\x00\x01\x00\x00"+plain[24:29]) + plain[pngHeaderBytes:]
	for file, expected := range map[string]string{
		"":                            "empty",
		plain[:len(plain)/2]:          "truncated",
		photo[:len(photo)-50]:         "truncated",
		oversized:                     "past the limit",
		"\x00\x00\x00\x18ftypheic":    "HEIC",
		"version https://git-lfs.git": "Git LFS",
		"ahoy":                        "not an image",
	} {
		library, _ := newTestLibrary(map[string]string{"a.png": file})
		if _, diagnostic := library.LoadImage("a.png", nil); diagnostic == nil || !strings.Contains(diagnostic.Message, expected) || diagnostic.Hint == "" {
			t.Errorf("actual %v, expected%q with a hint", diagnostic, expected)
		}
	}
	library, diagnostics := newTestLibrary(map[string]string{"a.jpg": string(newSampleJPEG(0xe2, []byte("ICC_PROFILE\x00\x01\x01junk")))})
	if img, _ := library.LoadImage("a.jpg", nil); img == nil || len(diagnostics.All()) != 1 || diagnostics.HasErrors() {
		t.Errorf("a damaged profile gives %v, expected an image and a warning", diagnostics.All())
	}
}

func TestDamagedCurveIsNotAllocated(t *testing.T) {
	profile := []byte(readSystemFile(t, adobeRGB))
	binary.BigEndian.PutUint32(profile[bytes.Index(profile, []byte("curv"))+8:], 1<<28)
	library, diagnostics := newTestLibrary(map[string]string{"a.jpg": string(newSampleJPEG(0xe2, append([]byte("ICC_PROFILE\x00\x01\x01"), profile...)))})
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	img, _ := library.LoadImage("a.jpg", nil)
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > 10<<20 || img == nil || len(diagnostics.All()) != 1 {
		t.Errorf("took %d bytes, and found %v", used, diagnostics.All())
	}
}

func FuzzBitmap(f *testing.F) {
	plain := newSolidPNG(red)
	f.Add(plain[:pngHeaderBytes] + newPNGChunk("iCCP", "a\x00\x00x\x9c\x03\x00\x00\x00\x00\x01") + plain[pngHeaderBytes:])
	f.Add(string(newSampleJPEG(0xe1, newEXIF(binary.BigEndian, 6))))
	f.Add("RIFF\x1a\x00\x00\x00WEBPVP8L\x0d\x00\x00\x00\x2f\x00\x00\x00\x10\x07\x10\x11\x11\x88\x88\xfe\x07\x00")
	f.Fuzz(assertDrawsOrFails)
}

func FuzzEXIF(f *testing.F) {
	f.Add(newEXIF(binary.BigEndian, 6)[6:])
	f.Add(newEXIF(binary.LittleEndian, 3))
	plain := newSolidPNG(red)
	f.Fuzz(func(t *testing.T, metadata []byte) {
		decodeBitmap(t, []byte(plain[:pngHeaderBytes]+newPNGChunk("eXIf", string(metadata))+plain[pngHeaderBytes:]))
	})
}

func FuzzProfile(f *testing.F) {
	f.Add(make([]byte, 132))
	for _, name := range []string{adobeRGB, profileDirectory + "Gray.icc"} {
		if profile, err := os.ReadFile(name); err == nil {
			f.Add(profile)
		}
	}
	f.Fuzz(func(t *testing.T, profile []byte) {
		assertDrawsOrFails(t, string(newSampleJPEG(0xe2, append([]byte("ICC_PROFILE\x00\x01\x01"), profile...))))
	})
}

func TestDigestIgnoresMetadata(t *testing.T) {
	computeDigest := func(file []byte) [32]byte {
		bitmap, _ := decodeBitmap(t, file)
		return bitmap.Digest()
	}
	plain := string(newSamplePNG(true))
	withDate := plain[:pngHeaderBytes] + newPNGChunk("tEXt", "date\x00today") + plain[pngHeaderBytes:]
	if computeDigest([]byte(withDate)) != computeDigest([]byte(plain)) || computeDigest(newSampleJPEG(0xfe, []byte("today"))) != computeDigest(newSampleJPEG(0xfe, []byte("tomorrow"))) {
		t.Error("a date changes the digest")
	}
	rotated := plain[:pngHeaderBytes] + newPNGChunk("eXIf", string(newEXIF(binary.BigEndian, 3))) + plain[pngHeaderBytes:]
	if computeDigest([]byte(rotated)) == computeDigest([]byte(plain)) || computeDigest(newSamplePNG(false)) == computeDigest([]byte(plain)) {
		t.Error("a visually different image has the same digest")
	}
}
