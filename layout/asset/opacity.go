package asset

import (
	"bytes"
	"image"
	"image/color"

	"punchboard/internal/geom"
	"punchboard/internal/scene"
)

// IsKnownOpaque reports whether the image is a bitmap without an alpha channel. It decodes nothing.
func (p *Image) IsKnownOpaque() bool { return p.hasNoAlphaChannel }

// HasOpaqueEdges reports whether the image is fully opaque along all four edges.
func (p *Image) HasOpaqueEdges() bool {
	p.edgeCheck.Do(func() { p.hasOpaqueEdges = p.hasNoAlphaChannel || p.sampleEdgeOpacity() })
	return p.hasOpaqueEdges
}

func (p *Image) sampleEdgeOpacity() bool {
	const samplesPerEdge, inset = 64, 0.002
	var sampler geom.Sampler
	nodes := []scene.Node{p.NewNode(scene.UnitRect, scene.Black)}
	for i := range samplesPerEdge {
		offset := (float64(i) + 0.5) / samplesPerEdge
		for _, point := range []scene.Point{{X: offset, Y: inset}, {X: offset, Y: 1 - inset}, {X: inset, Y: offset}, {X: 1 - inset, Y: offset}} {
			if sample, _ := sampler.SampleColor(nodes, point, 1); sample.A < 255 {
				return false
			}
		}
	}
	return true
}

// lacksAlphaChannel inspects only the header in data, which avoids decoding most images.
func lacksAlphaChannel(data []byte) bool {
	config, format, _ := image.DecodeConfig(bytes.NewReader(data)) // after an error, the model is nil
	switch config.ColorModel {
	case color.YCbCrModel, color.CMYKModel, color.GrayModel, color.Gray16Model, color.RGBAModel, color.RGBA64Model:
		return format != "tiff" // whose RGBA model may have premultiplied alpha
	}
	return false
}
