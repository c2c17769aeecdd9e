// Package cmyk separates sRGB colours into printing inks, through an ICC profile and under an ink limit.
package cmyk

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"errors"
	"fmt"
	"sync"

	"github.com/kovidgoyal/imaging/prism/meta/icc"

	"punchboard/internal/scene"
)

// defaultProfile is basICColor's profile of coated paper, FOGRA39. Its licence is in LICENSE.txt.
//
//go:embed ISOcoated_v2_300_bas.icc
var defaultProfile []byte

// Ink is the coverage of cyan, magenta, yellow and black, each from 0 to 1.
type Ink [4]float64

// Total is the coverage of all four inks together.
func (i Ink) Total() float64 { return i[0] + i[1] + i[2] + i[3] }

// A Separator turns colours into inks for one press. It is safe for concurrent use.
type Separator struct {
	Profile     []byte // the ICC file
	Description string // the profile's description tag
	Condition   string // its name in the ICC's registry, where that is known

	getCacheKey      func() string
	limit            float64
	toLab            *icc.Pipeline // from sRGB
	toInk, inksToLab *icc.Pipeline
	table            lookupTable
}

const intent = icc.RelativeColorimetricRenderingIntent

var errDamaged = errors.New("the colour profile is damaged, or is not an ICC profile")

// New parses a press profile; nil selects the default. inkLimit is in per cent, and 0 uses the profile's limit.
func New(profile []byte, inkLimit float64) (s *Separator, err error) {
	if inkLimit == 0 {
		inkLimit = 400
	}
	if !(inkLimit >= 100 && inkLimit <= 400) {
		return nil, fmt.Errorf("the ink limit must be from 100 to 400 per cent, not %g", inkLimit)
	}
	s = &Separator{Profile: profile, limit: inkLimit / 100}
	if profile == nil {
		s.Profile, s.Condition = defaultProfile, "FOGRA39"
	}
	s.getCacheKey = sync.OnceValue(func() string { return fmt.Sprintf("%x %v", sha256.Sum256(s.Profile), s.limit) })
	// The icc library does not validate table sizes, and panics on invalid ones.
	defer func() {
		if recover() != nil {
			s, err = nil, errDamaged
		}
	}()
	if err := s.readProfile(); err != nil {
		return nil, err
	}
	s.SeparateFill(scene.Black)
	s.SeparateFill(scene.White)
	s.SeparateFine(scene.Black)
	return s, nil
}

// CacheKey identifies the profile and the ink limit.
func (s *Separator) CacheKey() string { return s.getCacheKey() }

func (s *Separator) readProfile() error {
	press, err := icc.DecodeProfile(bytes.NewReader(s.Profile))
	if err != nil {
		return errDamaged
	}
	if space := press.Header.DataColorSpace; space != icc.ColorSpaceCMYK {
		return fmt.Errorf("the colour profile is for %s colours, and a press needs a CMYK one", space)
	}
	if press.Header.DeviceClass != icc.DeviceClassOutput {
		return errors.New("the colour profile is not a printer's output profile: ask the print shop for theirs")
	}
	if s.Description, err = press.Description(); err != nil {
		return errDamaged
	}
	screen, err := icc.DecodeProfile(bytes.NewReader(icc.Srgb_xyz_profile_data))
	if err != nil {
		return err
	}
	if s.toLab, err = screen.CreateTransformerToPCS(intent, 3, true); err != nil {
		return err
	}
	s.toLab.Append(icc.NewXYZtoLAB(screen.PCSIlluminant))
	toDevice, errTo := press.CreateTransformerToDevice(intent, true, true)
	fromDevice, errFrom := press.CreateTransformerToPCS(intent, 4, true)
	if errTo != nil || errFrom != nil {
		return errDamaged
	}
	s.toInk, s.inksToLab = toDevice, fromDevice
	if press.Header.ProfileConnectionSpace == icc.ColorSpaceXYZ {
		s.toInk.Insert(0, icc.NewLABtoXYZ(press.PCSIlluminant))
		s.inksToLab.Append(icc.NewXYZtoLAB(press.PCSIlluminant))
	}
	return nil
}

func applyPipeline(p *icc.Pipeline, in [4]float64) (out [4]float64) {
	p.TransformGeneral(out[:], in[:])
	return out
}

func normalizeChannels(c scene.Color) [4]float64 {
	return [4]float64{float64(c.R) / 255, float64(c.G) / 255, float64(c.B) / 255}
}

// SeparateFill returns the ink for a filled area. Black becomes a rich black of all four inks.
func (s *Separator) SeparateFill(c scene.Color) Ink { return s.separateRGB(normalizeChannels(c)) }

// SeparateFine returns the ink for text and thin lines. Greys and near-blacks use only black ink, which tolerates
// misregistration.
func (s *Separator) SeparateFine(c scene.Color) Ink {
	brightest := max(c.R, c.G, c.B)
	chroma := brightest - min(c.R, c.G, c.B)
	if isNeutral := chroma <= 8 || chroma <= 24 && brightest <= 64; !isNeutral || brightest > 240 {
		return s.SeparateFill(c)
	}
	return s.matchLightness(applyPipeline(s.toLab, normalizeChannels(c))[0], 0, func(black float64) Ink { return Ink{3: black} })
}

func (s *Separator) separateRGB(rgb [4]float64) Ink {
	if rgb == [4]float64{1, 1, 1} {
		return Ink{} // white uses no ink, regardless of the profile's rounding
	}
	ink := Ink(applyPipeline(s.toInk, applyPipeline(s.toLab, rgb)))
	for i, v := range ink {
		ink[i] = max(0, min(v, 1))
	}
	if ink.Total() <= s.limit {
		return ink
	}
	return s.matchLightness(s.computeLightness(ink), ink[3], func(black float64) Ink { return ink.limitTotal(s.limit, black) })
}

// limitTotal sets K to black and reduces CMY until the total is limit. It removes the grey component first, to preserve the hue.
func (i Ink) limitTotal(limit, black float64) Ink {
	availableInk := limit - black
	grey := min((i[0]+i[1]+i[2]-availableInk)/3, i[0], i[1], i[2])
	c, m, y := i[0]-grey, i[1]-grey, i[2]-grey
	if sum := c + m + y; sum > availableInk {
		c, m, y = c*availableInk/sum, m*availableInk/sum, y*availableInk/sum
	}
	return Ink{c, m, y, black}
}

func (s *Separator) computeLightness(i Ink) float64 { return applyPipeline(s.inksToLab, i)[0] }

// matchLightness bisects the black level, from minBlack to 1, until mix has the given lightness.
func (s *Separator) matchLightness(lightness, minBlack float64, mix func(black float64) Ink) Ink {
	maxBlack := 1.0
	for range 8 {
		if middle := (minBlack + maxBlack) / 2; s.computeLightness(mix(middle)) > lightness {
			minBlack = middle
		} else {
			maxBlack = middle
		}
	}
	return mix(maxBlack)
}
