package text

import (
	"slices"

	"punchboard/internal/scene"
)

// A blockBuilder converts positioned items to spans. All lines share its slices, to limit allocations.
type blockBuilder struct {
	paragraph  *shapedParagraph
	block      *Block
	glyphs     []scene.Glyph
	runExtents []RunExtent
	sources    []byte
}

func (b *blockBuilder) addLine(line *Line, items []item) {
	firstSpan := len(b.block.spans)
	var end int
	for start := 0; start < len(items); start = end {
		for end = start + 1; end < len(items) && b.isSameSpan(&items[start], &items[end]); {
			end++
		}
		b.addSpan(line, items[start:end])
	}
	line.spans = b.block.spans[firstSpan:]
	b.addRunExtents(line, items)
}

func (b *blockBuilder) isSameSpan(first, other *item) bool {
	return first.kind != itemImage && other.kind != itemImage && first.level == other.level &&
		first.scale == other.scale && b.paragraph.runs[first.run].Style == b.paragraph.runs[other.run].Style &&
		first.shaped.font.face.Font() == other.shaped.font.face.Font() &&
		b.paragraph.runs[first.run].Color == b.paragraph.runs[other.run].Color
}

func (b *blockBuilder) addSpan(line *Line, items []item) {
	size, run := b.block.Size, &b.paragraph.runs[items[0].run]
	var ink scene.Rect
	for i := range items {
		if itemInk := b.paragraph.getInkBounds(&items[i]); !itemInk.Empty() {
			itemInk.X += items[i].x
			ink = ink.Union(itemInk)
		}
	}
	ink = scene.Rect{X: line.Left + ink.X*size, Y: line.Baseline + ink.Y*size, W: ink.W * size, H: ink.H * size}
	b.block.ink = b.block.ink.Union(ink)
	if items[0].kind == itemImage {
		b.block.spans = append(b.block.spans, span{text: scene.Text{Color: run.Color}, inline: run.Inline, box: ink, run: items[0].run, sourceEnd: int32(len(b.sources))})
		return
	}

	rtl, sourceStart, firstGlyph := items[0].level%2 == 1, len(b.sources), len(b.glyphs)
	left := min(items[0].x, items[len(items)-1].x)
	for i := range items {
		w, from := items[i].shaped, len(b.glyphs)
		scale, tracking := items[i].scale, items[i].tracking
		x, cluster := items[i].x-left, int32(len(b.sources)-sourceStart)
		for _, g := range w.glyphs {
			glyphX := x + float64(g.x)*scale + float64(g.gaps)*tracking
			b.glyphs = append(b.glyphs, scene.Glyph{ID: g.id, X: float32(glyphX * size), Y: g.y * float32(size*scale), Cluster: cluster + g.cluster})
		}
		b.sources = append(b.sources, w.source...)
		if rtl {
			slices.Reverse(b.glyphs[from:]) // reversed again below, so only the word order changes
		}
	}
	glyphs := slices.Clip(b.glyphs[firstGlyph:])
	if len(glyphs) == 0 {
		b.sources = b.sources[:sourceStart]
		return
	}
	if rtl {
		slices.Reverse(glyphs)
	}
	sp := span{run: items[0].run, sourceEnd: int32(len(b.sources)), style: run.Style, text: scene.Text{
		Font: items[0].shaped.font.face.Font(), Size: size * items[0].scale, Color: run.Color, Glyphs: glyphs,
		Origin: scene.Point{X: line.Left + left*size, Y: line.Baseline},
	}}
	if style := run.Style; style != nil {
		first, last := &items[0], &items[len(items)-1]
		sp.text.Origin.Y += style.getBaselineShift() * size
		sp.box = scene.Rect{X: sp.text.Origin.X, Y: sp.text.Origin.Y, W: (max(first.x+first.width, last.x+last.width) - left) * size, H: size * style.getGlyphScale()}
	}
	b.block.spans = append(b.block.spans, sp)
}

func (b *blockBuilder) addRunExtents(line *Line, items []item) {
	firstPiece, size := len(b.runExtents), b.block.Size
	var end int
	for start := 0; start < len(items); start = end {
		first := &items[start]
		for end = start + 1; end < len(items) && items[end].run == first.run && items[end].level == first.level; {
			end++
		}
		last := &items[end-1]
		left, right := min(first.x, last.x), max(first.x+first.width, last.x+last.width)-last.tracking
		b.runExtents = append(b.runExtents, RunExtent{Run: int(first.run), Left: line.Left + left*size, Width: (right - left) * size})
	}
	line.RunExtents = slices.Clip(b.runExtents[firstPiece:])
}

// finalizeSpans slices each span's source from one string, and rebinds the lines to the final spans array.
func (b *blockBuilder) finalizeSpans() {
	sources, start := string(b.sources), int32(0)
	for i := range b.block.spans {
		sp := &b.block.spans[i]
		sp.text.Source, start = sources[start:sp.sourceEnd], sp.sourceEnd
	}
	rest := b.block.spans
	for i := range b.block.Lines {
		line := &b.block.Lines[i]
		line.spans, rest = rest[:len(line.spans)], rest[len(line.spans):]
	}
}
