package pipeline

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"path"
	"sync"

	"punchboard/internal/output"
	"punchboard/internal/parallel"
	"punchboard/internal/render/svg"
)

// maxRepeatedImageBytes is the total size of the second and later copies of images that one component's SVG files may embed.
const maxRepeatedImageBytes = 16 << 20

// imageLinks holds svg.Writer.ImageLinks for each component's directory.
type imageLinks map[string]map[svg.ImageKey]string

// A sharedImage is an image in several SVG files of one directory.
type sharedImage struct {
	directoryImage
	useCount int
	file     svg.ImageFile
}

type directoryImage struct {
	dir string
	key svg.ImageKey
}

// writeSharedImages writes the images that a component's faces share to its images directory, if embedding them would exceed
// maxRepeatedImageBytes. They are below the SVG files because librsvg loads nothing from elsewhere.
func (k *Result) writeSharedImages(ctx context.Context, batch *output.Batch, files []faceFile) (imageLinks, error) {
	images, err := k.encodeSharedImages(ctx, files)
	if err != nil {
		return nil, err
	}
	repeatedBytes := map[string]int{}
	for _, image := range images {
		repeatedBytes[image.dir] += (image.useCount - 1) * len(image.file.Data)
	}
	links, isWritten := imageLinks{}, map[string]bool{}
	for _, image := range images {
		if repeatedBytes[image.dir] <= maxRepeatedImageBytes {
			continue
		}
		if links[image.dir] == nil {
			links[image.dir] = map[svg.ImageKey]string{}
		}
		digest := sha256.Sum256(image.file.Data)
		link := fmt.Sprintf("images/%x.%s", digest[:8], image.file.Format)
		links[image.dir][image.key] = link
		if name := path.Join(string(SVG), image.dir, link); !isWritten[name] {
			isWritten[name] = true
			if err := batch.WriteFile(name, func(w io.Writer) error { _, err := w.Write(image.file.Data); return err }); err != nil {
				return nil, err
			}
		}
	}
	return links, nil
}

// encodeSharedImages returns the shared images of files, in no particular order.
func (k *Result) encodeSharedImages(ctx context.Context, files []faceFile) (images []sharedImage, err error) {
	var mutex sync.Mutex
	useCounts := map[directoryImage]int{}
	err = parallel.RunJobs(ctx, len(files), func() func(int) error {
		return func(i int) error {
			for _, key := range svg.ListImages(k.drawFacePage(files[i]), k.Settings.DPI) {
				mutex.Lock()
				useCounts[directoryImage{path.Dir(files[i].name), key}]++
				mutex.Unlock()
			}
			return nil
		}
	})
	if err != nil {
		return nil, err
	}
	for image, useCount := range useCounts {
		if useCount > 1 {
			images = append(images, sharedImage{directoryImage: image, useCount: useCount})
		}
	}
	return images, parallel.RunJobs(ctx, len(images), func() func(int) error {
		return func(i int) (err error) {
			images[i].file, err = images[i].key.Encode()
			return err
		}
	})
}
