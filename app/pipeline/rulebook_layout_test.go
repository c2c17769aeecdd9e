package pipeline_test

import (
	"strings"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/layout/book"
	"punchboard/layout/text"
)

func TestNumericColumnWithSymbolsIsCentered(t *testing.T) {
	result := pipelinetest.CheckWithoutDiagnostics(t, newRulebookGame(`@table [1, "–", "25%"]: A = it, B = it == 1 ? "one" : it`).FS(), pipeline.Options{NoSheets: true})
	if actual := result.Rulebook.Blocks[0].(*book.Table).Alignments; actual[0] != text.Center || actual[1] != text.Start {
		t.Errorf("the columns are aligned %v", actual)
	}
}

func TestDiagramSizeAcceptsExpressions(t *testing.T) {
	for _, size := range []string{`["{hand * 10}", 30]`, `"{hand * 10} x 30"`} {
		result := pipelinetest.CheckWithoutDiagnostics(t, newRulebookGame("@diagram d", "[templates.d]\nfill = 'red'\nsize = "+size).FS(), pipeline.Options{NoSheets: true})
		if actual := result.Rulebook.Blocks[0].(*book.Figure).Image.Size; actual.W != 50 || actual.H != 30 {
			t.Errorf("%s gives %v", size, actual)
		}
	}
}

func TestCalloutSharesPageWithDiagram(t *testing.T) {
	for _, width := range []string{"60", "170"} {
		for lineCount := 20; lineCount < 90; lineCount += 7 {
			rules := strings.Repeat("filler\n\n", lineCount) + "> Example\n\n@diagram d"
			result := pipelinetest.CheckWithoutDiagnostics(t, newRulebookGame(rules, "[templates.d]\nlayers = [{ text = 'Drawn', inset = 3 }]\nsize = ["+width+", 90]").FS(), pipeline.Options{NoSheets: true})
			lastPageText := readPages(t, result.RulebookPages[len(result.RulebookPages)-1:]).ExtractText(0)
			if !strings.Contains(lastPageText, "Example") || !strings.Contains(lastPageText, "Drawn") {
				t.Fatalf("after %d lines, the last page has only %q", lineCount, lastPageText)
			}
		}
	}
}

func TestBookletPageBreakAvoidsNearlyEmptyPage(t *testing.T) {
	for lineCount, isSamePage := range map[int]bool{3: false, 30: true} {
		result := pipelinetest.CheckWithoutDiagnostics(t, newRulebookGame(strings.Repeat("filler\n\n", lineCount)+"Before\n\n@pagebreak\n\nAfter").FS(), pipeline.Options{NoSheets: true})
		secondPageText := readPages(t, result.BookletPages[1:2]).ExtractText(0)
		if len(result.RulebookPages) != 2 || !strings.Contains(secondPageText, "After") || strings.Contains(secondPageText, "Before") != isSamePage {
			t.Errorf("after %d lines, the rulebook has %d pages, and the booklet's second has %q", lineCount, len(result.RulebookPages), secondPageText)
		}
	}
}
