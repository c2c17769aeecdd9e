package text

import (
	"math/rand/v2"
	"strings"
	"testing"

	"punchboard/fonts"
	"punchboard/internal/diag"
	"punchboard/layout/text/hyphenation"
)

func TestOptimizedBreaksKeepTheTextAndHeightAndEvenOutLines(t *testing.T) {
	words := strings.Fields("a to the draw discard opponent immediately battlefield of regenerate <newline>")
	random, s := rand.New(rand.NewPCG(1, 2)), NewTypesetter(fonts.NewLibrary(nil, &diag.List{}))
	var greedySlack, optimizedSlack float64
	for range 200 {
		var content string
		for range 5 + random.IntN(40) {
			content += strings.ReplaceAll(words[random.IntN(len(words))], "<newline>", "end\n- x") + " "
		}
		p, width := Paragraph{Runs: []Run{{Text: content}}, Size: 3, HasLists: true}, 25+30*random.Float64()
		greedy := s.LayoutParagraph(p, width)
		p.OptimizesBreaks = true
		optimized := s.LayoutParagraph(p, width)
		p.Hyphenator = hyphenation.Find("en")
		hyphenated := s.LayoutParagraph(p, width)
		if optimized.Height != greedy.Height || hyphenated.Height > greedy.Height {
			t.Fatalf("%q: heights are %v and %v, expected at most %v", content, optimized.Height, hyphenated.Height, greedy.Height)
		}
		stripSeparators := strings.NewReplacer(" ", "", "-", "", "\n", "").Replace
		for _, block := range []*Block{optimized, hyphenated} {
			var actual string
			for _, sp := range block.spans {
				actual += sp.text.Source
			}
			if stripSeparators(actual) != stripSeparators(content) || block.Width > width+toleranceMM {
				t.Fatalf("%q is set as %q, %v mm wide in %v", content, actual, block.Width, width)
			}
		}
		for i := range len(greedy.Lines) - 1 {
			greedySlack += (width - greedy.Lines[i].Width) * (width - greedy.Lines[i].Width)
			optimizedSlack += (width - optimized.Lines[i].Width) * (width - optimized.Lines[i].Width)
		}
	}
	if optimizedSlack >= greedySlack {
		t.Errorf("squared slack is %v, expected less than the greedy %v", optimizedSlack, greedySlack)
	}
}
