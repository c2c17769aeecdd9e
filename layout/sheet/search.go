package sheet

import (
	"slices"
	"strings"

	"punchboard/internal/scene"
)

// drawHiddenName draws piece.Name as invisible searchable text, unless the front already contains it.
func (a *renderCache) drawHiddenName(piece *scene.Piece) []scene.Node {
	var printed strings.Builder
	if piece.Front != nil && containsSearchableName(piece.Front.Nodes, piece.Name, &printed) || strings.Contains(normalizeSearchText(printed.String()), normalizeSearchText(piece.Name)) {
		return nil
	}
	box := scene.Rect{X: piece.Size.W * 0.1, Y: piece.Size.H * 0.4, W: piece.Size.W * 0.8, H: piece.Size.H * 0.2}
	nodes := slices.Clone(a.labels.drawLine(piece.Name, 3, box, false))
	for i, n := range nodes {
		nodes[i] = makeInvisible(n)
	}
	return nodes
}

func makeInvisible(n scene.Node) scene.Node {
	if run, ok := n.(*scene.Text); ok {
		hidden := *run
		hidden.IsInvisible = true
		return &hidden
	}
	return n
}

// normalizeSearchText removes letter case and whitespace, which PDF search ignores.
func normalizeSearchText(text string) string {
	return strings.ToLower(strings.Join(strings.Fields(text), ""))
}

// containsSearchableName appends searchable text to collected, and stops at a run that contains name.
func containsSearchableName(nodes []scene.Node, name string, collected *strings.Builder) (found bool) {
	collectText := func(n *scene.Text, _ scene.Matrix) {
		if !found && !isLetterspaced(n) {
			collected.WriteString(n.Source)
			found = strings.Contains(n.Source, name)
		}
	}
	scene.WalkLeaves(nodes, scene.Identity, func(*scene.Shape, scene.Matrix) {}, collectText, func(*scene.Image, scene.Matrix) {})
	return found
}

// isLetterspaced reports whether a PDF viewer may interpret run's glyph gaps as spaces, which breaks search.
func isLetterspaced(run *scene.Text) bool {
	const maxMeanGapEms = 0.025 // kerning is mostly negative
	remaining := 0.0
	for i := 1; i < len(run.Glyphs); i++ {
		before := run.Glyphs[i-1]
		remaining += float64(run.Glyphs[i].X-before.X)/run.Size - run.Font.Advance(before.ID) - maxMeanGapEms
	}
	return remaining > 0
}
