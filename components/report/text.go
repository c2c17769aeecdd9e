// Package report computes a game's probability distributions and piece statistics, and formats them as text.
package report

import (
	"fmt"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A chartRow is a label, value cells and a bar length.
type chartRow struct {
	cells []string
	size  float64
}

// writeChart left-aligns labels, right-aligns values, and scales the longest bar to full width.
func writeChart(out *strings.Builder, rows []chartRow) {
	var widths []int
	maxSize := 0.0
	for _, row := range rows {
		maxSize = max(maxSize, row.size)
		for i, cell := range row.cells {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], utf8.RuneCountInString(replaceControlCharacters(cell)))
		}
	}
	for _, row := range rows {
		line := fmt.Sprintf("  %-*s", widths[0], replaceControlCharacters(row.cells[0]))
		for i, cell := range row.cells[1:] {
			line += fmt.Sprintf("  %*s", widths[i+1], replaceControlCharacters(cell))
		}
		if row.size > 0 {
			line += "  " + renderBar(row.size/maxSize)
		}
		out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
}

func renderBar(fraction float64) string {
	const width = 30
	eighths := int(math.Round(fraction * width * 8))
	return strings.Repeat("█", eighths/8) + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
}

// replaceControlCharacters replaces control characters with spaces, so that text cannot contain line breaks or terminal escape
// sequences.
func replaceControlCharacters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
