package bitmap

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"image"
	"image/color"
	"math"

	"github.com/kovidgoyal/imaging/prism/meta/icc"
)

// A colorProfile converts an image's colours to sRGB. The zero value represents an unreadable profile.
type colorProfile struct {
	channelCount int
	toSRGB       *icc.Pipeline
	isSRGB       bool
	tables       *matrixTables // nil unless they reproduce toSRGB
}

// loadProfile parses each distinct ICC profile once. It returns nil if no conversion applies.
func (c *Cache) loadProfile(data []byte, model color.Model) (p *colorProfile, isReadable bool) {
	if len(data) == 0 {
		return nil, true
	}
	p = c.profiles.Get(sha256.Sum256(data), func() *colorProfile { return readProfile(data) })
	// Viewers ignore a profile whose channels don't match the image's.
	_, paletted := model.(color.Palette)
	cmyk := !paletted && model == color.CMYKModel
	isYCbCr := !paletted && model == color.YCbCrModel
	if p.toSRGB == nil || p.isSRGB || cmyk != (p.channelCount == 4) || isYCbCr && p.channelCount == 1 {
		return nil, p.toSRGB != nil
	}
	return p, true
}

func readProfile(data []byte) (p *colorProfile) {
	defer func() {
		if recover() != nil {
			p = &colorProfile{}
		}
	}()
	if !hasValidTagSizes(data) {
		return &colorProfile{}
	}
	parsed, err := icc.DecodeProfile(bytes.NewReader(data))
	if err != nil {
		return &colorProfile{}
	}
	p = &colorProfile{channelCount: 3}
	switch parsed.Header.DataColorSpace {
	case icc.ColorSpaceGray:
		p.channelCount = 1
	case icc.ColorSpaceCMYK:
		p.channelCount = 4
	}
	if p.toSRGB, err = parsed.CreateTransformerToSRGB(icc.RelativeColorimetricRenderingIntent, true, p.channelCount, true, false, true); err != nil {
		return &colorProfile{}
	}
	if p.isSRGB = p.isIdentity(); !p.isSRGB && p.channelCount == 3 {
		if unclamped, err := parsed.CreateTransformerToSRGB(icc.RelativeColorimetricRenderingIntent, true, 3, false, false, true); err == nil {
			p.tables = newMatrixTables(p, unclamped)
		}
	}
	return p
}

// hasValidTagSizes checks tag and curve lengths, so that a corrupt profile can't cause a huge allocation.
func hasValidTagSizes(data []byte) bool {
	const tagTableOffset, maxTagCount = 132, 100
	readUint32 := func(offset uint64) uint64 { return uint64(binary.BigEndian.Uint32(data[offset:])) }
	size := uint64(len(data))
	if size < tagTableOffset || readUint32(tagTableOffset-4) > maxTagCount || tagTableOffset+12*readUint32(tagTableOffset-4) > size {
		return false
	}
	for i := range readUint32(tagTableOffset - 4) {
		start := readUint32(tagTableOffset + 12*i + 4)
		end := start + readUint32(tagTableOffset+12*i+8)
		if end > size {
			return false
		}
		tag := data[start:end]
		hasCurves := hasPrefixAt(tag, 0, "curv") || hasPrefixAt(tag, 0, "mAB ") || hasPrefixAt(tag, 0, "mBA ")
		for offset := start; hasCurves && offset+12 <= end; offset++ {
			if hasPrefixAt(data, int(offset), "curv") && 2*readUint32(offset+8) > size {
				return false
			}
		}
	}
	return true
}

// isIdentity reports whether the profile is equivalent to sRGB.
func (p *colorProfile) isIdentity() bool {
	return p.matchesOnGrid(func(in [4]uint8) [3]uint8 { return [3]uint8(in[:]) }, 3)
}

// matchesOnGrid reports whether convert is within tolerance of the profile for a grid of colours.
func (p *colorProfile) matchesOnGrid(convert func([4]uint8) [3]uint8, tolerance float64) bool {
	var scratch [8]float64
	for i := range 6 * 6 * 6 {
		in := [4]uint8{uint8(i % 6 * 51), uint8(i / 6 % 6 * 51), uint8(i / 36 * 51)}
		if p.channelCount == 1 {
			in[1], in[2] = in[0], in[0]
		}
		for channel, v := range p.convertColor(in, &scratch) {
			if math.Abs(float64(v)-float64(convert(in)[channel])) > tolerance {
				return false
			}
		}
	}
	return true
}

func (p *colorProfile) convertColor(in [4]uint8, scratch *[8]float64) [3]uint8 {
	for i, v := range in {
		scratch[i] = float64(v) / 255
	}
	out := scratch[4:]
	if p.channelCount == 3 {
		out[0], out[1], out[2] = p.toSRGB.Transform(scratch[0], scratch[1], scratch[2])
	} else {
		p.toSRGB.TransformGeneral(out, scratch[:4])
	}
	return [3]uint8{quantizeChannel(out[0]), quantizeChannel(out[1]), quantizeChannel(out[2])}
}

func quantizeChannel(fraction float64) uint8 { return uint8(max(0, min(fraction, 1))*255 + 0.5) }

// convertToSRGB converts the result of scaleToRGBA in place. Unless isExact, a channel may be off by one.
func (b *Bitmap) convertToSRGB(pixels *image.RGBA, isCMYK, isExact bool) *image.RGBA {
	if b.profile == nil && !isCMYK {
		return pixels
	}
	convert := func(in [4]uint8) (out [3]uint8) {
		out[0], out[1], out[2] = color.CMYKToRGB(in[0], in[1], in[2], in[3])
		return out
	}
	switch {
	case b.profile == nil:
	case b.profile.tables == nil || isExact:
		convert = b.profile.newMemoizedConverter()
	case b.isOpaque:
		b.profile.tables.convertOpaquePixels(pixels.Pix)
		return pixels
	default:
		convert = b.profile.tables.convertColor
	}
	for p := pixels.Pix; len(p) >= 4; p = p[4:] {
		in := [4]uint8(p)
		if isCMYK {
			p[3] = 255
		}
		alpha := uint32(p[3])
		if alpha == 0 {
			continue
		}
		for i := range 3 {
			in[i] = uint8((uint32(in[i])*255 + alpha/2) / alpha)
		}
		for i, v := range convert(in) {
			p[i] = uint8((uint32(v)*alpha + 127) / 255)
		}
	}
	return pixels
}

// newMemoizedConverter returns convertColor with a direct-mapped cache. The result is not safe for concurrent use.
func (p *colorProfile) newMemoizedConverter() func([4]uint8) [3]uint8 {
	const bits = 16
	var scratch [8]float64
	lookupTable := make([]struct {
		in      [4]uint8
		out     [3]uint8
		isValid bool
	}, 1<<bits)
	return func(in [4]uint8) [3]uint8 {
		slot := &lookupTable[binary.LittleEndian.Uint32(in[:])*2654435761>>(32-bits)]
		if !slot.isValid || slot.in != in {
			slot.in, slot.out, slot.isValid = in, p.convertColor(in, &scratch), true
		}
		return slot.out
	}
}
