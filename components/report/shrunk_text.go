package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"punchboard/internal/scene"
	"punchboard/internal/units"
)

// A ShrunkText is a text of one piece that is set smaller than its font_size. Sizes are in points.
type ShrunkText struct {
	Component    string  `json:"component"`
	ID           string  `json:"id"`
	Name         string  `json:"name"`
	Side         string  `json:"side"`
	Text         string  `json:"text"` // as the template gives it, such as "{rules}"
	DeclaredSize float64 `json:"font_size"`
	Size         float64 `json:"size"`
	Group        string  `json:"font_size_group,omitempty"`
}

// ListShrunkTexts returns the shrunk texts of the printed pieces, most reduced first. Of a font_size_group, it lists only the
// texts that determine its size.
func ListShrunkTexts(pieces []*scene.Piece) (texts []ShrunkText) {
	toPoints := func(mm float64) float64 { return math.Round(100*mm/units.Point) / 100 }
	for _, piece := range pieces {
		for i, face := range []*scene.Face{piece.Front, piece.Back} {
			if face == nil || piece.Count == 0 {
				continue
			}
			for _, t := range face.ShrunkTexts {
				if !t.IsLimitedByGroup {
					texts = append(texts, ShrunkText{piece.Component, piece.ID, piece.Name, []string{"front", "back"}[i], t.Source, toPoints(t.DeclaredSize), toPoints(t.Size), t.Group})
				}
			}
		}
	}
	slices.SortStableFunc(texts, func(a, b ShrunkText) int { return cmp.Compare(a.Size/a.DeclaredSize, b.Size/b.DeclaredSize) })
	return texts
}

func writeShrunkTexts(out *strings.Builder, texts []ShrunkText) {
	const maxListedCount, maxSourceLength = 20, 24
	if len(texts) == 0 {
		return
	}
	out.WriteString("\nText that shrank to fit\n")
	var rows []chartRow
	for _, t := range texts[:min(len(texts), maxListedCount)] {
		source := []rune(t.Text)
		if len(source) > maxSourceLength {
			source = append(source[:maxSourceLength-1], '…')
		}
		label := t.Component + "/" + t.ID + "  " + string(source)
		if t.Group != "" {
			label += " (and its group " + t.Group + ")"
		}
		rows = append(rows, chartRow{cells: []string{label, fmt.Sprintf("%g → %g pt", t.DeclaredSize, t.Size), fmt.Sprintf("%.0f%%", 100*t.Size/t.DeclaredSize)}})
	}
	if writeChart(out, rows); len(texts) > maxListedCount {
		fmt.Fprintf(out, "  and %d more, which --json lists\n", len(texts)-maxListedCount)
	}
}
