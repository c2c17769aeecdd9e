package text

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"punchboard/internal/scene"
)

// A blockStorage is the memory of a Block, apart from the glyphs and text that its nodes share. It can be reused.
type blockStorage struct {
	block      Block
	runExtents []RunExtent
}

// buildBlock lays out the shaped paragraph at size. box.H affects only a single line that exceeds it.
func (s *Typesetter) buildBlock(storage *blockStorage, p *Paragraph, size float64, box scene.Size) *Block {
	f := &s.paragraph
	b, isTooWide := &storage.block, s.wrapRows(p, size, box)
	*b = Block{Size: size, TooWide: isTooWide, Missing: f.missing, Lines: append(b.Lines[:0], make([]Line, len(s.rows))...), spans: b.spans[:0]}
	if p.OptimizesBreaks || p.Align == Justify || p.Hyphenator != nil {
		s.optimizeRows()
	}
	glyphs := 0
	for _, r := range s.rows {
		b.Width = max(b.Width, r.width*size+r.startInset)
		if r.hyphen != nil {
			glyphs += len(r.hyphen.glyphs)
		}
	}
	for i := range f.items {
		if w := f.items[i].shaped; w != nil {
			glyphs += len(w.glyphs)
		}
	}
	if math.IsInf(box.W, 1) {
		box.W = b.Width
	}
	centerHeight := s.computeCenterHeight() * size

	extentCount := len(s.rows) + len(p.Runs) - min(1, len(p.Runs))
	out := blockBuilder{
		paragraph: f, block: b, sources: s.sources[:0],
		glyphs: make([]scene.Glyph, 0, glyphs), runExtents: slices.Grow(storage.runExtents[:0], extentCount),
	}
	b.spans = slices.Grow(b.spans, extentCount)
	for i, r := range s.rows {
		line := &b.Lines[i]
		line.Top, line.Height = r.top, min(p.computeLineHeight(size)*r.scale, box.H)
		baseline := line.Height/2 + centerHeight*r.scale
		if len(s.rows) == 1 && line.Height == box.H {
			ink := f.measureInkExtent(r)
			baseline = max(-ink.top*size, min(baseline, line.Height-ink.bottom*size))
		}
		line.Baseline = line.Top + baseline
		items := f.getVisibleItems(r)
		end := &f.items[r.next-1]
		availableWidth, rtl := box.W-r.startInset-r.endInset, f.items[r.start].rtl
		if p.Align == Justify && end.kind != itemNewline {
			r.width += justifyLine(items, availableWidth/size-r.width)
		}
		s.positionItems(items)
		line.Width = r.width * size
		if line.Left = r.startInset; rtl {
			line.Left = r.endInset
		}
		line.Left += (availableWidth - line.Width) * p.Align.getOffsetFactor(rtl)
		out.addLine(line, items)
		b.Width = max(b.Width, line.Width)
	}
	if b.Height = s.height; len(s.rows) == 1 {
		b.Height = b.Lines[0].Top + b.Lines[0].Height
	}
	if p.Exclusion != nil && !math.IsInf(box.H, 1) {
		b.Height = box.H
	}
	out.finalizeSpans()
	s.sources, storage.runExtents = out.sources, out.runExtents
	return b
}

// computeCenterHeight returns the height above the baseline, in ems, that is centred in each line. A standalone number uses its
// ink bounds if the font's digits differ from its cap height.
func (s *Typesetter) computeCenterHeight() float64 {
	const minOffsetEms = 0.05
	f := &s.paragraph
	notDigit := func(r rune) bool { return !unicode.IsDigit(r) }
	if digits := strings.Trim(f.text, " +-−×%"); len(s.rows) == 1 && digits != "" && !strings.ContainsFunc(digits, notDigit) {
		if ink := f.measureInkExtent(s.rows[0]); math.Abs(-(ink.top+ink.bottom)/2-f.capMiddle) > minOffsetEms {
			return -(ink.top + ink.bottom) / 2
		}
	}
	return f.capMiddle
}

// getOffsetFactor returns the fraction of a line's free width that precedes it on the left.
func (a Align) getOffsetFactor(rtl bool) float64 {
	switch {
	case a == Center:
		return 0.5
	case a == Right, a == End && !rtl, rtl && (a == Start || a == Justify):
		return 1
	default:
		return 0
	}
}

// getVisibleItems returns r's items, including its hyphen.
func (f *shapedParagraph) getVisibleItems(r row) []item {
	items := f.items[r.start:r.end]
	if r.hyphen == nil {
		return items
	}
	last := items[len(items)-1]
	return append(slices.Clip(items), item{shaped: r.hyphen, width: last.measureHyphen(), scale: last.scale, tracking: last.tracking, run: last.run, level: last.level})
}

// justifyLine distributes freeWidth over spaces and CJK break opportunities, and returns the width added.
func justifyLine(items []item, freeWidth float64) float64 {
	isExpandable := func(i int) bool {
		it := &items[i]
		return it.kind == itemSpace && !it.isMarker || it.canWrap && it.shaped != nil && isCJK(it.shaped.last)
	}
	// Indentation and tab stops are not expanded.
	start := slices.IndexFunc(items, func(it item) bool { return !it.isWhitespace() })
	count := 0
	for i := max(start, 0); i < len(items)-1; i++ {
		if items[i].kind == itemTab {
			start, count = i, 0
		} else if isExpandable(i) {
			count++
		}
	}
	if count == 0 || freeWidth <= 0 {
		return 0
	}
	for i := start; i < len(items)-1; i++ {
		if isExpandable(i) {
			items[i+1].kern += freeWidth / float64(count)
		}
	}
	return freeWidth
}

// positionItems sets x on each of items, in visual order.
func (s *Typesetter) positionItems(items []item) {
	s.order = computeVisualOrder(items, s.order)
	x := 0.0
	for _, i := range s.order {
		it := &items[i]
		kern := it.kern
		if i == 0 {
			kern = 0
		}
		if it.x = x; it.level%2 == 0 {
			it.x += kern
		}
		x += kern + it.width
	}
}

// getInkBounds returns the item's ink bounds, in ems from its origin.
func (f *shapedParagraph) getInkBounds(it *item) scene.Rect {
	var ink scene.Rect
	run := &f.runs[it.run]
	if it.kind == itemImage {
		ink = scene.Rect{X: inlineImageMargin, Y: -f.capMiddle - 0.5, W: run.Inline.Aspect, H: 1}
	} else if ink = it.shaped.ink; it.tracking != 0 && !ink.Empty() {
		ink.W = max(ink.W+float64(it.shaped.gapCount-1)*it.tracking/it.scale, min(ink.W, 1))
	}
	if run.Style == nil {
		return ink
	}
	return scene.Rect{X: ink.X * it.scale, Y: ink.Y*it.scale + run.Style.getBaselineShift(), W: ink.W * it.scale, H: ink.H * it.scale}
}
