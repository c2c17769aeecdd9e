package web

import (
	"cmp"
	"slices"
	"strings"

	"punchboard/internal/scene"
	"punchboard/layout/book"
	"punchboard/layout/text"
)

// minTextContrast rejects colours that were chosen for a dark rulebook, since the page is white.
const minTextContrast = 2.4

// newRuleSpan returns the text of span, styled by its Markdown and its tags.
func newRuleSpan(span book.Span) ruleSpan {
	style, run := span.Style, cmp.Or(span.Style.Run, &text.Style{})
	var classes []string
	for class, isSet := range map[string]bool{
		"bold": span.Bold || style.Bold, "italic": span.Italic != style.Italic, "struck": span.Strikethrough || run.Strikethrough, "code": span.Code,
		"underlined": run.Underline, "superscript": run.Script == text.Superscript, "subscript": run.Script == text.Subscript,
		"small-caps": run.SmallCaps, "uppercase": style.Uppercase,
	} {
		if isSet {
			classes = append(classes, class)
		}
	}
	slices.Sort(classes)
	entry := ruleSpan{Text: span.Text, Classes: strings.Join(classes, " ")}
	if color := style.Color.CompositeOver(scene.White); scene.ComputeContrast(color, scene.White) >= minTextContrast {
		entry.Color = color.Hex()
	}
	return entry
}
