package pipeline_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/render/pdf"
	"punchboard/internal/render/pdf/pdftest"
	"punchboard/internal/scene"
	"punchboard/layout/book"
)

const rulebookGameTOML = `
[game]
name = "Reef"
designer = "Punchboard"
rulebook = "rules.md"
bring = ["a pencil"]
[values]
hand = 5
[dice.dig]
roll = 2
[components.raiders]
front = "raider"
items = [
  { name = "Big Crab", speed = 1, text = "a_b_ **hard** [x](y) | # :crab:", count = 4 },
  { name = "Gull", speed = 3, text = "flies" },
]
[templates.raider]
layers = [{ text = "Draw {hand} cards", inset = 8 }]
[variants.long]
values.hand = 7
[variants.calm]
remove = ["components.raiders.gull"]
`

func newRulebookGame(rules string, toml ...string) pipelinetest.Files {
	return pipelinetest.Files{"game.toml": rulebookGameTOML + strings.Join(toml, "\n"), "rules.md": rules}
}

func readDocument(t testing.TB, result *pipeline.Result, name string) *pdftest.Document {
	t.Helper()
	for _, document := range result.Documents() {
		if document.Name == name {
			return pdftest.Read(t, pipelinetest.EncodePDF(t, document))
		}
	}
	t.Fatalf("the kit has no %s", name)
	return nil
}

func TestChangedValueChangesCardsAndRulebook(t *testing.T) {
	files := newRulebookGame("Deal {hand} of the {total(raiders)} cards.\n@if hand > 5\nTake your time.\n@else\nHurry.\n@end\n")
	for variant, expected := range map[string][2]string{
		"":     {"Draw 5 cards", "Deal 5 of the 5 cards. Hurry."},
		"long": {"Draw 7 cards", "Deal 7 of the 5 cards. Take your time."},
		"calm": {"Draw 5 cards", "Deal 5 of the 4 cards. Hurry."},
	} {
		result := pipelinetest.CheckWithoutDiagnostics(t, files.FS(), pipeline.Options{Variant: variant})
		for name, expected := range map[string]string{"kit.pdf": expected[0], "rulebook.pdf": expected[1], "rulebook-booklet.pdf": expected[1]} {
			if actual := readDocument(t, result, name).ExtractText(0); !strings.Contains(actual, expected) {
				t.Errorf("variant %q: %s lacks %q:\n%s", variant, name, expected, actual)
			}
		}
	}
}

func TestRemovedItemFailsAtItsLineAndNothingIsWritten(t *testing.T) {
	files := newRulebookGame("## Turn\n\nThe {lookup(raiders, \"gull\").name} starts.\n")
	pipelinetest.CheckWithoutDiagnostics(t, files.FS(), pipeline.Options{})
	for _, format := range []string{"pdf", "svg"} {
		result := pipelinetest.CheckGame(t, files.FS(), pipeline.Options{Variant: "calm", Flags: []pipeline.Flag{{Key: "format", Value: format}}})
		if actual := pipelinetest.FormatDiagnostics(result); !strings.HasPrefix(actual, "rules.md:3:") || !strings.Contains(actual, `"gull"`) {
			t.Errorf("diagnostics: %s", actual)
		}
		dir := filepath.Join(t.TempDir(), "out")
		if _, err := result.WriteFiles(t.Context(), dir, nil); !errors.Is(err, pipeline.ErrGameInvalid) {
			t.Errorf("Write: %v", err)
		}
		if _, err := os.Stat(dir); err == nil {
			t.Error("something was written")
		}
	}
}

func TestRulebookText(t *testing.T) {
	for rules, expected := range map[string]string{
		"{hand*2} and {hand*3}, *{hand}*":                                "10 and 15, 5",
		`{lookup(raiders, "big-crab").text}`:                             "a_b_ hard [x](y) | # :crab:",
		"| a | b |\n|-|-|\n| {hand > 9 || hand > 1 ? 1 : 2} | x \\| y |": "a | b\n1 | x | y",
		"2*3*4, {hand}*2*{hand}, 5~10 and 20~30, 10:30:45":               "2*3*4, 5*2*5, 5~10 and 20~30, 10:30:45",
		"<b>x</b> <5 <ratio:2> R&D &amp; &copy;\n\n<div>\n*y*\n</div>":   "x <5 <ratio:2> R&D & ©\n<div> y </div>",
		"\\{hand} \\:crab: \\*a\\* `{hand} :x: \\*`\n\\@home":            "{hand} :crab: *a* {hand} :x: \\* @home",
		"```\n@if {x}\n  :y:\n```\n{hand}":                               "@if {x}\n  :y:\n5",
		"Take {hand +\n  1} and\n{hand}.":                                "Take 6 and 5.",
		"`a\nb` c":                                                       "a b c",
		":{lower('CRAB')}: ![](piece:raiders/gull) x":                    ":crab: :raiders/gull: x",
		"@each raiders\n{n}. {name}\n\n@end":                             "1. Big Crab\n2. Gull",
		"@each raiders\n@each speed\n- {name} {it}\n@end\n@end":          "- Big Crab 1\n- Gull 1\n- Gull 2\n- Gull 3",
		"> a\n> @if false\n> b\n> @end\n> @table 1..2: X = it":           "a\nX\n1\n2",
		"@if values?.absent\n{absent}\n@end\nx":                          "x",
		"3. a\n4. b\n   - c":                                             "3. a\n4. b\n  - c",
		"[a][r]\n\n[r]: https://example.org":                             "a",
		"\uFEFFa\r\n@if true\r\nb\r\n@end\r\n":                           "a b",
		"@table raiders":                                                 "Name | Speed | Text | Count\nBig Crab | 1 | a_b_ hard [x](y) | # :crab: | 4\nGull | 3 | flies | 1",
		`@table filter(raiders, .speed >= 2 || false): piece, Who's it = name, speed * 2, Fast = speed >= 2, "A, b" = "{name}: {speed}" | It's {hand} | 50%`: "| Who's it | Speed * 2 | Fast | A, b\nGull | 6 | ✓ | Gull: 3\nIt's 5",
		"@contents": "5 Raiders\nYou also need:\n- a pencil",
		"@each [{ a: 1 }, { a: 2 }]\n@each [{ b: 3 }]\n- {a + b}\n@end\n@end":            "- 4\n- 5",
		"@table [{ a: 1 }]: Twice = a * 2":                                               "Twice\n2",
		`@table raiders: A = "![](piece:raiders/{id})", B = "x ![](piece:raiders/{id})"`: "A | B\nx :raiders/big-crab:\nx :raiders/gull:",
		"@contents raiders":                 "4 × Big Crab\n1 × Gull",
		"@pieces raiders | Both":            "Big Crab\nGull\nBoth",
		"@odds convert(dig, min(#, 4))":     "Result | Chance |  | Or more\n2 | 2.8% | 100.0%\n3 | 5.6% | 97.2%\n4 | 91.7% | 91.7%",
		"@chart convert(roll(6, 4), # > 4)": "no: <1%\nyes: >99%",
	} {
		result := pipelinetest.CheckGame(t, newRulebookGame(rules).FS(), pipeline.Options{NoSheets: true})
		if diagnostics := pipelinetest.FormatDiagnostics(result); diagnostics != "" {
			t.Errorf("%q: %s", rules, diagnostics)
		} else if actual := result.Rulebook.Sections()[0].Text; actual != expected {
			t.Errorf("%q\nactual   %q\nexpected %q", rules, actual, expected)
		}
	}
}

func TestRulebookDiagnostics(t *testing.T) {
	for rules, expected := range map[string]string{
		"a\n\n> - é {hnd}":                         `rules.md:3:8: error: unknown name "hnd" [did you mean "hand"?]`,
		"a :crabb: b":                              `rules.md:1:4: error: icon "crabb" not found`,
		"a {hand b":                                "rules.md:1:3: error: this { is never closed",
		"\n![x](art/none.png)":                     `rules.md:2:6: warning: image file "art/none.png" not found`,
		"## Set-up\n[x](#set-upp) [y](#setup)":     `rules.md:2:5: error: link target heading "set-upp" not found [did you mean "set-up"?]`,
		"[x](javascript:go)":                       "rules.md:1:5: error: a rulebook can't link to",
		"a 漢":                                      "rules.md:1:3: error: no font has the character",
		"@tabel raiders":                           `rules.md:1:1: error: unknown command @tabel [did you mean "table"?]`,
		"@table raiders: name, sped":               `rules.md:1:23: error: unknown name "sped"`,
		"@table 1..2: piece":                       "rules.md:1:14: error: the piece column requires",
		"@pieces raiders/gull, raiders/eel":        `rules.md:1:23: error: raiders has no item "eel"`,
		"@pieces raiders/gull back":                "rules.md:1:9: error: raiders/gull has no back",
		"@diagram raider":                          "rules.md:1:10: error: the template \"raider\" needs a size",
		"@diagram":                                 "rules.md:1:1: error: @diagram needs to be told",
		"@odds hand":                               "rules.md:1:7: error: odds are needed here",
		"@contents | a | b":                        `rules.md:1:17: error: "b" is not a width`,
		"@each [{ hand: 1 }]\n{hand}\n@end":        `rules.md:2:2: error: "hand" could mean more than one thing here [write it.hand or values.hand]`,
		"@each [1]\n{weight}\n@end":                `unknown name "weight" [a field of what is repeated is written it.weight`,
		`@table raiders: "![](piece:raiders/eel)"`: `rules.md:1:22: error: raiders has no item "eel"`,
		"@toc now":                                 "rules.md:1:6: error: nothing may follow @toc",
		"@if hand\na":                              "rules.md:1:5: error: this @if has no @end",
		"a\n@end":                                  "rules.md:2:1: error: this @end belongs to no",
		"@each raiders\n{sped}\n@end":              `rules.md:2:2: error: unknown name "sped"`,
		"| a |\n|-|\n| b | lost |":                 "rules.md:3:7: error: this row has more cells",
		"a[^1]\n\n[^1]: note":                      "rules.md:3:1: error: a rulebook can't draw footnotes",
		"a\n\n[Setup]: shuffle":                    "rules.md:3:1: error: this line defines a link that nothing uses",
		"@each 9999\n@each 9999\nx\n\n@end\n@end":  "error: the rulebook is longer than the limit",
		strings.Repeat(">", 50_000) + " a":         "rules.md:1:1: error: this is nested more than",
		"@table raiders: name, text | 3mm":         "rules.md:1:1: error: table is too narrow",
	} {
		actual := pipelinetest.FormatDiagnostics(pipelinetest.CheckGame(t, newRulebookGame(rules).FS(), pipeline.Options{NoSheets: true}))
		if !strings.Contains(actual, expected) || strings.Contains(actual, "\n") {
			t.Errorf("%.60q\nactual   %s\nexpected %s", rules, actual, expected)
		}
	}
}

func TestTemplateInFalseBranchCountsAsUsed(t *testing.T) {
	const template = "[templates.long_setup]\nsize = [80, 20]\nlayers = [{ text = 'Diagram' }]"
	result := pipelinetest.CheckWithoutDiagnostics(t, newRulebookGame("Shuffle.\n\n@if hand > 5\n@diagram long_setup\n@end", template).FS(), pipeline.Options{})
	if actual := readDocument(t, result, "rulebook.pdf").ExtractText(0); !strings.Contains(actual, "Shuffle.") || strings.Contains(actual, "Diagram") {
		t.Errorf("page 1 has %q, expected the paragraph without the diagram", actual)
	}
	if actual := pipelinetest.FormatDiagnostics(pipelinetest.CheckGame(t, newRulebookGame("Shuffle.", template).FS(), pipeline.Options{})); !strings.Contains(actual, `"long_setup"`) {
		t.Errorf("diagnostics without the passage are %q, expected an unused template", actual)
	}
}

func TestRulebookFiles(t *testing.T) {
	files := newRulebookGame("# Rules\n\n## One\n[on](#two)\n@contents\n#### Deep\n:crab:\n@pagebreak\n## Two\n@chart dig\n@toc\n@credits\n")
	var firstPDF []byte
	for range 2 {
		dir := t.TempDir()
		result := pipelinetest.CheckWithoutDiagnostics(t, files.FS(), pipeline.Options{Flags: []pipeline.Flag{{Key: "paper", Value: "letter"}}})
		if _, err := result.WriteFiles(t.Context(), dir, nil); err != nil {
			t.Fatal(err)
		}
		data, _ := os.ReadFile(filepath.Join(dir, "rulebook.pdf"))
		if firstPDF != nil {
			if !bytes.Equal(firstPDF, data) {
				t.Error("two builds differ")
			}
			break
		}
		firstPDF = data
		pdftest.AssertValid(t, filepath.Join(dir, "rulebook.pdf"))
		pdftest.AssertValid(t, filepath.Join(dir, "rulebook-booklet.pdf"))
		if links := result.RulebookPages[0].Links; len(links) != 1 || links[0].Page != 1 {
			t.Errorf("links: %v", links)
		}
		if size := readDocument(t, result, "rulebook-booklet.pdf").GetPageSize(0); fmt.Sprintf("%.1f", size) != "{279.4 215.9}" {
			t.Errorf("the booklet's sheet is %v", size)
		}
	}
	document := pdftest.Read(t, firstPDF)
	if actual, expected := document.Bookmarks(), []pdftest.Bookmark{{Title: "One"}, {Title: "Deep", Level: 1}, {Title: "Two", Page: 1}}; !slices.Equal(actual, expected) {
		t.Errorf("bookmarks: %v", actual)
	}
	for _, expected := range []string{"One 1", "Two 2", "Game design: Punchboard", "Lorc", "CC BY 3.0", "Source Sans 3"} {
		if !strings.Contains(document.ExtractText(1), expected) {
			t.Errorf("page 2 lacks %q:\n%s", expected, document.ExtractText(1))
		}
	}
}

func readPages(t *testing.T, pages []scene.Page) *pdftest.Document {
	t.Helper()
	return pdftest.Read(t, pipelinetest.EncodePDF(t, pipeline.Document{Document: pdf.NewDocument("", pages...)}))
}

func TestCoverAndPaperColourFillTheBleed(t *testing.T) {
	files := newRulebookGame("Words.", "[rulebook]\ncover = 'cover'\nfill = '#102030'\n[templates.cover]\nfill = 'red'")
	result := pipelinetest.CheckWithoutDiagnostics(t, files.FS(), pipeline.Options{})
	pages := result.Rulebook.LayoutPages(book.Format{Size: scene.Size{W: 63.5, H: 88.9}, Bleed: 3, Margin: 9, Folded: true}, result.Diagnostics)
	document := readPages(t, pages)
	if len(pages) != 4 || pages[0].Trim != (scene.Rect{X: 3, Y: 3, W: 63.5, H: 88.9}) {
		t.Fatalf("%d pages, trimmed to %v", len(pages), pages[0].Trim)
	}
	for page, expected := range []string{"{255 0 0 255}", "{16 32 48 255}"} {
		rendered := document.RenderPage(page, 100)
		if a, b := rendered.RGBAAt(1, 1), rendered.RGBAAt(rendered.Rect.Dx()-2, rendered.Rect.Dy()-2); fmt.Sprint(a) != expected || a != b {
			t.Errorf("the corners of page %d are %v and %v", page+1, a, b)
		}
	}
	for _, word := range document.ExtractWords(1) {
		if !pages[1].Trim.Inset(8.9).ContainsRect(word.Box) {
			t.Errorf("%q is in the margin", word.Text)
		}
	}
}

func TestInkSaverReducesRulebookCoverage(t *testing.T) {
	measureCoverage := func(flags ...pipeline.Flag) (sum int) {
		result := pipelinetest.CheckWithoutDiagnostics(t, newRulebookGame("@table raiders", "[rulebook]\nfill = 'navy'\ncolor = 'white'").FS(), pipeline.Options{Flags: flags})
		for _, channel := range readPages(t, result.RulebookPages).RenderPage(0, 30).Pix {
			sum += 255 - int(channel)
		}
		return sum
	}
	if defaultCoverage, reducedCoverage := measureCoverage(), measureCoverage(pipeline.Flag{Key: "ink_saver", Value: "true"}); reducedCoverage*20 > defaultCoverage || reducedCoverage == 0 {
		t.Errorf("ink went from %d to %d", defaultCoverage, reducedCoverage)
	}
}
