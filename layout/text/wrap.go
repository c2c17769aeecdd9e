package text

import (
	"math"

	"punchboard/internal/scene"
)

// tabWidthEms is the distance between tab stops, in ems.
const tabWidthEms = 2

// A row is a wrapped line before positioning.
type row struct {
	start, end   int     // item range, excluding trailing whitespace
	next         int     // the first item of the next row
	width, limit float64 // used and available, in ems
	hyphen       *shapedText
	scale        float64 // of its largest run

	// In millimetres. The start is the left in left-to-right text.
	top, startInset, endInset float64
}

// breakAfter returns r as it is if it ends after it, the item at index.
func (r row) breakAfter(it *item, index int) row {
	r.next, r.hyphen = index+1, it.hyphen
	if it.hyphen != nil {
		r.width += it.measureHyphen()
	}
	return r
}

// wrapRows breaks the paragraph greedily into s.rows, and reports whether any row exceeds box.W.
func (s *Typesetter) wrapRows(p *Paragraph, size float64, box scene.Size) (tooWide bool) {
	tooWide = s.wrapRowsFrom(p, size, box, 0)
	if p.Exclusion == nil || p.Exclusion.VerticalAlign == 0 || math.IsInf(box.H, 1) {
		return tooWide
	}
	// Moving the text down changes its breaks, so reserve more height until it suffices.
	const maxAttempts = 8
	for attempt, height := 0, s.height; attempt < maxAttempts && height < box.H; attempt++ {
		top := (box.H - height) * p.Exclusion.VerticalAlign
		if tooWide = s.wrapRowsFrom(p, size, box, top); s.height-top <= height+toleranceMM {
			return tooWide
		}
		height += p.computeLineHeight(size)
	}
	return s.wrapRowsFrom(p, size, box, 0)
}

func (s *Typesetter) wrapRowsFrom(p *Paragraph, size float64, box scene.Size, top float64) (tooWide bool) {
	f, lineHeight := &s.paragraph, p.computeLineHeight(size)
	s.rows = s.rows[:0]
	lineCount, indent := 0.0, 0.0
	for start := 0; start < len(f.items); {
		rowTop, startInset, endInset := top+lineCount*lineHeight, 0.0, 0.0
		if p.Exclusion != nil {
			if startInset, endInset = p.Exclusion.MeasureInsets(rowTop, rowTop+lineHeight*f.maxScale); f.items[start].rtl {
				startInset, endInset = endInset, startInset
			}
		}
		limit := (box.W - startInset - endInset - indent + toleranceMM) / size
		r := f.findLongestRow(start, limit)
		if r.width > limit && startInset+endInset > 0 && rowTop < box.H && lineCount < maxSkippedLines { // continue below the exclusion
			lineCount++
			continue
		}
		r.limit, r.top, r.startInset, r.endInset, r.scale = limit, rowTop, startInset+indent, endInset, f.measureRowScale(r)
		if f.items[start].isMarker {
			indent = f.measureHangingIndent(start) * size
		} else if indent == 0 {
			indent = p.HangingIndent * size
		}
		lineCount += r.scale
		if last := &f.items[r.next-1]; last.endsParagraph {
			if indent = 0; r.next < len(f.items) && r.end > r.start { // a blank line adds no second gap
				top += p.ParagraphGap * size
			}
		}
		s.rows, start = append(s.rows, r), r.next
		tooWide = tooWide || r.width > limit
	}
	s.height = top + lineCount*lineHeight
	return tooWide
}

// maxSkippedLines bounds the search for a line that an exclusion leaves wide enough.
const maxSkippedLines = 1000

func (f *shapedParagraph) measureRowScale(r row) (scale float64) {
	if !f.hasScaledRuns || r.end == r.start {
		return 1
	}
	for i := r.start; i < r.end; i++ {
		scale = max(scale, f.runs[f.items[i].run].getStyle().getLineScale())
	}
	return scale
}

// findLongestRow returns the longest row from start that fits limit, or the shortest row if none fits.
func (f *shapedParagraph) findLongestRow(start int, limit float64) row {
	var best, withinSymbols row
	r, x := row{start: start, end: start}, 0.0
	for i := start; ; i++ {
		it := &f.items[i]
		if it.kind == itemTab {
			it.width = (math.Floor(x/tabWidthEms+0.1)+1)*tabWidthEms - x
		}
		if x += it.width; i > start {
			x += it.kern
		}
		if !it.isWhitespace() {
			r.end, r.width = i+1, max(0, x-it.tracking)
		}
		if !it.canWrap {
			continue
		}
		candidate := r.breakAfter(it, i)
		if !it.isEmergencyBreak && (best.next == 0 || candidate.width <= max(limit, best.width)) {
			best = candidate
		}
		if it.isEmergencyBreak && (withinSymbols.next == 0 || candidate.width <= limit) {
			withinSymbols = candidate
		}
		if it.kind != itemNewline && r.width <= limit {
			continue
		}
		if withinSymbols.next != 0 && (best.next == 0 || best.width > limit && best.next > withinSymbols.next) {
			return withinSymbols
		}
		return best
	}
}

// A verticalExtent is a y range relative to the baseline, positive downwards.
type verticalExtent struct{ top, bottom float64 }

func (e verticalExtent) getHeight() float64 { return max(0, e.bottom-e.top) }

// measureInkExtent returns the vertical ink extent of r, in ems.
func (f *shapedParagraph) measureInkExtent(r row) verticalExtent {
	result := verticalExtent{math.Inf(1), math.Inf(-1)}
	for i := r.start; i < r.end; i++ {
		if ink := f.getInkBounds(&f.items[i]); !ink.Empty() {
			result = verticalExtent{min(result.top, ink.Y), max(result.bottom, ink.Bottom())}
		}
	}
	return result
}
