package svg

import (
	"bytes"
	"encoding/base64"
	"sync"

	"punchboard/internal/render/embedded"
	"punchboard/internal/render/png"
	"punchboard/internal/scene"
)

// An ImageKey identifies the image that a page stores for a bitmap.
type ImageKey struct {
	bitmap scene.Bitmap
	region scene.Region
}

// An ImageFile is an encoded image.
type ImageFile struct {
	Format string // "jpeg" or "png"
	Data   []byte
}

// dataURL is a bitmap as a data URL.
type dataURL struct {
	url []byte
	err error
}

func newImageKey(bitmap scene.Bitmap, usage embedded.Usage, dpi float64) ImageKey {
	const minReduction = 1.05 // a smaller reduction would only blur the image
	region := usage.ComputeRegion(bitmap, dpi, minReduction)
	if width, height := bitmap.Size(); bitmap.IsLossy() && width == region.Width && height == region.Height {
		region = scene.NewWholeRegion(width, height) // the file may be embedded unchanged
	}
	return ImageKey{bitmap, region}
}

// ListImages returns the images of page at dpi, in no particular order.
func ListImages(page scene.Page, dpi float64) (keys []ImageKey) {
	for bitmap, usage := range embedded.CollectUsages(page.Nodes) {
		keys = append(keys, newImageKey(bitmap, usage, dpi))
	}
	return keys
}

func (s *Writer) writeImage(n *scene.Image, c drawContext) {
	if n.Rect.Empty() {
		return
	}
	key := newImageKey(n.Bitmap, s.bitmaps[n.Bitmap], s.DPI)
	id := s.defineOnce(definition{bitmap: n.Bitmap}, func(id int) {
		crop := key.region.Crop
		s.out.openElement("image", id)
		if !key.region.IsWhole() {
			s.out.writeAttribute("x", float64(crop.Min.X), 0).writeAttribute("y", float64(crop.Min.Y), 0)
		}
		s.out.writeAttribute("width", float64(crop.Dx()), 0).writeAttribute("height", float64(crop.Dy()), 0).writeRaw(` preserveAspectRatio="none"`)
		s.out.openAttribute("xlink:href")
		if link, isLinked := s.ImageLinks[key]; isLinked {
			s.out.writeEscaped(link)
		} else {
			s.out = append(s.out, s.getDataURL(key)...)
		}
		s.out.writeRaw("\"/>\n")
	})
	pixels := scene.Rect{W: float64(key.region.Width), H: float64(key.region.Height)}
	s.out.openUse(id).writeTransform("transform", scene.StretchRect(pixels, n.Rect), c.getPrecision()).writeRaw("/>\n")
}

func (s *Writer) getDataURL(key ImageKey) []byte {
	data := s.images.Get(key, func() (dataURL, int) {
		file, err := key.Encode()
		url := base64.StdEncoding.AppendEncode([]byte("data:image/"+file.Format+";base64,"), file.Data)
		return dataURL{url, err}, len(url)
	})
	if data.err != nil {
		s.err = data.err
	}
	return data.url
}

var pngEncoders = sync.Pool{New: func() any { return png.NewEncoder() }}

// Encode returns the image as JPEG if its source is lossy and it is opaque, and otherwise as PNG.
func (key ImageKey) Encode() (ImageFile, error) {
	file, err := embedded.ReadOriginalJPEG(key.bitmap, key.region)
	if file == nil && err == nil && key.bitmap.IsLossy() {
		file, err = embedded.EncodeOpaqueJPEG(key.bitmap, key.region)
	}
	if len(file) > 0 || err != nil {
		return ImageFile{"jpeg", file}, err
	}
	file, err = embedded.Derive(key.bitmap, key.region, "png", func() ([]byte, error) {
		pixels, err := scene.DecodeRegion(key.bitmap, key.region)
		if err != nil {
			return nil, err
		}
		encoder := pngEncoders.Get().(*png.Encoder)
		defer pngEncoders.Put(encoder)
		var out bytes.Buffer
		// The embedded resolution is unused; a constant keeps the result a function of key alone.
		err = encoder.Encode(&out, pixels, 300)
		return out.Bytes(), err
	})
	return ImageFile{"png", file}, err
}
