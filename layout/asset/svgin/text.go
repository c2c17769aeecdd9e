package svgin

import (
	"slices"
	"strings"
	"unicode"
)

const flowedTextHint = "in Inkscape, choose Text > Convert to Text, or Path > Object to Path"

// A textChar is one character of a <text>, with the position values assigned by its ancestors.
type textChar struct {
	char        rune
	span        *span
	position    [5]float64
	isSpecified [5]bool
	isNewline   bool // a forced line break in flowed text, and otherwise a space
}

// positionAttributes lists the per-character attributes, indexed like textChar.position.
var positionAttributes = [...]string{"x", "y", "dx", "dy", "rotate"}

const (
	indexX = iota
	indexY
	indexDX
	indexDY
	indexRotate
)

// A span is the text of one element.
type span struct {
	element       *element
	style         *style
	baselineShift float64
	opacity       float64
	textPath      *element // its <textPath>, or nil
	textLength    float64
	lengthSource  *span // the nearest span with a textLength, or nil
}

func (sp *span) scalesGlyphs() bool { return sp.element.attrs["lengthAdjust"] == "spacingAndGlyphs" }

func (r *reader) readTextLength(sp *span) {
	if sp.textLength = r.readLengthAttribute(sp.element, "textLength", "-1", sp.style.viewport.W, sp.style); sp.textLength > 0 || sp.textLength == 0 && !sp.scalesGlyphs() {
		sp.lengthSource = sp
	}
}

func (r *reader) hasText(e *element) bool {
	return r.consumeBudget(e, 1, len(e.text)) && (strings.TrimSpace(e.text) != "" || slices.ContainsFunc(e.children, r.hasText))
}

func (r *reader) drawText(e *element, s *style) drawResult {
	for i, declaring := range s.decorations {
		if declaring != nil { // a decoration from outside the text has the text's paint
			s.decorations[i] = s
		}
	}
	root := &span{element: e, style: s, opacity: 1}
	r.readTextLength(root)
	chars := r.collectChars(nil, root)
	if last := len(chars) - 1; last >= 0 && chars[last].char == ' ' && !chars[last].span.style.preserveSpaces {
		chars = chars[:last]
	}
	if len(chars) == 0 || r.fatalError != nil {
		return drawResult{}
	}
	frame := r.readTextFrame(e, s)
	if frame == nil && e.name == "flowRoot" {
		r.reportUnsupported(e, "flowed text without a frame", flowedTextHint)
	}
	// Inkscape also positions each line of flowed text, which is exact unless the text was edited in another program.
	if frame == nil || slices.ContainsFunc(e.children, func(line *element) bool { return line.attrs["y"] != "" }) {
		const maxOverflow = 1.15 // allows for trailing spaces and a substituted font
		isKerned := slices.ContainsFunc(chars, func(char textChar) bool { return char.isSpecified[indexDX] })
		if layout := r.layoutText(chars, s); frame == nil || s.isVertical || isKerned || layout.maxWidth <= maxOverflow*frame.bounds.W {
			return layout.drawRuns()
		}
	}
	if s.isVertical {
		r.reportUnsupported(e, "vertical flowed text", flowedTextHint)
	}
	return r.layoutText(r.wrapText(e, chars, frame), s).drawRuns()
}

// appendChars appends text with its white space collapsed and its text-transform applied.
func appendChars(chars []textChar, text string, sp *span) []textChar {
	s := sp.style
	for _, char := range text {
		afterSpace, isNewline := len(chars) == 0 || chars[len(chars)-1].char == ' ', char == '\n' && s.preserveSpaces
		if char == '\n' || char == '\t' || char == '\r' {
			char = ' '
		}
		if s.textTransform == "uppercase" || s.textTransform == "capitalize" && afterSpace {
			char = unicode.ToUpper(char)
		} else if s.textTransform == "lowercase" {
			char = unicode.ToLower(char)
		}
		if char != ' ' || s.preserveSpaces || !afterSpace {
			chars = append(chars, textChar{char: char, span: sp, isNewline: isNewline})
		}
	}
	return chars
}

// appendReferencedText appends all the text under e, for a <tref>.
func (r *reader) appendReferencedText(chars []textChar, e *element, sp *span) []textChar {
	if !r.consumeBudget(e, 1+len(e.text), 0) {
		return nil
	}
	chars = appendChars(chars, e.text, sp)
	for _, child := range e.children {
		chars = r.appendReferencedText(chars, child, sp)
	}
	return chars
}

func (r *reader) collectChars(chars []textChar, sp *span) []textChar {
	e, s, first := sp.element, sp.style, len(chars)
	for _, child := range e.children {
		if !r.consumeBudget(child, 1+len(child.text), child.drawCost) {
			return nil
		}
		chars = appendChars(chars, child.text, sp)
		isNestedTextPath := child.name == "textPath" && sp.textPath != nil
		if (isTextContainer(child.name) || child.name == "tref") && child.name != "style" && !isNestedTextPath && child.attrs["display"] != "none" && passesConditions(child) {
			chars = r.collectChars(chars, r.newChildSpan(child, sp))
		}
	}
	switch e.name {
	case "tref":
		if original := r.findElement(e, e.attrs["href"]); original != nil {
			chars = r.appendReferencedText(chars, original, sp)
		} else {
			r.warnDanglingReference(e, e.attrs["href"])
		}
	case "flowPara", "flowLine", "flowDiv":
		if len(chars) == first || !chars[len(chars)-1].isNewline {
			chars = append(chars, textChar{char: ' ', span: sp, isNewline: true})
		}
	}
	if r.fatalError != nil {
		return nil
	}
	if len(chars) > first {
		r.assignPositions(chars[first:], e, s)
	}
	return chars
}

func (r *reader) newChildSpan(e *element, outer *span) *span {
	sp := new(*outer)
	sp.element, sp.style, sp.opacity = e, r.computeStyle(e, outer.style), outer.opacity*r.readFractionAttribute(e, "opacity", 1)
	r.readTextLength(sp)
	switch shift, em := e.attrs["baseline-shift"], outer.style.fontSize; shift {
	case "super":
		sp.baselineShift += 0.4 * em
	case "sub":
		sp.baselineShift -= 0.2 * em
	default:
		raise, _ := readLength(shift, em, em)
		sp.baselineShift += raise
	}
	if e.name == "textPath" {
		sp.textPath = e
	}
	return sp
}

const outlineTextHint = "convert the text to outlines (in Inkscape, Path > Object to Path)"

// assignPositions applies e's position lists to the characters that no descendant has positioned.
func (r *reader) assignPositions(chars []textChar, e *element, s *style) {
	for list, name := range positionAttributes {
		values, ok := readLengths(e.attrs[name], [2]float64{s.viewport.W, s.viewport.H}[list%2], s.fontSize)
		if !ok {
			r.warnInvalidValue(e, name, e.attrs[name])
		}
		for i := range chars {
			if len(values) == 0 || i >= len(values) && list != indexRotate {
				break
			}
			if l := &chars[i]; !l.isSpecified[list] {
				l.position[list], l.isSpecified[list] = values[min(i, len(values)-1)], true
			}
		}
	}
}
