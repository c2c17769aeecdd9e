package report

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"punchboard/components"
	"punchboard/components/markup"
)

// GameStats summarizes all printed pieces of a game.
type GameStats struct {
	Name       string           `json:"name"`
	Pieces     int              `json:"pieces"`
	Components []ComponentStats `json:"components"`
	// ShrunkTexts needs a layout, so ComputeStats leaves it to the caller.
	ShrunkTexts []ShrunkText `json:"shrunk_texts,omitempty"`
}

// ComponentStats summarizes one component.
type ComponentStats struct {
	Name          string      `json:"name"`
	Title         string      `json:"title"`
	Kind          string      `json:"kind"`
	Pieces        int         `json:"pieces"`
	DistinctCount int         `json:"different"`
	Histograms    []Histogram `json:"spreads,omitempty"`
	Ranking       *Ranking    `json:"ranking,omitempty"` // set by addRankings
	Fit           *Fit        `json:"fit,omitempty"`     // set by addFits
}

// A Histogram counts pieces, including copies, by the value of one field.
type Histogram struct {
	Field string   `json:"field"`
	Bins  []Bin    `json:"bars"`
	Mean  *float64 `json:"mean,omitempty"` // set for numeric fields; excludes blank cells
}

// Bin is one value, or one range of numbers.
type Bin struct {
	Label  string `json:"label"`
	Pieces int    `json:"pieces"`
}

// Above maxBins distinct values, numbers are grouped into ranges, and a text field gets no histogram.
const maxBins = 16

// ComputeStats counts g's pieces, and builds a histogram for each numeric or categorical field.
func ComputeStats(g *components.Game) GameStats {
	stats, usage := GameStats{Name: g.Name, Components: []ComponentStats{}}, g.AnalyzeFieldUsage()
	for _, c := range g.Components {
		items := c.ListIncludedItems()
		componentStats := ComponentStats{Name: c.Name, Title: c.Title(), Kind: c.Kind, Pieces: c.PieceCount(), DistinctCount: len(items)}
		for _, field := range c.Fields {
			if field.Name == "id" || c.IsCount(field) || len(items) < 2 || usage.IsLayoutOnly(c, field) {
				continue
			}
			if histogram, ok := computeHistogram(field, items); ok {
				componentStats.Histograms = append(componentStats.Histograms, histogram)
			}
		}
		stats.Pieces += componentStats.Pieces
		stats.Components = append(stats.Components, componentStats)
	}
	return stats
}

type valueFrequency struct {
	value      components.Value
	pieceCount int
}

func computeHistogram(field *components.Field, items []*components.Item) (Histogram, bool) {
	var frequencies []valueFrequency
	index, blankCount, valueCount := map[string]int{}, 0, 0
	for _, item := range items {
		values := []components.Value{item.GetField(field.Name)}
		if values[0].IsBlank() {
			blankCount += item.Count
			continue
		}
		if values[0].Kind() == components.List {
			values = values[0].List()
		}
		for _, v := range values {
			i, exists := index[v.Key()]
			if !exists {
				i, index[v.Key()], frequencies = len(frequencies), len(frequencies), append(frequencies, valueFrequency{value: v})
			}
			frequencies[i].pieceCount += item.Count
			valueCount++
		}
	}
	const maxCategoryLength = 24
	hasLongValue := slices.ContainsFunc(frequencies, func(t valueFrequency) bool { return utf8.RuneCountInString(t.value.Text()) > maxCategoryLength })
	if !field.IsNumeric && (hasLongValue || len(frequencies) > maxBins || len(frequencies) == valueCount && field.Ref == nil) || valueCount == 0 {
		return Histogram{}, false
	}
	slices.SortFunc(frequencies, func(a, b valueFrequency) int { return components.CompareValues(a.value, b.value) })
	histogram := Histogram{Field: field.Header}
	if field.IsNumeric {
		histogram.Mean = computeMean(frequencies)
	}
	step := (len(frequencies) + maxBins - 1) / maxBins
	if step > 1 {
		histogram.Bins = groupIntoBins(frequencies)
	}
	for i := 0; step == 1 && i < len(frequencies); i++ {
		label := frequencies[i].value.Text()
		if plain := markup.StripMarkup(label); plain != "" {
			label = plain
		}
		histogram.Bins = append(histogram.Bins, Bin{label, frequencies[i].pieceCount})
	}
	if blankCount > 0 {
		histogram.Bins = append(histogram.Bins, Bin{"blank", blankCount})
	}
	return histogram, true
}

func computeMean(frequencies []valueFrequency) *float64 {
	var sum, pieceCount float64
	for _, t := range frequencies {
		n, _ := t.value.Number()
		sum, pieceCount = sum+float64(n*float64(t.pieceCount)), pieceCount+float64(t.pieceCount)
	}
	return new(sum / pieceCount)
}

// groupIntoBins groups sorted numbers into equal-width bins, each labelled with its minimum and maximum value.
func groupIntoBins(frequencies []valueFrequency) (bars []Bin) {
	const binCount = 10
	minValue, _ := frequencies[0].value.Number()
	maxValue, _ := frequencies[len(frequencies)-1].value.Number()
	current, first := -1, ""
	for _, t := range frequencies {
		n, _ := t.value.Number()
		if binIndex := min(int((n-minValue)/(maxValue-minValue)*binCount), binCount-1); binIndex != current {
			current, first = binIndex, t.value.Text()
			bars = append(bars, Bin{first, t.pieceCount})
			continue
		}
		bars[len(bars)-1] = Bin{first + " to " + t.value.Text(), bars[len(bars)-1].Pieces + t.pieceCount}
	}
	return bars
}

// WriteStats prints the piece counts and a chart for each histogram.
func WriteStats(w io.Writer, stats GameStats) error {
	var out strings.Builder
	fmt.Fprintf(&out, "%s: %d in the box\n", replaceControlCharacters(stats.Name), stats.Pieces)
	var rows []chartRow
	for _, c := range stats.Components {
		rows = append(rows, chartRow{cells: []string{c.Title, c.Kind, strconv.Itoa(c.Pieces), fmt.Sprintf("%d different", c.DistinctCount)}})
	}
	writeChart(&out, rows)
	for _, c := range stats.Components {
		for _, histogram := range c.Histograms {
			fmt.Fprintf(&out, "\n%s by %s", replaceControlCharacters(c.Title), replaceControlCharacters(histogram.Field))
			if histogram.Mean != nil {
				fmt.Fprintf(&out, " (mean %.2f)", *histogram.Mean)
			}
			out.WriteString("\n")
			rows = nil
			for _, bar := range histogram.Bins {
				rows = append(rows, chartRow{[]string{bar.Label, strconv.Itoa(bar.Pieces)}, float64(bar.Pieces)})
			}
			writeChart(&out, rows)
		}
	}
	writeShrunkTexts(&out, stats.ShrunkTexts)
	_, err := io.WriteString(w, out.String())
	return err
}
