package report

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"punchboard/components"
	"punchboard/components/markup"
	"punchboard/internal/gamefs"
)

// A fitColumn is one candidate term, with its value for each item.
type fitColumn struct {
	name   string
	values []float64
}

// A label on fewer items would fit each of them exactly, and so hide them as outliers.
const minLabelItemCount = 3

const maxLabelLength = 24

// listFitColumns returns a term for each numeric field, and an indicator for each common category and keyword.
func listFitColumns(g *components.Game, target *components.Field, items []*components.Item) (numeric, indicators []fitColumn) {
	c, usage := items[0].Collection, g.AnalyzeFieldUsage()
	for _, field := range c.Fields {
		// A computed field is usually a formula of the others, or of the target itself.
		if field == target || field.IsComputed || c.IsCount(field) || usage.IsLayoutOnly(c, field) || slices.Contains([]string{"id", "name", "title", "number"}, field.Name) {
			continue
		}
		if values, isNumeric := readNumbers(field, items); isNumeric {
			numeric = append(numeric, fitColumn{field.Name, values})
		} else {
			indicators = append(indicators, listIndicators(g, field, items)...)
		}
	}
	return numeric, indicators
}

// readNumbers counts a blank, and a rare cell such as "X" or "*", as 0. isNumeric is false if over a fifth of the filled cells are not numbers.
func readNumbers(field *components.Field, items []*components.Item) (values []float64, isNumeric bool) {
	numberCount, textCount := 0, 0
	for _, item := range items {
		cell := item.GetField(field.Name)
		number, isNumber := cell.Number()
		if isNumber {
			numberCount++
		} else if number = 0; !cell.IsBlank() {
			textCount++
		}
		values = append(values, number)
	}
	return values, numberCount > 4*textCount
}

func listIndicators(g *components.Game, field *components.Field, items []*components.Item) (columns []fitColumn) {
	rowsByLabel, isCategory := map[string][]int{}, true
	var labels []string // as first spelt
	keywords := listGlossaryKeywords(g)
	for row, item := range items {
		cellLabels := listLabels(item.GetField(field.Name), keywords)
		isCategory = isCategory && len(cellLabels) == 1
		for _, label := range cellLabels {
			key := gamefs.FoldCase(label)
			if rowsByLabel[key] == nil {
				labels = append(labels, label)
			}
			rowsByLabel[key] = slices.Compact(append(rowsByLabel[key], row))
		}
	}
	getRows := func(label string) []int { return rowsByLabel[gamefs.FoldCase(label)] }
	slices.SortStableFunc(labels, func(a, b string) int { return cmp.Compare(len(getRows(b)), len(getRows(a))) })
	if isCategory {
		labels = labels[1:] // the most common value is the baseline, which the constant term covers
	}
	for _, label := range labels[:min(len(labels), maxFitTerms)] {
		if len(getRows(label)) < minLabelItemCount {
			break
		}
		column := fitColumn{field.Name + ": " + label, make([]float64, len(items))}
		for _, row := range getRows(label) {
			column.values[row] = 1
		}
		columns = append(columns, column)
	}
	return columns
}

// listLabels returns a cell's category, the entries of its list or, in longer text, its bold words and glossary keywords.
func listLabels(cell components.Value, keywords []string) (labels []string) {
	if cell.Kind() == components.List {
		for _, entry := range cell.List() {
			labels = append(labels, entry.Text())
		}
		return labels
	}
	plainText := markup.StripMarkup(cell.Text())
	for label := range strings.FieldsFuncSeq(plainText, func(r rune) bool { return r == ',' || r == ';' }) {
		labels = append(labels, strings.TrimSpace(label))
	}
	isProse := func(label string) bool {
		return utf8.RuneCountInString(label) > maxLabelLength || strings.HasSuffix(label, ".")
	}
	if !slices.ContainsFunc(labels, isProse) {
		return labels
	}
	labels = nil
	for _, span := range markup.AppendSpans(nil, cell.Text(), nil, markup.Span{}) {
		if label := strings.Trim(span.Text, " .,:;0123456789"); span.Bold && label != "" && !isProse(label) {
			labels = append(labels, label)
		}
	}
	words := "_" + components.FieldName(plainText) + "_"
	for _, keyword := range keywords {
		if strings.Contains(words, "_"+components.FieldName(keyword)+"_") {
			labels = append(labels, keyword)
		}
	}
	return labels
}

func listGlossaryKeywords(g *components.Game) (keywords []string) {
	if glossary := g.FindGlossary(); glossary != nil {
		for _, item := range glossary.Items {
			keywords = append(keywords, item.Name())
		}
	}
	return keywords
}
