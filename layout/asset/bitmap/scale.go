package bitmap

import (
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"

	"punchboard/internal/scene"
)

// A decodedImage is an image before scaling, orientation and colour conversion.
type decodedImage struct {
	size      image.Point
	planes    []plane // one of grey, RGB, premultiplied RGBA or CMYK; or Y, Cb and Cr
	isCMYK    bool
	byteCount int
}

var fullResolution = image.Pt(1, 1)

var chromaSteps = [...]image.Point{
	image.YCbCrSubsampleRatio444: {1, 1}, image.YCbCrSubsampleRatio422: {2, 1}, image.YCbCrSubsampleRatio420: {2, 2},
	image.YCbCrSubsampleRatio440: {1, 2}, image.YCbCrSubsampleRatio411: {4, 1}, image.YCbCrSubsampleRatio410: {4, 2},
}

// addPlane appends a plane of the samples in pix.
func (d *decodedImage) addPlane(pix []uint8, stride, channelCount int, step image.Point) {
	d.planes = append(d.planes, plane{pix: pix, stride: stride, channelCount: channelCount, step: step})
	d.byteCount += len(pix)
}

// splitIntoPlanes wraps the result of a library's decoder, which it may modify.
func splitIntoPlanes(img image.Image) *decodedImage {
	d := &decodedImage{size: img.Bounds().Size()}
	switch img := img.(type) {
	case *image.CMYK:
		d.isCMYK = true
		d.addPlane(img.Pix, img.Stride, 4, fullResolution)
	case *image.RGBA:
		d.addPlane(img.Pix, img.Stride, 4, fullResolution)
	case *image.NRGBA:
		premultiplyAlpha(img.Pix)
		d.addPlane(img.Pix, img.Stride, 4, fullResolution)
	case *image.Gray:
		d.addPlane(img.Pix, img.Stride, 1, fullResolution)
	case *image.YCbCr:
		d.addPlane(img.Y, img.YStride, 1, fullResolution)
		d.addPlane(img.Cb, img.CStride, 1, chromaSteps[img.SubsampleRatio])
		d.addPlane(img.Cr, img.CStride, 1, chromaSteps[img.SubsampleRatio])
	default:
		// Converting one row at a time avoids a second copy of the image.
		convertRow := func(y int, buffer []uint8) []uint8 {
			line := &image.RGBA{Pix: buffer, Stride: len(buffer), Rect: image.Rect(0, 0, d.size.X, 1)}
			draw.Draw(line, line.Rect, img, image.Pt(0, y), draw.Src)
			return buffer
		}
		d.planes, d.byteCount = []plane{{convertRow: convertRow, channelCount: 4, step: fullResolution}}, 8*d.size.X*d.size.Y
		if paletted, ok := img.(*image.Paletted); ok {
			d.byteCount = len(paletted.Pix)
		}
	}
	return d
}

// premultiplyAlpha converts RGBA pixels in place, and rounds as image/draw does.
func premultiplyAlpha(pixels []uint8) {
	for ; len(pixels) >= 4; pixels = pixels[4:] {
		if alpha := uint32(pixels[3]) * 0x101; alpha != 0xffff {
			for i, v := range pixels[:3] {
				pixels[i] = uint8(uint32(v) * alpha / 0xff >> 8)
			}
		}
	}
}

// computeScale returns the number of image pixels per pixel of region, times factor.
func (d *decodedImage) computeScale(region scene.Region, factor float64) [2]float64 {
	return [2]float64{factor * float64(d.size.X) / float64(region.Width), factor * float64(d.size.Y) / float64(region.Height)}
}

// scaleToRGBA resizes before colour conversion, so that only output pixels are converted. The result is premultiplied RGBA or,
// if d.isCMYK, CMYK.
func (d *decodedImage) scaleToRGBA(region scene.Region) *image.RGBA {
	out, scale := image.NewRGBA(image.Rectangle{Max: region.Crop.Size()}), d.computeScale(region, 1)
	if d.planes[0].channelCount > 1 {
		d.planes[0].resampleInto(out.Pix, out.Stride, d.size, scale, region.Crop)
		return out
	}
	var channels [3][]uint8
	for i, p := range d.planes {
		channels[i] = make([]uint8, len(out.Pix)/4)
		p.resampleInto(channels[i], out.Rect.Dx(), d.size, scale, region.Crop)
	}
	for i, luma := range channels[0] {
		r, g, b := luma, luma, luma
		if channels[1] != nil {
			r, g, b = color.YCbCrToRGB(luma, channels[1][i], channels[2][i])
		}
		binary.LittleEndian.PutUint32(out.Pix[4*i:4*i+4], uint32(r)|uint32(g)<<8|uint32(b)<<16|0xff<<24)
	}
	return out
}

// scaleToYCbCr requires three planes, and a region whose origin is even.
func (d *decodedImage) scaleToYCbCr(region scene.Region) *image.YCbCr {
	out := image.NewYCbCr(image.Rectangle{Max: region.Crop.Size()}, image.YCbCrSubsampleRatio420)
	d.planes[0].resampleInto(out.Y, out.YStride, d.size, d.computeScale(region, 1), region.Crop)
	chromaCrop := image.Rectangle{Min: region.Crop.Min.Div(2), Max: region.Crop.Max.Add(image.Pt(1, 1)).Div(2)}
	for i, pix := range [][]uint8{out.Cb, out.Cr} {
		d.planes[1+i].resampleInto(pix, out.CStride, d.size, d.computeScale(region, 2), chromaCrop)
	}
	return out
}
