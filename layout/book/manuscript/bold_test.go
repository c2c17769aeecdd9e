package manuscript

import (
	"strings"
	"testing"

	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/renderer/html"
	gtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

func TestBoldDelimitersPairAsOnPieces(t *testing.T) {
	for input, expected := range map[string]string{
		"**Start: **draw":         "<b>Start: </b>draw",
		"** Start** draw":         "<b> Start</b> draw",
		"**Start:**draw":          "<b>Start:</b>draw",
		"- **A: **x, **B: **y":    "<b>A: </b>x, <b>B: </b>y",
		"**a **b** c**":           "<b>a <b>b</b> c</b>",
		"2 ** 3 ** 4":             "2 ** 3 ** 4",
		"`**a` b ** c":            "<code>**a</code> b ** c",
		`\*\*Start: **draw`:       "**Start: **draw",
		"**a\nb** and **c\nd** e": "<b>a\nb</b> and <b>c\nd</b> e",
	} {
		r := &reader{}
		for line := range strings.SplitSeq(input, "\n") {
			r.expanded.lines = append(r.expanded.lines, expandedLine{start: len(r.expanded.text), statement: &statement{masked: []byte(line)}})
			r.expanded.text = append(r.expanded.text, line+"\n"...)
		}
		var output strings.Builder
		htmlRenderer := renderer.NewRenderer(renderer.WithNodeRenderers(util.Prioritized(html.NewRenderer(), 1)))
		if err := htmlRenderer.Render(&output, r.expanded.text, r.newParser().Parse(gtext.NewReader(r.expanded.text))); err != nil {
			t.Fatal(err)
		}
		if actual := strings.ReplaceAll(output.String(), "strong>", "b>"); !strings.Contains(actual, ">"+expected+"</") {
			t.Errorf("%q renders as %q, expected %q", input, actual, expected)
		}
	}
}
