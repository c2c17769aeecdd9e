package exportio

import (
	"bytes"
	"context"
	"image"
	"io"
	"runtime/debug"
	"slices"
	"sync/atomic"

	"punchboard/internal/diag"
	"punchboard/internal/parallel"
	"punchboard/internal/render/png"
	"punchboard/internal/render/raster"
	"punchboard/internal/scene"
)

// An Image is a page scaled to exactly Width × Height pixels.
type Image struct {
	Name          string
	Width, Height int
	DPI           float64       // resolution stored in the PNG metadata
	Background    scene.Color   // transparent by default
	Location      diag.Location // reported if rendering fails
	Page          func() scene.Page
	Receive       func(file []byte)        // if set, takes the encoded image, and no file is written
	ComputeName   func(*image.RGBA) string // if set, derives the file name from the rendered pixels
}

// WriteImages writes PNG files.
func (o *Output) WriteImages(ctx context.Context, images []Image) error {
	var doneCount atomic.Int64
	return RenderImages(ctx, images, func(file Image, encode func(io.Writer) error) error {
		if o.Progress != nil {
			o.Progress(int(doneCount.Add(1)), len(images))
		}
		if file.Receive != nil {
			var encoded bytes.Buffer
			err := encode(&encoded)
			file.Receive(encoded.Bytes())
			return err
		}
		return o.Batch.WriteFile(file.Name, encode)
	})
}

// RenderImages calls consume concurrently with each image's PNG encoder. Large images are rendered sequentially, so peak memory
// is independent of the core count.
func RenderImages(ctx context.Context, images []Image, consume func(file Image, encode func(io.Writer) error) error) error {
	const maxParallelPixels = 6e6
	var small, large []Image
	for _, file := range images {
		if float64(file.Width)*float64(file.Height) > maxParallelPixels {
			large = append(large, file)
		} else {
			small = append(small, file)
		}
	}
	newWriter := func(queue []Image) func(int) error {
		renderer, encoder := raster.New(), png.NewEncoder()
		return func(i int) error {
			file := queue[i]
			pixels, err := renderer.DrawPage(file.Page(), file.Width, file.Height, file.Background)
			if err != nil {
				return diag.FromError(diag.CodeRenderFailed, file.Location, err)
			}
			if file.ComputeName != nil {
				file.Name = file.ComputeName(pixels)
			}
			return consume(file, func(w io.Writer) error { return encoder.Encode(w, pixels, file.DPI) })
		}
	}
	err := parallel.RunJobs(ctx, len(small), func() func(int) error { return newWriter(small) })
	if len(large) > 0 {
		debug.FreeOSMemory() // the small images' freed memory is too fragmented for a large buffer
	}
	slices.SortStableFunc(large, func(a, b Image) int { return b.Width*b.Height - a.Width*a.Height }) // largest first, so one buffer is reused
	write := newWriter(large)
	for i := 0; i < len(large) && err == nil; i++ {
		if err = ctx.Err(); err == nil {
			err = write(i)
		}
	}
	return err
}
