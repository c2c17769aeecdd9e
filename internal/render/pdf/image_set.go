package pdf

import (
	"context"

	"punchboard/internal/render/embedded"
	"punchboard/internal/scene"
)

const (
	printDPI = 300
	// draftDPI applies to a Document with HasDraftImages.
	draftDPI = 200
	// An image is not downsampled unless its resolution exceeds printDPI by this factor.
	maxOversampling = 1.5
	// maxConcurrentDecodes bounds the memory of raster tiles and of regions above maxUnboundedPixels, whatever the number of
	// cores. The decoding of files has its own budget.
	maxConcurrentDecodes = 3
	maxUnboundedPixels   = 2 << 20
)

// imageSet holds a document's bitmaps, which are written last, when all their placements are known.
type imageSet struct {
	all     []scene.Bitmap
	refs    map[scene.Bitmap]ref
	usages  map[scene.Bitmap]embedded.Usage
	isDraft bool
}

func newImageSet(isDraft bool) imageSet {
	return imageSet{refs: map[scene.Bitmap]ref{}, usages: map[scene.Bitmap]embedded.Usage{}, isDraft: isDraft}
}

func (s *imageSet) addUsages(usages map[scene.Bitmap]embedded.Usage) {
	for bitmap, usage := range usages {
		s.usages[bitmap] = s.usages[bitmap].Merge(usage)
	}
}

func (p *contentWriter) drawImage(n *scene.Image) {
	if n.Rect.Empty() {
		return
	}
	set := &p.doc.images
	if set.refs[n.Bitmap] == 0 {
		set.all, set.refs[n.Bitmap] = append(set.all, n.Bitmap), p.doc.reserveRef()
	}
	defer p.restoreState(p.saveState())
	p.setAlpha(255, 255)
	p.applyTransform(scene.Matrix{A: n.Rect.W, D: -n.Rect.H, E: n.Rect.X, F: n.Rect.Bottom()})
	p.writeResourceName(xObject, set.refs[n.Bitmap]).writeOperator("Do")
}

func (w *writer) writeImages(ctx context.Context) error {
	semaphore := make(chan struct{}, maxConcurrentDecodes)
	return w.runOrderedJobs(ctx, len(w.images.all), func(i int) (func(), error) {
		bitmap := w.images.all[i]
		region := w.images.computeRegion(bitmap)
		if _, isFile := bitmap.(scene.FileBitmap); !isFile || region.Crop.Dx()*region.Crop.Dy() > maxUnboundedPixels {
			semaphore <- struct{}{}
			defer func() { <-semaphore }()
		}
		encoded, err := w.encodeImage(bitmap, region)
		return func() {
			if encoded.alpha.stream != nil {
				encoded.colors.entries += "/SMask " + w.addObject(encoded.alpha).String()
			}
			placed := encoded.colors
			if !encoded.region.IsWhole() {
				placed = newCropForm(w.addObject(encoded.colors), encoded.region)
			}
			placed.ref = w.images.refs[bitmap]
			w.queueObject(placed)
		}, err
	})
}

func (s *imageSet) computeRegion(bitmap scene.Bitmap) scene.Region {
	if _, isTile := bitmap.(*rasterTile); isTile {
		return scene.NewWholeRegion(bitmap.Size())
	}
	if s.isDraft {
		return s.usages[bitmap].ComputeRegion(bitmap, draftDPI, 1)
	}
	return s.usages[bitmap].ComputeRegion(bitmap, printDPI, maxOversampling)
}

// newCropForm returns a form that draws the image of region at its position in the unit square of the whole bitmap.
func newCropForm(image ref, region scene.Region) object {
	width, height, crop := float64(region.Width), float64(region.Height), region.Crop
	var c content
	c.writeNumbers(6, float64(crop.Dx())/width, 0, 0, float64(crop.Dy())/height, float64(crop.Min.X)/width, 1-float64(crop.Max.Y)/height).writeOperator("cm /I Do")
	return object{entries: "/Subtype/Form/BBox[-1 -1 2 2]/Resources<</XObject<</I " + image.String() + ">>>>", stream: c.bytes, isEncoded: true}
}
