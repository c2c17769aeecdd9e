package spreadsheet

import (
	"strings"
)

// A textFormat is the formatting of a run that can be printed.
type textFormat struct {
	isBold, isItalic, isUnderlined bool
	script                         string // "sup", "sub" or ""
	color                          string // "#rrggbb", or "" for the automatic colour
}

// setColor stores hexDigits, the last six of which are RGB. Black is left to the template, as it is the usual colour of cells.
func (f *textFormat) setColor(hexDigits string) {
	const length = 6
	rgb := strings.ToLower(hexDigits[max(0, len(hexDigits)-length):])
	if f.color = ""; len(rgb) == length && rgb != "000000" && strings.Trim(rgb, "0123456789abcdef") == "" {
		f.color = "#" + rgb
	}
}

func (f textFormat) listTags() (names []string) {
	for i, isSet := range []bool{f.isBold, f.isItalic, f.isUnderlined, f.script != "", f.color != ""} {
		if isSet {
			names = append(names, []string{"b", "i", "u", f.script, f.color}[i])
		}
	}
	return names
}

// A formatChange starts a run at a byte offset of a cell's raw text.
type formatChange struct {
	offset       int
	format       textFormat
	usesCellFont bool // format is unset
}

// formattedText is a cell's raw text with its runs.
type formattedText struct {
	text    string
	changes []formatChange
}

// buildMarkup returns the text with tags around its formatted runs, or "" if there are none. A change inside {…} is deferred
// until the braces close.
func (t formattedText) buildMarkup(cellFormat textFormat) string {
	var result strings.Builder
	text := strings.TrimRightFunc(t.text, isPadding)
	offset, depth := len(text)-len(strings.TrimLeftFunc(text, isPadding)), 0
	start, format, hasTags := offset, cellFormat, false
	flush := func() {
		run, names := text[start:offset], format.listTags()
		for i := 0; i < len(names) && run != ""; i++ {
			run, hasTags = "<"+names[i]+">"+run+"</"+names[i]+">", true
		}
		result.WriteString(run)
		start = offset
	}
	for _, change := range t.changes {
		for ; offset < len(text) && (offset < change.offset || depth > 0); offset++ {
			if text[offset] == '{' && strings.Contains(text[offset:min(len(text), offset+maxDeferredBytes)], "}") {
				depth++
			} else if text[offset] == '}' {
				depth = max(0, depth-1)
			}
		}
		if change.usesCellFont {
			change.format = cellFormat
		}
		if change.format != format {
			flush()
			format = change.format
		}
	}
	offset = len(text)
	if flush(); !hasTags {
		return ""
	}
	return result.String()
}

// maxDeferredBytes bounds the search for a closing brace.
const maxDeferredBytes = 1000

// setMarkup stores the formatted text of c, if it has any. The details are copied, since cells share them.
func (c *cell) setMarkup(t formattedText, cellFormat textFormat) {
	if normalizeCellText(t.text) != c.text { // a number format changed the text
		t = formattedText{text: c.text}
	}
	if markup := t.buildMarkup(cellFormat); markup != "" {
		var details cellDetails
		if c.details != nil {
			details = *c.details
		}
		details.markup, c.details = normalizeCellText(markup), &details
	}
}
