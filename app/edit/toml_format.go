package edit

import (
	"fmt"
	"slices"
	"strings"

	"punchboard/components/tomltree"
)

const indentUnit = "  "

// formatValue returns value in inline syntax. If isBlock is set, a list of tables has one element on each line, below indent.
func formatValue(value Value, indent string, isBlock bool) string {
	switch {
	case value.source != "":
		return value.source
	case value.kind == tomltree.String:
		return formatString(value.text, "")
	case value.kind == tomltree.Number, value.kind == tomltree.Bool:
		return value.text
	}
	parts := make([]string, len(value.children))
	for i, child := range value.children {
		childIndent, isChildBlock := indent+indentUnit, isBlock && child.kind == tomltree.Table
		if value.kind == tomltree.Table { // only nested lists of layers are blocks too
			childIndent, isChildBlock = indent, isBlock && slices.Contains([]string{layersKey, "row", "column", "grid", "ring"}, value.keys[i])
		}
		if parts[i] = formatValue(child, childIndent, isChildBlock); value.kind == tomltree.Table {
			parts[i] = formatKey(value.keys[i]) + " = " + parts[i]
		}
	}
	switch {
	case value.kind == tomltree.Table && len(parts) == 0:
		return "{}"
	case value.kind == tomltree.Table:
		return "{ " + strings.Join(parts, ", ") + " }"
	case isBlock && len(parts) > 0 && value.children[0].kind == tomltree.Table:
		lineStart := "\n" + indent + indentUnit
		return "[" + lineStart + strings.Join(parts, ","+lineStart) + ",\n" + indent + "]"
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

func isControl(r rune) bool { return r < ' ' && r != '\t' || r == 0x7f }

// formatString quotes text in the style of previous, the literal that it replaces, where that style can represent it.
func formatString(text, previous string) string {
	quote := `"`
	if strings.HasPrefix(previous, "'") && !strings.Contains(text, "'") {
		quote = "'"
	}
	isMultiline := strings.HasPrefix(previous, `"""`) || strings.HasPrefix(previous, "'''")
	if strings.ContainsFunc(text, func(r rune) bool { return isControl(r) && (r != '\n' || !isMultiline) }) {
		quote = `"`
	}
	var content strings.Builder
	for i, r := range text {
		switch {
		case quote == "'", isMultiline && (r == '\n' || r == '"' && i+1 < len(text) && text[i+1] != '"'):
			content.WriteRune(r)
		case r == '"', r == '\\':
			content.WriteString(`\` + string(r))
		case r == '\n':
			content.WriteString(`\n`)
		case isControl(r):
			fmt.Fprintf(&content, `\u%04X`, r)
		default:
			content.WriteRune(r)
		}
	}
	if !isMultiline {
		return quote + content.String() + quote
	}
	if quote = strings.Repeat(quote, 3); previous[3] == '\n' || strings.HasPrefix(text, "\n") {
		return quote + "\n" + content.String() + quote // the parser drops this first newline
	}
	return quote + content.String() + quote
}

func formatKey(key string) string {
	if key != "" && strings.Trim(key, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-") == "" {
		return key
	}
	return formatString(key, "")
}

// formatDottedKey omits the indexes of path, as a header does.
func formatDottedKey(path Path) string {
	var keys []string
	for _, segment := range path {
		if !segment.isIndex {
			keys = append(keys, formatKey(segment.key))
		}
	}
	return strings.Join(keys, ".")
}

// formatSection returns a header for path and the keys of table, without a final newline.
func formatSection(path Path, table Value) string {
	text := "[" + formatDottedKey(path) + "]"
	if path.getLast().isIndex {
		text = "[" + text + "]"
	}
	for i, key := range table.keys {
		text += "\n" + formatKey(key) + " = " + formatValue(table.children[i], "", true)
	}
	return text
}

// A splice replaces a span with text.
type splice struct {
	span
	text string
}

func newInsertion(offset int, text string) splice { return splice{span{offset, offset}, text} }

// applySplices applies non-overlapping splices to text.
func applySplices(text string, splices []splice) string {
	slices.SortStableFunc(splices, func(a, b splice) int { return a.start - b.start })
	var result strings.Builder
	offset := 0
	for _, s := range splices {
		result.WriteString(text[offset:max(offset, s.start)])
		result.WriteString(s.text)
		offset = max(offset, s.end)
	}
	return result.String() + text[offset:]
}

// splice changes the text and parses it again, which invalidates all statements. After an error, d is unchanged.
func (d *document) splice(splices ...splice) error {
	next, err := parseDocument(d.name, applySplices(d.text, splices))
	if err != nil {
		return newErrorf(CodeInvalid, "the edit would produce invalid TOML: %v", err)
	}
	*d = *next
	return nil
}

// getIndent returns the leading whitespace of the line that contains offset.
func (d *document) getIndent(offset int) string {
	start := findLineStart(d.text, offset)
	return d.text[start:skipBytes(d.text, start, " \t")]
}

func (d *document) isFirstOnLine(s *statement) bool {
	before := strings.TrimRight(d.text[:s.start], " \t")
	return before == "" || before[len(before)-1] == '\n'
}

// findComma returns the offset of the comma that follows s, or -1.
func (d *document) findComma(s *statement) int {
	offset := skipBytes(d.text, s.end, " \t\n")
	for strings.HasPrefix(d.text[offset:], "#") {
		offset = skipBytes(d.text, findLineEnd(d.text, offset), " \t\n")
	}
	if strings.HasPrefix(d.text[offset:], ",") {
		return offset
	}
	return -1
}

// findSuffix returns the whitespace and comment between s, with its comma, and the end of the line. isLast is false if the line
// has other content after s.
func (d *document) findSuffix(s *statement) (suffix span, isLast bool) {
	start := s.end
	if next := skipBytes(d.text, start, " \t"); strings.HasPrefix(d.text[next:], ",") {
		start = next + 1
	}
	if next := skipBytes(d.text, start, " \t"); next == len(d.text) || d.text[next] == '#' || d.text[next] == '\n' {
		return span{start, findLineEnd(d.text, next)}, true
	}
	return span{start, start}, false
}

// hasOwnLines reports whether s shares no line with another statement or a bracket.
func (d *document) hasOwnLines(s *statement) bool {
	_, isLast := d.findSuffix(s)
	return isLast && d.isFirstOnLine(s)
}

// findLeadingComments returns the comment lines directly above s. Comments that start the file describe the file, not s.
func (d *document) findLeadingComments(s *statement) span {
	end := findLineStart(d.text, s.start)
	start := end
	for start > 0 {
		previous := findLineStart(d.text, start-1)
		if _, isComment := slices.BinarySearchFunc(d.comments, skipBytes(d.text, previous, " \t"), func(c span, offset int) int { return c.start - offset }); !isComment {
			return span{start, end}
		}
		start = previous
	}
	return span{end, end}
}

// findBlock returns the lines of s with its leading comments, without the final newline.
func (d *document) findBlock(s *statement) span {
	return span{d.findLeadingComments(s).start, findLineEnd(d.text, s.end)}
}

func (d *document) getText(s span) string { return d.text[s.start:s.end] }
