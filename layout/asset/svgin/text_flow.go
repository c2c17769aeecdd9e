package svgin

import (
	"math"
	"slices"

	"github.com/go-text/typesetting/segmenter"

	"punchboard/internal/diag"
	"punchboard/internal/scene"
)

// A textFrame is the area that flowed text wraps in.
type textFrame struct {
	bounds scene.Rect
	rings  [][]scene.Point // nil for inline-size, whose lines span bounds and whose first baseline is bounds.Y
}

// readTextFrame returns the frame of a <flowRoot>, or of a <text> with shape-inside or inline-size. Otherwise it returns nil.
func (r *reader) readTextFrame(e *element, s *style) *textFrame {
	var shapes []*element
	if reference, _, ok := cutURL(e.attrs["shape-inside"]); ok {
		shapes = append(shapes, r.findElement(e, reference))
	}
	for _, region := range selectChildren(e, "flowRegion") {
		shapes = append(shapes, region.children...)
	}
	for _, shape := range shapes {
		if path := r.buildFramePath(shape, s); path != nil && !path.Bounds().Empty() {
			padding, _ := readLength(e.attrs["shape-padding"], 0, s.fontSize)
			bounds := computeTightBounds(path)
			return &textFrame{bounds.Inset(max(0, padding)), path.Flatten(max(bounds.W, bounds.H) / 500)}
		}
	}
	width, _ := readLength(e.attrs["inline-size"], s.viewport.W, s.fontSize)
	if width <= 0 {
		return nil
	}
	x, _ := readLengths(e.attrs["x"], s.viewport.W, s.fontSize)
	y, _ := readLengths(e.attrs["y"], s.viewport.H, s.fontSize)
	return &textFrame{bounds: scene.Rect{X: append(x, 0)[0] - width*getAnchorFactor(s), Y: append(y, 0)[0], W: width, H: math.Inf(1)}}
}

func (r *reader) buildFramePath(shape *element, s *style) *scene.Path {
	m := scene.Identity
	if shape != nil && shape.name == "use" {
		m, shape = r.computeLocalTransform(shape, s), r.findElement(shape, shape.attrs["href"])
	}
	if shape == nil {
		return nil
	}
	o := r.buildOutline(shape, s)
	if o == nil || !r.consumeSegments(shape, o.path.Len()) {
		return nil
	}
	return o.path.Transform(r.computeLocalTransform(shape, s).Then(m))
}

// findLineExtent returns the horizontal range of a line from top to bottom: the widest one inside the frame at both heights.
func (r *reader) findLineExtent(e *element, frame *textFrame, top, bottom float64) (left, right float64) {
	left, right = frame.bounds.X, frame.bounds.Right()
	if frame.rings == nil {
		return left, right
	}
	for _, y := range [...]float64{top, (top + bottom) / 2, bottom} {
		var crossings []float64
		for _, ring := range frame.rings {
			r.consumeBudget(e, 0, stepCost*len(ring))
			for i, p := range ring {
				if q := ring[(i+1)%len(ring)]; p.Y <= y != (q.Y <= y) {
					crossings = append(crossings, p.X+(q.X-p.X)*(y-p.Y)/(q.Y-p.Y))
				}
			}
		}
		slices.Sort(crossings)
		var from, to float64
		for pair := range slices.Chunk(crossings, 2) {
			if start, end := max(left, pair[0]), min(right, pair[len(pair)-1]); end-start > to-from {
				from, to = start, end
			}
		}
		left, right = from, to
	}
	return left, right
}

// A word is the text between two line break opportunities.
type word struct {
	chars             []textChar
	width, spaceWidth float64 // spaceWidth is that of its trailing spaces, which width excludes
	ascent, descent   float64 // of its line box
	spaceCount        int
	hasForcedBreak    bool
}

func (r *reader) splitWords(chars []textChar) (words []word) {
	runes := make([]rune, len(chars))
	for i := range chars {
		chars[i].position, chars[i].isSpecified = [5]float64{}, [5]bool{}
		if runes[i] = chars[i].char; chars[i].isNewline {
			runes[i] = '\n'
		}
	}
	measureWidth := func(chars []textChar) float64 { return r.layoutText(chars, &style{}).maxWidth }
	var breaks segmenter.Segmenter
	breaks.Init(runes)
	for lines := breaks.LineIterator(); lines.Next() && r.fatalError == nil; {
		w := word{chars: chars[lines.Line().Offset:][:len(lines.Line().Text)]}
		w.hasForcedBreak = w.chars[len(w.chars)-1].isNewline
		for w.spaceCount < len(w.chars) && w.chars[len(w.chars)-1-w.spaceCount].char == ' ' {
			w.spaceCount++
		}
		w.width, w.spaceWidth = measureWidth(w.chars[:len(w.chars)-w.spaceCount]), measureWidth(w.chars[len(w.chars)-w.spaceCount:])
		for i, char := range w.chars {
			if s := char.span.style; i == 0 || char.span != w.chars[i-1].span {
				// As in Inkscape, ascent and descent are scaled to add up to one em.
				ascent, descent := r.resolveFamily(char.span).GetFace(s.fontVariant.IsBold(), s.italic).Extent()
				above := s.fontSize*ascent/(ascent+descent) + (s.computeLineHeight()-s.fontSize)/2
				w.ascent, w.descent = max(w.ascent, above), max(w.descent, s.computeLineHeight()-above)
			}
		}
		words = append(words, w)
	}
	return words
}

// A flowedLine is a prefix of the remaining words.
type flowedLine struct {
	words              []word
	left, right, width float64
	ascent, descent    float64
}

// fillLine returns the words that fit on the line at top. If the frame is too narrow there, it returns none.
func (r *reader) fillLine(e *element, frame *textFrame, words []word, top float64) (line flowedLine) {
	offset := 0.0
	for i, w := range words {
		next := flowedLine{words: words[:i+1], width: offset + w.width, ascent: max(line.ascent, w.ascent), descent: max(line.descent, w.descent)}
		leading := (next.ascent + next.descent) / 10 // may lie outside the frame
		next.left, next.right = r.findLineExtent(e, frame, top+leading, top+next.ascent+next.descent-leading)
		isWiderThanFrame := i == 0 && w.width > frame.bounds.W && next.right > next.left
		if next.width > next.right-next.left && !isWiderThanFrame {
			break
		}
		if line, offset = next, next.width+w.spaceWidth; w.hasForcedBreak {
			break
		}
	}
	return line
}

// wrapText returns chars with the position of each line assigned, without the spaces at the ends of lines.
func (r *reader) wrapText(e *element, chars []textChar, frame *textFrame) (wrapped []textChar) {
	words, top := r.splitWords(chars), frame.bounds.Y
	for isFirst := true; len(words) > 0 && top < frame.bounds.Bottom() && r.consumeBudget(e, 1, 0); isFirst = false {
		line := r.fillLine(e, frame, words, top)
		if len(line.words) == 0 {
			top += (words[0].ascent + words[0].descent) / 4
			continue
		}
		if frame.rings == nil && isFirst {
			top -= line.ascent
		}
		words = words[len(line.words):]
		wrapped = line.appendChars(wrapped, top+line.ascent, frame.rings != nil, len(words) == 0)
		top += line.ascent + line.descent
	}
	if slices.ContainsFunc(words, func(w word) bool { return w.width > 0 }) {
		r.reportOnce(e, diag.Warnf(diag.CodeSVGInvalid, e, "this flowed text doesn't fit its frame, and its end is not drawn").
			WithHint("enlarge the frame, or put the text's font in the game's fonts directory"))
	}
	return wrapped
}

var alignFactors = map[string]float64{"center": 0.5, "right": 1, "end": 1}

func (line flowedLine) appendChars(chars []textChar, baseline float64, usesTextAlign, isLast bool) []textChar {
	first, last, s := len(chars), line.words[len(line.words)-1], line.words[0].chars[0].span.style
	factor, freeSpace, gap := getAnchorFactor(s), line.right-line.left-line.width, 0.0
	if align := s.textAlign; usesTextAlign && align != "" {
		if factor = alignFactors[align]; s.rightToLeft && align != "left" && align != "right" {
			factor = 1 - factor
		}
	}
	if s.textAlign == "justify" && !isLast && !last.hasForcedBreak && len(line.words) > 1 {
		gap, freeSpace = freeSpace/float64(len(line.words)-1), 0
	}
	for i, w := range line.words {
		if chars = append(chars, w.chars...); i > 0 {
			chars[len(chars)-len(w.chars)].position[indexDX] = gap
		}
	}
	if chars = chars[:len(chars)-last.spaceCount]; len(chars) > first {
		anchor := line.left + freeSpace*factor + (line.right-line.left-freeSpace)*getAnchorFactor(s)
		chars[first].position[indexX], chars[first].position[indexY] = anchor, baseline
		chars[first].isSpecified[indexX], chars[first].isSpecified[indexY] = true, true
	}
	return chars
}
