package main

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"

	"golang.org/x/image/draw"
)

// createArtDeck generates a deck with a different 4:3 bitmap on each card. extension is "jpg" or "png".
func (b *bench) createArtDeck(cardCount, width int, extension string) string {
	const maxOffset = 512
	var source *image.RGBA
	return b.createImageDeck(fmt.Sprintf("%s%dpx", extension, width), cardCount, extension, func(m generator) string {
		if source == nil {
			source = m.generateNoise(width+maxOffset, width*3/4+maxOffset)
		}
		art := source.SubImage(image.Rect(0, 0, width, width*3/4).Add(image.Pt(m.IntN(maxOffset), m.IntN(maxOffset))))
		var file bytes.Buffer
		if extension == "png" {
			exitOnError(png.Encode(&file, art))
		} else {
			exitOnError(jpeg.Encode(&file, art, &jpeg.Options{Quality: 90}))
		}
		return file.String()
	})
}

// generateNoise sums octaves of noise, so that the result compresses roughly as a painting does.
func (m generator) generateNoise(width, height int) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, 1, 1))
	copy(img.Pix, []uint8{128, 128, 128, 255})
	for _, octave := range []struct{ width, height, amplitude int }{{4, 4, 70}, {16, 16, 36}, {64, 64, 18}, {256, 256, 9}, {width, height, 3}} {
		enlarged := image.NewRGBA(image.Rect(0, 0, octave.width, octave.height))
		draw.CatmullRom.Scale(enlarged, enlarged.Rect, img, img.Rect, draw.Src, nil)
		for i, v := range enlarged.Pix {
			if i%4 != 3 {
				enlarged.Pix[i] = uint8(min(max(int(v)+m.IntN(2*octave.amplitude+1)-octave.amplitude, 0), 255))
			}
		}
		img = enlarged
	}
	return img
}
