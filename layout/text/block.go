package text

import "punchboard/internal/scene"

// A Block is a typeset paragraph. Lengths are in millimetres, relative to its top left corner.
type Block struct {
	Lines   []Line
	Size    float64 // font size
	Width   float64 // of the widest line
	Height  float64
	TooWide bool // an unbreakable word exceeds the width
	Missing []MissingGlyph
	spans   []span
	ink     scene.Rect
}

// A MissingGlyph is a character that no font covers.
type MissingGlyph struct {
	Run    int
	Offset int // byte offset in the run's text
	Rune   rune
}

// A Line is one typeset line. Capitals and digits are centred vertically in Height.
type Line struct {
	Top, Height, Baseline float64
	Left, Width           float64
	RunExtents            []RunExtent // in reading order
	spans                 []span
}

// A RunExtent is the horizontal range that one run occupies in a line.
type RunExtent struct {
	Run         int
	Left, Width float64
}

// A span is a glyph sequence in one font and colour, or an inline image in that colour.
type span struct {
	text      scene.Text
	run       int32 // of its first item
	sourceEnd int32 // byte offset in blockBuilder.sources
	inline    *Inline
	box       scene.Rect // of an image; for styled text, its advance along the baseline, with the run's font size as H
	style     *Style
}

// Ink returns the bounding box of all glyphs and inline images.
func (b *Block) Ink() scene.Rect { return b.ink }

// Nodes draws the block, in reading order.
func (b *Block) Nodes(topLeft scene.Point) []scene.Node { return drawSpans(b.spans, topLeft) }

// Nodes draws one line of a block.
func (l *Line) Nodes(blockTopLeft scene.Point) []scene.Node { return drawSpans(l.spans, blockTopLeft) }

func drawSpans(spans []span, origin scene.Point) []scene.Node {
	nodes, texts := make([]scene.Node, 0, len(spans)), make([]scene.Text, len(spans))
	for i := range spans {
		texts[i] = spans[i].text
		texts[i].Origin = texts[i].Origin.Add(origin)
		if style := spans[i].style; style != nil {
			nodes = style.appendStrokes(nodes, &texts[i])
			texts[i].IsInvisible = texts[i].Color.A == 0 && style.Outline.isVisible() // hollow letters stay searchable
		}
	}
	for i := range spans {
		sp := &spans[i]
		if sp.inline == nil {
			nodes = append(nodes, &texts[i])
			for _, rule := range sp.style.buildRules(sp.box) {
				nodes = append(nodes, scene.NewFilledShape(rule.Translate(origin).Path(), sp.text.Color))
			}
			continue
		}
		if node := sp.inline.Draw(sp.box.Translate(origin), sp.text.Color); node != nil {
			nodes = append(nodes, node)
		}
	}
	return nodes
}
