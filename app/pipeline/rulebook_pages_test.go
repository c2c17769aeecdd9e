package pipeline_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/render/pdf"
	"punchboard/internal/render/pdf/pdftest"
)

func newMinimalRulebookGame(rules string) pipelinetest.Files {
	return pipelinetest.Files{"rules.md": rules, "game.toml": `
[game]
name = "Title"
rulebook = "rules.md"
[rulebook]
toc = false
[components.chips]
front = "blank"
[templates.blank]
fill = "teal"
[templates.narrow]
size = [80, 50]
fill = "teal"
[templates.wide]
size = [170, 70]
fill = "teal"
`}
}

// A markdownGenerator generates Markdown in which each word is a role letter, a sequence number and padding.
type markdownGenerator struct {
	*rand.Rand
	strings.Builder
	words        []string
	blockOffsets map[string]int // maps each word to its paragraph's offset
}

func (w *markdownGenerator) generateWords(role string, minCount, maxCount int) string {
	var words []string
	for range minCount + w.IntN(maxCount-minCount+1) {
		word := fmt.Sprintf("%s%d%s", role, len(w.words), strings.Repeat("n", w.IntN(5)))
		w.words, w.blockOffsets[word] = append(w.words, word), w.Len()
		delimiter := []string{"*", "**", "`", "", "", "", "", "", "", "", "", ""}[w.IntN(12)]
		words = append(words, delimiter+word+delimiter)
	}
	return strings.Join(words, " ")
}

func generateRulebook(seed uint64, blockCount int) *markdownGenerator {
	w := &markdownGenerator{Rand: rand.New(rand.NewPCG(seed, 5)), blockOffsets: map[string]int{}}
	w.WriteString("@diagram narrow\n@diagram wide\n\n")
	for range blockCount {
		if w.IntN(3) == 0 {
			fmt.Fprintf(w, "%s %s\n\n", strings.Repeat("#", 2+w.IntN(3)), w.generateWords("h", 1, 6))
		}
		switch w.IntN(10) {
		case 0, 1:
			indent := 0
			for range 1 + w.IntN(12) {
				fmt.Fprintf(w, "%s- %s\n", strings.Repeat("  ", indent), w.generateWords("p", 1, 25))
				indent = w.IntN(indent + 2)
			}
		case 2:
			fmt.Fprintf(w, "| Head | Head | Head |\n|---|:-:|--:|\n")
			for range 1 + w.IntN(30) {
				fmt.Fprintf(w, "| %s | %s | %s |\n", w.generateWords("t", 1, 1), w.generateWords("c", 0, 2), w.generateWords("c", 0, 12))
			}
		case 3:
			fmt.Fprintf(w, "> %s\n>\n", w.generateWords("p", 3, 200))
			fmt.Fprintf(w, "> - %s\n", w.generateWords("p", 1, 20))
		case 4:
			fmt.Fprintf(w, "@diagram %s | %s\n", []string{"narrow", "wide"}[w.IntN(2)], strings.ReplaceAll(w.generateWords("f", 1, 12), "`", ""))
		default:
			fmt.Fprintf(w, "%s\n", w.generateWords("p", 1, 120))
		}
		w.WriteString("\n")
	}
	return w
}

var numberedWordPattern = regexp.MustCompile(`[hptcf]\d+n*`)

func TestEachWordAppearsOnceInOrder(t *testing.T) {
	for seed := range uint64(4) {
		w := generateRulebook(seed, 70)
		paper := []string{"a4", "letter"}[seed%2]
		result := pipelinetest.CheckWithoutDiagnostics(t, newMinimalRulebookGame(w.String()).FS(), pipeline.Options{NoSheets: true, Flags: []pipeline.Flag{{Key: "paper", Value: paper}}})
		for name, document := range map[string]*pdftest.Document{"rulebook": readDocument(t, result, "rulebook.pdf"), "booklet": readPages(t, result.BookletPages)} {
			t.Run(fmt.Sprint(name, seed), func(t *testing.T) { assertTextFlow(t, w, document) })
		}
	}
}

func assertTextFlow(t *testing.T, w *markdownGenerator, document *pdftest.Document) {
	type line struct {
		firstWord string
		column    int // increases across pages
	}
	var actual []string
	var lines []line
	column := 0
	for page := range document.PageCount() {
		var previousWord pdftest.Word
		column++
		size, hasHeader := document.GetPageSize(page), false
		for _, word := range document.ExtractWords(page) {
			if hasHeader = hasHeader || strings.HasPrefix(word.Text, "Head"); !numberedWordPattern.MatchString(word.Text) {
				continue
			}
			if !size.Rect().Inset(size.W/13-1).ContainsRect(word.Box) || word.Box.Bottom() > size.H-13 {
				t.Errorf("%s overflows page %d: %v", word.Text, page+1, word.Box)
			}
			if word.Text[0] == 't' && !hasHeader {
				t.Errorf("the table on page %d has no header", page+1)
			}
			deltaY := word.Box.Center().Y - previousWord.Box.Center().Y
			if crossesGutter := word.Box.X > size.W/2 && previousWord.Box.Right() < size.W/2+1; deltaY < -2.5 && crossesGutter && word.Text[0] != 'c' {
				column++
			}
			if deltaY > 2.5 || deltaY < -2.5 {
				lines = append(lines, line{numberedWordPattern.FindString(word.Text), column})
			}
			actual, previousWord = append(actual, numberedWordPattern.FindAllString(word.Text, -1)...), word
		}
	}
	for i, expected := range w.words {
		if i >= len(actual) || actual[i] != expected {
			t.Fatalf("word %d is not %s: %v", i, expected, actual[min(i, len(actual)):min(i+3, len(actual))])
		}
	}
	if len(actual) != len(w.words) {
		t.Fatalf("%d words went in, and %d came out", len(w.words), len(actual))
	}
	isSameBlock := func(i, j int) bool {
		return i >= 0 && j < len(lines) && w.blockOffsets[lines[i].firstWord] == w.blockOffsets[lines[j].firstWord]
	}
	for i, l := range lines[:len(lines)-1] {
		if l.column == lines[i+1].column {
			continue
		}
		if l.firstWord[0] == 'h' {
			t.Errorf("the heading %s is stranded", l.firstWord)
		}
		if l.firstWord[0] == 'p' && isSameBlock(i, i+1) && (!isSameBlock(i-1, i) || !isSameBlock(i+1, i+2)) {
			t.Errorf("widow or orphan line near %s", l.firstWord)
		}
	}
}

func TestOversizedBlocksPreserveAllText(t *testing.T) {
	var nestedList strings.Builder
	for depth := range 25 {
		fmt.Fprintf(&nestedList, "%s- zz\n", strings.Repeat("  ", depth))
	}
	for name, rules := range map[string]string{
		"word":    strings.Repeat("z", 900),
		"heading": "## " + strings.Repeat("zzz ", 1200),
		"row":     "| a | b |\n|-|-|\n| ![](piece:chips) | " + strings.Repeat("zzzz ", 2500) + "|",
		"columns": strings.Repeat("| a ", 90) + "|\n" + strings.Repeat("|-", 90) + "|\n" + strings.Repeat("| zzzzzzzzzzzzzz ", 90),
		"list":    nestedList.String(),
		"caption": "@diagram wide | " + strings.Repeat("zzzz ", 2500),
		"code":    "```\n" + strings.Repeat("zz", 200) + "\n\n" + strings.Repeat("z\n", 200) + "```",
	} {
		result := pipelinetest.CheckWithoutDiagnostics(t, newMinimalRulebookGame("@diagram narrow\n@diagram wide\n\n"+rules).FS(), pipeline.Options{NoSheets: true})
		for _, document := range []*pdftest.Document{readPages(t, result.RulebookPages), readPages(t, result.BookletPages)} {
			visibleCount := 0
			for page := range document.PageCount() {
				for _, word := range document.ExtractWords(page) {
					if document.GetPageSize(page).Rect().Inset(10).ContainsRect(word.Box) {
						visibleCount += strings.Count(word.Text, "z")
					}
				}
			}
			if expected := strings.Count(rules, "z"); visibleCount != expected {
				t.Errorf("%s: %d of %d letters are on the pages", name, visibleCount, expected)
			}
		}
	}
}

func TestBookletImpositionPreservesReadingOrder(t *testing.T) {
	for pageCount := 1; pageCount <= 17; pageCount++ {
		files := newMinimalRulebookGame(fmt.Sprintf("@if false\n@diagram narrow wide\n@end\n@each %d\np{n}\n@pagebreak\n@end\n", pageCount))
		document := readDocument(t, pipelinetest.CheckWithoutDiagnostics(t, files.FS(), pipeline.Options{NoSheets: true}), "rulebook-booklet.pdf")
		if expected := (pageCount + 3) / 4 * 2; document.PageCount() != expected {
			t.Fatalf("%d pages take %d sides, not %d", pageCount, document.PageCount(), expected)
		}
		readHalfPage := func(side int, isRight bool) (name string) {
			for _, word := range document.ExtractWords(side) {
				if word.Angle == 0 && word.Box.X > document.GetPageSize(side).W/2 == isRight {
					name += numberedWordPattern.FindString(word.Text)
				}
			}
			return name
		}
		// Each folded sheet encloses the later ones. With a short-edge flip, the back's left half is behind the front's right half.
		var actual []string
		for front := document.PageCount() - 2; front >= 0; front -= 2 {
			actual = slices.Concat([]string{readHalfPage(front, true), readHalfPage(front+1, false)}, actual, []string{readHalfPage(front+1, true), readHalfPage(front, false)})
		}
		expected := make([]string, len(actual))
		for i := range pageCount {
			expected[i] = fmt.Sprint("p", i+1)
		}
		if !slices.Equal(actual, expected) {
			t.Errorf("%d pages read as %q", pageCount, actual)
		}
	}
}

// BenchmarkRulebook lays out and writes a rulebook and its booklet. All words are unique, so the shaping cache never hits.
func BenchmarkRulebook(b *testing.B) {
	for _, blockCount := range []int{125, 500, 2000} {
		b.Run(fmt.Sprint(blockCount, "blocks"), func(b *testing.B) {
			files, pageCount := newMinimalRulebookGame(generateRulebook(1, blockCount).String()).FS(), 0
			b.ReportAllocs()
			for b.Loop() {
				result := pipelinetest.CheckWithoutDiagnostics(b, files, pipeline.Options{NoSheets: true})
				for _, document := range result.Documents() {
					if err := pdf.Write(b.Context(), io.Discard, document.Document); err != nil {
						b.Fatal(err)
					}
				}
				pageCount = len(result.RulebookPages)
			}
			b.ReportMetric(float64(pageCount), "pages")
		})
	}
}

func TestRandomMarkdownYieldsPagesOrLocatedDiagnostics(t *testing.T) {
	t.Parallel()
	parts := []string{
		"\n", "\n", "\n\n", " ", "\t", "    ", "a", "é", "1. ", "- ", "> ", "# ", "## ", "*", "**", "_", "~~", "`", "```", "\\", "|", "|-|-|\n", "---", "===",
		"[", "]", "](", ")", "![", "<", ">", "&", ":", "{", "}", "{hand}", ":crab:", "(#a)", "[a]: #a\n", "[a]", "<a@b.c>", "![](piece:raiders)", "\x00", "\x1a",
		"\n@if true\n", "\n@each 2\n", "\n@end\n", "\n@toc\n", "\n@pagebreak\n", "\n@columnbreak\n", "\n@credits\n", "\n@table raiders", "\n@pieces raiders", "@", "\"", "=", ",",
	}
	for seed := range uint64(200) {
		random, rules := rand.New(rand.NewPCG(seed, 7)), ""
		for range random.IntN(16) {
			rules += parts[random.IntN(len(parts))]
		}
		result := pipelinetest.CheckGame(t, newRulebookGame(rules).FS(), pipeline.Options{NoSheets: true})
		for _, diagnostic := range result.Diagnostics.All() {
			if position := diagnostic.Position(); position.File != "rules.md" || position.Line == 0 && !strings.Contains(rules, "\x00") {
				t.Errorf("%q: %v", rules, diagnostic)
			}
		}
		if !result.Diagnostics.HasErrors() && len(result.RulebookPages) == 0 {
			t.Errorf("%q has no pages", rules)
		}
	}
}
