package spreadsheet

import (
	"strconv"
	"strings"
	"unicode/utf16"

	"punchboard/internal/cache"
	"punchboard/internal/limits"
)

// richText is a cell's string without its struck-through runs.
type richText struct {
	text             string
	hasStrikethrough bool
	explicitFontText *string        // the text that remains if the cell's font has strikethrough; nil if no run sets a font
	formatted        *formattedText // nil unless formatting is read and the text has runs
}

// resolveText returns the text that prints in a cell, and whether any was removed.
func (r richText) resolveText(isCellStruck bool) (text string, hasStrikethrough bool) {
	if !isCellStruck {
		return r.text, r.hasStrikethrough
	}
	if r.explicitFontText != nil {
		text = *r.explicitFontText
	}
	return text, r.hasStrikethrough || text != r.text
}

// runBuffer joins runs. Where one was removed between two spaces, it keeps one of them.
type runBuffer struct {
	data         []byte
	afterRemoval bool
}

func (b *runBuffer) appendRun(data []byte, isRemoved bool) {
	if isRemoved {
		b.afterRemoval = true
		return
	}
	if b.afterRemoval && len(b.data) > 0 && len(data) > 0 && data[0] == b.data[len(b.data)-1] && (data[0] == ' ' || data[0] == '\n') {
		data = data[1:]
	}
	b.data, b.afterRemoval = append(b.data, data...), false
}

func (b *runBuffer) resetRuns() { *b = runBuffer{data: b.data[:0]} }

// cellText gathers the runs of a string, without its phonetic guide.
type cellText struct {
	allRuns, explicitFontRuns    runBuffer
	inTextElement                bool
	hasExplicitFont, isRunStruck bool // of the current run
	hasStrikethrough             bool

	fonts   *xlsxFonts // nil unless formatting is read
	changes []formatChange
}

func (t *cellText) startElement(e xmlElement) error {
	switch e.Name.Local {
	case "rPh":
		return errSkip
	case "r":
		t.hasExplicitFont, t.isRunStruck = false, false
	case "rPr":
		t.hasExplicitFont = true
	case "strike":
		t.isRunStruck = isEnabled(e)
	}
	if t.fonts != nil {
		t.readFormatting(e)
	}
	t.inTextElement = e.Name.Local == "t" || e.Name.Local == "v"
	return nil
}

func (t *cellText) readFormatting(e xmlElement) {
	if e.Name.Local == "r" {
		t.changes = append(t.changes, formatChange{offset: len(t.allRuns.data), usesCellFont: true})
	} else if t.hasExplicitFont && t.changes != nil {
		change := &t.changes[len(t.changes)-1]
		change.usesCellFont = false
		t.fonts.readProperty(e, &change.format)
	}
}

func (t *cellText) addText(data []byte) {
	if t.inTextElement {
		t.allRuns.appendRun(data, t.isRunStruck)
		t.explicitFontRuns.appendRun(data, t.isRunStruck || !t.hasExplicitFont)
		t.hasStrikethrough = t.hasStrikethrough || t.isRunStruck
	}
}

func (t *cellText) flushText() richText {
	result := richText{text: normalizeCellText(decodeEscapes(string(t.allRuns.data))), hasStrikethrough: t.hasStrikethrough}
	if len(t.explicitFontRuns.data) > 0 {
		result.explicitFontText = new(normalizeCellText(decodeEscapes(string(t.explicitFontRuns.data))))
	}
	if t.changes != nil {
		result.formatted, t.changes = decodeRuns(string(t.allRuns.data), t.changes), nil
	}
	t.allRuns.resetRuns()
	t.explicitFontRuns.resetRuns()
	t.hasExplicitFont, t.isRunStruck, t.hasStrikethrough = false, false, false
	return result
}

// decodeRuns applies decodeEscapes to each run of text, and updates the offsets of changes.
func decodeRuns(text string, changes []formatChange) *formattedText {
	var decoded strings.Builder
	start := 0
	for i, change := range changes {
		decoded.WriteString(decodeEscapes(text[start:change.offset]))
		start, changes[i].offset = change.offset, decoded.Len()
	}
	return &formattedText{decoded.String() + decodeEscapes(text[start:]), changes}
}

var escapeSequence = cache.CompileRegexpLazily(`(?:_x[0-9A-Fa-f]{4}_)+`)

// decodeEscapes replaces each _xHHHH_, which is one UTF-16 code unit.
func decodeEscapes(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapeSequence().ReplaceAllStringFunc(text, func(escapes string) string {
		var units []uint16
		for ; escapes != ""; escapes = escapes[len("_xHHHH_"):] {
			unit, _ := strconv.ParseUint(escapes[2:6], 16, 16)
			units = append(units, uint16(unit))
		}
		return string(utf16.Decode(units))
	})
}

func (x *xlsxReader) readStrings(part string) error {
	text := cellText{fonts: x.fonts}
	return x.walkPart(part, xmlVisitor{start: text.startElement, text: text.addText, end: func(name string) error {
		if text.inTextElement = false; name == "si" {
			x.strings = append(x.strings, text.flushText())
		}
		if len(x.strings) > limits.MaxCells {
			return newCellLimitError(workbookTab{file: x.file})
		}
		return nil
	}})
}
