package manuscript

import (
	"slices"
	"strings"
	"unicode"

	"punchboard/components"
	"punchboard/components/markup"
	"punchboard/internal/cache"
	"punchboard/internal/diag"
	"punchboard/layout"
	"punchboard/layout/book"
	"punchboard/layout/text"
)

// A column of @table builds one cell for each entry. isText selects start alignment.
type column struct {
	heading   book.Text
	buildCell func(entry components.Value, lineScope scope) (c book.Cell, isText bool)
}

func (r *reader) runTableCommand(c commandCall) []book.Block {
	list, columnSpecs, _ := c.arguments.cutAtSeparator(':')
	value, ok := r.evaluateExpression(list, c.scope)
	if !ok {
		return nil
	}
	entries := r.listEntries(value, list.getLocation())
	if len(entries) == 0 {
		return nil
	}
	var columns []column
	for _, e := range columnSpecs.splitArguments() {
		columns = append(columns, r.parseColumn(e, entries[0], c.scope))
	}
	if len(columns) == 0 {
		columns = r.buildDefaultColumns(entries, list.getLocation())
	}
	if !r.consumeBudget(len(entries)*len(columns), 0, list.getLocation()) {
		return nil
	}
	t := &book.Table{Frame: c.frame, Rows: make([][]book.Cell, len(entries))}
	for _, column := range columns {
		align := text.Center
		for i, entry := range entries {
			cell, isText := column.buildCell(entry, c.scope.bindEntry(entry, i))
			if t.Rows[i] = append(t.Rows[i], cell); isText {
				align = text.Start
			}
		}
		t.Header, t.Alignments = append(t.Header, book.Cell{Text: column.heading}), append(t.Alignments, align)
	}
	return []book.Block{t}
}

func (r *reader) buildValueCell(v components.Value) (book.Cell, bool) {
	_, isNumber := v.Number()
	switch {
	case v.Kind() == components.Bool && v.IsTruthy():
		return book.Cell{Text: book.NewPlainText("✓", v.Location())}, false
	case v.Kind() == components.Bool:
		return book.Cell{Text: book.NewPlainText("–", v.Location())}, false
	}
	t := r.applyTypography(r.loadIcons(r.evaluator.Localize(v).ParseMarkup()), true)
	return book.Cell{Text: t}, !isNumber && hasLetters(t)
}

func hasLetters(t book.Text) bool { return strings.ContainsFunc(t.PlainText(), unicode.IsLetter) }

var markdownImagePattern = cache.CompileRegexpLazily(`!\[[^\]]*\]\(((?:[^(){}]|\{[^}]*\})*)\)`)

// buildQuotedCell evaluates a quoted column, which may contain Markdown images.
func (r *reader) buildQuotedCell(e sourceSpan, lineScope scope) book.Cell {
	var t book.Text
	appendText := func(from, to int) {
		t = append(t, r.interpolateRichText(e.text[from:to], diag.OffsetLocation(e.source, e.start+from), lineScope)...)
	}
	offset := 0
	for _, match := range markdownImagePattern().FindAllStringSubmatchIndex(e.text, -1) {
		appendText(offset, match[0])
		offset = match[1]
		address := e.sliceTrimmed(match[2], match[3])
		name, ok := r.interpolateString(address.text, address.getLocation(), lineScope)
		if !ok {
			continue
		}
		if p, _ := r.loadImage(name, address.getLocation()); match[1]-match[0] == len(e.text) {
			return book.Cell{Image: p}
		} else if p != nil {
			t = append(t, newInlineImageSpan(p, address.getLocation()))
		}
	}
	appendText(offset, len(e.text))
	return book.Cell{Text: t}
}

func (r *reader) parseColumn(e sourceSpan, first components.Value, outer scope) column {
	heading, content, hasHeading := e.cutAtSeparator('=')
	var field *components.Field
	if !hasHeading {
		content = e
	}
	if item := first.Item(); item != nil {
		field = item.Collection.GetField(content.text)
	}
	var c column
	switch {
	case hasHeading:
		if isQuoted(heading.text) {
			heading = heading.sliceTrimmed(1, len(heading.text)-1)
		}
		heading = r.translateSpan(heading)
		c.heading = r.interpolateRichText(heading.text, heading.getLocation(), outer)
	case field != nil:
		c.heading = book.NewPlainText(r.Game.TranslateLabel(layout.FormatLabel(field.Header)), e.getLocation())
	case e.text != "piece" && !strings.ContainsAny(e.text, `"'(`):
		c.heading = book.NewPlainText(r.Game.TranslateLabel(layout.FormatLabel(e.text)), e.getLocation())
	}
	c.buildCell = func(entry components.Value, lineScope scope) (book.Cell, bool) {
		switch {
		case content.text == "piece" && field == nil:
			if entry.Item() == nil || entry.Item().Collection.Kind == "" {
				r.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeTypeMismatch, content.getLocation(), "the piece column requires a component's items"))
			}
			return book.Cell{Image: r.renderThumbnail(entry.Item(), "front", content.getLocation())}, false
		case isQuoted(content.text):
			cell := r.buildQuotedCell(r.translateSpan(content.sliceTrimmed(1, len(content.text)-1)), lineScope)
			return cell, hasLetters(cell.Text)
		case field != nil && strings.EqualFold(content.text, field.Header), slices.Contains(entry.Keys(), content.text):
			return r.buildValueCell(r.evaluator.ReadField(entry, content.text))
		}
		value, _ := r.evaluateExpression(content, lineScope)
		if value.Kind() == components.Odds {
			r.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeTypeMismatch, content.getLocation(), "odds can't be printed in a cell").WithHint("print mean(…), or percent(chance(…))"))
			return book.Cell{}, false
		}
		return r.buildValueCell(value)
	}
	return c
}

// isQuoted reports whether s is a single string literal, ignoring quotes inside braces.
func isQuoted(s string) bool {
	if len(s) < 2 || s[0] != '"' && s[0] != '\'' {
		return false
	}
	for i := 1; i < len(s); i++ {
		switch s[i] {
		case '{':
			i = max(i, markup.FindBraceEnd(s, i)-1)
		case s[0]:
			return i == len(s)-1
		}
	}
	return false
}

// buildDefaultColumns returns a column for each non-blank field, except notes and an id that accompanies a name.
func (r *reader) buildDefaultColumns(entries []components.Value, location diag.Location) (columns []column) {
	add := func(name, header string) {
		if !slices.ContainsFunc(entries, func(v components.Value) bool { return !v.GetField(name).IsBlank() }) {
			return
		}
		columns = append(columns, column{book.NewPlainText(r.Game.TranslateLabel(layout.FormatLabel(header)), location), func(entry components.Value, _ scope) (book.Cell, bool) {
			return r.buildValueCell(r.evaluator.ReadField(entry, name))
		}})
	}
	if item := entries[0].Item(); item != nil {
		for _, field := range item.Collection.Fields {
			if !field.IsNote() && (field.Name != "id" || item.Collection.GetField("name") == nil) {
				add(field.Header, field.Header)
			}
		}
	}
	for _, key := range entries[0].Keys() {
		add(key, key)
	}
	if len(columns) == 0 {
		return []column{{nil, func(entry components.Value, _ scope) (book.Cell, bool) { return r.buildValueCell(entry) }}}
	}
	return columns
}
