package text

import (
	"strings"
	"unicode/utf8"
	"unique"

	"punchboard/fonts"
)

// A shapedParagraph is a paragraph's shaped items in logical order. Lengths are in ems, so it is valid for any font size.
type shapedParagraph struct {
	items     []item
	missing   []MissingGlyph
	tracking  float64
	capMiddle float64

	hasScaledRuns bool
	maxScale      float64
	breakNodes    []breakNode // scratch buffer

	// State used during shaping.
	runs       []Run
	text       string // concatenated text of runs
	runEnds    []int
	run        int
	lineStart  int
	directions bidiResolver
	hyphenator Hyphenator
}

type itemKind uint8

const (
	itemText itemKind = iota
	itemImage
	itemSpace
	itemTab
	itemNewline // ends every forced line, the last included
)

// An item is the unit of wrapping and reordering.
type item struct {
	shaped           *shapedText // nil for images and newlines
	hyphen           *shapedText // appended if the line breaks here
	width            float64     // includes tracking
	kern             float64     // kerning against the previous item on the line
	x                float64     // offset from the line's left edge; set by positionItems
	scale, tracking  float64     // its font size and letter spacing, in ems of the paragraph
	run              int32
	level            int8
	kind             itemKind
	canWrap          bool // a line may end after it
	isEmergencyBreak bool // canWrap applies only if the adjacent symbols exceed the line width
	rtl              bool // the direction of its paragraph
	isMarker         bool // part of a list marker
	endsParagraph    bool // a newline other than U+2028
}

func (it *item) measureHyphen() float64 { return it.hyphen.computeWidth(it.scale, it.tracking) }

func (it *item) isWhitespace() bool { return it.kind >= itemSpace }

// inlineImageMargin is the gap on each side of an inline image, in ems.
const inlineImageMargin = 0.04

// shapeParagraph shapes p into s.paragraph.
func (s *Typesetter) shapeParagraph(p *Paragraph) {
	f := &s.paragraph
	f.resetState(p)
	if f.text == "" {
		return
	}
	f.capMiddle = s.getRunFace(&f.runs[f.findPrimaryRun()]).CapMiddle()
	for f.lineStart < len(f.text) {
		rest := f.text[f.lineStart:]
		length, breakLength := measureFirstLine(rest)
		f.directions.resolveLine(rest[:length])
		first := len(f.items)
		start := f.lineStart
		if p.HasLists {
			if markerLength := MeasureListMarker(rest[:length]); markerLength > 0 {
				s.shapeRange(start, start+markerLength)
				f.markListMarker(first)
				start += markerLength
			}
		}
		s.shapeRange(start, f.lineStart+length)
		f.items = append(f.items, item{kind: itemNewline, canWrap: true, endsParagraph: !strings.HasPrefix(rest[length:], "\u2028")})
		for i := first; i < len(f.items); i++ {
			f.items[i].rtl = f.directions.rtl
		}
		f.lineStart += length + breakLength
	}
}

func (f *shapedParagraph) resetState(p *Paragraph) {
	f.items, f.missing, f.runEnds = f.items[:0], nil, f.runEnds[:0]
	f.runs, f.tracking, f.run, f.lineStart, f.directions.rtl = p.Runs, p.Tracking, 0, 0, p.IsRightToLeft
	f.directions.prefersRTL = p.IsRightToLeft
	f.hyphenator, f.hasScaledRuns, f.maxScale = p.Hyphenator, false, 1
	length := 0
	for i := range p.Runs {
		if scale := p.Runs[i].getStyle().getLineScale(); scale != 1 {
			f.hasScaledRuns, f.maxScale = true, max(f.maxScale, scale)
		}
		length += len(p.Runs[i].getSourceText())
		f.runEnds = append(f.runEnds, length)
	}
	if len(p.Runs) == 1 {
		f.text = p.Runs[0].getSourceText()
		return
	}
	var joined strings.Builder
	joined.Grow(length)
	for i := range p.Runs {
		joined.WriteString(p.Runs[i].getSourceText())
	}
	f.text = joined.String()
}

func (r *Run) getSourceText() string {
	if r.Inline != nil {
		return string(objectReplacement)
	}
	return r.Text
}

// measureFirstLine returns the byte lengths of the first line and of its terminator.
func measureFirstLine(text string) (length, breakLength int) {
	for offset, r := range text {
		if r >= '\n' && r <= '\r' || r >= '\x1c' && r <= '\x1e' || r == '\u0085' || r == '\u2028' || r == '\u2029' {
			if strings.HasPrefix(text[offset:], "\r\n") {
				return offset, 2
			}
			return offset, utf8.RuneLen(r)
		}
	}
	return len(text), 0
}

// findPrimaryRun returns the index of the first text run, which determines the baseline.
func (f *shapedParagraph) findPrimaryRun() int {
	for i := range f.runs {
		if run := &f.runs[i]; run.Inline == nil && run.Text != "" {
			return i
		}
	}
	return 0
}

func (s *Typesetter) getRunFamily(run *Run) *fonts.Family {
	if run.Family == nil {
		return s.library.Default()
	}
	return run.Family
}

func (s *Typesetter) getRunFace(run *Run) *fonts.Face {
	return s.getRunFamily(run).GetFace(run.Bold, run.Italic)
}

func isSpaceOrTab(b byte) bool { return b == ' ' || b == '\t' }

func (s *Typesetter) shapeRange(rangeStart, lineEnd int) {
	f := &s.paragraph
	wrapAfter := false // the previous token allows a break after it
	for offset := rangeStart; offset < lineEnd; {
		if isSpaceOrTab(f.text[offset]) {
			s.addWhitespace(offset)
			offset++
			continue
		}
		start := offset
		for offset < lineEnd && !isSpaceOrTab(f.text[offset]) {
			offset++
		}
		token := s.breaker.findBreaks(f.text[start:offset])
		if wrapAfter && token.before {
			f.items[len(f.items)-1].canWrap = true
		}
		wrapAfter = token.after
		from, hyphens := start, s.findHyphens(f.text[start:offset])
		for _, end := range token.ends {
			for ; len(hyphens) > 0 && hyphens[0] <= end; hyphens = hyphens[1:] {
				if hyphens[0] < end {
					s.addUnbreakable(from, start+hyphens[0], start, offset)
					s.allowHyphen()
					from = start + hyphens[0]
				}
			}
			s.addUnbreakable(from, start+end, start, offset)
			if from = start + end; from < offset {
				s.allowWrap(from)
			}
		}
	}
}

// allowWrap adds a break opportunity at offset inside a token, with a visible hyphen after a soft hyphen.
func (s *Typesetter) allowWrap(offset int) {
	f := &s.paragraph
	last := &f.items[len(f.items)-1]
	last.canWrap, last.isEmergencyBreak = true, areSymbolsAdjacent(f.text[:offset], f.text[offset:])
	if strings.HasSuffix(f.text[:offset], string(softHyphen)) {
		s.allowHyphen()
	}
}

// areSymbolsAdjacent reports whether before ends and after starts with an icon, an emoji or a cost in braces.
func areSymbolsAdjacent(before, after string) bool {
	left, _ := utf8.DecodeLastRuneInString(strings.TrimRightFunc(before, extendsCluster))
	right, _ := utf8.DecodeRuneInString(after)
	isSymbol := func(r rune) bool { return r == objectReplacement || isPictograph(r) }
	return (isSymbol(left) || left == '}') && (isSymbol(right) || right == '{')
}

// seekRun advances to the run that contains offset.
func (f *shapedParagraph) seekRun(offset int) *Run {
	for f.runEnds[f.run] <= offset {
		f.run++
	}
	return &f.runs[f.run]
}

// addUnbreakable adds bytes [start, end) of a token, split by style and direction.
func (s *Typesetter) addUnbreakable(start, end, tokenStart, tokenEnd int) {
	f := &s.paragraph
	for start < end {
		run := f.seekRun(start)
		level, runEnd := f.directions.findLevelRun(start-f.lineStart, min(end, f.runEnds[f.run])-f.lineStart)
		runEnd += f.lineStart
		if run.Inline != nil {
			it := f.newItem(itemImage, level)
			it.width = (run.Inline.Aspect+2*inlineImageMargin)*it.scale + it.tracking
			f.items = append(f.items, it)
			start = runEnd
			continue
		}
		key := wordKey{face: s.getRunFace(run), text: f.text[start:runEnd], rtl: level%2 == 1, tracked: f.tracking != 0}
		if style := run.Style; style != nil {
			key.smallCaps, key.tracked = style.SmallCaps, f.tracking+style.ExtraTracking != 0
			if style.Features != "" {
				key.features = unique.Make(style.Features)
			}
		}
		if key.rtl {
			// Letters join across a change of style.
			key.before, key.after = findLastLetter(f.text[tokenStart:start]), findFirstLetter(f.text[runEnd:tokenEnd])
		}
		for _, part := range s.shaper.shapeWord(key) {
			for _, m := range part.missing {
				inRun := start - (f.runEnds[f.run] - len(run.Text))
				f.missing = append(f.missing, MissingGlyph{Run: f.run, Offset: inRun + m.Offset, Rune: m.Rune})
			}
			s.addItem(itemText, part, level)
		}
		start = runEnd
	}
}

func (s *Typesetter) addWhitespace(offset int) {
	f := &s.paragraph
	face := s.getRunFace(f.seekRun(offset))
	level, _ := f.directions.findLevelRun(offset-f.lineStart, offset-f.lineStart+1)
	// A space after a fallback-font word uses that font, so that the words form one text node.
	if n := len(f.items); n > 0 && f.items[n-1].kind == itemText && int(f.items[n-1].run) == f.run && f.items[n-1].shaped.hasLetters {
		face = f.items[n-1].shaped.font.face
	}
	kind := itemSpace
	if f.text[offset] == '\t' {
		kind = itemTab
	}
	s.addItem(kind, s.shaper.shapeSpace(face), level)
}

// newItem returns an item of the current run.
func (f *shapedParagraph) newItem(kind itemKind, level int8) item {
	it := item{kind: kind, scale: 1, tracking: f.tracking, run: int32(f.run), level: level}
	if style := f.runs[f.run].Style; style != nil {
		it.scale = style.getGlyphScale()
		it.tracking = (f.tracking + style.ExtraTracking) * it.scale
	}
	return it
}

func (s *Typesetter) addItem(kind itemKind, part *shapedText, level int8) {
	f := &s.paragraph
	it := f.newItem(kind, level)
	if part.isSyntheticSmallCap {
		it.scale *= syntheticSmallCapScale
	}
	it.shaped, it.width = part, part.computeWidth(it.scale, it.tracking)
	if n := len(f.items); n > 0 && kind != itemTab {
		if previous := &f.items[n-1]; previous.shaped != nil && previous.kind != itemTab && previous.level == level {
			it.kern = s.shaper.computeKerning(previous.shaped, part, level%2 == 1) * min(it.scale, previous.scale)
		}
	}
	f.items = append(f.items, it)
}
