package spreadsheet

import (
	"strings"
	"unicode"

	"punchboard/internal/cache"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

// readDelimited parses CSV and TSV. encoding/csv gives no source offsets within a cell, and it either rejects an unmatched quote
// or consumes the following rows as part of the cell.
func readDelimited(source *diag.Source, options HeaderOptions) (*grid, *diag.Diagnostic) {
	source, diagnostic := stripCodeFence(source)
	if diagnostic != nil {
		return nil, diagnostic
	}
	s := chooseSeparator(source, options)
	g := &grid{locator: textFile{source}, isDelimited: true, isPointGroupingAllowed: s.separator == ';'}
	for !s.isAtEOF() {
		r, diagnostic := s.scanRow(g)
		if diagnostic == nil {
			diagnostic = g.addRow(r)
		}
		if diagnostic != nil {
			return nil, diagnostic
		}
	}
	return g, nil
}

var openingFence = cache.CompileRegexpLazily("^\\s*```\\w* *\n")

// stripCodeFence removes the Markdown code fence around a pasted table. Line numbers are preserved.
func stripCodeFence(source *diag.Source) (*diag.Source, *diag.Diagnostic) {
	opening := openingFence().FindString(source.Text)
	if opening == "" {
		return source, nil
	}
	text := source.Text[len(opening):]
	if closing := strings.LastIndex(text, "\n```"); closing >= 0 {
		if strings.Trim(text[closing:], "` \t\n") != "" {
			return nil, diag.Errorf(diag.CodeSheetSyntax, source.PositionAt(len(opening)+closing+1), "this line ends a Markdown code block, and more text follows it").
				WithHint("delete the lines with ```, and all that is not part of the table")
		}
		text = text[:closing]
	}
	return &diag.Source{Name: source.Name, Text: strings.Repeat("\n", strings.Count(opening, "\n")) + text}, nil
}

type scanner struct {
	source    *diag.Source
	separator byte // '\n' in a file of one column
	offset    int
	rowCount  int
	cells     []cell // reused for each row
}

func (s *scanner) isAtEOF() bool { return s.offset >= len(s.source.Text) }

func (s *scanner) scanRow(g *grid) (row, *diag.Diagnostic) {
	s.rowCount++
	s.cells = s.cells[:0]
	hasContent := false
	for hasMore := true; hasMore; s.offset++ {
		c, diagnostic := s.scanCell()
		if diagnostic != nil {
			return row{}, diagnostic
		}
		if len(s.cells) < limits.MaxColumns {
			s.cells = append(s.cells, c)
		} else if c.text != "" {
			return row{}, g.newColumnLimitError()
		}
		hasContent = hasContent || c.text != ""
		hasMore = !s.isAtEOF() && s.source.Text[s.offset] != '\n'
	}
	if !hasContent {
		return row{}, nil
	}
	return row{s.rowCount, append([]cell(nil), s.cells...)}, nil
}

// scanCell reads one cell and leaves offset at the next separator or newline.
func (s *scanner) scanCell() (cell, *diag.Diagnostic) {
	text, start := s.source.Text, s.skipSpaces(s.offset)
	end := s.findCellEnd(start)
	if start < len(text) && text[start] == '"' {
		closing := findClosingQuote(text, start)
		if closing < 0 {
			return cell{}, s.newQuoteError(start, "this quote is never closed")
		}
		if after := s.skipSpaces(closing + 1); s.isCellEnd(after) {
			s.offset = after
			c := newTrimmedCell(text[start+1:closing], start+1, quotedText)
			c.text = strings.ReplaceAll(c.text, `""`, `"`)
			return c, nil
		}
		// `"Run!" she said` is unquoted text if its quotes are balanced within the cell.
		if closing > end || strings.Count(text[start:end], `"`)%2 == 1 {
			return cell{}, s.newQuoteError(start, "this cell starts with a quote, but doesn't end with the next one")
		}
	}
	s.offset = end
	return newTrimmedCell(text[start:end], start, unquotedText), nil
}

func (s *scanner) isCellEnd(i int) bool {
	return i >= len(s.source.Text) || s.source.Text[i] == s.separator || s.source.Text[i] == '\n'
}

func (s *scanner) findCellEnd(i int) int {
	for !s.isCellEnd(i) {
		i++
	}
	return i
}

func (s *scanner) skipSpaces(i int) int {
	for !s.isCellEnd(i) && (s.source.Text[i] == ' ' || s.source.Text[i] == '\t') {
		i++
	}
	return i
}

func (s *scanner) newQuoteError(offset int, message string) *diag.Diagnostic {
	return diag.Errorf(diag.CodeSheetSyntax, diag.OffsetLocation(s.source, offset), "%s", message).
		WithHint(`put the whole cell in quotes, and double each quote inside it: "She said ""Run"", and ran"`)
}

// findClosingQuote finds the first quote after opening that is not doubled, or -1.
func findClosingQuote(text string, opening int) int {
	for i := opening + 1; ; i += 2 {
		next := strings.IndexByte(text[i:], '"')
		if next < 0 {
			return -1
		}
		if i += next; !strings.HasPrefix(text[i:], `""`) {
			return i
		}
	}
}

func newTrimmedCell(text string, offset int, kind cellKind) cell {
	rest := strings.TrimLeftFunc(text, isPadding)
	return cell{text: strings.TrimRightFunc(rest, isPadding), offset: int32(offset + len(text) - len(rest)), kind: kind}
}

// isPadding reports whether r is whitespace or a zero-width character, which pasted text often contains.
func isPadding(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' }

type textFile struct{ source *diag.Source }

func (t textFile) getLocation(r *row, column int) diag.Location {
	if r == nil {
		return t.source
	}
	if column >= len(r.cells) {
		last := &r.cells[len(r.cells)-1]
		return diag.OffsetLocation(textCell{t.source, last}, len(last.text))
	}
	return textCell{t.source, &r.cells[column]}
}

type textCell struct {
	source *diag.Source
	cell   *cell
}

func (c textCell) Position() diag.Position {
	return c.source.ResolveRange(c.getSourceOffset(0), c.getSourceOffset(len(c.cell.text)))
}

func (c textCell) PositionAt(offset int) diag.Position {
	return c.source.PositionAt(c.getSourceOffset(offset))
}

// getSourceOffset maps an offset in the cell's decoded text to one in the file, where quotes are doubled.
func (c textCell) getSourceOffset(offset int) int {
	offset = max(0, min(offset, len(c.cell.text)))
	if c.cell.kind == quotedText {
		offset += strings.Count(c.cell.text[:offset], `"`)
	}
	return int(c.cell.offset) + offset
}
