package diff

import (
	"slices"
	"strings"

	"punchboard/components/markup"
	"punchboard/internal/diag"
)

// StripTags returns i with the tags removed from its fields, for readers who know the pieces but not their source.
func (i Item) StripTags() Item {
	i.Fields = slices.Clone(i.Fields)
	for index, field := range i.Fields {
		i.Fields[index] = field.StripTags()
	}
	return i
}

// StripTags returns f without markup if it has tags, unless Old and New differ only in their markup.
func (f Field) StripTags() Field {
	if !strings.Contains(f.Old+f.New, "<") {
		return f
	}
	if plain := (Field{f.Name, stripTags(f.Old), stripTags(f.New)}); plain.Old != plain.New {
		return plain
	}
	return f
}

// stripTags removes every matched pair of tags, since a former text may name a style that no longer exists. Icons keep their names.
func stripTags(text string) string {
	var plain strings.Builder
	for _, span := range markup.ApplyTags(markup.AppendSpans(nil, text, nil, markup.Span{}), func(string, diag.Location) bool { return true }) {
		if span.Icon != "" {
			plain.WriteString(":" + span.Icon + ":")
		}
		plain.WriteString(strings.ReplaceAll(span.Text, markup.LineSeparator, "\n"))
	}
	return plain.String()
}
