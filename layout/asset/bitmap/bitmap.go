// Package bitmap decodes PNG, JPEG and WebP images, applying EXIF orientation and ICC profiles.
package bitmap

import (
	"fmt"
	"hash/maphash"
	"image/color"
	"sync/atomic"

	"punchboard/internal/diag"
	"punchboard/internal/jpegcodec"
	"punchboard/internal/limits"
	"punchboard/internal/scene"
)

// A Source rereads an image's bytes on demand, so that they need not stay in memory.
type Source struct {
	Name     string        // for messages, including quotes
	Location diag.Location // for diagnostics
	Read     func() ([]byte, *diag.Diagnostic)
}

// A Header is all that opening a file reads from it.
type Header struct {
	format            *format
	fileHash          uint64 // detects a change of the file
	digest            [32]byte
	width, height     int // before orientation is applied
	orientation       orientation
	isLossy           bool
	isOpaque          bool
	isPassthroughJPEG bool
	isBaselineJPEG    bool // and grey or YCbCr
	isYCbCrJPEG       bool
	profile           *colorProfile // nil for sRGB
	hasWarning        bool
}

// HasWarning reports whether OpenBitmap returned a warning.
func (h *Header) HasWarning() bool { return h.hasWarning }

// A Bitmap is a lazily decoded scene.Bitmap. It retains neither pixels nor file bytes.
type Bitmap struct {
	Header
	source      Source
	cache       *Cache
	wasDecoded  atomic.Bool // set after the first successful decode
	decodeCount atomic.Int64
	lastRegion  atomic.Pointer[scene.Region]
}

var fileHashSeed = maphash.MakeSeed()

var _ scene.FileBitmap = (*Bitmap)(nil)

// OpenBitmap validates the structure of data, which must equal source.Read's result, and reads its size. The bitmap is nil with
// an error and non-nil with a warning.
func (c *Cache) OpenBitmap(data []byte, source Source) (*Bitmap, *diag.Diagnostic) {
	b := &Bitmap{source: source, cache: c, Header: Header{format: detectFormat(data)}}
	if b.format == nil {
		return nil, newUnsupportedFormatError(data, source)
	}
	metadata, isComplete := b.format.scan(data)
	if !isComplete {
		return nil, b.newDamagedError()
	}
	if metadata.unsupportedVariant != "" {
		return nil, diag.Errorf(diag.CodeFormatUnsupported, source.Location, "%s is %s, which Punchboard can't read", source.Name, metadata.unsupportedVariant).
			WithHint("save it as a PNG or an ordinary JPEG")
	}
	config, err := b.format.decodeConfig(b.format.newPixelReader(data))
	if err != nil || config.Width < 1 || config.Height < 1 {
		return nil, b.newDamagedError()
	}
	if float64(config.Width)*float64(config.Height) > limits.MaxPixels {
		return nil, diag.Errorf(diag.CodeLimitExceeded, source.Location, "%s has %d × %d pixels, past the limit of %d million",
			source.Name, config.Width, config.Height, int(limits.MaxPixels/1e6)).
			WithHint("scale it down: print needs 300 pixels to the inch")
	}
	b.width, b.height, b.fileHash = config.Width, config.Height, maphash.Bytes(fileHashSeed, data)
	b.orientation, b.isLossy = parseEXIFOrientation(metadata.exif), metadata.isLossy
	var isReadable bool
	b.profile, isReadable = c.loadProfile(metadata.icc, config.ColorModel)
	b.digest = b.computeContentDigest(data, metadata)
	b.isPassthroughJPEG = metadata.isPassthroughJPEG && b.orientation == identityOrientation && b.profile == nil
	b.isBaselineJPEG = metadata.isPassthroughJPEG && jpegcodec.IsSequential(data)
	b.isYCbCrJPEG = b.format == &jpegFormat && config.ColorModel == color.YCbCrModel
	b.isOpaque = b.format == &jpegFormat || b.format == &pngFormat && isOpaquePNG(data)
	if b.hasWarning = !isReadable; b.hasWarning {
		return b, diag.Warnf(diag.CodeFileDamaged, source.Location, "the colour profile in %s can't be read, so its colours may be off", source.Name).
			WithHint("convert it to sRGB in your image editor")
	}
	return b, nil
}

// ReopenBitmap returns the bitmap of a file whose header is known, without reading source.
func (c *Cache) ReopenBitmap(header Header, source Source) *Bitmap {
	return &Bitmap{Header: header, source: source, cache: c}
}

func (b *Bitmap) newDamagedError() *diag.Diagnostic {
	return diag.Errorf(diag.CodeFileDamaged, b.source.Location, "%s is a %s that is damaged or truncated", b.source.Name, b.format.name).
		WithHint("download or export it again")
}

// Size returns the pixel dimensions after orientation.
func (b *Bitmap) Size() (width, height int) { return b.orientation.orientSize(b.width, b.height) }

// Digest returns the hash of the pixel data, orientation and colour profile.
func (b *Bitmap) Digest() [32]byte { return b.digest }

// CacheKey adds the colour space to the digest, which omits the JFIF segment that can decide it.
func (b *Bitmap) CacheKey() string { return fmt.Sprintf("%x %t", b.digest, b.isYCbCrJPEG) }

// IsLossy reports whether the file is lossy.
func (b *Bitmap) IsLossy() bool { return b.isLossy }

// IsOpaque reports whether the file has neither an alpha channel nor a transparent colour.
func (b *Bitmap) IsOpaque() bool { return b.isOpaque }

// JPEG returns the file without metadata, or nil if it needs rotation or colour conversion.
func (b *Bitmap) JPEG() ([]byte, error) {
	if !b.isPassthroughJPEG {
		return nil, nil
	}
	// Only decoding detects corrupt scan data, which must not be embedded in a PDF.
	if !b.wasDecoded.Load() {
		if _, err := b.DecodePixels(1, 1); err != nil {
			return nil, err
		}
	}
	data, err := b.readSource()
	if err != nil {
		return nil, err
	}
	return stripJPEGMetadata(data), nil
}

func (b *Bitmap) readSource() ([]byte, error) {
	data, diagnostic := b.source.Read()
	if diagnostic != nil {
		return nil, diagnostic
	}
	if maphash.Bytes(fileHashSeed, data) != b.fileHash {
		return nil, diag.Errorf(diag.CodeFileUnreadable, b.source.Location, "%s changed while the game was being built", b.source.Name).WithHint("build again")
	}
	return data, nil
}
