package jpegcodec

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"math"
	"math/rand/v2"
	"os/exec"
	"testing"

	"punchboard/internal/testkit"
)

// newTestImage returns colour waves, with grey noise of the given amplitude.
func newTestImage(width, height, noise int) *image.RGBA {
	img, random := image.NewRGBA(image.Rect(0, 0, width, height)), rand.New(rand.NewPCG(1, 2))
	for y := range height {
		for x := range width {
			offset := random.IntN(2*noise+1) - noise
			computeWave := func(phase float64) uint8 { return uint8(min(max(128+int(135*math.Sin(phase))+offset, 0), 255)) }
			img.SetRGBA(x, y, color.RGBA{computeWave(float64(x) / 23), computeWave(float64(y) / 19), computeWave(float64(x+y) / 41), 255})
		}
	}
	return img
}

func encodeWithLibrary(t testing.TB, img image.Image, quality int) []byte {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, img, &jpeg.Options{Quality: quality}); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func runFilter(t *testing.T, input []byte, program string, args ...string) []byte {
	t.Helper()
	command := exec.CommandContext(t.Context(), testkit.RequireProgram(t, program), args...)
	command.Stdin = bytes.NewReader(input)
	output, err := command.Output() // djpeg also fails after a warning
	if err != nil {
		t.Fatalf("%s %v: %v", program, args, err)
	}
	return output
}

func computePSNR(width, height int, getDifference func(x, y int) int) float64 {
	sum := 0
	for i := range width * height {
		difference := getDifference(i%width, i/width)
		sum += difference * difference
	}
	return 10 * math.Log10(255*255*float64(width*height)/float64(sum))
}

var everything = image.Rect(0, 0, 1<<16, 1<<16)

func TestDecodeMatchesDjpeg(t *testing.T) {
	const width, height = 203, 117
	ppm := fmt.Appendf(nil, "P6 %d %d 255\n", width, height)
	for pix := newTestImage(width, height, 4).Pix; len(pix) > 0; pix = pix[4:] {
		ppm = append(ppm, pix[:3]...)
	}
	for _, args := range [][]string{
		{"-sample", "2x2"}, {"-sample", "2x1"}, {"-sample", "1x2"}, {"-sample", "1x1"}, {"-grayscale"}, {"-grayscale", "-sample", "2x2"},
		{"-restart", "1"}, {"-restart", "3B"}, {"-optimize", "-quality", "100"}, {"-quality", "15"},
	} {
		file := runFilter(t, ppm, "cjpeg", append([]string{"-quality", "90"}, args...)...)
		for _, step := range []int{1, 2, 4, 8} {
			planes := Decode(file, Reduction{step, step}, everything)
			if planes == nil {
				t.Fatalf("cjpeg %v: not decoded", args)
			}
			w, h := (width+step-1)/step, (height+step-1)/step
			expected := runFilter(t, file, "djpeg", "-rgb", "-nosmooth", "-scale", fmt.Sprint("1/", step))
			expected = expected[len(expected)-3*w*h:]
			psnr := computePSNR(3*w, h, func(x, y int) int {
				samples := [3]uint8{0, 128, 128}
				for i, p := range planes {
					samples[i] = p.Pix[y*step/p.Step.Y*p.Stride+x/3*step/p.Step.X]
				}
				r, g, b := color.YCbCrToRGB(samples[0], samples[1], samples[2])
				return int([]uint8{r, g, b}[x%3]) - int(expected[3*w*y+x])
			})
			minPSNR := 50.0
			if step > 1 { // djpeg averages samples, where Decode omits frequencies
				minPSNR = 38
			}
			if len(planes) == 3 && planes[1].Step.X != planes[1].Step.Y && step > 1 { // djpeg also chooses another chroma scale
				minPSNR = 20
			}
			if psnr < minPSNR {
				t.Errorf("cjpeg %v at 1/%d: PSNR is %.1f dB, expected at least %v", args, step, psnr, minPSNR)
			}
		}
	}
	for _, args := range [][]string{{"-progressive"}, {"-arithmetic"}, {"-sample", "4x1"}, {"-sample", "2x2,2x1,1x1"}} {
		if Decode(runFilter(t, ppm, "cjpeg", args...), Reduction{1, 1}, everything) != nil {
			t.Errorf("cjpeg %v: expected the file to be left to the library", args)
		}
	}
}

func TestDecodeMatchesLibraryInsideCrop(t *testing.T) {
	for _, quality := range []int{30, 100} {
		file, crop := encodeWithLibrary(t, newTestImage(90, 70, 120), quality), image.Rect(17, 33, 81, 70)
		expected, _ := jpeg.Decode(bytes.NewReader(file))
		luma := Decode(file, Reduction{1, 1}, crop)[0]
		for y := crop.Min.Y; y < crop.Max.Y; y++ {
			for x := crop.Min.X; x < crop.Max.X; x++ {
				if difference := int(luma.Pix[y*luma.Stride+x]) - int(expected.(*image.YCbCr).YCbCrAt(x, y).Y); max(difference, -difference) > 1 {
					t.Fatalf("quality %d: sample (%d, %d) differs by %d", quality, x, y, difference)
				}
			}
		}
	}
}

func TestDecodeRejectsDamageOutsideCrop(t *testing.T) {
	file := encodeWithLibrary(t, newTestImage(90, 70, 20), 90)
	if Decode(append(file[:len(file)-40], 0xff, MarkerEOI), Reduction{8, 8}, image.Rect(0, 0, 8, 8)) != nil {
		t.Error("a truncated scan was decoded")
	}
}

func TestEncodeMatchesLibraryQuality(t *testing.T) {
	for _, c := range []struct{ width, height, noise, quality int }{{1, 1, 0, 92}, {17, 33, 9, 92}, {640, 401, 5, 92}, {300, 300, 250, 100}, {64, 64, 0, 50}} {
		img := newTestImage(c.width, c.height, c.noise)
		measure := func(file []byte) float64 {
			decoded, err := jpeg.Decode(bytes.NewReader(file))
			if err != nil || decoded.Bounds() != img.Rect {
				t.Fatalf("%+v: wrong size, or error %v", c, err)
			}
			return min(50, computePSNR(3*c.width, c.height, func(x, y int) int {
				r, g, b, _ := decoded.At(x/3, y).RGBA()
				return int([]uint32{r, g, b}[x%3]>>8) - int(img.Pix[img.PixOffset(x/3, y)+x%3])
			}))
		}
		actual, reference := Encode(SubsampleImage(img), c.quality), encodeWithLibrary(t, img, c.quality)
		if measure(actual) < measure(reference)-0.5 || len(actual) > len(reference) {
			t.Errorf("%+v: %.2f dB in %d bytes; image/jpeg gives %.2f dB in %d", c, measure(actual), len(actual), measure(reference), len(reference))
		}
		t.Run("djpeg", func(t *testing.T) { runFilter(t, actual, "djpeg") })
	}
}

func TestFittedCodesRespectMaxLength(t *testing.T) {
	frequencies := make([]int, 256)
	for symbol := range 30 {
		frequencies[symbol] = 1 << symbol // an unlimited tree would be 30 deep
	}
	counts, symbols := fitCodeLengths(frequencies)
	codeSpace, codeCount := 0, 0
	for length, count := range counts {
		codeSpace, codeCount = codeSpace+int(count)<<(maxCodeLength-length), codeCount+int(count)
	}
	if codeCount != 30 || symbols[0] != 29 || codeSpace >= 1<<maxCodeLength {
		t.Errorf("counts %v and symbols %v are not a JPEG code for the frequencies", counts, symbols)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(Encode(SubsampleImage(newTestImage(35, 18, 30)), 80), uint8(1))
	f.Add(encodeWithLibrary(f, image.NewGray(image.Rect(0, 0, 20, 9)), 80), uint8(6))
	restarts := encodeWithLibrary(f, image.NewGray(image.Rect(0, 0, 8, 8)), 80)
	f.Add(append([]byte("\xff\xd8\xff\xdd\x00\x04\x00\x01"), restarts[2:]...), uint8(0))
	f.Fuzz(func(t *testing.T, file []byte, scale uint8) {
		planes := Decode(file, Reduction{1 << (scale & 3), 1 << (scale >> 2 & 3)}, everything)
		config, err := jpeg.DecodeConfig(bytes.NewReader(file))
		for _, p := range planes {
			if err == nil && (p.Stride*p.Step.X < config.Width || len(p.Pix)/p.Stride*p.Step.Y < config.Height) {
				t.Errorf("a plane does not cover %d × %d pixels", config.Width, config.Height)
			}
		}
	})
}

func BenchmarkDecode(b *testing.B) {
	file := encodeWithLibrary(b, newTestImage(2048, 1536, 5), 90)
	b.SetBytes(int64(len(file)))
	for b.Loop() {
		Decode(file, Reduction{2, 4}, everything)
	}
}

func BenchmarkEncode(b *testing.B) {
	img := SubsampleImage(newTestImage(825, 619, 5))
	for b.Loop() {
		Encode(img, 92)
	}
}
