package book_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"punchboard/fonts"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
	"punchboard/internal/scene"
	"punchboard/layout/book"
	"punchboard/layout/text"
)

// smallFormat has one column of about 20 lines.
var smallFormat = book.Format{Size: scene.Size{W: 100, H: 100}}

// sweepLineCount exceeds the line count of a page, so a sweep puts a block at every offset from a page break.
const sweepLineCount = 30

func createDocument(blocks ...book.Block) *book.Document {
	return &book.Document{
		Title: book.Title{Name: book.NewPlainText("Title", nil)}, Blocks: blocks, Theme: book.Theme{TOC: new(bool)},
		Fonts: fonts.NewLibrary(gamefs.New(fstest.MapFS{}, "."), &diag.List{}),
	}
}

func createLabels(prefix string, count int) (labels []string) {
	for i := range count {
		labels = append(labels, prefix+strconv.Itoa(i))
	}
	return labels
}

// createParagraph has the lines prefix0, prefix1 and so on.
func createParagraph(prefix string, lineCount int) *book.Paragraph {
	return &book.Paragraph{Text: book.NewPlainText(strings.Join(createLabels(prefix, lineCount), "\n"), nil)}
}

func typesetPages(t *testing.T, document *book.Document, format book.Format) []scene.Page {
	t.Helper()
	var diagnostics diag.List
	pages := document.LayoutPages(format, &diagnostics)
	if all := diagnostics.All(); len(all) > 0 {
		t.Fatalf("unexpected diagnostics: %v", all)
	}
	return pages
}

type textRun struct {
	source string
	origin scene.Point
}

// readRuns returns the text runs of page that start with prefix, in paint order.
func readRuns(page scene.Page, prefix string) (runs []textRun) {
	scene.WalkLeaves(page.Nodes, scene.Identity, func(*scene.Shape, scene.Matrix) {}, func(run *scene.Text, transform scene.Matrix) {
		if strings.HasPrefix(run.Source, prefix) {
			runs = append(runs, textRun{strings.TrimSpace(run.Source), transform.Apply(run.Origin)})
		}
	}, func(*scene.Image, scene.Matrix) {})
	return runs
}

func readLabels(prefix string, pages ...scene.Page) (labels []string) {
	for _, page := range pages {
		for _, run := range readRuns(page, prefix) {
			labels = append(labels, run.source)
		}
	}
	return labels
}

func findPageIndex(t *testing.T, pages []scene.Page, label string) int {
	t.Helper()
	index := slices.IndexFunc(pages, func(page scene.Page) bool { return slices.Contains(readLabels(label, page), label) })
	if index < 0 {
		t.Fatalf("no page has the text %q", label)
	}
	return index
}

func TestPaginationKeepsEveryLineInOrderAboveThePageNumber(t *testing.T) {
	pages := typesetPages(t, createDocument(createParagraph("line", 100)), smallFormat)
	if actual := readLabels("line", pages...); len(pages) < 4 || !slices.Equal(actual, createLabels("line", 100)) {
		t.Fatalf("%d pages have the lines %v, expected line0 to line99 on at least 4 pages", len(pages), actual)
	}
	for i, page := range pages {
		previousY := 0.0
		runs := readRuns(page, "")
		for _, run := range runs {
			if run.origin.Y <= previousY || run.origin.Y > page.Size.H {
				t.Errorf("page %d: %q has y = %g, expected between %g and %g", i+1, run.source, run.origin.Y, previousY, page.Size.H)
			}
			previousY = run.origin.Y
		}
		if actual := runs[len(runs)-1].source; actual != strconv.Itoa(i+1) {
			t.Errorf("page %d has the page number %q", i+1, actual)
		}
	}
}

func TestLastPageBalancesTwoColumns(t *testing.T) {
	pages := typesetPages(t, createDocument(createParagraph("line", 20)), book.Format{Size: scene.Size{W: 210, H: 297}})
	var lineCounts [2]int
	for _, run := range readRuns(pages[0], "line") {
		lineCounts[int(run.origin.X/105)]++
	}
	if lineCounts != [2]int{10, 10} {
		t.Errorf("the columns have %v lines, expected 10 each", lineCounts)
	}
}

func TestPageBreakStartsAPageButNoEmptyLastPage(t *testing.T) {
	pages := typesetPages(t, createDocument(createParagraph("a", 1), &book.Break{Page: true}, createParagraph("b", 1), &book.Break{Page: true}), smallFormat)
	if len(pages) != 2 || findPageIndex(t, pages, "a0") != 0 || findPageIndex(t, pages, "b0") != 1 {
		t.Errorf("%d pages have the text %v, expected a0 on page 1 and b0 on page 2", len(pages), readLabels("", pages...))
	}
}

func TestParagraphsLeaveNoWidowOrOrphan(t *testing.T) {
	splitCount := 0
	for fillerCount := 1; fillerCount <= sweepLineCount; fillerCount++ {
		for i, page := range typesetPages(t, createDocument(createParagraph("filler", fillerCount), createParagraph("line", 5)), smallFormat) {
			if lines := readLabels("line", page); len(lines) == 1 {
				t.Errorf("after %d lines, page %d has only %v of the paragraph", fillerCount, i+1, lines)
			} else if len(lines) == 2 {
				splitCount++
			}
		}
	}
	if splitCount == 0 {
		t.Error("no offset split the paragraph")
	}
}

func TestHeadingStaysWithTheNextParagraph(t *testing.T) {
	for _, level := range []int{1, 2, 3, 4} {
		pageIndexes := map[int]bool{}
		for fillerCount := 1; fillerCount <= sweepLineCount; fillerCount++ {
			heading := &book.Heading{Level: level, Text: book.NewPlainText("Setup", nil)}
			pages := typesetPages(t, createDocument(createParagraph("filler", fillerCount), heading, createParagraph("line", 4)), smallFormat)
			index := findPageIndex(t, pages, "Setup")
			pageIndexes[index] = true
			if lines := readLabels("line", pages[index]); len(lines) < 2 {
				t.Errorf("after %d lines, a level %d heading is followed by %v, expected at least 2 lines", fillerCount, level, lines)
			}
		}
		if len(pageIndexes) < 2 {
			t.Errorf("no offset moved the level %d heading across a page break", level)
		}
	}
}

func TestSplitTableRepeatsItsHeaderAndKeepsRowsWhole(t *testing.T) {
	const rowCount = 25
	table := &book.Table{
		Frame: book.Frame{Caption: book.NewPlainText("Caption", nil)}, Alignments: []text.Align{text.Left, text.Left},
		Header: []book.Cell{{Text: book.NewPlainText("Header", nil)}, {Text: book.NewPlainText("Value", nil)}},
	}
	for _, label := range createLabels("row", rowCount) {
		table.Rows = append(table.Rows, []book.Cell{{Text: book.NewPlainText(label, nil)}, {Text: createParagraph("cell", 2).Text}})
	}
	for fillerCount := 1; fillerCount <= sweepLineCount; fillerCount++ {
		pages := typesetPages(t, createDocument(createParagraph("filler", fillerCount), table), smallFormat)
		if actual := readLabels("row", pages...); !slices.Equal(actual, createLabels("row", rowCount)) {
			t.Fatalf("after %d lines, the rows are %v, expected row0 to row24", fillerCount, actual)
		}
		firstIndex, lastIndex := findPageIndex(t, pages, "Header"), findPageIndex(t, pages, "Caption")
		if firstIndex == lastIndex {
			t.Fatalf("after %d lines, the table is not split", fillerCount)
		}
		for i := firstIndex; i <= lastIndex; i++ {
			rows, headers, cells := readRuns(pages[i], "row"), readRuns(pages[i], "Header"), readRuns(pages[i], "cell")
			if len(rows) < 2 || len(headers) != 1 || headers[0].origin.Y >= rows[0].origin.Y || len(cells) != 2*len(rows) {
				t.Errorf("after %d lines, page %d has %v, expected one header above at least 2 whole rows", fillerCount, i+1, readLabels("", pages[i]))
			}
		}
	}
}

// createChapters returns blocks for count pages, each with one heading.
func createChapters(count int) (blocks []book.Block) {
	for _, label := range createLabels("Chapter", count) {
		blocks = append(blocks, &book.Heading{Level: 2, Text: book.NewPlainText(label, nil)}, createParagraph("line", 2), &book.Break{Page: true})
	}
	return blocks
}

func TestContentsShowAndLinkToThePageOfEachHeading(t *testing.T) {
	pages := typesetPages(t, createDocument(append([]book.Block{&book.TOC{}, &book.Break{Page: true}}, createChapters(3)...)...), smallFormat)
	if actual, expected := strings.Join(readLabels("", pages[0]), " "), "Title Chapter0 2 Chapter1 3 Chapter2 4 1"; actual != expected {
		t.Errorf("page 1 has %q, expected %q", actual, expected)
	}
	if len(pages[0].Links) != 3 {
		t.Fatalf("page 1 has %d links, expected 3", len(pages[0].Links))
	}
	for i, link := range pages[0].Links {
		title, target := fmt.Sprint("Chapter", i), pages[link.Page]
		if len(readRuns(target, title)) != 1 || len(target.Bookmarks) != 1 || target.Bookmarks[0].Title != title {
			t.Errorf("link %d targets page index %d with bookmarks %v, expected the heading %q", i, link.Page, target.Bookmarks, title)
		}
	}
}

func TestContentsAreAddedFromEightPagesUnlessTheThemeDecides(t *testing.T) {
	enabled, disabled := true, false
	for name, c := range map[string]struct {
		toc                           *bool
		pageCount, expectedEntryCount int
	}{"short": {nil, 7, 0}, "long": {nil, 8, 8}, "enabled": {&enabled, 2, 2}, "disabled": {&disabled, 8, 0}} {
		document := createDocument(createChapters(c.pageCount)...)
		document.Theme.TOC = c.toc
		if actual := len(readLabels("Chapter", typesetPages(t, document, smallFormat)...)) - c.pageCount; actual != c.expectedEntryCount {
			t.Errorf("%s: %d entries, expected %d", name, actual, c.expectedEntryCount)
		}
	}
}

func TestFoldedFormatPadsToAMultipleOfFourPages(t *testing.T) {
	for pageCount, expected := range map[int]int{1: 4, 4: 4, 5: 8, 7: 8} {
		if actual := len(typesetPages(t, createDocument(createChapters(pageCount)...), book.Format{Size: smallFormat.Size, Folded: true})); actual != expected {
			t.Errorf("%d pages are padded to %d, expected %d", pageCount, actual, expected)
		}
	}
}

func TestBookletImposesPagesInSaddleStitchOrder(t *testing.T) {
	// Each pair is the left and right page number of one side; 0 is blank.
	for pageCount, expected := range map[int][][2]int{
		0: nil, 1: {{0, 1}, {0, 0}}, 4: {{4, 1}, {2, 3}}, 6: {{0, 1}, {2, 0}, {6, 3}, {4, 5}}, 8: {{8, 1}, {2, 7}, {6, 3}, {4, 5}},
	} {
		var pages []scene.Page
		for i := range pageCount {
			pages = append(pages, scene.Page{Size: scene.Size{W: 100, H: 150}, Nodes: []scene.Node{&scene.Text{Source: strconv.Itoa(i + 1)}}})
		}
		var actual [][2]int
		for _, side := range book.ImposeBooklet(pages) {
			if side.Size != (scene.Size{W: 200, H: 150}) {
				t.Errorf("a side is %v, expected 200 × 150", side.Size)
			}
			var pair [2]int
			for _, run := range readRuns(side, "") {
				pair[int(run.origin.X/100)], _ = strconv.Atoi(run.source)
			}
			actual = append(actual, pair)
		}
		if !slices.Equal(actual, expected) {
			t.Errorf("%d pages are imposed as %v, expected %v", pageCount, actual, expected)
		}
	}
}
