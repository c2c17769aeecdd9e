// Package svg writes scenes as SVG files at true size.
package svg

import (
	"io"

	"punchboard/internal/cache"
	"punchboard/internal/render/embedded"
	"punchboard/internal/scene"
)

// A Writer encodes pages, with caches that persist between them. It is not safe for concurrent use.
type Writer struct {
	// DPI is the resolution that bitmaps are reduced to.
	DPI float64
	// ImageLinks holds the relative URL of each image that is stored in a separate file. All others are embedded.
	ImageLinks map[ImageKey]string

	paths  cache.Generational[pathKey, markup]
	images cache.Generational[ImageKey, dataURL]

	// Per-page state.
	out, defs markup
	ids       map[definition]int
	symbols   map[*scene.Symbol]symbolUsage
	bitmaps   map[scene.Bitmap]embedded.Usage
	err       error
}

// A definition is the key of an element in defs. Exactly one of its pointers is set.
type definition struct {
	glyph    *scene.Path
	clip     pathKey
	gradient *scene.Gradient
	bitmap   scene.Bitmap
	mask     *scene.Group
	symbol   *scene.Symbol
	color    scene.Color // the components of the current colour that a mask or symbol embeds
	scale    float64     // the scale at which a mask is drawn
}

// NewWriter makes a Writer for print at 300 DPI.
func NewWriter() *Writer {
	s := &Writer{DPI: 300, ids: map[definition]int{}, symbols: map[*scene.Symbol]symbolUsage{}}
	s.paths.MaxBytes, s.images.MaxBytes = 4<<20, 16<<20
	return s
}

// WritePage writes a page. Glyphs become outlines, and each run of them is labelled with its text.
func (s *Writer) WritePage(w io.Writer, page scene.Page, title string) error {
	clear(s.ids)
	clear(s.symbols)
	s.bitmaps = embedded.CollectUsages(page.Nodes)
	s.out, s.defs, s.err = s.out[:0], s.defs[:0], nil
	s.collectUsage(page.Nodes, 1)

	const precision = 4
	s.defs.writeRaw(`<?xml version="1.0" encoding="UTF-8"?>` + "\n")
	s.defs.writeRaw(`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="`)
	s.defs.writeNumber(page.Size.W, precision).writeRaw(`mm" height="`).writeNumber(page.Size.H, precision).writeRaw(`mm" viewBox="0 0 `)
	s.defs.writeNumber(page.Size.W, precision).writeRaw(" ").writeNumber(page.Size.H, precision).writeRaw("\">\n")
	if title != "" {
		s.defs.writeRaw("<title>").writeEscaped(title).writeRaw("</title>\n")
	}
	s.defs.writeRaw("<defs>\n")
	s.writeNodes(page.Nodes, drawContext{scale: 1, currentColor: scene.Black})
	if s.err != nil {
		s.images.Clear()
		return s.err
	}
	s.defs = append(*s.defs.writeRaw("</defs>\n"), *s.out.writeRaw("</svg>\n")...)
	_, err := w.Write(s.defs)
	return err
}

// defineOnce returns the id of d. On first use, it calls write and moves the output to defs.
func (s *Writer) defineOnce(d definition, write func(id int)) int {
	id, ok := s.ids[d]
	if !ok {
		id = len(s.ids)
		s.ids[d] = id
		start := len(s.out)
		write(id)
		s.defs, s.out = append(s.defs, s.out[start:]...), s.out[:start]
	}
	return id
}
