package cmyk

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kovidgoyal/imaging/prism/meta/icc"

	"punchboard/internal/scene"
)

func newTestSeparator(t testing.TB, limit float64) *Separator {
	s, err := New(nil, limit)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestImageAndFillSeparationsMatchWithinLimit(t *testing.T) {
	s, unlimited := newTestSeparator(t, 240), newTestSeparator(t, 0)
	random := rand.New(rand.NewPCG(1, 2))
	img := image.NewRGBA(image.Rect(0, 0, 5000, 1))
	for i := range img.Pix {
		img.Pix[i] = uint8(random.IntN(256) >> (i / 4 % 3)) // dark colours take the most ink
	}
	inks := s.SeparateImage(img)
	for i := 0; i < len(inks); i += 4 {
		c := scene.Color{R: img.Pix[i], G: img.Pix[i+1], B: img.Pix[i+2], A: 255}
		fill := s.SeparateFill(c)
		var pixel Ink
		for plate := range pixel {
			pixel[plate] = float64(inks[i+plate]) / 255
		}
		if fill.Total() > 2.4+1e-9 || pixel.Total() > 2.4+1e-9 {
			t.Fatalf("%s takes %v as a fill and %v as a pixel", c.Hex(), fill, pixel)
		}
		if difference := math.Abs(s.computeLightness(fill) - s.computeLightness(pixel)); difference > 1.5 {
			t.Errorf("%s as a fill and as a pixel is %.1f apart in lightness", c.Hex(), difference)
		}
		if lightnessGain := s.computeLightness(fill) - s.computeLightness(unlimited.SeparateFill(c)); lightnessGain > 4 {
			t.Errorf("the limit makes %s lighter by %.1f", c.Hex(), lightnessGain)
		}
	}
}

func TestSolidColorSeparations(t *testing.T) {
	s := newTestSeparator(t, 300)
	if ink := s.SeparateFill(scene.White); ink != (Ink{}) {
		t.Errorf("white takes %v", ink)
	}
	if ink := s.SeparateFill(scene.Color{R: 255, A: 255}); ink[0] > 0.05 || ink[1] < 0.85 || ink[2] < 0.85 || ink[3] > 0.05 {
		t.Errorf("red takes %v", ink)
	}
	if ink := s.SeparateFine(scene.Black); ink != (Ink{3: 1}) {
		t.Errorf("black text takes %v", ink)
	}
	if ink := s.SeparateFine(scene.Color{R: 128, G: 128, B: 128, A: 255}); ink.Total() != ink[3] || ink[3] < 0.5 || ink[3] > 0.7 {
		t.Errorf("grey text takes %v", ink)
	}
	if navy := (scene.Color{B: 100, A: 255}); s.SeparateFine(navy) != s.SeparateFill(navy) {
		t.Error("navy text lost its colour")
	}
}

func TestNewRejectsInvalidProfileOrLimit(t *testing.T) {
	scanner := slices.Clone(defaultProfile)
	copy(scanner[12:], "scnr")
	for _, c := range []struct {
		profile  []byte
		limit    float64
		expected string
	}{
		{[]byte{}, 0, "not an ICC profile"},
		{[]byte(strings.Repeat("a letter ", 100)), 0, "not an ICC profile"},
		{defaultProfile[:len(defaultProfile)/2], 0, "damaged"},
		{icc.Srgb_xyz_profile_data, 0, "is for RGB colours"},
		{scanner, 0, "output profile"},
		{nil, 50, "from 100 to 400"},
		{nil, math.NaN(), "from 100 to 400"},
	} {
		if _, err := New(c.profile, c.limit); err == nil || !strings.Contains(err.Error(), c.expected) {
			t.Errorf("got %v, expected%q", err, c.expected)
		}
	}
}
