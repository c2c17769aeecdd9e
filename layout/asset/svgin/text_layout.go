package svgin

import (
	"slices"
	"unicode"

	"punchboard/internal/diag"
	"punchboard/internal/scene"
)

// A textLayout positions the runs of one text element. Its x axis is the direction of writing, also in vertical text.
type textLayout struct {
	*reader
	isVertical bool
	cursor     scene.Point
	runs       []textRun
	maxWidth   float64 // of the widest chunk
}

// layoutText splits chars into anchored chunks, and lays out each.
func (r *reader) layoutText(chars []textChar, s *style) *textLayout {
	l := &textLayout{reader: r, isVertical: s.isVertical}
	for len(chars) > 0 {
		end := 1
		for end < len(chars) && chars[end].span.textPath == chars[0].span.textPath && !chars[end].isSpecified[indexX] && !chars[end].isSpecified[indexY] {
			end++
		}
		l.layoutChunk(chars[:end])
		chars = chars[end:]
	}
	return l
}

// getTransform maps the layout's space to user space.
func (l *textLayout) getTransform() scene.Matrix {
	if l.isVertical {
		return scene.Rotate(90)
	}
	return scene.Identity
}

func (l *textLayout) toLayoutSpace(p scene.Point) scene.Point {
	if l.isVertical {
		return scene.Point{X: p.Y, Y: -p.X}
	}
	return p
}

func (l *textLayout) getShift(char textChar) scene.Point {
	return l.toLayoutSpace(scene.Point{X: char.position[indexDX], Y: char.position[indexDY]})
}

// layoutChunk appends the runs of one anchored chunk, and advances the cursor past it.
func (l *textLayout) layoutChunk(chars []textChar) {
	first := chars[0]
	var path measuredPath
	if along := first.span.textPath; along != nil {
		path = l.measureTextPath(along, first.span.style)
		l.cursor = scene.Point{X: l.readLengthAttribute(along, "startOffset", "", path.getLength(), first.span.style)}
	} else {
		position := l.getTransform().Apply(l.cursor)
		if first.isSpecified[indexX] {
			position.X = first.position[indexX]
		}
		if first.isSpecified[indexY] {
			position.Y = first.position[indexY]
		}
		l.cursor = l.toLayoutSpace(position)
	}
	start, firstRun := l.cursor.X+l.getShift(first).X, len(l.runs)
	for len(chars) > 0 && l.fatalError == nil {
		end := 1
		for end < len(chars) && chars[end].span.lengthSource == chars[0].span.lengthSource {
			end++
		}
		l.appendRuns(chars[:end])
		chars = chars[end:]
	}
	l.maxWidth = max(l.maxWidth, l.cursor.X-start)
	shift := -(l.cursor.X - start) * getAnchorFactor(first.span.style)
	for i := firstRun; i < len(l.runs); i++ {
		run := &l.runs[i]
		if first.span.style.rightToLeft {
			run.origin.X = start + l.cursor.X - run.origin.X - run.width
		}
		run.origin.X += shift
		run.path = path
	}
	if l.cursor.X += shift; len(path) > 0 { // text after a <textPath> continues from where that ends
		frame, _ := path.getTransformAt(max(0, min(l.cursor.X, path.getLength())))
		l.cursor = l.toLayoutSpace(frame.Apply(scene.Point{}))
	}
}

// appendRuns shapes chars, which share one textLength or have none.
func (l *textLayout) appendRuns(chars []textChar) {
	source, firstRun, start := chars[0].span.lengthSource, len(l.runs), l.cursor.X+l.getShift(chars[0]).X
	for len(chars) > 0 && l.fatalError == nil {
		char, end := chars[0], 1
		for end < len(chars) && canShapeTogether(chars[end-1], chars[end]) && !l.isUpright(chars[end-1].char) && !l.isUpright(chars[end].char) {
			end++
		}
		l.cursor = l.cursor.Add(l.getShift(char))
		run := l.shapeRun(chars[:end], l.cursor)
		if l.cursor.X += run.width; chars[end-1].char == ' ' {
			l.cursor.X += char.span.style.wordSpacing
		}
		l.runs, chars = append(l.runs, run), chars[end:]
	}
	if source != nil && l.cursor.X > start {
		l.fitLength(l.runs[firstRun:], start, source)
	}
}

// fitLength stretches runs, which span from start to the cursor, to the textLength of source.
func (l *textLayout) fitLength(runs []textRun, start float64, source *span) {
	width := l.cursor.X - start
	if source.scalesGlyphs() {
		scale := source.textLength / width
		for i := range runs {
			runs[i].origin.X, runs[i].width, runs[i].stretch = start+(runs[i].origin.X-start)*scale, runs[i].width*scale, scale
		}
		l.cursor.X = start + source.textLength
		return
	}
	startsCluster := func(glyphs []scene.Glyph, i int) bool { return i == 0 || glyphs[i].Cluster != glyphs[i-1].Cluster }
	gapCount := -1
	for _, run := range runs {
		for _, shaped := range run.texts {
			for i := range shaped.Glyphs {
				if startsCluster(shaped.Glyphs, i) {
					gapCount++
				}
			}
		}
	}
	if gapCount < 1 {
		return
	}
	gap, runShift := (source.textLength-width)/float64(gapCount), 0.0
	for i := range runs {
		shift := -gap
		for _, shaped := range runs[i].texts {
			shaped.Glyphs = slices.Clone(shaped.Glyphs)
			for j := range shaped.Glyphs {
				if startsCluster(shaped.Glyphs, j) {
					shift += gap
				}
				shaped.Glyphs[j].X += float32(shift)
			}
		}
		runs[i].origin.X += runShift
		runs[i].width += shift
		runShift += shift + gap
	}
	l.cursor.X = start + source.textLength
}

// isUpright reports whether char stays upright in vertical text, where other characters are rotated.
func (l *textLayout) isUpright(char rune) bool {
	isPunctuationOrFullWidth := char >= 0x3000 && char <= 0x33ff || char >= 0xff01 && char <= 0xff60
	return l.isVertical && (isPunctuationOrFullWidth || char > 0xffff && unicode.Is(unicode.So, char) || unicode.In(char, unicode.Han, unicode.Hangul, unicode.Yi))
}

// canShapeTogether reports whether adjacent characters a and b belong to one textRun.
func canShapeTogether(a, b textChar) bool {
	return a.span == b.span && b.position[indexDX] == 0 && b.position[indexDY] == 0 && a.position[indexRotate] == 0 && b.position[indexRotate] == 0 &&
		(a.char != ' ' || a.span.style.wordSpacing == 0)
}

func getAnchorFactor(s *style) float64 {
	switch {
	case s.anchor == "middle":
		return 0.5
	case (s.anchor == "end") != s.rightToLeft:
		return 1
	}
	return 0
}

// measureTextPath returns nil if e has no path, so that its text is not drawn.
func (r *reader) measureTextPath(e *element, s *style) measuredPath {
	o, transform := e.outline, scene.Identity
	if data := e.attrs["path"]; o == nil && data != "" {
		o, _ = readPath(data)
		e.outline = o
	}
	if o == nil || o.path.Len() < 2 {
		pathElement := r.findElement(e, e.attrs["href"])
		if pathElement == nil {
			r.reportOnce(e, diag.Warnf(diag.CodeSVGInvalid, e, "this text follows a path that is missing, and is not drawn").WithHint("export the SVG again, or "+outlineTextHint))
			return nil
		}
		o, transform = r.buildOutline(pathElement, s), r.readTransformAboutOrigin(pathElement, "transform", s)
	}
	if o == nil {
		return nil
	}
	path := measurePath(o.path.Transform(transform))
	r.consumeSegments(e, o.path.Len()+len(path))
	if e.attrs["side"] == "right" {
		return path.reverseDirection()
	}
	return path
}
