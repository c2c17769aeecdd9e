package bitmap

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"punchboard/internal/diag"
	"punchboard/internal/scene"
	"punchboard/internal/testkit"
)

func openTestBitmap(t testing.TB, data []byte) *Bitmap {
	t.Helper()
	b, diagnostic := NewCache().OpenBitmap(data, Source{Read: func() ([]byte, *diag.Diagnostic) { return data, nil }})
	if diagnostic != nil {
		t.Fatal(diagnostic)
	}
	return b
}

// newDetailedImage returns waves whose frequency rises to the right and downward, with noise.
func newDetailedImage(width, height int) *image.RGBA {
	img, random := image.NewRGBA(image.Rect(0, 0, width, height)), rand.New(rand.NewPCG(3, 4))
	for i := range width * height {
		x, y := float64(i%width), float64(i/width)
		grey := 128 + 40*math.Sin(x*x/4000) + 40*math.Sin(y*y/3000) + 10*random.Float64()
		copy(img.Pix[4*i:], []uint8{uint8(grey + 30*math.Sin(x/30)), uint8(grey), uint8(grey + 30*math.Sin(y/20)), 255})
	}
	return img
}

func encodeTestJPEG(img image.Image) []byte {
	var file bytes.Buffer
	_ = jpeg.Encode(&file, img, &jpeg.Options{Quality: 90})
	return file.Bytes()
}

// newFilteredPNG returns a file of 8-bit samples whose decompressed data is lines.
func newFilteredPNG(width, height int, colorType byte, lines []byte) []byte {
	var compressed bytes.Buffer
	writer := zlib.NewWriter(&compressed)
	_, _ = writer.Write(lines)
	_ = writer.Close()
	header := append(binary.BigEndian.AppendUint64([]byte("IHDR"), uint64(width)<<32|uint64(height)), 8, colorType, 0, 0, 0)
	file := []byte(pngSignature)
	for _, chunk := range [][]byte{header, append([]byte("IDAT"), compressed.Next(5)...), append([]byte("IDAT"), compressed.Bytes()...), []byte("IEND")} {
		file = binary.BigEndian.AppendUint32(append(binary.BigEndian.AppendUint32(file, uint32(len(chunk)-4)), chunk...), crc32.ChecksumIEEE(chunk))
	}
	return file
}

func FuzzTruecolorPNGMatchesLibrary(f *testing.F) {
	const width, height = 37, 40
	random := rand.New(rand.NewPCG(5, 6))
	for _, channelCount := range []int{3, 4} {
		var lines []byte
		for y := range height {
			lines = append(lines, byte((y+paethFilter)%5))
			for range width * channelCount {
				lines = append(lines, byte(random.IntN(1<<(1+y%8))))
			}
		}
		f.Add(lines, channelCount == 4)
		f.Add(lines[:len(lines)-1], channelCount == 4)
		f.Add(append(lines, 0), channelCount == 4)
	}
	f.Fuzz(func(t *testing.T, lines []byte, hasAlpha bool) {
		file := newFilteredPNG(width, height, map[bool]byte{false: 2, true: 6}[hasAlpha], lines)
		decoded := decodeTruecolorPNG(file, image.Pt(width, height), height)
		reference, err := png.Decode(bytes.NewReader(file))
		if (decoded == nil) != (err != nil) {
			t.Fatalf("decoded: %t, but the error of image/png is %v", decoded != nil, err)
		}
		if err == nil {
			expected := image.NewRGBA(reference.Bounds())
			draw.Draw(expected, expected.Rect, reference, image.Point{}, draw.Src)
			if !bytes.Equal(decoded.scaleToRGBA(scene.NewWholeRegion(width, height)).Pix, expected.Pix) {
				t.Error("the pixels differ from those of image/png")
			}
		}
	})
}

func TestRegionEqualsPartOfWhole(t *testing.T) {
	var pngFile bytes.Buffer
	img, random := newDetailedImage(301, 203), rand.New(rand.NewPCG(7, 8))
	_ = png.Encode(&pngFile, img)
	for _, file := range [][]byte{encodeTestJPEG(img), pngFile.Bytes()} {
		for i := range 48 {
			open := func() *Bitmap {
				b := openTestBitmap(t, file)
				b.orientation = exifOrientations[i%8]
				return b
			}
			maxSide := 400 >> (i / 8)
			width, height := 1+random.IntN(maxSide), 1+random.IntN(maxSide)
			left, top := random.IntN(width), random.IntN(height)
			region := scene.Region{Width: width, Height: height, Crop: image.Rect(left, top, left+1+random.IntN(width-left), top+1+random.IntN(height-top))}
			expected, _ := scene.DecodeRegion(struct{ scene.Bitmap }{open()}, region)
			b := open()
			for request := range 2 + maxUnretainedDecodes { // each state of the memory caches
				if actual, err := b.DecodeRegion(region); err != nil || !bytes.Equal(actual.Pix, expected.Pix) {
					t.Fatalf("%s, orientation %d, %v, request %d: wrong pixels, or error %v", b.format.name, i%8+1, region, request, err)
				}
				_, _ = b.DecodeRegion(scene.NewWholeRegion(1+request, 1))
			}
		}
	}
}

func TestReducedDecodeMatchesAverageOfFullDecode(t *testing.T) {
	const width, height = 840, 840
	b := openTestBitmap(t, encodeTestJPEG(newDetailedImage(width, height)))
	full, _ := b.DecodePixels(width, height)
	// At the larger factors the waves exceed the output resolution, and the average itself has aliasing.
	for factor, minPSNR := range map[int]float64{2: 40, 3: 38, 5: 38, 6: 38, 7: 36, 12: 32} {
		actual, err := b.DecodePixels(width/factor, height/factor)
		if err != nil {
			t.Fatal(err)
		}
		squaredError := 0.0
		for i, v := range actual.Pix {
			left, top, sum := i%actual.Stride/4*factor, i/actual.Stride*factor, 0.0
			for j := range factor * factor {
				sum += float64(full.Pix[full.PixOffset(left+j%factor, top+j/factor)+i%4])
			}
			squaredError += math.Pow(float64(v)-sum/float64(factor*factor), 2)
		}
		if psnr := 10 * math.Log10(255*255*0.75*float64(len(actual.Pix))/squaredError); psnr < minPSNR {
			t.Errorf("at 1/%d, PSNR is %.1f dB, expected at least %v", factor, psnr, minPSNR)
		}
	}
}

func TestMatrixTablesMatchProfile(t *testing.T) {
	const path = "/usr/share/color/icc/compatibleWithAdobeRGB1998.icc"
	data, err := os.ReadFile(path)
	if err != nil {
		testkit.SkipMissingDependency(t, path)
	}
	profile, random := readProfile(data), rand.New(rand.NewPCG(9, 10))
	if profile.tables == nil {
		t.Fatal("a matrix profile has no tables")
	}
	for range 5000 {
		in := [4]uint8{uint8(random.Uint32()), uint8(random.Uint32()), uint8(random.Uint32()), 255}
		actual := in
		profile.tables.convertOpaquePixels(actual[:])
		for channel, expected := range profile.convertColor(in, new([8]float64)) {
			if math.Abs(float64(actual[channel])-float64(expected)) > 1 {
				t.Fatalf("%v becomes %v, expected %d in channel %d", in, actual, expected, channel)
			}
		}
	}
}
