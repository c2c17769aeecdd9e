package pdf

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	imagecolor "image/color"
	"image/jpeg"
	"slices"

	"punchboard/internal/render/embedded"
	"punchboard/internal/render/png"
	"punchboard/internal/scene"
)

// An encodedImage holds the objects of a region of a bitmap.
type encodedImage struct {
	region        scene.Region
	colors, alpha object // alpha has no stream if the region is opaque
}

// encodeImage encodes at least region of bitmap.
func (w *writer) encodeImage(bitmap scene.Bitmap, region scene.Region) (encodedImage, error) {
	if w.press != nil {
		return w.press.encodeImage(bitmap, region)
	}
	file, err := embedded.ReadOriginalJPEG(bitmap, region)
	if passthrough, ok := newJPEGObject(file); ok || err != nil {
		return encodedImage{region: scene.NewWholeRegion(bitmap.Size()), colors: passthrough}, err
	}
	isLossy := bitmap.IsLossy() || w.images.isDraft
	if isOpaqueFile(bitmap) && isLossy {
		file, err := embedded.EncodeOpaqueJPEG(bitmap, region)
		if colors, ok := newJPEGObject(file); ok || err != nil {
			return encodedImage{region: region, colors: colors}, err
		}
	}
	// The cached entry is the length of the alpha stream, that stream, and the colour stream.
	streams, err := embedded.Derive(bitmap, region, fmt.Sprint("pdf lossy=", isLossy), func() ([]byte, error) {
		img, err := scene.DecodeRegion(bitmap, region)
		if err != nil {
			return nil, err
		}
		var colors, alpha []byte
		if !isOpaqueFile(bitmap) && !img.Opaque() {
			img, alpha = splitAlpha(img)
			alpha = deflateRows(alpha, img.Rect.Dy())
		}
		if isLossy {
			colors = embedded.EncodeJPEG(img)
		}
		if colors == nil {
			colors = deflateRows(extractRGB(img), img.Rect.Dy())
		}
		return slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(alpha))), alpha, colors), nil
	})
	if err != nil {
		return encodedImage{}, err
	}
	encoded, alphaEnd := encodedImage{region: region}, 4+binary.BigEndian.Uint32(streams)
	if alphaEnd > 4 {
		encoded.alpha = newLosslessObject(streams[4:alphaEnd], region, "DeviceGray", 1)
	}
	var isJPEG bool
	if encoded.colors, isJPEG = newJPEGObject(streams[alphaEnd:]); !isJPEG {
		encoded.colors = newLosslessObject(streams[alphaEnd:], region, "DeviceRGB", 3)
	}
	return encoded, nil
}

func (p *press) encodeImage(bitmap scene.Bitmap, region scene.Region) (encodedImage, error) {
	stream, err := embedded.Derive(bitmap, region, "pdf cmyk "+p.CacheKey(), func() ([]byte, error) {
		img, err := scene.DecodeRegion(bitmap, region)
		if err != nil {
			return nil, err
		}
		return deflateRows(p.SeparateImage(img), img.Rect.Dy()), nil
	})
	return encodedImage{region: region, colors: newLosslessObject(stream, region, "DeviceCMYK", 4)}, err
}

// isOpaqueFile reports whether bitmap is known to be opaque without decoding it.
func isOpaqueFile(bitmap scene.Bitmap) bool {
	file, ok := bitmap.(scene.FileBitmap)
	return ok && file.IsOpaque()
}

func formatImageEntries(width, height int, space string) string {
	return fmt.Sprintf("/Subtype/Image/Width %d/Height %d/ColorSpace/%s/BitsPerComponent 8", width, height, space)
}

// newJPEGObject wraps a grey or colour JPEG file.
func newJPEGObject(file []byte) (object, bool) {
	config, err := jpeg.DecodeConfig(bytes.NewReader(file))
	if err != nil || config.ColorModel == imagecolor.CMYKModel {
		return object{}, false
	}
	space := "DeviceRGB"
	if config.ColorModel == imagecolor.GrayModel {
		space = "DeviceGray"
	}
	return object{entries: formatImageEntries(config.Width, config.Height, space) + "/Filter/DCTDecode", stream: file, isEncoded: true}, true
}

// newLosslessObject wraps the result of deflateRows.
func newLosslessObject(stream []byte, region scene.Region, space string, channelCount int) object {
	size := region.Crop.Size()
	filter := fmt.Sprintf("/DecodeParms<</Predictor 12/Colors %d/Columns %d>>/Filter/FlateDecode", channelCount, size.X)
	return object{entries: formatImageEntries(size.X, size.Y, space) + filter, stream: stream, isEncoded: true}
}

// deflateRows stores each row as its difference from the row above, which deflates better.
func deflateRows(samples []byte, height int) []byte {
	const pngUp = 2
	stride := len(samples) / height
	rows, above := make([]byte, height*(stride+1)), make([]byte, stride)
	for y := range height {
		row, out := samples[y*stride:][:stride], rows[y*(stride+1):][:stride+1]
		out[0] = pngUp
		png.SubtractBytes(out[1:], row, above)
		above = row
	}
	if isNoisy(rows) {
		return deflate(rows, &huffmanDeflaters)
	}
	return deflate(rows, &deflaters)
}

// isNoisy reports whether a sample of data has few repeats. A search for matches would then save nothing, at thrice the time.
func isNoisy(data []byte) bool {
	const stride, maxRepeatPercent = 61, 3
	var recentWords [1 << 12]uint64
	repeatCount := 0
	for i := 0; i+8 <= len(data); i += stride {
		word := binary.LittleEndian.Uint64(data[i:])
		slot := &recentWords[word*0x9e3779b97f4a7c15>>52]
		if *slot == word {
			repeatCount++
		}
		*slot = word
	}
	return 100*repeatCount*stride < maxRepeatPercent*len(data)
}

func extractRGB(img *image.RGBA) []byte {
	size := img.Rect.Size()
	samples := make([]byte, size.X*size.Y*3)
	for y := range size.Y {
		png.DropAlpha(samples[3*size.X*y:], img.Pix[y*img.Stride:][:size.X*4])
	}
	return samples
}

// splitAlpha separates img into straight colours and alpha. A transparent pixel copies its left or upper neighbour's colour, so
// that interpolation adds no dark fringe.
func splitAlpha(img *image.RGBA) (colors *image.RGBA, alpha []byte) {
	size := img.Rect.Size()
	colors, alpha = image.NewRGBA(image.Rectangle{Max: size}), make([]byte, size.X*size.Y)
	for i := range alpha {
		from, to := img.Pix[i/size.X*img.Stride+i%size.X*4:][:4], colors.Pix[i*4:][:4]
		alpha[i], to[3] = from[3], 255
		switch a := int(from[3]); {
		case a > 0:
			for c := range 3 {
				to[c] = byte(min(255, (int(from[c])*255+a/2)/a))
			}
		case i >= size.X && alpha[i-size.X] > 0:
			copy(to, colors.Pix[(i-size.X)*4:])
		case i > 0:
			copy(to, colors.Pix[(i-1)*4:])
		}
	}
	return colors, alpha
}
