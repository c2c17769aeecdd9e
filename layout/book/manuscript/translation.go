package manuscript

import (
	"sort"
	"strings"

	"punchboard/components/markup"
	"punchboard/components/translation"
	"punchboard/internal/cache"
	"punchboard/internal/diag"
)

const (
	rulebookGroup = "rulebook"
	rulebookOrder = 1 << 30 // after the game's other strings
)

var (
	blockPrefixPattern = cache.CompileRegexpLazily(`^[ \t>]*((?:(?:[-*+]|\d{1,9}[.)])[ \t]+[ \t>]*)*)(#{1,6}[ \t]+)?`)
	nonProsePattern    = cache.CompileRegexpLazily(`^(?:@[a-zA-Z]|\[[^\]]+\]:|[-=_*| \t:]*$)`)
	delimiterPattern   = cache.CompileRegexpLazily(`^[ \t>]*[-:| \t]*-[-:| \t]*$`)
	destinationPattern = cache.CompileRegexpLazily(`\]\((?:[^(){}]|\{[^}]*\})*\)`)
	softBreakPattern   = cache.CompileRegexpLazily(`([^ \\]) ?\n[ \t>]*`)
	hardBreakPattern   = cache.CompileRegexpLazily(`(?: {2,}|\\)\n[ \t>]*`)
)

// A proseUnit is the text of one paragraph, heading, list item or table cell, without its Markdown prefix.
type proseUnit struct {
	start, end   int // byte offsets in the source
	isSingleLine bool
	isCell       bool

	entry                          translation.Entry
	row                            *translation.Row // nil if it is untranslated
	translatedStart, translatedEnd int
}

// splitProse returns the units of a Markdown text, in order.
func splitProse(text string) (units []proseUnit) {
	lines := strings.Split(text, "\n")
	offset, openFence, isInParagraph, isInTable, quoteDepth := 0, "", false, false, 0
	for i, line := range lines {
		lineStart, wasFenced := offset, openFence != ""
		offset += len(line) + 1
		prefix := blockPrefixPattern().FindStringSubmatch(line)
		unit := proseUnit{start: lineStart + len(prefix[0]), end: lineStart + len(strings.TrimRight(line, " \t")), isSingleLine: prefix[2] != ""}
		var isFenced bool
		openFence, isFenced = trackFence(openFence, line)
		startsTable := i+1 < len(lines) && strings.Contains(line, "|") && strings.Contains(lines[i+1], "|") && delimiterPattern().MatchString(lines[i+1])
		isInTable = startsTable || isInTable && (strings.Contains(line, "|") || controlPattern().MatchString(line))
		continuesParagraph := isInParagraph && prefix[1] == "" && prefix[2] == "" && strings.Count(prefix[0], ">") <= quoteDepth
		isInParagraph = false
		switch {
		case isFenced && (!wasFenced || openFence == ""), unit.end <= unit.start:
		case isFenced:
			units = append(units, unit)
		case nonProsePattern().MatchString(line[len(prefix[0]):]):
		case isInTable:
			units = append(units, splitCells(text, unit.start, unit.end)...)
		case continuesParagraph:
			units[len(units)-1].end, isInParagraph = unit.end, true
		default:
			units, isInParagraph, quoteDepth = append(units, unit), !unit.isSingleLine, strings.Count(prefix[0], ">")
		}
	}
	return units
}

func splitCells(text string, start, end int) (cells []proseUnit) {
	for i := start; i <= end; i++ {
		switch {
		case i == end || text[i] == '|':
			cells, start = append(cells, proseUnit{start: start, end: i, isSingleLine: true, isCell: true}), i+1
		case text[i] == '\\' && i+1 < end:
			i++
		case text[i] == '{':
			i = max(i, markup.FindBraceEnd(text[:end], i)-1)
		}
	}
	return cells
}

// formatTranslation returns the unit's translation as Markdown that stays inside its block.
func (u *proseUnit) formatTranslation() string {
	lines := strings.FieldsFunc(u.row.Translation, func(r rune) bool { return r == '\n' })
	switch {
	case u.isCell:
		text := strings.Join(lines, " ")
		var parts []string
		for _, cell := range splitCells(text, 0, len(text)) {
			parts = append(parts, text[cell.start:cell.end])
		}
		return " " + strings.Join(parts, `\|`) + " "
	case u.isSingleLine:
		return strings.Join(lines, " ")
	}
	return strings.Join(lines, "\\\n")
}

// translateSource replaces r.source by its translation, whose offsets resolve to the sheet or to the original file.
func (r *reader) translateSource() {
	if r.Game.Catalog == nil {
		return
	}
	original, copiedEnd := r.source, 0
	var text strings.Builder
	for _, unit := range splitProse(original.Text) {
		content := original.Text[unit.start:unit.end]
		if !translation.HasWords(destinationPattern().ReplaceAllString(content, "]")) {
			continue
		}
		source := hardBreakPattern().ReplaceAllString(softBreakPattern().ReplaceAllString(content, "$1 "), "\n")
		unit.entry = translation.Entry{Group: rulebookGroup, Source: translation.NormalizeSource(source), Order: rulebookOrder + unit.start}
		if unit.row = r.Game.Catalog.Find(unit.entry); unit.row != nil {
			content = unit.formatTranslation()
		}
		text.WriteString(original.Text[copiedEnd:unit.start])
		unit.translatedStart, unit.translatedEnd, copiedEnd = text.Len(), text.Len()+len(content), unit.end
		text.WriteString(content)
		r.units = append(r.units, unit)
	}
	text.WriteString(original.Text[copiedEnd:])
	r.source = &strippedSource{Name: original.Name, Text: text.String(), original: original.original, resolveOffset: func(offset int) diag.Position {
		next := sort.Search(len(r.units), func(i int) bool { return r.units[i].translatedStart > offset })
		if next == 0 {
			return original.PositionAt(offset)
		}
		unit := &r.units[next-1]
		if unit.row != nil && offset < unit.translatedEnd {
			return diag.OffsetLocation(unit.row.Location, offset-unit.translatedStart).Position()
		}
		return original.PositionAt(offset - unit.translatedEnd + unit.end)
	}}
}

// findUnits returns the units that start in the bytes [start, end) of r.source.
func (r *reader) findUnits(start, end int) []proseUnit {
	findIndex := func(offset int) int {
		return sort.Search(len(r.units), func(i int) bool { return r.units[i].translatedStart >= offset })
	}
	return r.units[findIndex(start):findIndex(end)]
}

// recordUnits records the units that start on a printed line.
func (r *reader) recordUnits(line sourceSpan) {
	for _, unit := range r.findUnits(line.start, line.start+len(line.text)) {
		r.Game.Catalog.Record(unit.entry)
	}
}

// findSourceHeading returns the untranslated text of the heading that starts at offset, or "".
func (r *reader) findSourceHeading(offset int) string {
	line, _, _ := strings.Cut(r.source.Text[offset:], "\n")
	if units := r.findUnits(offset, offset+len(line)); len(units) > 0 && units[0].row != nil {
		return units[0].entry.Source
	}
	return ""
}

// translateSpan returns the translation of a command's caption or column, as a span of its own source.
func (r *reader) translateSpan(span sourceSpan) sourceSpan {
	if r.Game.Catalog == nil || !translation.HasWords(destinationPattern().ReplaceAllString(span.text, "]")) {
		return span
	}
	entry := translation.Entry{Group: rulebookGroup, Source: translation.NormalizeSource(span.text), Order: rulebookOrder + span.start}
	r.Game.Catalog.Record(entry)
	row := r.Game.Catalog.Find(entry)
	if row == nil {
		return span
	}
	resolveOffset := func(offset int) diag.Position { return diag.OffsetLocation(row.Location, offset).Position() }
	return sourceSpan{text: row.Translation, source: &strippedSource{Text: row.Translation, original: r.source.original, resolveOffset: resolveOffset}}
}
