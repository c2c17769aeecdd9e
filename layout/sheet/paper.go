package sheet

import (
	"fmt"
	"strings"

	"punchboard/internal/diag"
	"punchboard/internal/limits"
	"punchboard/internal/scene"
	"punchboard/internal/units"
)

var papers = []struct {
	name string
	size scene.Size
}{
	{"a4", scene.Size{W: 210, H: 297}},
	{"letter", scene.Size{W: 215.9, H: 279.4}},
	{"legal", scene.Size{W: 215.9, H: 355.6}},
	{"a3", scene.Size{W: 297, H: 420}},
	{"tabloid", scene.Size{W: 279.4, H: 431.8}},
	{"a2", scene.Size{W: 420, H: 594}},
	{"a5", scene.Size{W: 148, H: 210}},
	{"a6", scene.Size{W: 105, H: 148}},
}

// FormatPaperName returns the standard name of size, or its dimensions if it has none.
func FormatPaperName(size scene.Size) string {
	for _, paper := range papers {
		if paper.size == size {
			return strings.ToUpper(paper.name[:1]) + paper.name[1:]
		}
	}
	return size.Text()
}

// ListPaperNames lists the papers that ParsePaper knows by name.
func ListPaperNames() []string {
	names := make([]string, len(papers))
	for i, paper := range papers {
		names[i] = paper.name
	}
	return names
}

// ParsePaper reads a paper's name, or a size such as "200x300" or "8.5x11in".
func ParsePaper(text string) (scene.Size, error) {
	normalized := strings.ToLower(strings.TrimSpace(text))
	for _, paper := range papers {
		if strings.TrimLeft(strings.TrimPrefix(normalized, "us"), " -_") == paper.name {
			return paper.size, nil
		}
	}
	w, h, pair, err := units.ParseSize(normalized)
	if err != nil || !pair {
		hint := diag.SuggestName(normalized, ListPaperNames())
		if hint == "" {
			hint = "use " + strings.Join(ListPaperNames(), ", ") + ", or a size such as 200x300 or 8.5x11in"
		}
		return scene.Size{}, fmt.Errorf("%q is not a paper: %s", text, hint)
	}
	if min(w, h) < 2*(defaultMargin+minCutAreaSize) || max(w, h) > limits.MaxPieceSizeMM {
		return scene.Size{}, fmt.Errorf("paper of %s is out of range: a side is %s to %d mm, and inches are written 8.5x11in",
			units.FormatSize(w, h), units.FormatLength(2*(defaultMargin+minCutAreaSize)), limits.MaxPieceSizeMM)
	}
	return scene.Size{W: w, H: h}, nil
}
