// Package pdf writes scenes as PDF, for a home printer or as PDF/X-1a for a press.
//
// fpdf writes the base document: pages, outline, links and metadata. One incremental update adds what fpdf does not support:
// page content, fonts, shadings, masks and print settings.
package pdf

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"punchboard/internal/limits"
	"punchboard/internal/render/embedded"
	"punchboard/internal/scene"
)

// A Document is a sequence of pages with metadata.
type Document struct {
	Title, Author string
	PageCount     int
	Page          func(i int) scene.Page // called concurrently
	// PageMetadata returns a page's size, bookmarks and links, and may omit its nodes. If it is nil, Page is called twice.
	PageMetadata func(i int) scene.Page
	Duplex       Duplex
	// HasDraftImages stores all images as JPEG at a lower resolution, for a document in which they only illustrate.
	HasDraftImages bool
	Press          *Press // nil for an ordinary PDF
}

// Duplex is the default duplex mode of the print dialogue.
type Duplex uint8

// The duplex modes.
const (
	Simplex Duplex = iota
	LongEdge
	ShortEdge
)

// Press selects PDF/X-1a:2003, which excludes RGB, transparency, links and viewer preferences.
type Press struct {
	Profile  []byte    // a CMYK ICC profile; nil for the built-in one
	InkLimit float64   // in per cent; 0 uses the profile's limit
	Bleed    float64   // the distance from trim box to bleed box, in millimetres
	Date     time.Time // required by PDF/X; zero selects a fixed date
}

// Write writes d to w. After an error, the output is not a valid PDF.
func Write(ctx context.Context, w io.Writer, d Document) error {
	if d.PageCount < 1 {
		return errors.New("there are no pages to write")
	}
	if d.PageCount > limits.MaxPages {
		return fmt.Errorf("%d pages are past the limit of %d in one PDF", d.PageCount, limits.MaxPages)
	}
	press, err := newPress(d.Press)
	if err != nil {
		return err
	}
	skeleton, err := writeSkeleton(ctx, d)
	if err != nil {
		return err
	}
	base, err := parseBaseDocument(skeleton, d.PageCount)
	if err != nil {
		return fmt.Errorf("unexpected output from fpdf: %w", err)
	}
	out := &writer{
		update: newUpdate(w, base), press: press,
		fonts:   fontSet{active: map[*scene.Font]*subset{}},
		images:  newImageSet(d.HasDraftImages),
		symbols: symbolSet{coloring: map[*scene.Symbol]colorDependency{}, forms: map[symbolKey]form{}},
	}
	if err := out.writePages(ctx, d); err != nil {
		return err
	}
	if err := out.writeFonts(ctx); err != nil {
		return err
	}
	if err := out.writeImages(ctx); err != nil {
		return err
	}
	return out.finishDocument(ctx, d)
}

// A writer holds the state that a document's pages share. Only the ordered step of a job may access it.
type writer struct {
	*update
	press      *press // nil for an ordinary PDF
	fonts      fontSet
	images     imageSet
	symbols    symbolSet
	lastLength int // the byte length of the previous page's content
}

func (w *writer) writePages(ctx context.Context, d Document) error {
	return w.runOrderedJobs(ctx, d.PageCount, func(i int) (func(), error) {
		page := d.Page(i)
		nodes, boxes := page.Nodes, ""
		if w.press != nil {
			nodes, boxes = w.press.flattenPage(page), w.press.formatPageBoxes(page)
		} else if !page.Trim.Empty() {
			boxes = formatPageBox("TrimBox", page.Trim, page.Size)
		}
		usages := embedded.CollectUsages(nodes)
		return func() {
			p := w.newContentWriter(1, resolution)
			p.bytes = make([]byte, 0, w.lastLength+w.lastLength/8) // consecutive pages have similar lengths
			p.writeNumbers(6, pointsPerMM, 0, 0, -pointsPerMM, 0, page.Size.H*pointsPerMM).writeOperator("cm")
			p.drawStream(nodes...)
			w.images.addUsages(usages)
			w.lastLength = len(p.bytes)
			w.replacePage(i, boxes+p.formatResources(), p.bytes)
		}, nil
	})
}

func (w *writer) finishDocument(ctx context.Context, d Document) error {
	err := w.runOrderedJobs(ctx, 1, func(int) (func(), error) {
		return func() {
			if w.press != nil {
				w.amendDocument(w.press.addOutputIntent(w.update), w.press.formatInfo())
				return
			}
			duplex := [...]string{Simplex: "Simplex", LongEdge: "DuplexFlipLongEdge", ShortEdge: "DuplexFlipShortEdge"}
			w.amendDocument("/Version/1.7/ViewerPreferences<</PrintScaling/None/Duplex/"+duplex[d.Duplex]+">>", "")
		}, nil
	})
	if err != nil {
		return err
	}
	return w.writeTrailer()
}
